"""Comparing two large tables, beside ``numpy.testing.assert_allclose``."""

import numpy as np
import pandas as pd
import pytest

import pyside as ps
from benchmarks.timing import timed

CONTESTANTS = {"ours": ps.assert_parity, "peer": np.testing.assert_allclose}


@pytest.fixture(scope="module", params=["array", "DataFrame"])
def tables(request):
    expected = np.random.default_rng(0).normal(size=(1_000_000, 50))
    actual = expected * (1 + 1e-13)
    wrap = np.asarray if request.param == "array" else pd.DataFrame
    return request.param, wrap(actual), wrap(expected)


@pytest.mark.parametrize("side", CONTESTANTS)
def test_two_tables_that_agree(benchmark, tables, side):
    kind, actual, expected = tables
    check = CONTESTANTS[side]
    group = f"compare 1,000,000 x 50, {kind}"
    timed(benchmark, group, side, check.__name__, lambda: check(actual, expected))
