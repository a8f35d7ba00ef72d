"""Allow for rounding error in printed numbers, where it also changes the layout of the others.

This is `pyside.parity.scripts.noise` for text, in which a number has only the digits that were
printed and need not stand in the same place in each run.
"""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate
from math import isfinite

import numpy as np

from pyside.parity.scripts import noise
from pyside.parity.tolerances import RELATIVE
from pyside.parity.values.text import NUMBER

_ELEMENT_NUMBER = re.compile(r"^\[\d+\]")
_ALIKE = Decimal("0.01")
_ROUNDED_DIGITS = 4


@dataclass(frozen=True)
class Tokens:
    """A text's words, with a mark in the place of each number, and its numbers."""

    words: list[str]
    numbers: list[Decimal]

    @classmethod
    def of(cls, lines: Sequence[str]) -> "Tokens":
        """Take lines apart, without the ``[7]`` with which R starts each line of a vector."""
        text = "\n".join(_ELEMENT_NUMBER.sub("", line) for line in lines)
        parts = NUMBER.split(text.replace("\t", " \\t "))
        return cls(" \0 ".join(parts[::2]).split(), [Decimal(number) for number in parts[1::2]])


def _sizes(lines: Sequence[str]) -> Iterator[float]:
    return (abs(float(number)) for line in lines for number in NUMBER.findall(line))


def ceiling_for(lines: Sequence[str]) -> float:
    """Return the most that rounding error can be in a text of R's."""
    return max(noise.CEILING, noise.BESIDE_HUGE * max(filter(isfinite, _sizes(lines)), default=0))


def has_tiny(lines: Sequence[str], ceiling: float) -> bool:
    """Tell whether any number in `lines` is small enough to be rounding error."""
    return any(0 < size <= ceiling for size in _sizes(lines))


def differ_beyond_noise(ours: Tokens, theirs: Tokens, ceiling: float) -> bool:
    """Tell whether two texts of one layout have a number that no rounding error could explain."""
    return ours.words == theirs.words and any(
        max(abs(a), abs(e)) > ceiling and not (_is_close(a, e) or _same_digits(a, e))
        for a, e in zip(ours.numbers, theirs.numbers, strict=True)
    )


def same_but_for_noise(ours: Tokens, theirs: Tokens, shaken: Tokens, ceiling: float) -> bool:
    """Compare two texts of one layout, given R's with its rounding turned upward."""
    first, second = (
        {abs(number) for number in text.numbers if abs(number) <= ceiling}
        for text in (theirs, shaken)
    )
    moved = [*_unmatched(first, second, _ALIKE), *_unmatched(second, first, _ALIKE)]
    level = min(noise.REACH * float(max(moved, default=0)), ceiling)
    steady = first.difference(_unmatched(first, second, Decimal(0)))
    has_noise = has_fewer_decimals = False
    largest_so_far = accumulate(theirs.numbers, max)
    for a, e, largest in zip(ours.numbers, theirs.numbers, largest_so_far, strict=True):
        if _is_close(a, e):
            continue
        is_real = abs(e) in steady and _is_real_if_steady(abs(e))
        if (max(abs(a), abs(e)) <= level and not is_real) or _is_cleared(a, e, largest):
            has_noise = True
        elif _same_digits(a, e):
            has_fewer_decimals = True
        else:
            return False
    return has_noise or not has_fewer_decimals


def _is_close(a: Decimal, e: Decimal) -> bool:
    return a == e or (e != e.to_integral() and abs(a - e) <= RELATIVE * abs(float(e)))


def _unmatched(numbers: set[Decimal], others: set[Decimal], share: Decimal) -> Iterator[Decimal]:
    """Yield the numbers that have no like among `others`, to within a `share` of their size.

    Rounding upward also raises the last digit printed of a real number, so that is allowed for.
    """
    ordered = sorted(others)
    for number in filter(None, numbers):
        at = bisect(ordered, number)
        slack = max(share * number, Decimal(10) ** _last_place(number))
        if all(abs(number - other) > slack for other in ordered[max(at - 1, 0) : at + 1]):
            yield number


def _is_real_if_steady(size: Decimal) -> bool:
    # R prints a rounding error with more digits than these, unless it is told not to.
    blur = 10.0 ** (1 - _digits(size)) if _digits(size) > _ROUNDED_DIGITS else 0.0
    return size > noise.CEILING or bool(noise.is_real_if_steady(np.array(float(size)), blur))


def _is_cleared(a: Decimal, e: Decimal, largest: Decimal) -> bool:
    """Whether `a` may be the root of a rounding error that R has set to 0."""
    reach = min(noise.CLEARED * float(largest), noise.CEILING)
    return not e and _digits(a) > 1 and 0 < a <= reach


def _same_digits(a: Decimal, e: Decimal) -> bool:
    """Whether one number is the other printed with fewer decimals."""
    short, long = sorted((a, e), key=_last_place, reverse=True)
    place = _last_place(short)
    return _last_place(long) < place < 0 and _digits(short) > 1 and abs(a - e) <= 0.55 * 10**place


def _last_place(number: Decimal) -> int:
    return int(number.as_tuple().exponent)


def _digits(number: Decimal) -> int:
    return len(number.as_tuple().digits)
