"""Compare text exactly, but the numbers inside it as numbers."""

import math
import re
from collections.abc import Iterator
from itertools import zip_longest

from pyside.parity.tolerances import Tolerance

# Digits that belong to a name, a code or a version (PC1, 007, 4.5.3) stay text.
NUMBER = re.compile(
    r"(?<![\w.])(-?(?:(?:0|[1-9]\d*)(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?)(?!\.?\d)", re.ASCII
)
# A fraction, an exponent or a zero with a sign. Strings with none can only agree by being equal.
_MAY_BE_INEXACT = re.compile(r"\.\d|\d[eE]|-0")


def same_text(actual: str, expected: str, tolerance: Tolerance, strict: bool = False) -> bool:
    """Whether two strings differ only in the rounding or, unless `strict`, spelling of numbers."""
    if actual == expected:
        return True
    if not _MAY_BE_INEXACT.search(f"{actual} {expected}"):
        return False
    if "\n" in expected:
        return not any(different_lines(actual, expected, tolerance, strict))
    ours, theirs = NUMBER.split(actual), NUMBER.split(expected)
    return ours[::2] == theirs[::2] and all(
        _same_number(a, e, tolerance, strict) for a, e in zip(ours[1::2], theirs[1::2], strict=True)
    )


def different_lines(
    actual: str, expected: str, tolerance: Tolerance, strict: bool
) -> Iterator[tuple[int, str | None, str | None]]:
    """Yield the number, from 1, and both forms of each line that differs."""
    for number, (a, e) in enumerate(zip_longest(actual.split("\n"), expected.split("\n")), 1):
        if a != e and (a is None or e is None or not same_text(a, e, tolerance, strict)):
            yield number, a, e


def _same_number(actual: str, expected: str, tolerance: Tolerance, strict: bool) -> bool:
    if actual == expected:
        return True
    a, e = float(actual), float(expected)
    if strict and a == e:
        return actual.lstrip("-") == expected.lstrip("-")
    if actual.lstrip("-").isdigit() and expected.lstrip("-").isdigit():
        # Whole numbers are counts and identifiers, which rounding does not touch; but -0 is 0.
        return a == e == 0
    return math.isfinite(e) and abs(a - e) <= tolerance.atol + tolerance.relative * abs(e)
