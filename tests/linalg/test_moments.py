"""Moments against exact rational arithmetic."""

from fractions import Fraction
from functools import reduce

import numpy as np
import pytest
from scipy import sparse

from pyside.linalg.moments import Moments, moments
from pyside.parity.tolerances import rounding

generator = np.random.default_rng(0)
NOISE = generator.normal(size=300)
COLUMNS = {
    "plain": NOISE,
    "offset": 1e12 + NOISE,
    "huge": 1e200 * NOISE,
    "tiny": 1e-200 * NOISE,
    "constant": np.full(300, 0.1),
    "constant until the end": np.r_[np.full(299, 1e-200), 3e-200],
    "an outlier where the sample looks": np.r_[1e9, NOISE[1:]],
    "unlike wherever the sample looks": np.where(np.arange(300) % 18, 1e-3 * NOISE, 1e6),
    "mostly zero": np.where(NOISE > 1.5, 7.0, 0.0),
}


def exact_sd(column):
    unit = Fraction(np.abs(column).max())
    values = [Fraction(value) / unit for value in column]
    mean = sum(values) / len(values)
    return float(sum((value - mean) ** 2 for value in values) / (len(values) - 1)) ** 0.5 * unit


@pytest.mark.parametrize("cross", [True, False])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("parts", [1, 7])
def test_the_spread_is_exact_to_rounding_however_the_rows_are_split(parts, form, cross):
    table = np.column_stack(list(COLUMNS.values()))
    pieces = (moments(form(piece), cross=cross) for piece in np.array_split(table, parts))
    found = reduce(Moments.merge, pieces)
    expected = [exact_sd(column) for column in table.T]
    np.testing.assert_allclose(found.spread(), expected, rtol=rounding(300), atol=0)
