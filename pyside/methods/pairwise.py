"""Correlations and covariances in which each pair of columns uses the rows that both have."""

from functools import cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyside.linalg.arrays import Matrix, Table, Vector, power_of_two
from pyside.linalg.blocks import fold_blocks
from pyside.linalg.products import cross_rows
from pyside.methods.association import Association, Codes, Method, between, between_codes, within

# A pair's spread below this share of its squares about the column's mean has lost too many digits.
_CANCELLED = 1e-2
_TOO_FEW_ROWS = np.nan, False, False


def pairwise(tables: list[Matrix], method: Method, *, correlate: bool) -> Association:
    """Like `within` for one table and `between` for two."""
    x, y = tables[0], tables[-1]
    if method == "pearson":
        result, settled = _from_masked_products(tables, correlate=correlate)
        constant = np.zeros(x.shape[1] + y.shape[1], dtype=bool)
    else:
        result, constant = between(x, y, method, correlate=True)
        gaps = np.isnan(x).any(axis=0), np.isnan(y).any(axis=0)
        settled = ~(gaps[0][:, None] | gaps[1])
        constant &= ~np.concatenate(gaps)
    symmetric = len(tables) == 1

    @cache
    def codes(side: int, column: int) -> Codes:
        return pd.factorize(tables[side][:, column], sort=True)[0]

    for i, j in np.argwhere(np.triu(~settled) if symmetric else ~settled):
        if method == "pearson":
            found = _pearson_pair(x[:, i], y[:, j], correlate=correlate)
        else:
            found = _rank_pair(codes(0, i), codes(len(tables) - 1, j), method)
        result[i, j] = found[0]
        constant[i] |= found[1]
        constant[x.shape[1] + j] |= found[2]
    if symmetric:
        result = np.where(np.tri(len(result), dtype=bool), result.T, result)
    return result, constant


def _pearson_pair(x: Vector, y: Vector, *, correlate: bool) -> tuple[float, bool, bool]:
    pair = np.column_stack([x, y])
    pair = pair[~np.isnan(pair).any(axis=1)]
    if len(pair) < 2:
        return _TOO_FEW_ROWS
    found, constant = within(pair, "pearson", correlate=correlate)
    return found[0, 1], constant[0], constant[1]


def _rank_pair(x: Codes, y: Codes, method: Method) -> tuple[float, bool, bool]:
    shared = np.flatnonzero((x >= 0) & (y >= 0))
    return between_codes(x[shared], y[shared], method) if len(shared) > 1 else _TOO_FEW_ROWS


def _from_masked_products(
    tables: list[Matrix], *, correlate: bool
) -> tuple[Matrix, NDArray[np.bool_]]:
    """Every pair's sums by matrix products, and which of the results can be trusted."""
    frames = [_centre_and_unit(table) for table in tables]

    def sums(rows: slice, _: Table) -> tuple[Matrix, ...]:
        sides = [_masked(t[rows], *frame) for t, frame in zip(tables, frames, strict=True)]
        (x, in_x), (y, in_y) = sides[0], sides[-1]
        of_x = x.T @ in_y, (x * x).T @ in_y
        of_y = (of_x[0].T, of_x[1].T) if x is y else (in_x.T @ y, in_x.T @ (y * y))
        return in_x.T @ in_y, x.T @ y, *of_x, *of_y

    count, xy, x, xx, y, yy = fold_blocks(tables[0], sums, min_rows=cross_rows(tables[0].shape[1]))
    with np.errstate(all="ignore"):
        products, x_spread, y_spread = xy - x * y / count, xx - x * x / count, yy - y * y / count
        settled = (x_spread > _CANCELLED * xx + 1e-100) & (y_spread > _CANCELLED * yy + 1e-100)
        if correlate:
            result = (products / np.sqrt(x_spread * y_spread)).clip(-1, 1)
            if len(tables) == 1:
                np.fill_diagonal(result, 1.0)
        else:
            result = products / (count - 1) * frames[0][1][:, None] * frames[-1][1]
    return np.where(count < 2, np.nan, result), settled | (count < 2)


def _centre_and_unit(table: Matrix) -> tuple[Vector, Vector]:
    with np.errstate(all="ignore"):
        low, high = np.fmin.reduce(table, axis=0), np.fmax.reduce(table, axis=0)
        sums, counts = fold_blocks(
            table, lambda _, block: (np.nansum(block, axis=0), (~np.isnan(block)).sum(axis=0))
        )
        return sums / counts, power_of_two(high - low)


def _masked(block: Matrix, centre: Vector, unit: Vector) -> tuple[Matrix, Matrix]:
    """Return the deviations with 0 for a gap, and 1 wherever there is no gap."""
    present = ~np.isnan(block)
    return np.where(present, (block - centre) / unit, 0.0), present.astype(np.float64)
