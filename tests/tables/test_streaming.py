import numpy as np
import pandas as pd
import pytest

from pyside import Batches, PysideError
from pyside.tables import pieces, source, typed
from pyside.tables.reading import read_numbers


@pytest.fixture
def table(monkeypatch):
    """A table that takes many blocks, with doubles that need all their digits."""
    monkeypatch.setattr(pieces, "FIRST_BYTES", 512)
    monkeypatch.setattr(pieces, "PIECE_BYTES", 4096)
    monkeypatch.setattr(typed, "BLOCK_CELLS", 500)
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
