"""Moments of small tables in R's extended precision and order, which gives R's last bit.

`pyside.methods` is as accurate, but that bit can decide a sign: with its correlations,
``eigen(cor(x))`` flips an axis on 6 of 20 of R's data sets, and with these on none.
"""

import numpy as np

from pyside.linalg.arrays import Matrix
from pyside.methods.inputs import NumericTable
from pyside.methods.scaling import Scaled

# Extended precision is many times slower than the BLAS.
_MOST_PRODUCTS = 10**7
# However few the columns, converting and centring a cell costs as much as this many products.
_PRODUCTS_A_CELL = 10


def association(table: NumericTable, correlate: bool) -> Matrix | None:
    """Return the covariances or correlations; None if the table is large, or any is not finite."""
    if not _is_small(table):
        return None
    wide = table.to_array().astype(np.longdouble, order="F")
    with np.errstate(all="ignore"):
        means = wide.mean(axis=0)
        wide -= (means + (wide - means).mean(axis=0)).astype(float)
        result = np.empty((len(means), len(means)))
        for last, column in enumerate(wide.T):
            products = np.dot(column, wide[:, : last + 1]) / (len(wide) - 1)
            result[last, : last + 1] = result[: last + 1, last] = products
        if not _are_sound(np.diag(result)):
            return None
    if correlate:
        spreads = np.sqrt(np.diag(result))
        result = np.clip(result / np.outer(spreads, spreads), -1, 1)
        np.fill_diagonal(result, 1.0)
    return result


def standardised(table: NumericTable, scale: bool) -> Scaled | None:
    """Centre and perhaps scale the columns; None if the table is large, or one has no spread."""
    if not _is_small(table):
        return None
    data = table.to_array()
    with np.errstate(all="ignore"):
        means = data.mean(axis=0, dtype=np.longdouble).astype(float)
        centred = data - means
        variances = (centred**2).sum(axis=0, dtype=np.longdouble).astype(float) / (len(data) - 1)
    if not _are_sound(variances):
        return None
    spreads = np.sqrt(variances) if scale else np.ones(len(means))
    return Scaled(values=centred / spreads, center=means, scale=spreads)


def _is_small(table: NumericTable) -> bool:
    rows, columns = table.shape
    return rows > 1 and 0 < rows * columns * max(columns, _PRODUCTS_A_CELL) <= _MOST_PRODUCTS


def _are_sound(variances: Matrix) -> bool:
    """Whether no column is constant, has a gap, or has squares that overflow or vanish."""
    return bool(((variances > 1e-280) & (variances < 1e280)).all())
