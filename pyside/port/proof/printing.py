"""Compare what two scripts printed: the same words and numbers, whatever the spacing."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import zip_longest

from pyside.parity.scripts import noise
from pyside.parity.text import NUMBER, same_text
from pyside.parity.tolerances import Tolerance

_WIDTH_SHOWN = 160
_ELEMENT_NUMBER = re.compile(r"^\[\d+\]")
_NEIGHBOURS_ERROR = 1e-11
_FEWEST_DIGITS = 1e-4
_ALIKE = Decimal("0.01")


def text_difference(actual: str, expected: str, shaken: Callable[[], str]) -> str | None:
    """Describe the first line that differs, if any does.

    `shaken` gives what R prints with its rounding turned upward, and is called only if needed.
    """
    if actual == expected:
        return None
    ours, theirs = list(_lines(actual)), list(_lines(expected))
    for a, e in zip_longest(ours, theirs):
        if a is None or e is None or not _same_line(a, e):
            if not _same_but_for_noise(ours, theirs, shaken):
                return f"  R:      {_shown(e, a)}\n  Python: {_shown(a, e)}"
            break
    return None


def _same_line(actual: str, expected: str) -> bool:
    if same_text(actual, expected, Tolerance()):
        return True
    # Written with 15 digits, a cell near zero shows the rounding error of its larger neighbours.
    floor = _NEIGHBOURS_ERROR * max((abs(float(n)) for n in NUMBER.findall(expected)), default=0)
    tolerances = Tolerance(atol=floor), Tolerance(rtol=_FEWEST_DIGITS)
    return all(same_text(actual, expected, tolerance) for tolerance in tolerances)


def _lines(text: str) -> Iterator[str]:
    """Yield the lines that say something, without R's echo of a call: a port holds no R source."""
    echoing, depth = False, 0
    for line in filter(None, (" ".join(line.split()) for line in text.split("\n"))):
        line = line.removeprefix("Factor analysis with ") if "Call: " in line else line
        echoing |= line.startswith("Call:")
        if not echoing:
            yield line
        elif line != "Call:":
            if not depth and not re.match(r"(Call: )?[\w.:]*\(", line):
                yield line
            depth = max(0, depth + line.count("(") - line.count(")"))
            echoing = depth > 0


def _shown(line: str | None, other: str | None) -> str:
    if line is None:
        return "(nothing more)"
    alike = next((i for i, (a, b) in enumerate(zip(line, other or "", strict=False)) if a != b), 0)
    start = max(0, alike - _WIDTH_SHOWN // 2) if len(line) > _WIDTH_SHOWN else 0
    return "..." * bool(start) + line[start : start + _WIDTH_SHOWN]


def _tokens(lines: Sequence[str]) -> tuple[list[str], list[Decimal]]:
    parts = NUMBER.split("\n".join(_ELEMENT_NUMBER.sub("", line) for line in lines))
    return " ".join(parts[::2]).split(), [Decimal(number) for number in parts[1::2]]


def _tiny(numbers: list[Decimal]) -> set[Decimal]:
    return {abs(number) for number in numbers if abs(number) <= noise.CEILING}


def _same_but_for_noise(ours: list[str], theirs: list[str], shaken: Callable[[], str]) -> bool:
    """Allow for rounding error, which also changes how R lays out the numbers beside it."""
    (our_words, our_numbers), (words, numbers) = _tokens(ours), _tokens(theirs)
    if set(our_words) != set(words) or not any(_tiny([*our_numbers, *numbers])):
        return False
    first, second = _tiny(numbers), _tiny(_tokens(list(_lines(shaken())))[1])
    moved = [*_unmatched(first, second), *_unmatched(second, first)]
    level = min(noise.REACH * max(moved, default=0.0), noise.CEILING)
    cleared = min(noise.CLEARED * float(max(map(abs, numbers), default=0)), noise.CEILING)
    if our_words != words or len(our_numbers) != len(numbers):
        # A matrix was wrapped at another column, which moves cells and repeats row numbers.
        if not moved:
            return False
        our_numbers, numbers = (_cells(side, level) for side in (our_numbers, numbers))
    return len(our_numbers) == len(numbers) and all(
        max(abs(a), abs(e)) <= level or (not e and abs(a) <= cleared) or _same_digits(a, e)
        for a, e in zip(our_numbers, numbers, strict=True)
    )


def _unmatched(numbers: set[Decimal], others: set[Decimal]) -> Iterator[float]:
    """Yield the numbers that have no like among `others`.

    Rounding upward also raises the last digit printed of a real number, so that is allowed for.
    """
    ordered = sorted(others)
    for number in filter(None, numbers):
        at = bisect(ordered, number)
        slack = max(_ALIKE * number, Decimal(10) ** int(number.as_tuple().exponent))
        if all(abs(number - other) > slack for other in ordered[max(at - 1, 0) : at + 1]):
            yield float(number)


def _cells(numbers: list[Decimal], level: float) -> list[Decimal]:
    """Sort the numbers that are no rounding error. Whole ones may be labels, and count once."""
    real = [number for number in numbers if abs(number) > level]
    whole = {number for number in real if number == number.to_integral()}
    return sorted([*whole, *(number for number in real if number not in whole)])


def _same_digits(a: Decimal, e: Decimal) -> bool:
    """Whether two numbers are equal, or one is the other printed with fewer decimals."""
    places = {int(number.as_tuple().exponent) for number in (a, e)}
    return a == e or (
        len(places) == 2 and max(places) < 0 and abs(a - e) <= 0.55 * 10 ** max(places)
    )
