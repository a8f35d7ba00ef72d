"""The default sign of an axis, which no reordering of the rows changes."""

import numpy as np

from pyside.linalg.arrays import Matrix, Vector
from pyside.linalg.blocks import CACHE_CELLS, column_extremes, each_block

# Entries that symmetry makes equal differ by rounding, so "the largest" needs some slack.
_NEAR_LARGEST = 1 - 1e-8


def stable_signs(vectors: Matrix) -> Vector:
    """For each column, the sign of its first entry within a relative 1e-8 of its largest."""
    if vectors.size <= CACHE_CELLS:
        return _sign_of_first_large(vectors)
    lowest, above = column_extremes(vectors)
    below = -lowest
    signs = np.where(above > below, 1.0, -1.0)
    close = np.minimum(above, below) >= _NEAR_LARGEST * np.maximum(above, below)
    signs[close] = _sign_of_first_large(vectors[:, close])
    return signs


def multiply_columns(matrix: Matrix, factors: Vector) -> None:
    """Multiply in place: the vectors of a wide table are as large as the table."""

    def multiply(rows: slice, _: Matrix) -> None:
        matrix[rows] *= factors

    each_block(matrix, multiply)


def _sign_of_first_large(vectors: Matrix) -> Vector:
    sizes = np.abs(vectors)
    first = (sizes >= _NEAR_LARGEST * sizes.max(axis=0)).argmax(axis=0)
    signs: Vector = np.copysign(1.0, vectors[first, np.arange(len(first))])
    return signs
