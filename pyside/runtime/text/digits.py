"""The significant digits of doubles: one at a time, or a whole array at once."""

from typing import NamedTuple

import numpy as np

from pyside.rtypes import Array

FULL_DIGITS = 15
# Doubles hold the powers of ten exactly up to this one.
_EXACT_POWERS = 22
_POWERS = np.array([float(10**power) for power in range(_EXACT_POWERS + 1)])


def significant(value: float, digits: int) -> tuple[int, int]:
    """Return the exponent of `value` rounded to `digits`, and how many of those digits it needs."""
    mantissa, _, exponent = f"{abs(value):.{digits - 1}e}".partition("e")
    return int(exponent), len(mantissa.replace(".", "").rstrip("0")) or 1


class Rounded(NamedTuple):
    """Doubles rounded to so many significant digits, with what `significant` says of each.

    Only the places that are `settled` mean anything. The others are not finite, lie too near a tie
    for arithmetic to decide, or are very large or small.
    """

    values: Array
    exponents: Array
    figures: Array
    settled: Array


def rounded(values: Array, digits: int) -> Rounded:
    """Round doubles to `digits` significant digits, of which there are at most `FULL_DIGITS`."""
    finite = np.isfinite(values)
    sizes = np.where(finite & (values != 0), np.abs(values), 1.0)
    exponents = np.floor(np.log10(sizes)).astype(np.int64)
    shifts = digits - 1 - exponents
    up, down = (_POWERS[np.clip(shift, 0, _EXACT_POWERS)] for shift in (shifts, -shifts))
    scaled = np.minimum(sizes.astype(np.longdouble) * up / down, 10.0**digits)
    mantissas = (scaled + 0.5).astype(np.int64)
    doubt = 2 * float(np.finfo(np.longdouble).eps) * 10.0**digits
    settled = (
        finite
        & (np.abs(shifts) <= _EXACT_POWERS)
        & (np.abs((scaled - mantissas).astype(float)) < 0.5 - doubt)
        # The logarithm can be a whole unit out beside a power of ten.
        & (scaled > 10 ** (digits - 1) - 0.04)
        & (mantissas < 10**digits)
    )
    nearest = np.where(values == 0, 0.0, np.copysign(mantissas * down / up, values))
    return Rounded(nearest, exponents, digits - _trailing_zeros(mantissas), settled)


def _trailing_zeros(numbers: Array) -> Array:
    zeros = np.zeros(len(numbers), dtype=np.int64)
    for count in (8, 4, 2, 1):
        quotients = numbers // 10**count
        divisible = quotients * 10**count == numbers
        numbers = np.where(divisible, quotients, numbers)
        zeros += count * divisible
    return zeros
