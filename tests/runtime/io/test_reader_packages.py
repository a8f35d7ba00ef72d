import pytest

from pyside import PysideError, PysideWarning, bridge, compare
from pyside import runtime as rt
from pyside.runtime import openxlsx, readr, readxl
from tests.runtime.against_r import agrees_with_r, assert_same

MADE_UP = """
people <- data.frame(
  id = c("a", "b", NA, "=1+1"), `height cm` = c(170.5, NA, 1e-3, 160), n = 1:4,
  ok = c(TRUE, FALSE, NA, TRUE), 名前 = c(" 山田", "x,y", "NA", "7"), check.names = FALSE
)
"""
TEXT = (
    ",a,a,code,day,big,ok,none\n"
    'x, 1 ,"u,v",007,2020-01-31,"1,234",true,\n\ny,2.5,,010,,5,FALSE,NA\n'
)


@pytest.fixture(scope="module")
def r():
    with bridge.Session() as session:
        yield session


@pytest.fixture(scope="module")
def book(r, tmp_path_factory):
    path = str(tmp_path_factory.mktemp("books") / "people.xlsx")
    write = "openxlsx::write.xlsx(list(one = people, two = iris), path, startRow = 2, startCol = 2)"
    r.evaluate(f"{MADE_UP}{write}; NULL", {"path": path})
    return path


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("", {}),
        (", col_names = FALSE, skip = 1, n_max = 1", {"col_names": False, "skip": 1, "n_max": 1}),
        (", col_types = 'fd_c?cl_'", {"col_types": "fd_c?cl_"}),
    ],
)
def test_readr_reads_as_in_r(r, tmp_path, arguments, named):
    path = tmp_path / "table.csv"
    path.write_text(TEXT)
    code = f"suppressMessages(readr::read_csv(path{arguments}))[]"
    assert_same(readr.read_csv(path, **named), r.evaluate(code, {"path": str(path)}))


def test_the_sheets_of_a_workbook_are_listed_as_in_r(r, book):
    assert_same(readxl.excel_sheets(book), r.evaluate("readxl::excel_sheets(path)", {"path": book}))


test_readr = agrees_with_r(
    r"""
    readr::read_csv('a,b\n" x ",5" nail\n"y"z, "u,v"\n')
    readr::read_csv("a,b,c,d\nt,0x1A,2020-13-45,0e1\nf,2,2020-01-01,1\n")
    readr::read_csv("a,b\n// c\n1/2,2 // d\n", comment = "//")
    readr::read_csv("a,b\n1,2\n", n_max = 0)
    readr::read_csv('a\n1\n \n""\n2\n')
    readr::read_csv('a,b,c,d\n1,1.5,$1a,2020-01-02\nno,1,"1,200.5%",x\n', col_types = "linD")
    readr::read_csv("a,b\n1,2\n", col_types = readr::cols(b = readr::col_character()))
    readr::read_csv(paste0("a\n", paste(c(1:2, "x", 4:2500, ""), collapse = "\n")))
    readr::read_csv2("a;b\n1,5;0.98\n")
    readr::read_tsv("a\tb\n\t\n1\t2\n")
    readr::read_delim("a|b\n1| 2\n", "|")
    """,
    seeds=(1,),
    ignore=("spec", "problems", "class"),
)

test_readr_writes = agrees_with_r(
    r"""
    x <- readr::write_csv(data.frame(a = c(1e5, 1e15, 1.5e20, 9e-4, 0.001, 1 / 3, NaN)), stdout())
    x <- readr::write_csv(data.frame(a = c("x,y", 'q"r', "NA", NA), b = c(TRUE, NA)), stdout())
    x <- readr::write_tsv(data.frame(days, k = 1L), stdout())
    """,
    seeds=(1,),
    printed=True,
)


def test_readr_warns_of_the_cells_that_it_loses():
    with pytest.warns(PysideWarning, match='column "a" has 1 cells .* "x" in row 2'):
        readr.read_csv("a\n1\nx\n", col_types="d")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("", {}),
        (", sheet = 'two', n_max = 5", {"sheet": "two", "n_max": 5}),
        (", col_names = FALSE, skip = 2, na = 'NA'", {"col_names": False, "skip": 2, "na": "NA"}),
        (", range = 'two!C2:H6'", {"range": "two!C2:H6"}),
    ],
)
def test_readxl_reads_as_in_r(r, book, arguments, named):
    code = f"suppressMessages(readxl::read_excel(path{arguments}))"
    assert_same(readxl.read_excel(book, **named), r.evaluate(code, {"path": book}))


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("", {}),
        (", 2, startRow = 3, colNames = FALSE", {"sheet": 2, "start_row": 3, "col_names": False}),
        (", cols = 4:5, rowNames = TRUE", {"cols": range(4, 6), "row_names": True}),
    ],
)
def test_openxlsx_reads_as_in_r(r, book, arguments, named):
    expected = r.evaluate(f"openxlsx::read.xlsx(path{arguments})", {"path": book})
    assert_same(openxlsx.read_xlsx(book, **named), expected)


def test_openxlsx_writes_the_cells_that_r_writes(r, book, tmp_path):
    path = str(tmp_path / "out.xlsx")
    openxlsx.write_xlsx(r.evaluate(MADE_UP + "people"), path)
    assert_same(readxl.read_excel(path), readxl.read_excel(book))


def test_a_missing_sheet_is_refused_with_the_sheets_there_are(book):
    with pytest.raises(PysideError, match="Its sheets are: one, two"):
        readxl.read_excel(book, "three")


def test_readr_fits_ragged_lines_as_in_r_and_warns(r):
    text = "a,b,c\n1,x\n  \n2,y,z,w\n"
    code = "suppressWarnings(suppressMessages(readr::read_csv(text)))[]"
    with pytest.warns(PysideWarning, match="line 2 has too few fields: 2, not 3"):
        assert_same(readr.read_csv(text), r.evaluate(code, {"text": text}))


def test_a_tibble_agrees_with_readrs_own_and_converts_to_a_plain_frame(r):
    given = {"text": "a,b\n1,x\n2,y\n"}
    ours, code = readr.read_csv(given["text"]), "readr::read_csv(text, show_col_types = FALSE)"
    assert compare(ours, r.evaluate(code, given), strict=True).ok
    assert_same(rt.as_data_frame(ours), r.evaluate(f"as.data.frame({code})", given))
