"""The choice of route: which solver, and from which side of the matrix."""

from dataclasses import replace
from typing import Literal

import numpy as np

from pyside.linalg.affine import Affine
from pyside.linalg.arrays import Matrix, power_of_two
from pyside.linalg.eigen import eigen_axes, mended_eigen_axes
from pyside.linalg.lanczos import basis_width, leading_axes
from pyside.linalg.other_side import left_vectors
from pyside.linalg.problem import Axes, Problem
from pyside.linalg.svd import svd_axes

Solver = Literal["auto", "eig", "svd", "truncated"]
SOLVERS: tuple[Solver, ...] = ("auto", "eig", "svd", "truncated")

# Reading a streamed table again costs more than a cross-product of up to this many columns.
_STREAMED_DIRECT_COLUMNS = 4096


def decompose(matrix: Matrix, solver: Solver = "auto") -> Axes:
    """Return all singular values and right vectors of a finite matrix, as it stands."""
    unit = power_of_two(np.abs(matrix).max())
    axes = solve(Problem.in_memory(Affine(matrix / unit), min(matrix.shape)), solver)
    return replace(axes, values=axes.values * unit, resolution=axes.resolution * float(unit))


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
    if problem.gram is None and iterates(problem.shape, solver, count):
        return leading_axes(problem, count)
    if problem.whole is None or problem.gram is not None or row_count > column_count:
        return _solve_directly(problem, solver, count, needed)

    # A wide matrix is solved on its short side.
    flipped = problem.whole.transposed()
    short_side = Problem.in_memory(flipped, problem.max_rank, problem.removed)
    axes = _solve_directly(short_side, solver, count, needed)
    vectors = left_vectors(flipped, axes, count, problem.removed)
    return replace(axes, vectors=vectors, left=axes.vectors)


def _solve_directly(problem: Problem, solver: Solver, count: int, needed: int) -> Axes:
    if solver == "svd":
        axes = svd_axes(problem)
    elif solver == "eig":
        axes = eigen_axes(problem)
    else:
        axes = mended_eigen_axes(problem, needed)
    axes.values[problem.max_rank :] = 0.0
    return Axes(axes.values[:needed], axes.vectors[:, :count], axes.resolution, axes.route)
