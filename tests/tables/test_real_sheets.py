"""Sheets as clinicians and survey analysts keep them. The data is made up."""

import numpy as np
import pytest
import xlsxwriter

from pyside import PysideError
from pyside.tables.reading import read_marks, read_numbers

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
HEADER = ["name", "height", "weight", "grip", "TUG"]
VALUES = np.random.default_rng(0).normal([165, 60, 30, 8], [8, 9, 5, 1], (8, 4)).round(1)
ROWS = [[name, *values] for name, values in zip(NAMES, VALUES.tolist(), strict=True)]
MEAN, SD = VALUES.mean(axis=0).round(2), VALUES.std(axis=0, ddof=1).round(2)
CODES = [48213, 10977, 55102, 30918, 77120, 20455, 61873, 90031]
DAYS = [45300, 45321, 45307, 45314, 45305, 45312, 45319, 45303]


def text(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def with_column(name, cells):
    pairs = zip([HEADER, *ROWS], [name, *cells], strict=True)
    return text([row[0], cell, *row[1:]] for row, cell in pairs)


def in_halves(label, summary, *beneath):
    first, second = ([label, *summary(half, axis=0).round(1)] for half in np.split(VALUES, 2))
    return [*ROWS[:4], first, *beneath, *ROWS[4:], second]


SUMMARISED = {
    "unlabelled mean": [*ROWS, ["", *MEAN]],
    "unknown word": [*ROWS, ["Moyenne", *MEAN]],
    "with n": [*ROWS, ["Mean (n=8)", *MEAN], ["SE", *SD / 8**0.5]],
    "short words": [*ROWS, ["N", 8, 8, 8, 8], ["Max", *VALUES.max(axis=0)], ["Median", *MEAN]],
    "on top": [["全体", *MEAN], *ROWS],
    "group means": in_halves("平均", np.mean, ["SD", *SD]),
    "subtotals": in_halves("男性計", np.sum),
}


@pytest.mark.parametrize("rows", SUMMARISED.values(), ids=SUMMARISED)
def test_summary_rows_are_not_people(saved, rows):
    chosen = read_numbers(saved(text([HEADER, *rows])))
    assert np.array_equal(chosen.table, VALUES)
    assert "Left out as totals" in str(chosen.account)


@pytest.mark.parametrize("name", ["Max", "Min", "SD", "All Blacks", "時計"])
def test_people_are_not_summary_rows(saved, name):
    rows = [HEADER, *ROWS[:-1], [name, *VALUES[-1]], ["Mean", *MEAN]]
    assert np.array_equal(read_numbers(saved(text(rows))).table, VALUES)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        *((name, CODES) for name in ["MRN", "カルテNo", "Chart #", "StudyID", "No"]),
        ("seq", range(1, 9)),
        ("評価日", DAYS),
        ("Date of birth", [day - 20_000 for day in DAYS]),
        ("visit", [20240301 + day % 27 for day in DAYS]),
        ("Sex (1=M)", [1, 2] * 4),
        ("合計点", VALUES.sum(axis=1).round(1)),
        ("Mean", VALUES.mean(axis=1).round(1)),
    ],
)
def test_columns_that_are_no_measurements(saved, name, cells):
    chosen = read_numbers(saved(with_column(name, cells)))
    assert np.array_equal(chosen.table, VALUES)
    assert name in (*chosen.account.left_out, *chosen.account.groups)


@pytest.mark.parametrize("name", ["歩数/日", "uric acid", "Total protein", "candidate"])
def test_measurements_with_misleading_names(saved, name):
    assert (
        name in read_numbers(saved(with_column(name, [code // 2 + 6000 for code in CODES]))).table
    )


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (DAYS, "could hold dates"),
        ([5, "4-", 4, 3, 5, 4, 5, 3], 'row 3, column "x1": "4-" is not a number'),
        ([120, 110, "(95)", 130, 100, 115, 105, 99], 'row 4, column "x1"'),
        (["<5"] * 7 + [7], 'row 2, column "x1": "<5"'),
    ],
)
def test_doubtful_numbers_are_not_guessed(saved, cells, message):
    with pytest.raises(PysideError, match=message):
        read_numbers(saved(with_column("x1", cells)))


@pytest.mark.parametrize("sides", [("R", "L"), (1, 2)])
def test_merged_headings(tmp_path, sides):
    with xlsxwriter.Workbook(path := tmp_path / "merged.xlsx") as book:
        sheet = book.add_worksheet()
        spans = {"A1:E1": "Results", "A2:A3": "name", "B2:C2": "Grip", "D2:E2": "Knee"}
        for span, heading in spans.items():
            sheet.merge_range(span, heading)
        sheet.write_row("B3", sides * 2)
        for number, row in enumerate(ROWS, 3):
            sheet.write_row(number, 0, row)
    table = read_numbers(path).table
    assert list(table) == [f"{part} {side}" for part in ("Grip", "Knee") for side in sides]
    assert np.array_equal(table, VALUES)


MARKS = [[1, 0, 1], [0, 1, 0], [1, 1, 1], [0, 1, 1], [1, 0, 0]]
SURVEY = [["name", "a", "b", "c"], *([NAMES[i], *row] for i, row in enumerate(MARKS))]


@pytest.mark.parametrize(
    "content",
    [
        text([*SURVEY, ["回答数", 3, 3, 3]]).replace("1", "○"),
        text([*SURVEY, ["", 3, 3, 3]]),
        text([*row, n] for row, n in zip(SURVEY, ["ticks", 2, 1, 3, 2, 1], strict=True)),
        'name,likes\nAnn,"a, c"\nBo,b\nCy,"a, b, c"\nDi,"b, c"\nEd,a\nFlo,a\nGus,a\n',
        "user,item\n1,10\n1,30\n2,20\n3,10\n3,20\n3,30\n4,20\n4,30\n5,10\n",
    ],
    ids=["count row", "unlabelled count row", "count column", "several answers", "coded items"],
)
def test_surveys(saved, content):
    table = read_marks(saved(content)).table
    assert table.drop(["Flo", "Gus"], errors="ignore").to_numpy().tolist() == MARKS


def test_a_comma_within_an_answer_does_not_split_it(saved):
    path = saved('id,q\n1,"yes, often"\n2,"yes, once"\n3,never\n4,never\n')
    assert list(read_marks(path).table) == ["q:never", "q:yes, often", "q:yes, once"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            [[*row, x] for row, x in zip(SURVEY, ["age", 23, 41, 35, 60, 52], strict=True)],
            'column "age" holds numbers',
        ),
        ([["id", "q", "r"], [1, 5, 2], [2, "", 4], [3, 1, 3]], "could be counts or answers"),
    ],
)
def test_surveys_are_not_taken_for_counts(saved, rows, message):
    with pytest.raises(PysideError, match=message):
        read_marks(saved(text(rows)))


def test_a_failed_formula_is_not_a_blank(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "marks.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(SURVEY):
            sheet.write_row(number, 0, [{0: None, 1: "○"}.get(cell, cell) for cell in row])
        sheet.write_formula("B3", "=#REF!", value="#REF!")
    with pytest.raises(PysideError, match='row 3, column "a": "#REF!"'):
        read_marks(path)
