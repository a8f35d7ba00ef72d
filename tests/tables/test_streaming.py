import csv

import numpy as np
import pandas as pd
import pytest

from pyside import Batches, PysideError
from pyside.tables import sheet, source
from pyside.tables.formats import dialect
from pyside.tables.reading import read_numbers, read_table


@pytest.fixture
def table(monkeypatch):
    """A table that takes many blocks, with doubles that need all their digits."""
    monkeypatch.setattr(sheet, "BLOCK_CELLS", 400)
    monkeypatch.setattr(source, "STREAM_BYTES", 2000)
    random = np.random.default_rng(0)
    values = random.normal(size=(600, 3)) * 10.0 ** random.integers(-200, 200, (600, 3))
    # The only text that shows the encoding, and the only line break in a cell, come late.
    labels = [f"r{i}" for i in range(500)] + [f"太郎\n{i}" for i in range(100)]
    return pd.DataFrame(values, labels, list("abc"))


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_streamed_table_is_exact(table, tmp_path, suffix, capsys):
    table.iloc[300, 1] = np.nan
    path = tmp_path / f"big.{suffix}"
    getattr(table, f"to_{suffix}")(path)
    streamed = read_numbers(path, na="omit", stream=None)
    whole = read_numbers(path, na="omit")
    assert isinstance(streamed.table, Batches)
    assert streamed.account == whole.account
    for result in (pd.concat(streamed.table), whole.table):
        pd.testing.assert_frame_equal(result, table.dropna(), check_exact=True)
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize("stream", [False, True])
def test_late_stray_word_is_placed(table, saved, stream):
    table = table.astype(object)
    table.iloc[400, 2] = "oops"
    with pytest.raises(PysideError, match='row 402, column "c": "oops"'):
        read_numbers(saved(table.to_csv()), stream=stream)


def test_file_that_changes_between_passes(table, saved):
    batches = read_numbers(saved(table.to_csv()), stream=True).table
    saved(table[:-1].to_csv())
    with pytest.raises(PysideError, match="changed"):
        list(batches)


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("rows", [198, 199, 200])
def test_a_foot_that_spans_two_blocks(table, saved, stream, rows):
    table = table[:rows].rank().div(7).round(2)
    foot = table.agg(["mean", "std"]).to_csv(header=False) + "Source: made up\n" + ",,,\n" * 300
    chosen = read_numbers(saved(table.to_csv() + foot), stream=stream)
    pd.testing.assert_frame_equal(pd.concat(chosen.table) if stream else chosen.table, table)


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('"x",1,2,3,4', "row 302 has 5 cells"),
        ('"x",1,2,3,,,7', "row 302 has 7 cells"),
        ('"x",1,2,3,NA', "row 302 has 5 cells"),
        ('"x,1,2,3', "row 302 has a quote"),
        ('"x,1,2,3\n"y,4,5,6', "row 302 has a quote"),
        ('"x",1,2', 'missing: row 302, column "c"'),
    ],
)
def test_a_damaged_row_at_the_start_of_a_block(table, saved, stream, line, message):
    lines = table[:400].to_csv(quoting=csv.QUOTE_NONNUMERIC).splitlines()
    lines[301] = line
    with pytest.raises(PysideError, match=message):
        read_numbers(saved("\n".join(lines)), stream=stream)


@pytest.mark.parametrize("suffix", ["csv", "csv.gz"])
def test_an_encoding_that_first_shows_late(table, tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(dialect, "SAMPLE_BYTES", 1000)
    table.to_csv(path := tmp_path / f"table.{suffix}", encoding="cp932")
    pd.testing.assert_frame_equal(read_numbers(path).table, table)


def test_a_late_gap_costs_the_other_numbers_no_digit(saved):
    # Long enough for pandas to read it in parts, each with types of its own.
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(150_000, 3)), columns=list("abc"))
    text = table.to_csv(sep=";", decimal=",", index=False) + "1,5;n/a;2\n"
    assert np.array_equal(read_numbers(saved(text), na="omit").table, table)


@pytest.mark.parametrize("suffix", ["csv", "csv.gz", "parquet"])
@pytest.mark.parametrize(("length", "is_streamed"), [(1, False), (2000, True)])
def test_long_text_counts_towards_the_size(table, tmp_path, suffix, length, is_streamed):
    table = table[:20].assign(comment=[f"{'x' * length}{i}" for i in range(20)])
    path = tmp_path / f"table.{suffix}"
    (table.to_parquet if suffix == "parquet" else table.to_csv)(path)
    assert isinstance(read_numbers(path, stream=None).table, Batches) == is_streamed


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("rows", [3, 300], ids=["wide", "tall"])
def test_codes_and_gaps_stay_as_written(saved, stream, rows):
    values = np.random.default_rng(0).normal(size=(rows, 40))
    table = pd.DataFrame(values, [f"{row:04}" for row in range(rows)]).add_prefix("v")
    table["sex"] = ["NA", "01", None] * (rows // 3)
    table.iloc[-1, 0] = np.nan
    read = read_table(saved(table.to_csv()), group="sex", stream=stream)
    pd.testing.assert_frame_equal(pd.concat(read) if stream else read, table, check_exact=True)


@pytest.mark.parametrize("stream", [False, True])
def test_a_late_label_in_another_encoding(saved, stream):
    content = "name,a\n" + "".join(f"é{row},{row}.5\n" for row in range(3000))
    path = saved(content.encode() + "é,1\n".encode("cp1252"))
    with pytest.raises(PysideError, match="not all in one encoding"):
        read_numbers(path, encoding="utf-8", stream=stream)
