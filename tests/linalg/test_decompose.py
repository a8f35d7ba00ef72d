"""The solvers against matrices whose spectrum is known by construction."""

import numpy as np
import pytest

from pyside.linalg.affine import Affine
from pyside.linalg.decompose import decompose, solve
from pyside.linalg.problem import Problem
from pyside.linalg.signs import stable_signs
from pyside.parity.tolerances import rounding


def with_spectrum(shape, values):
    generator = np.random.default_rng(1)
    left, right = (np.linalg.qr(generator.normal(size=(n, len(values))))[0] for n in shape)
    return (left * values) @ right.T


def assert_axes_of(matrix, values, axes):
    allowed = rounding(*matrix.shape)
    count = axes.vectors.shape[1]
    np.testing.assert_allclose(axes.values, values[: len(axes.values)], rtol=0, atol=allowed)
    np.testing.assert_allclose(axes.vectors.T @ axes.vectors, np.eye(count), rtol=0, atol=allowed)
    lengths = np.linalg.norm(matrix @ axes.vectors, axis=0)
    np.testing.assert_allclose(lengths, values[:count], rtol=0, atol=allowed)


@pytest.mark.parametrize("solver", ["auto", "svd"])
@pytest.mark.parametrize("condition", [1, 30, 1e3, 1e8, 1e12, 1e17])
@pytest.mark.parametrize("shape", [(1, 1), (3, 2), (40, 40), (60, 40), (9000, 30), (25, 700)])
def test_every_value_has_the_accuracy_of_a_stable_svd(shape, condition, solver):
    values = np.geomspace(1, 1 / condition, min(shape))
    matrix = with_spectrum(shape, values)
    assert_axes_of(matrix, values, decompose(matrix, solver))


@pytest.mark.parametrize("solver", ["auto", "svd"])
@pytest.mark.parametrize("rank", [1, 5, 11])
@pytest.mark.parametrize("shape", [(200, 12), (12, 200)])
def test_null_axes_are_completed_and_below_the_resolution(shape, rank, solver):
    matrix = with_spectrum(shape, np.ones(rank))
    axes = decompose(matrix, solver)
    assert_axes_of(matrix, np.arange(12) < rank, axes)
    assert np.count_nonzero(axes.values > axes.resolution) == rank


@pytest.mark.parametrize(("condition", "route"), [(10, "eig"), (1e6, "eig+refine")])
def test_auto_refines_only_when_the_spectrum_demands_it(condition, route):
    assert decompose(with_spectrum((500, 8), np.geomspace(1, 1 / condition, 8))).route == route


def test_plain_eigenvectors_square_the_condition_number():
    values = np.geomspace(1, 1e-7, 8)
    error = np.abs(decompose(with_spectrum((500, 8), values), "eig").values - values).max()
    assert error > 100 * rounding(500)


SPECTRA = {
    "flat like noise": np.linspace(1, 0.7, 220),
    "falling fast": np.geomspace(1, 1e-300, 220) ** 1.5,
    "one huge axis": np.r_[1, np.geomspace(1e-9, 1e-12, 219)],
    "tied throughout the cut": np.r_[np.ones(9), np.linspace(0.5, 0.1, 211)],
    "rank two": np.r_[1, 0.5, np.zeros(218)],
    "all zero": np.zeros(220),
}


@pytest.mark.parametrize("shape", [(400, 220), (220, 400)])
@pytest.mark.parametrize("values", SPECTRA.values(), ids=SPECTRA)
def test_truncated_iterates_to_the_same_accuracy_and_repeats_itself(shape, values):
    matrix = with_spectrum(shape, values)
    first, again = (solve(Problem.in_memory(Affine(matrix), 220), "truncated", 6) for _ in "12")
    assert (first.route, len(first.values)) == ("truncated", 6)
    assert_axes_of(matrix, values, first)
    assert np.array_equal(first.vectors, again.vectors)


@pytest.mark.parametrize("padding", [0, 100_000])
def test_the_first_of_nearly_equal_largest_entries_sets_the_sign(padding):
    vectors = np.array([[-0.7, 0.1, 0.7], [0.7 + 1e-12, -0.9, -0.7 - 1e-12]])
    assert stable_signs(np.vstack([np.zeros((padding, 3)), vectors])).tolist() == [-1, -1, 1]
