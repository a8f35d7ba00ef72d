"""Reading a CSV file with exact doubles, beside pandas."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

import pyside as ps
from benchmarks.timing import timed

READERS = [
    ("ours", "read_table", ps.read_table),
    ("peer", "pandas.read_csv", pd.read_csv),
]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table.csv"
    values = np.random.default_rng(0).normal(size=(100_000, 20))
    pd.DataFrame(values).add_prefix("v").to_csv(path, index=False)
    return path


@pytest.mark.parametrize(("side", "name", "read"), READERS, ids=[name for _, name, _ in READERS])
def test_exact_csv(benchmark, side, name, read, path):
    timed(benchmark, "read a CSV of 100,000 x 20 exactly", side, name, partial(read, path))
