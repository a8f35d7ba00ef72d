"""The default sign of an axis, which no reordering of the rows changes."""

import numpy as np

from pyside.linalg.arrays import Matrix, Vector
from pyside.linalg.blocks import CACHE_CELLS, each_block, fold_blocks

# Entries that symmetry makes equal differ by rounding, so "the largest" needs some slack.
_NEAR_LARGEST = 1 - 1e-8


def stable_signs(vectors: Matrix) -> Vector:
    """For each column, the sign of its first entry within a relative 1e-8 of its largest."""
    if vectors.size <= CACHE_CELLS:
        return _sign_of_first_large(vectors)
    below, above = fold_blocks(
        vectors,
        lambda _, block: (-block.min(axis=0), block.max(axis=0)),
        lambda a, b: (np.maximum(a[0], b[0]), np.maximum(a[1], b[1])),
    )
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
    return np.copysign(1.0, vectors[first, np.arange(len(first))])
