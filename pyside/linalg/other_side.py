"""The vectors on the other side of Z, from those that a solver found."""

import numpy as np

from pyside.linalg.affine import Affine
from pyside.linalg.arrays import EPSILON, Matrix, rounding_level
from pyside.linalg.problem import Axes

# Cholesky QR needs columns that are already close to orthonormal.
_NEARLY_ORTHONORMAL = 1e-4


def left_vectors(z: Affine, axes: Axes, count: int, removed: float = 0.0) -> Matrix:
    """Return the first `count` columns of Z V / s, made orthonormal where rounding requires it."""
    values = axes.values[:count]
    real = int(np.count_nonzero(values > axes.resolution))
    vectors = z.times(axes.vectors[:, :count] / np.where(values > axes.resolution, values, np.inf))
    if real:
        condition = max(values[0], removed) / values[real - 1]
        error = EPSILON * condition ** (2 if axes.route in ("eig", "truncated") else 1)
        if error > _NEARLY_ORTHONORMAL:
            return _householder(vectors)
        if error > 6 * rounding_level(z.shape) or (axes.route != "eig" and condition > 4):
            found = Affine(vectors[:, :real])
            vectors[:, :real] = found.times(np.linalg.inv(np.linalg.cholesky(found.gram())).T)
    if count - real > 1:
        return _householder(vectors)
    if count > real:
        vectors[:, real] = _one_more(vectors)
    return vectors


def _householder(vectors: Matrix) -> Matrix:
    """Orthonormalise from the left, which also completes columns of zeros."""
    orthonormal, lengths = np.linalg.qr(vectors)
    return orthonormal * np.where(lengths.diagonal() < 0, -1.0, 1.0)


def _one_more(vectors: Matrix) -> Matrix:
    """A unit vector orthogonal to the columns, which are orthonormal but for one of zeros."""
    # Among any 2k coordinate axes, one lies at least half outside k columns.
    inside = np.square(vectors[: 2 * vectors.shape[1]]).sum(axis=1)
    axis = int(inside.argmin())
    spanned = Affine(vectors)
    vector: Matrix = -spanned.times(vectors[axis, :, None])
    vector[axis] += 1
    if inside[axis] > 0.5:
        vector -= spanned.times(spanned.transposed_times(vector))
    return vector[:, 0] / np.linalg.norm(vector)
