"""Axes from the eigenvectors of Z'Z, and the extra pass that makes them as good as an SVD's."""

import numpy as np

from pyside.linalg.affine import Affine
from pyside.linalg.arrays import Matrix
from pyside.linalg.blocks import add
from pyside.linalg.problem import Axes, Problem


def safe_condition(shape: tuple[int, int]) -> float:
    """The largest s_1 / s_i at which eigenvectors still have an SVD's accuracy.

    Squaring leaves an error near eps s_1^2 / 2 s_i in s_i, where an SVD is allowed some multiples
    of eps sqrt(n) s_1. The cap keeps nine significant digits in s_i however large n is.
    """
    return min(2 * float(max(shape) ** 0.5), 1000.0)


def eigen_axes(problem: Problem) -> Axes:
    """The textbook route, which squares the condition number."""
    gram = problem.fold(Affine.gram, add) if problem.gram is None else problem.gram
    eigenvalues, vectors = np.linalg.eigh(gram)
    values = np.sqrt(np.maximum(eigenvalues[::-1], 0.0))
    resolution = (max(values[0], problem.removed) * problem.resolution(values[0])) ** 0.5
    return Axes(values, vectors[:, ::-1], resolution, "eig")


def mended_eigen_axes(problem: Problem, needed: int) -> Axes:
    """Eigenvectors, refined only if one of the first `needed` axes is too small for them."""
    axes = eigen_axes(problem)
    size = max(axes.values[0], problem.removed)
    smallest = axes.values[max(min(needed, problem.max_rank), 1) - 1]
    if smallest * safe_condition(problem.shape) >= size:
        return axes
    values, rotation = _axes_of_graded(problem.fold(lambda z: z.gram_after(axes.vectors), add))
    return Axes(values, axes.vectors @ rotation, problem.resolution(size), "eig+refine")


def _axes_of_graded(gram: Matrix) -> tuple[Matrix, Matrix]:
    """Decompose ZV from its cross-product.

    The columns of ZV are nearly orthogonal, so their cross-product, scaled to a unit diagonal, is
    well conditioned and its square root loses nothing.
    """
    lengths = np.sqrt(gram.diagonal())
    divisors = np.where(lengths > 0, lengths, 1.0)
    cosines = gram / np.outer(divisors, divisors)
    try:
        root = np.linalg.cholesky(cosines, upper=True)
    except np.linalg.LinAlgError:
        # Columns that hold only rounding error can be dependent.
        eigenvalues, vectors = np.linalg.eigh(cosines)
        root = (vectors * np.sqrt(np.maximum(eigenvalues, 0.0))).T
    _, values, rotation = np.linalg.svd(root * lengths)
    return values, rotation.T
