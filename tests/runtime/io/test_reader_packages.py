import pytest

from pyside import PysideError, PysideWarning, bridge, compare
from pyside import runtime as rt
from pyside.runtime import openxlsx, readr, readxl
from tests.runtime.against_r import assert_same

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


def test_readr_writes_what_r_reads_back(r, tmp_path):
    people, path = r.evaluate(MADE_UP + "people[1:4]"), str(tmp_path / "out.csv")
    readr.write_csv(people, path)
    code = "read.csv(path, check.names = FALSE)"
    assert_same(r.evaluate(code, {"path": path}), people, rtol=0)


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
