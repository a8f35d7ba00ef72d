"""Compare two arrays of numbers cell by cell, a cache-sized block at a time."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pyside.parity.tolerances import LARGEST_COUNT, RELATIVE, Floats, Tolerance, rounding

Block: TypeAlias = tuple[slice, slice]

BLOCK_CELLS = 1 << 15
SHORTEST_RUN = 512


@dataclass
class Tally:
    """What a pass over two arrays found.

    Attributes
    ----------
    compared, wrong
        How many cells hold a number on at least one side, and how many of those differ.
    worst, worst_size
        The cell that differs most, and by how much.
    may_be_cancellation
        Whether the worst cell is off by less than the rounding error of its column's largest.
    error
        The largest finite difference, over the largest finite expected value.
    """

    compared: int = 0
    wrong: int = 0
    worst: tuple[int, ...] = ()
    worst_size: float = 0.0
    may_be_cancellation: bool = False
    error: float = 0.0


def tally_numbers(actual: NDArray[Any], expected: NDArray[Any], tolerance: Tolerance) -> Tally:
    """Count the cells of two arrays of one shape that lie further apart than `tolerance`."""
    tally = Tally(compared=actual.size)
    if not actual.size:
        return tally
    pair = _Pair(actual.reshape(len(actual), -1), expected.reshape(len(actual), -1), tolerance)
    largest_gap = largest_value = 0.0
    worst = None
    with np.errstate(all="ignore"):
        for block in _blocks(pair.expected):
            gap, size, excess = pair.measure(block)
            if not (excess <= tolerance.atol).all():
                absent, wrong = pair.judge(block, excess)
                tally.compared -= int(np.count_nonzero(absent))
                if count := int(np.count_nonzero(wrong)):
                    tally.wrong += count
                    cell, gap_there = _widest(gap, wrong, block)
                    if worst is None or gap_there > tally.worst_size:
                        worst, tally.worst_size = cell, gap_there
            largest_gap = max(largest_gap, _largest_finite(gap))
            largest_value = max(largest_value, _largest_finite(size))
        if worst is not None:
            flat = np.ravel_multi_index(worst, pair.actual.shape)
            tally.worst = tuple(map(int, np.unravel_index(flat, actual.shape)))
            tally.may_be_cancellation = pair.may_cancel(worst[1], tally.worst_size)
    tally.error = largest_gap / largest_value if largest_value else largest_gap
    return tally


@dataclass
class _Pair:
    """Two matrices of one shape. What it takes a pass to learn is found only when needed."""

    actual: NDArray[Any]
    expected: NDArray[Any]
    given: Tolerance

    @cached_property
    def whole(self) -> bool:
        return self.actual.dtype.kind in "iu" and self.expected.dtype.kind in "iu"

    @cached_property
    def tolerance(self) -> Tolerance:
        exact = self.whole and self.given.rtol is None
        return Tolerance(0.0, self.given.atol) if exact else self.given

    def measure(self, block: Block) -> tuple[Floats, Floats, Floats]:
        """Return each cell's gap, its size, and the part of the gap that its size leaves over."""
        a, e = self.actual[block], self.expected[block]
        gap, size = np.abs(_wide(a) - _wide(e)), np.abs(_wide(e))
        if self.whole:
            # Past 2^53, distinct whole numbers can become the same double.
            gap = np.maximum(gap, a != e)
        # The subtraction makes NaN of an infinite bound, which then fails every test.
        excess = gap - self.tolerance.relative * size
        if self.given.rtol is None and not gap.max() < 1 and ((gap >= 1) & (excess <= 0)).any():
            excess = np.where(self._are_counts[block[1]], gap, excess)
        return gap, size, excess

    def judge(self, block: Block, excess: Floats) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Mark the cells that are missing on both sides, and those that are wrong."""
        a, e = self.actual[block], self.expected[block]
        absent = np.isnan(a) & np.isnan(e)
        wrong = ~((excess <= self.tolerance.atol) | absent | (a == e))
        if wrong.any() and (wrong & (excess <= self._highest_floor)).any():
            is_probability = self._probabilities[block[1]] & (e != 0)
            wrong &= is_probability | ~(excess <= self._floors[block[1]])
        return absent, wrong

    def may_cancel(self, column: int, gap: float) -> bool:
        """Whether subtracting numbers as large as those of a column could leave such a gap."""
        size = column_sizes(self.expected[:, column : column + 1])
        return bool(gap <= self.tolerance.cancellation(size, len(self.expected))[0])

    @cached_property
    def _are_counts(self) -> NDArray[np.bool_]:
        """Mark the columns of doubles that hold counts or identifiers, which must be equal."""
        marks = column_sizes(self.expected) < LARGEST_COUNT
        for block in _blocks(self.expected):
            for cells in (self.actual[block], self.expected[block]):
                marks[block[1]] &= ~(np.abs(cells - cells.round()) > 0).any(axis=0)
        return marks

    @cached_property
    def _probabilities(self) -> NDArray[np.bool_]:
        return may_be_probabilities(self.actual, self.expected)

    @cached_property
    def _highest_floor(self) -> float:
        """A bound on `_floors` that is quicker to find, and spares most wrong arrays that pass."""
        blocks = (np.abs(_wide(self.expected[block])) for block in _blocks(self.expected))
        size = np.array([max(map(_largest_finite, blocks))])
        return float(self.tolerance.floor(size, len(self.expected), noise=np.inf)[0])

    @cached_property
    def _floors(self) -> Floats:
        rows, sizes = len(self.expected), column_sizes(self.expected)
        floors = self.tolerance.floor(sizes, rows)
        if (floors < self.tolerance.floor(sizes, rows, noise=np.inf)).any():
            return self.tolerance.floor(sizes, rows, self._noise(sizes))
        return floors

    def _noise(self, sizes: Floats) -> Floats:
        """Return, for each column, the largest gap that shows cancellation in a cell that agrees.

        Such a gap is more than rounding a number of the cell's own size leaves, and no more than
        rounding the largest of the column does.
        """
        rows, noise = len(self.expected), np.zeros_like(sizes)
        most = self.tolerance.cancellation(sizes, rows)
        for block in _blocks(self.expected):
            (gap, size, excess), columns = self.measure(block), block[1]
            telling = (excess <= 0) & (gap > rounding(rows) * size) & (gap <= most[columns])
            noise[columns] = np.maximum(noise[columns], gap.max(axis=0, where=telling, initial=0))
        return noise


def column_sizes(matrix: NDArray[Any]) -> Floats:
    """Return the largest finite magnitude in each column."""
    sizes = np.zeros(matrix.shape[1])
    for rows, columns in _blocks(matrix):
        block = _finite(np.abs(_wide(matrix[rows, columns]))).max(axis=0)
        sizes[columns] = np.maximum(sizes[columns], block)
    return sizes


def may_be_probabilities(actual: NDArray[Any], expected: NDArray[Any]) -> NDArray[np.bool_]:
    """Mark the columns that lie between 0 and 1, where 1e-20 may be a p-value and no rounded zero.

    Rounded zeros do occur in eigenvalues, which fall, in covariances, which peak on the diagonal,
    and in matrices such as cos2 or loadings, which hold nothing as large as a test statistic.
    """
    a, e = actual.real, expected.real
    lowest, highest = np.fmin(np.fmin.reduce(a), np.fmin.reduce(e)), np.fmax.reduce(e)
    falls = (len(e) > 2) & (e[1:] <= e[:-1]).all(axis=0)
    peaks = np.array_equal(e.diagonal(), highest) and e.shape == e.T.shape and np.allclose(e, e.T)
    are_shares = e.shape[1] > 1 and not (np.fmax(highest, -lowest) > 1 + RELATIVE).any()
    return np.asarray((lowest >= 0) & (highest <= 1) & ~(falls | peaks | are_shares))


def column_signs(actual: NDArray[Any], expected: NDArray[Any]) -> Floats:
    """Return -1 for each column that points against its partner, 1 with it, and 0 for neither."""
    with np.errstate(all="ignore"):
        products = np.einsum("ij,ij->j", _wide(actual), _wide(expected).conj()).real
        if not (np.isfinite(products) & (products != 0)).all():
            products = _careful_products(actual, expected)
    signs: Floats = np.sign(products)
    return signs


def aligning_signs(actual: NDArray[Any], expected: NDArray[Any]) -> Floats:
    """Return the factor, 1 or -1, that makes each column point with its partner."""
    return np.where(column_signs(actual, expected) < 0, -1.0, 1.0)


def _careful_products(actual: NDArray[Any], expected: NDArray[Any]) -> Floats:
    """Multiply columns past missing cells, with one factor near 1 so that nothing overflows."""
    sizes = column_sizes(expected)
    sizes[sizes == 0] = 1
    products = np.zeros(len(sizes))
    for rows, columns in _blocks(expected):
        unit = np.conj(expected[rows, columns]) / sizes[columns]
        products[columns] += _finite((actual[rows, columns] * unit).real).sum(axis=0)
    return products


def _blocks(matrix: NDArray[Any]) -> Iterator[Block]:
    """Cut a matrix into blocks that follow its layout in memory."""
    n, p = matrix.shape
    height = math.ceil(BLOCK_CELLS / max(p, 1))
    if matrix.flags.f_contiguous:
        height = max(height, min(n, SHORTEST_RUN))
    width = math.ceil(BLOCK_CELLS / height)
    for top in range(0, n, height):
        for left in range(0, p, width):
            yield slice(top, top + height), slice(left, left + width)


def _widest(gap: Floats, wrong: NDArray[np.bool_], block: Block) -> tuple[tuple[int, int], float]:
    """Find the wrong cell with the largest gap. A missing value's counts as infinite."""
    # argmax takes the first NaN for the largest.
    row, column = np.unravel_index(np.where(wrong, gap, -1.0).argmax(), gap.shape)
    size = math.inf if np.isnan(gap[row, column]) else float(gap[row, column])
    return (block[0].start + row, block[1].start + column), size


def _largest_finite(magnitudes: Floats) -> float:
    largest = float(magnitudes.max())
    return largest if math.isfinite(largest) else float(_finite(magnitudes).max())


def _wide(block: NDArray[Any]) -> NDArray[Any]:
    return block.astype(complex if block.dtype.kind == "c" else float, copy=False)


def _finite(block: Floats) -> Floats:
    return np.where(np.isfinite(block), block, 0.0)
