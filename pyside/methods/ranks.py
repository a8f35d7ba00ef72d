"""Ranks, and Kendall's counts of concordant pairs. A column with a gap gives NaN."""

from itertools import combinations_with_replacement, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyside.linalg.arrays import Matrix, Table, Vector, dense
from pyside.linalg.blocks import CACHE_CELLS
from pyside.linalg.threads import CELLS_PER_THREAD, map_stripes

# Up to here, comparing all pairs of rows in all columns at once beats a sort a pair of columns.
_ALL_PAIRS_ROWS = 1000


def ranks(table: Table) -> Matrix:
    """Rank each column, ties by their mean rank."""
    values = dense(table)
    result = np.empty(values.shape, order="F")
    step = max(1, CACHE_CELLS // len(values))

    def rank(columns: range) -> None:
        for start in columns[::step]:
            some = slice(start, min(start + step, columns.stop))
            result[:, some] = _ranks_in_rows(np.ascontiguousarray(values[:, some].T)).T

    map_stripes(rank, values.shape[1], values.size // CELLS_PER_THREAD)
    return result


def _ranks_in_rows(rows: Matrix) -> Matrix:
    # pandas and SciPy rank by a stable sort, which is several times slower than NumPy's default.
    count, length = rows.shape
    order = (rows.argsort(axis=1) + length * np.arange(count)[:, None]).ravel()
    ordered = rows.ravel()[order]
    starts_run = np.r_[True, ordered[1:] != ordered[:-1]]
    starts_run[::length] = True
    starts = np.flatnonzero(starts_run)
    ties = np.diff(starts, append=rows.size)
    result = np.empty(rows.size)
    result[order] = np.repeat(starts % length + (ties + 1) / 2, ties)
    return np.where(np.isnan(rows), np.nan, result.reshape(rows.shape))


def untied_pairs(ranked: Matrix) -> Vector:
    """For each column, the ordered pairs of rows that it does not tie."""
    tied = [np.square(np.unique(column, return_counts=True)[1]).sum() for column in ranked.T]
    untied = len(ranked) ** 2 - np.array(tied, dtype=float)
    return np.where(np.isnan(ranked).any(axis=0), np.nan, untied)


def concordances(x: Matrix, y: Matrix) -> Matrix:
    """Concordant less discordant ordered pairs of rows, which is R's Kendall covariance."""
    if len(x) <= _ALL_PAIRS_ROWS:
        return _by_all_pairs(x, y)
    lengths = np.sqrt(np.outer(untied_pairs(x), untied_pairs(y)))
    result = 0 * lengths
    columns = range(x.shape[1]), range(y.shape[1])
    for i, j in combinations_with_replacement(columns[0], 2) if x is y else product(*columns):
        if lengths[i, j] > 0:
            result[i, j] = concordance(x[:, i], y[:, j], lengths[i, j])
    return result + np.triu(np.nan_to_num(result), 1).T if x is y else result


def _by_all_pairs(x: Matrix, y: Matrix) -> Matrix:
    # Single precision holds these ranks and counts exactly.
    left, right = (np.ascontiguousarray(side, dtype=np.float32) for side in (x, y))
    result = np.zeros((x.shape[1], y.shape[1]), dtype=np.float32)
    for lag in range(1, len(x)):
        signs = np.sign(left[lag:] - left[:-lag])
        result += signs.T @ (signs if x is y else np.sign(right[lag:] - right[:-lag]))
    return 2 * result.astype(np.float64)


def concordance(x: NDArray[Any], y: NDArray[Any], length: float) -> float:
    """One entry of `concordances`, given the root of the product of the `untied_pairs`."""
    from scipy.stats import kendalltau

    # The asymptotic method needs three rows, and its p-value is not used.
    method = "asymptotic" if len(x) > 2 else "exact"
    return float(round(kendalltau(x, y, method=method)[0] * length))
