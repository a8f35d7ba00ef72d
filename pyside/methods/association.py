"""Pearson, Spearman and Kendall matrices over all rows.

Each function returns the matrix, and which columns (of x, then of y) are constant. A column with a
gap gives NaN.
"""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from pyside.linalg.arrays import Matrix, Table, Vector
from pyside.linalg.moments import moments
from pyside.methods.inputs import NumericTable
from pyside.methods.ranks import concordance, concordances, ranks, untied_pairs
from pyside.methods.standardisation import Standardisation

Method = Literal["pearson", "kendall", "spearman"]
METHODS: tuple[Method, ...] = ("pearson", "kendall", "spearman")

Association = tuple[Matrix, NDArray[np.bool_]]
Codes = NDArray[np.intp]


def within(x: Table, method: Method, *, correlate: bool) -> Association:
    """Between the columns of one table."""
    if method == "kendall":
        ranked = ranks(x)
        products, unit = concordances(ranked, ranked), np.ones(x.shape[1])
    else:
        found = moments(x if method == "pearson" else ranks(x), cross=True)
        products, unit = found.products / (found.count - 1), found.unit
    squares = products.diagonal().copy()
    result = _finish(products, (squares, squares), (unit, unit), correlate=correlate)
    if correlate:
        np.fill_diagonal(result, 1.0)
    return result, squares == 0


def between(x: Table, y: Table, method: Method, *, correlate: bool) -> Association:
    """Between the columns of x and those of y."""
    if method != "pearson":
        x, y = ranks(x), ranks(y)
    if method == "kendall":
        products = concordances(x, y)
        squares = untied_pairs(x), untied_pairs(y)
        units = np.ones(x.shape[1]), np.ones(y.shape[1])
    else:
        if y.shape[1] > x.shape[1]:
            # Only y is made explicit, so it should be the narrower.
            result, constant = between(y, x, "pearson", correlate=correlate)
            return result.T, np.roll(constant, x.shape[1])
        count = x.shape[0]
        both = moments(x, cross=False), moments(y, cross=False)
        with np.errstate(all="ignore"):
            left, right = (
                # No spread is given, so that every centre is subtracted cell by cell.
                Standardisation(m.centre, m.unit, 0 * m.unit, count).apply(NumericTable(table))
                for m, table in zip(both, (x, y), strict=True)
            )
            products = left.transposed_times(right.to_array()) / (count - 1)
        squares = both[0].squares / (count - 1), both[1].squares / (count - 1)
        units = both[0].unit, both[1].unit
    return _finish(products, squares, units, correlate=correlate), np.concatenate(squares) == 0


def between_codes(x: Codes, y: Codes, method: Method) -> tuple[float, bool, bool]:
    """The rank correlation of two columns of codes without gaps, and whether each is constant.

    Codes are small whole numbers in the order of the values, so ranking them needs no sort.
    """
    counts = np.bincount(x), np.bincount(y)
    untied = [float(len(x) ** 2 - count @ count) for count in counts]
    if 0 in untied:
        return np.nan, not untied[0], not untied[1]
    if method == "kendall":
        length = np.sqrt(untied[0] * untied[1])
        return concordance(x, y, length) / length, False, False
    a, b = (count.cumsum() - (count + len(x)) / 2 for count in counts)
    a, b = a[x], b[y]
    return max(-1.0, min(1.0, float(a @ b / np.sqrt((a @ a) * (b @ b))))), False, False


def _finish(
    products: Matrix,
    squares: tuple[Vector, Vector],
    units: tuple[Vector, Vector],
    *,
    correlate: bool,
) -> Matrix:
    with np.errstate(all="ignore"):
        if not correlate:
            return products * units[0][:, None] * units[1]
        lengths = np.sqrt(np.outer(*squares))
        result: Matrix = (products / np.where(lengths > 0, lengths, np.nan)).clip(-1, 1)
        return result
