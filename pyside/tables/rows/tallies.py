"""The sums and means of some rows, and whether another row states them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pyside.tables.numerals import Kind
from pyside.tables.sheet import Block

Line = NDArray[np.float64]

# A row of data is taken for the mean at most about this often.
_CHANCE = 1e-5


@dataclass(frozen=True)
class Tally:
    """How many rows there were, and the sum and the count of each column's numbers."""

    rows: int = 0
    sums: Line | float = 0.0
    counts: Line | float = 0.0

    @np.errstate(all="ignore")
    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.rows + other.rows, self.sums + other.sums, self.counts + other.counts)

    def __sub__(self, other: "Tally") -> "Tally":
        return self + Tally(-other.rows, -other.sums, -other.counts)

    @property
    def means(self) -> Line:
        return np.asarray(self.sums / np.maximum(self.counts, 1))

    def gives(self, values: Line) -> bool:
        """Tell whether `values` are the sums or the means, as far as they are written."""
        filled = np.isfinite(values)
        is_enough = self.rows > 1 and filled.sum() > 1
        return bool(is_enough) and any(
            rounds_to(summary, values)[filled].all() for summary in (self.sums, self.means)
        )

    def roughly_gives(self, values: Line) -> bool:
        """Tell whether most `values` are near: totals hold rates and counts of marks too."""
        agrees = np.equal(self.sums, 0)
        for summary in (self.sums, self.means):
            agrees = agrees | np.isclose(values, summary, rtol=0.02)
        filled = np.isfinite(values)
        return bool(agrees[filled].sum() * 2 >= filled.sum())

    def is_surely_sum(self, values: Line, greatest: Line) -> bool:
        """Tell whether `values` are the sums, and too large to be so by chance."""
        filled = np.isfinite(values)
        agrees = np.isclose(values, self.sums, rtol=1e-9, atol=0) & filled
        # The first column may go on numbering the rows.
        if agrees[1:].sum() < filled[1:].sum() or np.count_nonzero(values[agrees]) < 2:
            return False
        counts_marks = (greatest[agrees] <= 1).all() and (values[agrees] > 1).sum() > 1
        return bool(counts_marks or np.abs(values[agrees]).max() > 5)

    @np.errstate(all="ignore")
    def is_surely_mean(self, values: Line, least: Line, greatest: Line) -> bool:
        """Tell whether `values` are the means, to more digits than chance would give."""
        filled = np.isfinite(values)
        steps = _steps(values)[filled]
        chance = np.fmin(steps / (greatest - least)[filled], 1).prod()
        # Whole numbers may be the centre of a designed experiment.
        is_unlikely = filled.sum() > 1 and (steps < 1).any() and chance < _CHANCE
        return bool(is_unlikely and rounds_to(self.means, values)[filled].all())


@np.errstate(all="ignore")
def tally(block: Block, start: int = 0, end: int | None = None) -> Tally:
    numbers, kinds = block.numbers[:, start:end], block.kinds[:, start:end]
    rows, mixed = numbers.shape[1], kinds.any(axis=1)
    sums, counts = numbers.sum(axis=1), np.full(len(kinds), float(rows))
    counted = kinds[mixed] == Kind.NUMBER
    sums[mixed], counts[mixed] = numbers[mixed].sum(axis=1, where=counted), counted.sum(axis=1)
    return Tally(rows, sums, counts)


@np.errstate(all="ignore")
def rounds_to(exact: Line | float, written: Line) -> NDArray[np.bool_]:
    """Tell which of `written` are `exact`, rounded to the decimals that they have."""
    return np.asarray(np.abs(exact - written) <= 0.501 * _steps(written) + 1e-9 * np.abs(written))


def _steps(values: Line) -> Line:
    """Return the worth of each value's last decimal, down to the sixth."""
    decimals = np.sum([np.round(values, places) != values for places in range(6)], axis=0)
    return np.asarray(10.0**-decimals)
