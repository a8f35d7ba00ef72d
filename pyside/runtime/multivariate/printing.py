"""Rounded numbers as the cells of a printed table."""

from pyside.rtypes import Array, objects
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.text.numbers import format_numbers


def rounded_cells(
    values: Array, places: float, digits: int | None = None, nsmall: int = 0
) -> Array:
    """Round numbers to so many decimal `places`, and write them all in one format."""
    rounded = doubles(round_(values.ravel(), places))
    return objects(format_numbers(rounded, digits, nsmall=nsmall)).reshape(values.shape)
