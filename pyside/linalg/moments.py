"""Means and cross-products that suffer no cancellation or overflow, and that merge."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyside.linalg.arrays import Matrix, Table, Vector, is_sparse, power_of_two
from pyside.linalg.blocks import column_extremes, fold_blocks
from pyside.linalg.products import column_squares, cross_product, cross_rows

# Sums of squares in this range leave room for their products and for further sums.
_SAFE_SQUARES = 1e-120, 1e120


@dataclass(frozen=True)
class Centre:
    """A point held as the sum of two doubles: a large offset must not swallow its last digits."""

    high: Vector
    low: Vector

    @classmethod
    def of(cls, a: Vector, b: Vector) -> "Centre":
        """Return a + b exactly (Knuth's two-sum)."""
        high = a + b
        from_b = high - a
        return cls(high, (a - (high - from_b)) + (b - from_b))

    def plus(self, step: Vector) -> "Centre":
        moved = Centre.of(self.high, step)
        return Centre.of(moved.high, moved.low + self.low)

    def minus(self, other: "Centre") -> Vector:
        return (self.high - other.high) + (self.low - other.low)


@dataclass(frozen=True)
class Moments:
    """Sums of products of the columns' deviations from `centre`.

    Attributes
    ----------
    count
        The number of rows, or where gaps were skipped that of each column.
    unit
        For each column, the power of two in which its deviations are counted.
    products
        Shape (p, p), or (p,) for the squares alone. Exactly 0 for a column that never leaves the
        centre, and NaN for one with a missing or infinite value.
    """

    count: Any
    centre: Centre
    unit: Vector
    products: Matrix

    @property
    def squares(self) -> Vector:
        return _diagonal(self.products)

    def spread(self) -> Vector:
        """Root mean square about the centre with divisor n - 1: about the mean, the sd."""
        spread: Vector = np.sqrt(self.squares / np.maximum(self.count - 1, 1)) * self.unit
        return spread

    def in_units(self, unit: Vector) -> Matrix:
        """The products of the columns, each divided by its entry in `unit`."""
        # A column that never varies has an arbitrary unit, and its ratio could overflow.
        ratio = np.where(self.squares == 0, 0.0, self.unit) / unit
        return self.products * _outer(ratio, like=self.products)

    def about(self, centre: Centre) -> "Moments":
        """Move moments about the mean to another centre."""
        distance = self.centre.minus(centre)
        unit = power_of_two(np.maximum(self.spread(), np.abs(distance)))
        added = self.count * _outer(distance / unit, like=self.products)
        return Moments(self.count, centre, unit, self.in_units(unit) + added)

    def moved(self, step: Vector) -> "Moments":
        """The moments of the same table with `step` added to each row."""
        return replace(self, centre=self.centre.plus(step))

    def merge(self, other: "Moments") -> "Moments":
        """The moments about the mean of the rows of both."""
        count = self.count + other.count
        mean = self.centre.plus(other.centre.minus(self.centre) * (other.count / count))
        left, right = self.about(mean), other.about(mean)
        unit = power_of_two(np.maximum(left.spread(), right.spread()))
        return Moments(count, mean, unit, left.in_units(unit) + right.in_units(unit))


def moments(table: Table, *, cross: bool, skip_gaps: bool = False) -> Moments:
    """Take the moments about the mean: all products if `cross`, else the squares alone.

    One pass about a rough mean is enough unless a column turns out extreme in size, or far from
    that guess. `skip_gaps` leaves out NaNs, and is for the squares of a dense table.
    """
    with np.errstate(all="ignore"):
        shift = None if is_sparse(table) else _rough_mean(table, skip_gaps)
        result, raw = _about_shift(table, shift, None, cross, skip_gaps)
        smallest, largest = _SAFE_SQUARES
        sound = (raw > smallest) & (raw < largest) & (raw < 5 * result.squares)
        if sound.all():
            return result
        low, high = column_extremes(table, skip_gaps=skip_gaps)
        constant = (low == high) & (raw == 0) & (result.centre.high == low)
        if (sound | constant | ~np.isfinite(high - low)).all():
            return result
        mean = result.centre.high
        shift = np.where(np.isfinite(mean), mean, low / 2 + high / 2).clip(low, high)
        unit = power_of_two(high - low)
        if is_sparse(table):
            # Only a column that is nearly full can lie far from zero, so this adds few cells.
            shift[(low <= 0) & (high >= 0) & (np.abs(shift) < 0.6 * (high - low))] = 0
        return _about_shift(table, shift, unit, cross, skip_gaps)[0]


def _rough_mean(table: Table, skip_gaps: bool) -> Vector:
    row_count = table.shape[0]
    sample_size = min(256, max(16, row_count // 64))
    sample = np.asarray(table[:: max(1, row_count // sample_size)], dtype=np.float64)
    if skip_gaps and (gaps := ~np.isfinite(sample)).any():
        stand_in = np.fmax.reduce(np.where(gaps, np.nan, sample))
        sample = np.where(gaps, np.nan_to_num(stand_in), sample)
    # Averaging the differences from a row gives a constant column its exact value.
    mean: Vector = sample[0] + (sample - sample[0]).sum(axis=0) / len(sample)
    return mean


def _about_shift(
    table: Table, shift: Vector | None, unit: Vector | None, cross: bool, skip_gaps: bool
) -> tuple[Moments, Vector]:
    """Return the moments, and the sums of squares about `shift` from which they were corrected."""

    def count_sums_and_products(_: slice, block: Table) -> tuple[Any, Vector, Matrix]:
        count = block.shape[0]
        ones = np.ones(count)
        if skip_gaps and (gaps := np.isnan(block)).any():
            block[gaps] = 0
            count = count - ones @ gaps
        if unit is not None:
            block = block / unit
        return count, ones @ block, cross_product(block) if cross else column_squares(block)

    width = table.shape[1]
    rows = cross_rows(width) if cross else 32
    count, sums, products = fold_blocks(table, count_sums_and_products, shift=shift, min_rows=rows)
    raw = _diagonal(products).copy()
    products -= _outer(sums, like=products) / count
    unit = np.ones(width) if unit is None else unit
    centre = Centre.of(np.zeros(width) if shift is None else shift, sums / count * unit)
    return Moments(count, centre, unit, products), raw


def _diagonal(products: Matrix) -> Vector:
    return products.diagonal() if products.ndim == 2 else products


def _outer(vector: Vector, like: Matrix) -> Matrix:
    return vector * (vector[:, None] if like.ndim == 2 else vector)
