"""Axes from the SVD of Z, reduced first to a triangle by QR, block by block."""

import numpy as np

from pyside.linalg.affine import Affine
from pyside.linalg.arrays import Matrix
from pyside.linalg.lapack import r_svd, triangle
from pyside.linalg.problem import Axes, Problem


def svd_axes(problem: Problem) -> Axes:
    """The textbook stable route. Triangles merge, so Z need never be whole."""
    # Merging costs as much as a block of 2p rows, so blocks are several times that.
    min_rows = 16 * problem.shape[1]
    factor = problem.fold(lambda z: z.fold(triangle, _merge_triangles, min_rows), _merge_triangles)
    _, values, vectors = np.linalg.svd(factor, full_matrices=False)
    return Axes(values, vectors.T, problem.resolution(values[0]), "svd")


def whole_svd_axes(problem: Problem, z: Affine) -> Axes:
    """One SVD of all of Z: R's route, and the best where Z is too square for a QR to shrink it."""
    left, values, vectors = r_svd(z.to_array())
    return Axes(values, vectors, problem.resolution(values[0]), "svd", left)


def _merge_triangles(upper: Matrix, lower: Matrix) -> Matrix:
    return triangle(np.vstack([upper, lower]))
