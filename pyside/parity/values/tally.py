"""Compare two arrays of numbers cell by cell, a cache-sized block at a time."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyside.parity.tolerances import VISIBLE, Floats, Tolerance

BLOCK_CELLS = 1 << 15
SHORTEST_RUN = 512


@dataclass
class Tally:
    """What a pass over two arrays found.

    Attributes
    ----------
    compared, wrong
        How many cells hold a number on at least one side, and how many of those differ.
    drowned
        How many cells differ visibly, but by less than the rounding error of their column.
    worst, worst_size
        The cell that differs most, and by how much.
    error
        The largest finite difference, over the largest finite expected value.
    """

    compared: int = 0
    wrong: int = 0
    drowned: int = 0
    worst: tuple[int, ...] = ()
    worst_size: float = 0.0
    error: float = 0.0


def tally_numbers(actual: NDArray[Any], expected: NDArray[Any], tolerance: Tolerance) -> Tally:
    """Count the cells of two arrays of one shape that lie further apart than `tolerance`."""
    tally = Tally(compared=actual.size)
    if not actual.size:
        return tally
    shape = actual.shape
    actual, expected = actual.reshape(shape[0], -1), expected.reshape(shape[0], -1)
    whole = actual.dtype.kind in "iu" and expected.dtype.kind in "iu"
    relative = 0.0 if whole and tolerance.rtol is None else tolerance.relative
    floor = None
    largest_gap = largest_value = 0.0
    with np.errstate(all="ignore"):
        for rows, columns in _blocks(expected):
            a, e = actual[rows, columns], expected[rows, columns]
            gap, size = _gap(a, e, whole), np.abs(_wide(e))
            # The subtraction makes NaN of an infinite bound, which then fails the test.
            excess = gap - relative * size
            if not (excess <= 0).all():
                if floor is None:
                    floor = Tolerance(relative, tolerance.atol).floor(
                        column_sizes(expected), shape[0]
                    )
                absent = np.isnan(a) & np.isnan(e)
                wrong = ~((excess <= floor[columns]) | absent | ((a == e) & (not whole)))
                tally.compared -= int(absent.sum())
                tally.drowned += int((~wrong & (excess > tolerance.atol + VISIBLE)).sum())
                if wrong.any():
                    tally.wrong += int(wrong.sum())
                    sizes = np.where(wrong, np.where(np.isnan(gap), np.inf, gap), -1.0)
                    row, column = np.unravel_index(sizes.argmax(), sizes.shape)
                    if not tally.worst or sizes[row, column] > tally.worst_size:
                        flat = (rows.start + row) * actual.shape[1] + columns.start + column
                        tally.worst = tuple(map(int, np.unravel_index(flat, shape)))
                        tally.worst_size = float(sizes[row, column])
                gap, size = _finite(gap), _finite(size)
            largest_gap = max(largest_gap, float(gap.max()))
            largest_value = max(largest_value, float(size.max()))
    tally.error = largest_gap / largest_value if largest_value else largest_gap
    return tally


def column_sizes(matrix: NDArray[Any]) -> Floats:
    """Return the largest finite magnitude in each column."""
    sizes = np.zeros(matrix.shape[1])
    for rows, columns in _blocks(matrix):
        block = _finite(np.abs(_wide(matrix[rows, columns]))).max(axis=0)
        sizes[columns] = np.maximum(sizes[columns], block)
    return sizes


def column_signs(actual: NDArray[Any], expected: NDArray[Any]) -> Floats:
    """Return -1 for each column that points against its partner, 1 with it, and 0 for neither."""
    sizes = column_sizes(expected)
    sizes[sizes == 0] = 1
    products = np.zeros(len(sizes))
    with np.errstate(all="ignore"):
        for rows, columns in _blocks(expected):
            # One factor is brought near 1, so that no product overflows or vanishes.
            unit = np.conj(expected[rows, columns]) / sizes[columns]
            products[columns] += _finite((actual[rows, columns] * unit).real).sum(axis=0)
    return np.sign(products)


def aligning_signs(actual: NDArray[Any], expected: NDArray[Any]) -> Floats:
    """Return the factor, 1 or -1, that makes each column point with its partner."""
    return np.where(column_signs(actual, expected) < 0, -1.0, 1.0)


def _blocks(matrix: NDArray[Any]) -> Iterator[tuple[slice, slice]]:
    """Cut a matrix into blocks that follow its layout in memory."""
    n, p = matrix.shape
    height = math.ceil(BLOCK_CELLS / max(p, 1))
    if matrix.flags.f_contiguous:
        height = max(height, min(n, SHORTEST_RUN))
    width = math.ceil(BLOCK_CELLS / height)
    for top in range(0, n, height):
        for left in range(0, p, width):
            yield slice(top, top + height), slice(left, left + width)


def _gap(a: NDArray[Any], e: NDArray[Any], whole: bool) -> Floats:
    gap: Floats = np.abs(_wide(a) - _wide(e))
    # Past 2^53, distinct whole numbers can become the same double.
    return np.maximum(gap, a != e) if whole else gap


def _wide(block: NDArray[Any]) -> NDArray[Any]:
    return block.astype(complex if block.dtype.kind == "c" else float, copy=False)


def _finite(block: Floats) -> Floats:
    return np.where(np.isfinite(block), block, 0.0)
