"""Rounding to decimal places and to significant digits, with R's choice at the halves."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from pyside.rtypes import Array, is_frame, pack
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.dataframes.columnwise import each_cell, each_column
from pyside.runtime.base.maths.elementwise import of_pairs
from pyside.runtime.base.numbers import NUMBERS, numeric
from pyside.runtime.registry import implements

_DOUBLE_DIGITS = 15
_MOST_FIGURES = 22
_LARGEST_EXPONENT = 308
# Below this size and this far from a half, no rounding error can change which way a number goes.
_SAFELY_SCALED = 1e9
_NEAR_HALF = 1e-5
# Written out, because a computed power of ten may be off in the last place.
_POWERS_OF_TEN = np.array(
    [float(f"1e{k}") for k in range(-_LARGEST_EXPONENT, _LARGEST_EXPONENT + 1)]
)


def _ten_to(exponent: Array) -> Array:
    within = np.clip(np.nan_to_num(exponent), -_LARGEST_EXPONENT, _LARGEST_EXPONENT)
    return np.asarray(_POWERS_OF_TEN[within.astype(int) + _LARGEST_EXPONENT])


def _to_places(x: Array, digits: Array) -> Array:
    digits = np.floor(digits + 0.5)
    if digits.size != 1 or not abs(digits.item()) <= _DOUBLE_DIGITS:
        return _nearest_with_places(x, digits)
    if digits.item() == 0:
        return np.asarray(np.rint(x))
    scale = _ten_to(digits)
    scaled = x * scale
    whole: Array = np.rint(scaled)
    scaled -= whole
    is_clear = np.abs(scaled, out=scaled) < 0.5 - _NEAR_HALF
    is_clear &= np.abs(whole, out=scaled) < _SAFELY_SCALED
    whole /= scale
    whole[~is_clear] = _nearest_with_places(x[~is_clear], digits.ravel())
    return whole


def _nearest_with_places(x: Array, digits: Array) -> Array:
    """Choose the nearer of the two doubles with that many places; if equally near, the even one.

    So 0.15 goes down to 0.1, since the double that is written 0.15 is a little less.
    """
    size, scale = np.abs(x), _ten_to(digits)
    scaled = size * scale
    below = np.floor(scaled)
    down, up = below / scale, np.ceil(scaled) / scale
    under, over = size - down, up - size
    nearest = np.where(over < under, up, down)
    if (tied := (over == under) & (up != down)).any():
        nearest[tied] = np.where(below[tied] % 2 == 1, up[tied], down[tied])
    # A double has no digits past the fifteenth to round away.
    precise = digits + (np.frexp(size)[1] - 0.5) * np.log10(2) <= _DOUBLE_DIGITS
    return np.where(precise, np.copysign(nearest, x), x + 0 * np.sign(digits))


def _to_figures(x: Array, digits: Array) -> Array:
    places = np.maximum(np.rint(digits), 1) - 1 - np.floor(np.log10(np.abs(x)))
    scale = _ten_to(np.abs(places))
    rounded = np.where(places > 0, np.rint(x * scale) / scale, np.rint(x / scale) * scale)
    is_rounded = (np.abs(places) <= _LARGEST_EXPONENT) & (digits <= _MOST_FIGURES)
    return np.where(is_rounded, rounded, x + 0 * np.sign(digits))


def _rounded(r_name: str, rule: Callable[[Array, Array], Array], x: Any, digits: Any) -> Any:
    if is_frame(x):
        each = each_cell if type(digits) in NUMBERS else each_column
        return each(lambda cells: _rounded(r_name, rule, cells, digits), x)
    value = numeric(x, r_name)
    if value.type == "complex":
        parts = (rule(part, doubles(digits)) for part in (value.data.real, value.data.imag))
        return pack(value.with_data(next(parts) + 1j * next(parts)))
    return of_pairs(r_name, rule, value, digits)


@implements("round", kind="same")
def round_(x: Any, digits: Any = 0) -> Any:
    """Round to `digits` decimal places; an exact half goes to the even digit."""
    if type(x) in NUMBERS and type(digits) is int and 0 <= digits <= _DOUBLE_DIGITS:
        scale = 10.0**digits
        scaled = float(x) * scale
        if abs(scaled) < _SAFELY_SCALED and abs(scaled % 1 - 0.5) > _NEAR_HALF:
            return np.float64(math.copysign(round(scaled), scaled) / scale)
    return _rounded("round", _to_places, x, digits)


@implements("signif", kind="same")
def signif(x: Any, digits: Any = 6) -> Any:
    """Round to `digits` significant digits."""
    return _rounded("signif", _to_figures, x, digits)


@implements("zapsmall", kind="same")
def zapsmall(x: Any, digits: Any = 7) -> Any:
    """Round so that what is tiny beside the largest element becomes zero."""
    sizes = np.abs(numeric(x, "zapsmall").data)
    largest = sizes[np.isfinite(sizes)].max(initial=0)
    return round_(x, max(0.0, digits - np.log10(largest)) if largest > 0 else digits)
