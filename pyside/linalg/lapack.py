"""The LAPACK routines that R calls, called as R calls them, so that the signs are R's too."""

import numpy as np

from pyside.linalg.arrays import Matrix, Vector

# Up to here the plain routine is quicker than importing SciPy for the recursive one.
_SMALL_CELLS = 1 << 15


def r_svd(matrix: Matrix) -> tuple[Matrix, Vector, Matrix]:
    """Return `u`, `d` and `v` of R's ``svd(matrix)``."""
    left, values, right = np.linalg.svd(matrix, full_matrices=False)
    return left, values, right.T


def r_right_axes(matrix: Matrix) -> tuple[Vector, Matrix]:
    """Return `d` and `v` of R's ``svd(matrix)``, without the cost of `u`. Overwrites `matrix`."""
    row_count, column_count = matrix.shape
    # From this height on dgesdd itself starts with the same QR.
    tall = row_count >= column_count * 11 // 6 and matrix.size > _SMALL_CELLS
    return r_svd(triangle(matrix, overwrite=True) if tall else matrix)[1:]


def r_eigen(symmetric: Matrix) -> tuple[Vector, Matrix]:
    """Return `values` and `vectors` of R's ``eigen(symmetric, symmetric = TRUE)``."""
    from scipy.linalg import eigh

    values, vectors = eigh(symmetric, lower=True, driver="evr", check_finite=False)
    return values[::-1], vectors[:, ::-1]


def triangle(matrix: Matrix, *, overwrite: bool = False) -> Matrix:
    """Return R of the Householder QR of `matrix`."""
    if matrix.size <= _SMALL_CELLS:
        return np.linalg.qr(matrix, mode="r")
    from scipy.linalg.lapack import dgeqrt

    size = min(matrix.shape)
    packed, _, _ = dgeqrt(min(size, 32), matrix, overwrite_a=overwrite)
    upper: Matrix = np.triu(packed[:size])
    return upper
