import pytest

from pyside import PysideError, bridge
from pyside.tables.reading import read_marks

MARKS = [[1, 0, 1], [0, 1, 0], [1, 1, 0]]


@pytest.mark.parametrize(
    ("content", "form", "expected"),
    [
        (",a,b,c\np,○,,〇\nq,× ,　◯,-\nr,●,✓,\n", "marks", MARKS),
        ("id,a,b,c\n1,yes,no,TRUE\n2,0,はい,\n3,1,1,0\n", "marks", MARKS),
        (",a,b,c,合計\np,○,,○,2\nq,,○,,1\nr,○,○,,2\n合計,2,2,1,5\n", "marks", MARKS),
        ("person,item\np,a\np,c\nq,b\nr,b\nr,a\n", "long", MARKS),
        (",a,b\np,10,\nq,3,25\n", "counts", [[10, 0], [3, 25]]),
        ("id,q\n1,tea\n2,Tea\n3,milk\n4,tea\n", "answers", [[0, 1], [0, 1], [1, 0], [0, 1]]),
        ("id,a,q\n1,○,tea\n2,,milk\n3,○,tea\n", "mixed", [[1, 0, 1], [0, 1, 0], [1, 0, 1]]),
    ],
)
def test_forms(saved, content, form, expected):
    chosen = read_marks(saved(content))
    assert (chosen.account.form, chosen.table.to_numpy().tolist()) == (form, expected)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (",a,b\np,○,\nq,△,○\nr,○,○\n", 'row 3, column "a": "△" is not a known mark'),
        (",a,b\np,○,\nq,NA,○\nr,○,○\n", 'missing: row 3, column "a"'),
        (",a,b\np,1,3\nq,2,2\nr,3,1\n", "could be counts or answers"),
    ],
)
def test_refusals_name_the_cause(saved, content, message):
    with pytest.raises(PysideError, match=message):
        read_marks(saved(content))


def test_answer_of_an_omitted_row_is_no_category(saved):
    path = saved("id,q,r\n1,aa,up\n2,bb,down\n3,cc,\n4,aa,up\n")
    assert list(read_marks(path, na="omit").table) == ["q:aa", "q:bb", "r:down", "r:up"]


@pytest.mark.parametrize(
    "rows",
    [
        ["0,4,2", "3,1,0", "2,2,4"],
        ["0,10,2", "3,7,0", "9,2,4"],
        ["-2,1,0", "2,0,-1", "1,2,2"],
        ["1,5,99", "99,2,3", "4,1,1"],
        ["1,5,61", "3,2,35", "4,1,48"],
    ],
    ids=["0 to 4", "0 to 10", "-2 to 2", "99 for no answer", "beside an age"],
)
def test_ratings_are_not_taken_for_counts(saved, rows):
    path = saved("\n".join(["q,r,s", *rows]))
    with pytest.raises(PysideError, match="could be counts or answers"):
        read_marks(path)
    assert read_marks(path, form="answers").table.sum(axis=1).tolist() == [3, 3, 3]


CROSS_TABLE = ",red,green,blue\nnorth,8,2,1\nsouth,3,7,2\neast,1,4,9\n"


def test_a_small_cross_table_is_read_as_counts(saved):
    chosen = read_marks(saved(CROSS_TABLE))
    assert chosen.table.to_numpy().tolist() == [[8, 2, 1], [3, 7, 2], [1, 4, 9]]
    assert "行ラベル: 行名" in chosen.account.lines("ja")


@pytest.mark.parametrize(
    "content",
    [
        "氏名" + CROSS_TABLE,
        CROSS_TABLE.replace("red,green,blue", "Q1,Q2,Q3"),
        CROSS_TABLE + "".join(f"p{i},{i},2,5\n" for i in range(6)),
    ],
    ids=["persons", "questions", "many rows"],
)
def test_signs_of_a_survey_make_small_counts_doubtful(saved, content):
    with pytest.raises(PysideError, match="could be counts or answers"):
        read_marks(saved(content))


@pytest.mark.parametrize(("save", "suffix"), [("saveRDS", "rds"), ("save", "RData")])
def test_r_s_two_way_table(tmp_path, save, suffix):
    path = tmp_path / f"table.{suffix}"
    code = f"x <- table(mtcars$gear, mtcars$carb); {save}(x, file = path); as.data.frame.matrix(x)"
    expected = bridge.evaluate(code, {"path": str(path)})
    assert read_marks(path).table.to_dict() == expected.to_dict()
