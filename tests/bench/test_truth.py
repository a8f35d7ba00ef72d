import numpy as np
import pytest
from scipy.linalg import hadamard

from pyside.bench.truth import exact_values
from pyside.bench.workloads import Workload


@pytest.mark.parametrize("offset", [0, 3])
def test_small_values_are_right_to_far_more_digits_than_an_svd_gives(offset):
    # Powers of two between Hadamard matrices: every cell, and so the spectrum, is exact.
    values = 2.0 ** -np.array([0, 10, 20, 34])
    table = (hadamard(64)[:, 1:5] * values) @ hadamard(4) + offset
    found = exact_values(Workload("", "pca", table, scale=False))
    np.testing.assert_allclose(found, values * 16 / 63**0.5, rtol=1e-11)


@pytest.mark.parametrize("turn", [False, True])
def test_the_correlation_of_a_two_by_two_table_is_its_phi(turn):
    table = np.array([[10**9 + 1, 10**9 - 1], [10**9 - 1, 10**9 + 1]] * 2, dtype=float)
    found = exact_values(Workload("", "quant3", table.T if turn else table))
    np.testing.assert_allclose(found, [1e-9], rtol=1e-11)


def test_a_column_of_totals_adds_no_axis_to_be_measured():
    parts = np.random.default_rng(0).normal(1000, 1, size=(30, 4)).round(3)
    assert len(exact_values(Workload("", "pca", np.c_[parts, parts.sum(axis=1).round(3)]))) == 4
