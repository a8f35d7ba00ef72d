"""Pearson, Spearman and Kendall matrices over all rows.

Each function returns the matrix, and which columns (of x, then of y) are constant. A column with a
gap gives NaN.
"""

from itertools import combinations_with_replacement, product
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyside.linalg.arrays import Matrix, Table, Vector, dense
from pyside.linalg.moments import moments
from pyside.methods.inputs import NumericTable
from pyside.methods.standardisation import Standardisation

Method = Literal["pearson", "kendall", "spearman"]
METHODS: tuple[Method, ...] = ("pearson", "kendall", "spearman")

Association = tuple[Matrix, NDArray[np.bool_]]
Codes = NDArray[np.intp]


def within(x: Table, method: Method, *, correlate: bool) -> Association:
    """Between the columns of one table."""
    if method == "kendall":
        ranks = _ranks(x)
        products, unit = _concordances(ranks, ranks), np.ones(x.shape[1])
    else:
        found = moments(x if method == "pearson" else _ranks(x), cross=True)
        products, unit = found.products / (found.count - 1), found.unit
    squares = products.diagonal().copy()
    result = _finish(products, (squares, squares), (unit, unit), correlate=correlate)
    if correlate:
        np.fill_diagonal(result, 1.0)
    return result, squares == 0


def between(x: Table, y: Table, method: Method, *, correlate: bool) -> Association:
    """Between the columns of x and those of y."""
    if method != "pearson":
        x, y = _ranks(x), _ranks(y)
    if method == "kendall":
        products = _concordances(x, y)
        squares = _untied_pairs(x), _untied_pairs(y)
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
        return _concordance(x, y, length) / length, False, False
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


def _ranks(table: Table) -> Matrix:
    return pd.DataFrame(dense(table)).rank().to_numpy()


def _untied_pairs(ranks: Matrix) -> Vector:
    """For each column, the ordered pairs of rows that it does not tie."""
    count = len(ranks)
    tied = [np.square(np.unique(column, return_counts=True)[1]).sum() for column in ranks.T]
    return np.where(np.isnan(ranks).any(axis=0), np.nan, count**2 - np.array(tied, dtype=float))


def _concordances(x: Matrix, y: Matrix) -> Matrix:
    """Concordant less discordant ordered pairs of rows, which is R's Kendall covariance."""
    lengths = np.sqrt(np.outer(_untied_pairs(x), _untied_pairs(y)))
    result = 0 * lengths
    columns = range(x.shape[1]), range(y.shape[1])
    for i, j in combinations_with_replacement(columns[0], 2) if x is y else product(*columns):
        if lengths[i, j] > 0:
            result[i, j] = _concordance(x[:, i], y[:, j], lengths[i, j])
    return result + np.triu(np.nan_to_num(result), 1).T if x is y else result


def _concordance(x: Vector | Codes, y: Vector | Codes, length: float) -> float:
    from scipy.stats import kendalltau

    # The asymptotic method needs three rows, and its p-value is not used.
    method = "asymptotic" if len(x) > 2 else "exact"
    return float(round(kendalltau(x, y, method=method)[0] * length))
