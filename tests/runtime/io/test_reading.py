import gzip
import os

import numpy as np
import pytest

from pyside import PysideError, bridge
from pyside import runtime as rt
from tests.runtime.against_r import agrees_with_r, assert_same

SETUP = """
csv <- capture.output(write.csv(dna)); spaced <- capture.output(write.table(d))
bare <- capture.output(write.table(nm, quote = FALSE, sep = "\\t"))
"""

test_read = agrees_with_r(
    r"""
    read.csv(text = csv)
    read.csv(text = csv, row.names = 1, stringsAsFactors = TRUE)
    read.csv(text = csv, header = FALSE, skip = 1, nrows = 3)
    read.csv(text = csv, colClasses = c("NULL", "numeric", "character", "factor", NA, "logical"))
    read.csv(text = csv, colClasses = c(k = "numeric"), na.strings = c("NA", "lo"))
    read.table(text = spaced)
    read.table(text = spaced, row.names = NULL)
    read.table(text = bare)
    read.delim(textConnection(bare))
    read.csv(text = "a b,a b,,1st\n1,2,3,4")
    read.csv(text = "a b, c\n1,2", check.names = FALSE)
    read.csv(text = "a,b,c,d\n 1, x ,,T\n+2,,,false")
    read.csv(text = "a,b\n1 , x \n2,y", strip.white = TRUE)
    read.csv(text = "a,b,c,d\n1e3,0x1A,3000000000,007\nInf,1D2,1,-0")
    read.csv(text = "a,b\n\"x,\"\"y\"\"\nz\",\"1\"\n\n\"\",2")
    read.csv(text = "a,b,c\n1,x\n2\n3,y,4")
    read.csv(text = "a,b\n1,2,\n3,4,")
    read.csv(text = "a,b\n1,2\n1,2\n1,2\n1,2\n1,2\n3,4,5\n6,7,")
    read.csv(text = "a,b\n,\n1,2")
    read.csv(text = "a\n1\n\n2")
    read.csv(text = "a,b\n1,2\n  \n3,4")
    read.csv(text = "a,b\n1,2\n  \n3,4", colClasses = "numeric")
    read.table(text = "a,b\n1,x\n \t\n3,y", header = TRUE, sep = ",", colClasses = c("integer", NA))
    read.table(text = "a b\r\n1 2\r\n \r\n3 4", header = TRUE)
    read.csv(text = "a,b")
    read.csv(text = "\n \n1\n2")
    read.csv(text = "\"\"\n\"a\"\n\"b\"")
    read.table(text = "# note\n\t\na\nb")
    read.table(text = " \n1 2\n3 4")
    read.csv(text = " \na,b\n1,2")  # error
    read.csv(text = "a,b,c\n1,T,　\n NA, F,2")
    read.csv(text = "a,b\n true,x\nFalse,y", colClasses = c("logical", NA))
    read.csv(text = "a,b\n \" x \" , 1\n\"y\",2", strip.white = TRUE)
    read.csv(text = "a,b\n x , 1\n\"y\",2", strip.white = TRUE)
    type.convert(list(a = "1", b = "x"), as.is = TRUE)
    con <- textConnection(c("1 2 3", "4")); list(scan(con, n = 2), scan(con))
    read.csv(text = "a,b\n5 , 5")
    read.csv2(text = "a;b\n1,5;1.5\n2;2")
    read.table(text = "# note\n a  b # c\n 'x y' 2\n\nit's 3", header = TRUE)
    read.table(text = "1 2\n3 4", col.names = c("u", "v"), row.names = c("p", "q"))
    read.table(text = "名前 値\n山田　太郎 1", header = TRUE, row.names = "名前")
    read.table(text = "1 2 3\n4 5")  # error
    read.csv(text = "a,b\nx,1\nx,2", row.names = 1)  # error
    read.csv(text = "a\n1,2,3")  # error
    read.csv(text = "a,b\n1,x", colClasses = "numeric")  # error
    read.csv("absent.csv")  # error
    type.convert(c("1", "NA", ""), as.is = TRUE)
    type.convert(sna, as.is = FALSE)
    scan(text = "1 2", what = 0L, quiet = TRUE)
    scan(text = "1 2\n3.5 NA", quiet = TRUE)
    scan(text = "a,'b c'\nd", what = "", sep = ",", quiet = TRUE)
    scan(text = "x 1 y 2", what = list(name = "", value = 0), quiet = TRUE)
    con <- textConnection(s); first <- readLines(con, 2); list(first, readLines(con))
    basename(c("a/b.csv", "a/b/", "c", NA))
    dirname(c("a/b.csv", "/a", "c"))
    file.path("a", g)
    """,
    SETUP,
    seeds=(1, 2),
)

test_write = agrees_with_r(
    r"""
    write.csv(dna)
    write.csv(nm, row.names = FALSE)
    write.csv(m)
    write.csv(tab)
    write.csv(nv)
    write.csv(c(v * 1e-7, v * 1e12, round(v * 1e3, 1), 1e5, 100001, NaN, -Inf, 0))
    write.csv(table(f))
    write.csv2(d, quote = FALSE)
    write.csv(data.frame(days, q = "a\"b", big = 1e5))
    write.table(dna, na = "", sep = "\t", col.names = NA)
    write.table(d, quote = 3, col.names = FALSE)
    """,
    printed=True,
)

TABLE = "名前,身長\n山田,170.5\n佐藤,160\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "people.csv"
    path.write_text(TABLE, encoding, newline=newline)
    assert_same(rt.read_csv(path), rt.read_csv(text=TABLE))


@pytest.mark.parametrize("last", [" ", "7"])
def test_a_short_last_line_without_a_newline_is_filled_out(tmp_path, last):
    (path := tmp_path / "x.csv").write_text("1,2\n" * 5 + last)
    expected = bridge.evaluate('suppressWarnings(read.table(path, sep = ","))', {"path": str(path)})
    with pytest.warns(match="line 6 has too few fields"):
        assert_same(rt.read_table(path, sep=","), expected)


def test_a_compressed_file_is_read(tmp_path):
    path = tmp_path / "people.csv.gz"
    path.write_bytes(gzip.compress(TABLE.encode()))
    assert_same(rt.read_csv(path), rt.read_csv(text=TABLE))


def test_a_quotation_that_is_never_closed_is_refused_with_its_line():
    with pytest.raises(PysideError, match="line 3 opens a quotation"):
        rt.read_csv(text='a,b\n1,x\n2,5" nail\n3,y')


def test_a_nul_character_is_refused_with_its_line(tmp_path):
    (tmp_path / "x.csv").write_text("name,height\nAoki,170\nBaba\0,160\n")
    with pytest.raises(PysideError, match="line 3 holds a NUL"):
        rt.read_csv(tmp_path / "x.csv", file_encoding="UTF-8")


def test_a_table_of_many_blocks_is_read_back_as_it_was_written(tmp_path):
    count = 150_000
    table = rt.data_frame(
        k=rt.seq_len(count), x=rt.seq_len(count) / 8, s=rt.rep(rt.c("a", 'b"'), count / 2)
    )
    rt.write_csv(table, tmp_path / "x.csv", row_names=False)
    assert_same(rt.read_csv(tmp_path / "x.csv"), table, rtol=0)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as other_end:
        rt.write_lines("a", pipe)
        assert other_end.read() == "a\n"


def test_sink_diverts_output_until_it_ends(tmp_path, capsys):
    rt.sink(tmp_path / "log.txt")
    rt.show(1)
    rt.sink()
    rt.show(2)
    assert (tmp_path / "log.txt").read_text() == "[1] 1\n"
    assert capsys.readouterr().out == "[1] 2\n"


SAVED = [
    "iris",
    "airquality",
    "USArrests",
    "Titanic",
    "Harman74.cor",
    "EuStockMarkets",
    "eurodist",
    "state.x77",
    "list(a = c(NA, NaN, 1), b = c(TRUE, NA), c = c('日本', NA), d = Sys.Date(), e = NULL)",
    "list(1i, c(a = NA, b = -2L), character(), c('', 'NA'), matrix(list(1, 'a', NULL, NA), 2))",
]


@pytest.mark.parametrize("code", SAVED)
def test_saved_values_pass_both_ways_unchanged(tmp_path, code):
    paths = {"theirs": str(tmp_path / "r.rds"), "ours": str(tmp_path / "python.rds")}
    expected = bridge.evaluate(f"x <- {code}; saveRDS(x, theirs); x", paths)
    actual = rt.read_rds(paths["theirs"])
    assert_same(actual, expected, rtol=0)
    rt.save_rds(actual, paths["ours"])
    assert bridge.evaluate("identical(readRDS(ours), readRDS(theirs))", paths)


def test_integers_too_large_for_r_are_saved_as_doubles(tmp_path):
    rt.save_rds(np.array([1, 2**40]), path := str(tmp_path / "x.rds"))
    assert bridge.evaluate("identical(readRDS(path), c(1, 2^40))", {"path": path})


def test_variables_pass_both_ways_under_their_names(tmp_path):
    path = str(tmp_path / "all.RData")
    bridge.evaluate("a.b <- 1.5; k <- 'x'; save(a.b, k, file = path)", {"path": path})
    assert rt.load(path) == {"a.b": 1.5, "k": "x"}
    rt.save(2.5, file=path, arg_names=["z"])
    assert bridge.evaluate("load(path); z", {"path": path}) == 2.5


def test_a_file_that_r_did_not_save_is_refused(tmp_path):
    (tmp_path / "x.rds").write_text("a,b\n")
    with pytest.raises(PysideError, match="is not a file that R saved"):
        rt.read_rds(tmp_path / "x.rds")


def test_an_address_is_read_like_a_path(tmp_path):
    path = tmp_path / "people.csv"
    path.write_text(TABLE, "utf-8")
    assert_same(rt.read_csv(path.as_uri()), rt.read_csv(path))
