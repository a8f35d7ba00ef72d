"""Axes from the SVD of Z, reduced first to a triangle by QR, block by block."""

import numpy as np

from pyside.linalg.arrays import Matrix, rounding_level
from pyside.linalg.lapack import triangle
from pyside.linalg.problem import Axes, Problem


def svd_axes(problem: Problem) -> Axes:
    """The textbook stable route. Triangles merge, so Z need never be whole."""
    # Merging costs as much as a block of 2p rows, so blocks are several times that.
    min_rows = 16 * problem.shape[1]
    factor = problem.fold(lambda z: z.fold(triangle, _merge_triangles, min_rows), _merge_triangles)
    _, values, vectors = np.linalg.svd(factor, full_matrices=False)
    resolution = 8 * rounding_level(problem.shape) * max(values[0], problem.removed)
    return Axes(values, vectors.T, resolution, "svd")


def _merge_triangles(upper: Matrix, lower: Matrix) -> Matrix:
    return triangle(np.vstack([upper, lower]))
