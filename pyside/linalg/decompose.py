"""The choice of route: which solver, and from which side of the matrix."""

from dataclasses import replace
from typing import Literal

import numpy as np

from pyside.linalg.affine import Affine
from pyside.linalg.arrays import Matrix, is_sparse, power_of_two
from pyside.linalg.eigen import eigen_axes, mended_eigen_axes
from pyside.linalg.lanczos import basis_width, leading_axes
from pyside.linalg.other_side import left_vectors
from pyside.linalg.problem import Axes, Problem
from pyside.linalg.svd import svd_axes, whole_svd_axes

Solver = Literal["auto", "eig", "svd", "truncated"]
SOLVERS: tuple[Solver, ...] = ("auto", "eig", "svd", "truncated")

# Reading a streamed table again costs more than a cross-product of up to this many columns.
_STREAMED_DIRECT_COLUMNS = 4096
# Both are ratios of the longer side to the shorter.
_QR_PAYS_FROM = 11 / 6
_NEARLY_SQUARE = 1.15


def decompose(matrix: Matrix, solver: Solver = "auto") -> Axes:
    """Return all singular values and right vectors of a finite matrix, as it stands."""
    unit = float(power_of_two(np.abs(matrix).max()))
    return solve(Problem.in_memory(Affine(matrix / unit), min(matrix.shape)), solver).times(unit)


def iterates(shape: tuple[int | None, int], solver: Solver, count: int | None) -> bool:
    """Whether iteration is asked for and can beat a direct solution. Streams have no row count."""
    if solver != "truncated" or count is None:
        return False
    row_count, column_count = shape
    if row_count is None:
        return column_count > max(_STREAMED_DIRECT_COLUMNS, basis_width(count))
    return min(row_count, column_count) > basis_width(count)


def uses_cross_product(shape: tuple[int | None, int], solver: Solver, count: int | None) -> bool:
    """Whether `solve` will want Z'Z, which the first pass over the table can then take."""
    row_count, column_count = shape
    tall = row_count is None or row_count > column_count
    return tall and solver != "svd" and not iterates(shape, solver, count)


def solve(
    problem: Problem, solver: Solver, count: int | None = None, *, all_values: bool = True
) -> Axes:
    """Return the singular values and the first `count` right vectors (by default all).

    Only the first `count` values come back from "truncated", or unless `all_values`.
    """
    row_count, column_count = problem.shape
    available = min(problem.shape)
    count = available if count is None else min(count, available)
    needed = available if all_values and solver != "truncated" else count
    z = problem.whole
    if z is not None and _suits_one_svd(z, solver, all_needed=needed >= problem.max_rank):
        return _cut(whole_svd_axes(problem, z), problem, count, needed)
    if z is None or row_count > column_count:
        return _cut(_right_axes(problem, solver, needed), problem, count, needed)

    # A wide matrix is solved on its short side.
    flipped = z.transposed()
    short_side = Problem.in_memory(flipped, problem.max_rank, problem.removed)
    axes = _cut(_right_axes(short_side, solver, needed), problem, count, needed)
    vectors = left_vectors(flipped, axes, count, problem.removed)
    return replace(axes, vectors=vectors, left=axes.vectors)


def _suits_one_svd(z: Affine, solver: Solver, *, all_needed: bool) -> bool:
    if is_sparse(z.table):
        return False
    length = max(z.shape) / min(z.shape)
    if solver == "svd":
        return length < _QR_PAYS_FROM
    # The last axes of a square table are always small, and refining them costs more than an SVD.
    return solver == "auto" and all_needed and length < _NEARLY_SQUARE


def _right_axes(problem: Problem, solver: Solver, needed: int) -> Axes:
    if problem.gram is None and iterates(problem.shape, solver, needed):
        return leading_axes(problem, needed)
    if solver == "svd":
        return svd_axes(problem)
    return eigen_axes(problem) if solver == "eig" else mended_eigen_axes(problem, needed)


def _cut(axes: Axes, problem: Problem, count: int, needed: int) -> Axes:
    axes.values[problem.max_rank :] = 0.0
    return replace(axes, values=axes.values[:needed], vectors=axes.vectors[:, :count])
