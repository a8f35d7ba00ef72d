"""R's `center` and `scale` arguments, resolved against a table's moments."""

import sys
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pyside.errors import PysideError
from pyside.linalg.affine import Affine
from pyside.linalg.arrays import Vector, is_sparse, rounding_level
from pyside.linalg.moments import Centre, Moments, moments
from pyside.methods.checks import require_finite
from pyside.methods.inputs import NumericTable

Setting = bool | Vector


def setting(name: str, value: bool | ArrayLike, table: NumericTable) -> Setting:
    """Check `center` or `scale`: True, False, or one number a column, taken by position."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    width = table.shape[1]
    fix = f"Pass True, False, or one finite number for each of the {width} columns."
    try:
        numbers = np.array(value, ndmin=1)
    except ValueError:
        numbers = np.array([None])
    if numbers.dtype.kind not in "iuf" or not np.isfinite(numbers).all():
        raise PysideError(f"{name} holds something other than finite numbers.", fix)
    if numbers.shape != (width,):
        raise PysideError(f"{name} has shape {numbers.shape}, not ({width},).", fix)
    if isinstance(value, pd.Series) and _is_reordering(value.index, table.column_labels):
        raise PysideError(
            f"{name} names the columns in another order than the table, and R goes by position.",
            f"Put it in the table's order, with {name}[table.columns].",
        )
    if name == "scale" and not numbers.all():
        column = table.name_column(int(np.argmin(numbers != 0)))
        raise PysideError(f"scale is 0 for {column}, and nothing can be divided by 0.", fix)
    return numbers.astype(np.float64)


def _is_reordering(labels: "pd.Index[Any]", columns: "pd.Index[Any]") -> bool:
    return not labels.equals(columns) and set(labels) == set(columns)


def with_origin(found: Moments, table: NumericTable) -> Moments:
    """Turn the moments of `table.values` into those of the table as it was given."""
    return found if table.origin is None else found.moved(table.origin)


def finite_moments(table: NumericTable, *, cross: bool) -> Moments:
    """The moments about the mean of a table that must be complete and finite."""
    found = with_origin(moments(table.values, cross=cross), table)
    finite = np.isfinite(found.squares)
    if not finite.all():
        require_finite(table)
        raise PysideError(
            f"The range of {table.name_column(int(finite.argmin()))} is too large for a double.",
            "Give it in a larger unit.",
        )
    return found


def about_setting(about_mean: Moments, center: Setting) -> Moments:
    """The moments about the centre that `center` asks for."""
    if center is True:
        return about_mean
    zeros = np.zeros(len(about_mean.unit))
    return about_mean.about(Centre(zeros if center is False else center, zeros))


def divisor_for(scale: Setting, spread: Vector) -> Vector:
    """What `scale` asks each column to be divided by."""
    if isinstance(scale, bool):
        return spread if scale else np.ones(len(spread))
    return scale


def refuse_constant(spread: Vector, centre: Vector, table: NumericTable, otherwise: str) -> None:
    """Raise if a column that is to be standardised has no spread."""
    if spread.all():
        return
    position = int(np.argmin(spread != 0))
    label = table.column_labels[position]
    others = np.count_nonzero(spread == 0) - 1
    raise PysideError(
        f"{table.name_column(position)} is constant (every value is {centre[position]:g}), so it "
        f"cannot be standardised{f'; nor can {others:,} more' if others else ''}.",
        f"Leave it out, or {otherwise} with scale=False.",
        f"Leave it out with --drop {label}, or {otherwise} with --no-scale.",
    )


@dataclass(frozen=True)
class Standardisation:
    """Subtract `centre` and divide by `divisor`.

    Attributes
    ----------
    spread
        The root mean square about `centre`, in the table that this was fitted to.
    row_count
        The rows of that table.
    """

    centre: Centre
    divisor: Vector
    spread: Vector
    row_count: int

    def __post_init__(self) -> None:
        if np.abs(self.divisor).min() < sys.float_info.min:
            raise PysideError(
                "A column's spread is below 2e-308, too small for a double to divide by.",
                "Give it in a smaller unit.",
            )

    def apply(self, table: NumericTable) -> Affine:
        centre = self.centre if table.origin is None else self.centre.plus(-table.origin)
        shift: Any = centre.high
        remainder = centre.low
        far = np.abs(shift) > self.spread
        if is_sparse(table.values) or not far.any():
            # A centre within the spread can be taken off after a product, at no loss.
            remainder = np.where(far, remainder, shift)
            shift = np.where(far, shift, 0.0) if far.any() else None
        remainder = remainder / self.divisor
        size = np.abs(self.spread / self.divisor).max()
        negligible = rounding_level((self.row_count, 1)) * size / 2
        matters = np.abs(remainder).max() * len(remainder) ** 0.5 > negligible
        rank_one = (np.broadcast_to(1.0, table.shape[0]), remainder) if matters else None
        return Affine(table.values, shift, None, 1 / self.divisor, rank_one)
