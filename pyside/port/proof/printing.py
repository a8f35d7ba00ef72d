"""Compare what two scripts printed: the same words and numbers, whatever the spacing."""

import re
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import accumulate

import numpy as np

from pyside.parity.scripts import noise
from pyside.parity.tolerances import RELATIVE, Tolerance
from pyside.parity.values.text import NUMBER, same_text

_WIDTH_SHOWN = 160
_MANY_LINES = 2000
_ELEMENT_NUMBER = re.compile(r"^\[\d+\]")
# R goes on with a long call in indented lines. The second form is str()'s.
_ECHO = re.compile(
    r"^(?:Factor analysis with )?Call:(?:\s*[\w.:]+\(.*(?:(?<!\))\n +\S.*)*|[ \n]*$)"
    r"|^[ .]*\$ call *: (?:language .*|NULL)",
    re.MULTILINE,
)
_NEIGHBOURS_ERROR = 1e-11
_FEWEST_DIGITS = 1e-4
_ALIKE = Decimal("0.01")
_ROUNDED_DIGITS = 4


def text_difference(
    actual: str,
    expected: str,
    shaken: Callable[[], str],
    unwrapped: Callable[[], tuple[str, str]],
) -> str | None:
    """Describe the first line that differs, if any does.

    The two functions are called only if needed. `shaken` gives what R prints with its rounding
    turned upward, and `unwrapped` what both sides print when no table is too wide for the page.
    """
    if actual == expected:
        return None
    ours, theirs = _lines(actual, expected)
    pairs = ((_line(ours, at), _line(theirs, at)) for at in _unsettled(ours, theirs))
    wrong = [(a, e) for a, e in pairs if a is None or e is None or not _same_line(a, e)]
    if not wrong:
        return None
    if _has_tiny(*ours, *theirs):
        (our_words, our_numbers), (words, numbers) = _tokens(ours), _tokens(theirs)
        if our_words != words and set(our_words) == set(words):
            # Rounding error widens a column, which can wrap a matrix at another place.
            (our_words, our_numbers), (words, numbers) = map(_tokens, _lines(*unwrapped()))
        if our_words == words and _same_but_for_noise(our_numbers, numbers, shaken() or expected):
            return None
    a, e = next((pair for pair in wrong if not _has_tiny(*pair)), wrong[0])
    return f"  R:      {_shown(e, a)}\n  Python: {_shown(a, e)}"


def _lines(actual: str, expected: str) -> tuple[list[str], list[str]]:
    """Return the lines that say something, without R's echo of a call: a port holds no R source."""
    if "Call:" in expected or "$ call" in expected:
        echoes = {"Call:", *(echo.strip() for echo in _ECHO.findall(expected))}
        actual = _ECHO.sub(
            lambda echo: "" if echo[0].strip() in echoes or "$ call" in echo[0] else echo[0], actual
        )
        expected = _ECHO.sub("", expected)
    return list(_filled(actual)), list(_filled(expected))


def _line(lines: list[str], at: int) -> str | None:
    return lines[at] if at < len(lines) else None


def _filled(text: str) -> Iterator[str]:
    # Tabs count, since they separate the cells of a table.
    words = (line.rstrip("\r").split(" ") for line in text.split("\n"))
    return filter(None, (" ".join(filter(None, line)) for line in words))


def _same_line(actual: str, expected: str) -> bool:
    if same_text(actual, expected, Tolerance()):
        return True
    # Written with 15 digits, a cell near zero shows the rounding error of its larger neighbours.
    sizes = (abs(float(number)) for number in NUMBER.findall(expected) if "." in number)
    floor = _NEIGHBOURS_ERROR * max(sizes, default=0)
    tolerances = Tolerance(atol=floor), Tolerance(rtol=_FEWEST_DIGITS)
    return all(same_text(actual, expected, tolerance) for tolerance in tolerances)


def _unsettled(ours: list[str], theirs: list[str]) -> Iterable[int]:
    """Pass quickly over the rows of a long CSV file that differ only in their last digits."""
    count = max(len(ours), len(theirs))
    if count < _MANY_LINES or len(ours) != len(theirs):
        return range(count)
    blocks = (slice(start, start + _MANY_LINES) for start in range(0, count, _MANY_LINES))
    return (b.start + row for b in blocks for row in _doubtful_rows(ours[b], theirs[b]))


def _doubtful_rows(ours: list[str], theirs: list[str]) -> Iterable[int]:
    import pyarrow as pa
    import pyarrow.compute as pc

    tables = [pc.split_pattern(pa.array(lines, pa.string()), ",") for lines in (ours, theirs)]
    if not tables[0].offsets.equals(tables[1].offsets):
        return range(len(ours))
    differ = pc.not_equal(tables[0].values, tables[1].values)
    actual, expected = (table.values.filter(differ) for table in tables)
    try:
        a, e = (cells.cast(pa.float64()).to_numpy() for cells in (actual, expected))
    except pa.ArrowInvalid:
        return range(len(ours))
    is_fraction = pc.match_substring(expected, ".").to_numpy(zero_copy_only=False)
    rows = pc.list_parent_indices(tables[1]).filter(differ).to_numpy()
    with np.errstate(all="ignore"):
        is_close = is_fraction & (np.abs(a - e) <= RELATIVE * np.abs(e))
    return sorted(set(rows[~is_close].tolist()))


def _shown(line: str | None, other: str | None) -> str:
    if line is None:
        return "(nothing more)"
    alike = next((i for i, (a, b) in enumerate(zip(line, other or "", strict=False)) if a != b), 0)
    start = max(0, alike - _WIDTH_SHOWN // 2) if len(line) > _WIDTH_SHOWN else 0
    return "..." * bool(start) + line[start : start + _WIDTH_SHOWN]


def _has_tiny(*lines: str | None) -> bool:
    numbers = (number for line in lines for number in NUMBER.findall(line or ""))
    return any(0 < abs(float(number)) <= noise.CEILING for number in numbers)


def _tokens(lines: Sequence[str]) -> tuple[list[str], list[Decimal]]:
    """Return the words, with a mark in the place of each number, and the numbers."""
    text = "\n".join(_ELEMENT_NUMBER.sub("", line) for line in lines)
    parts = NUMBER.split(text.replace("\t", " \\t "))
    return " \0 ".join(parts[::2]).split(), [Decimal(number) for number in parts[1::2]]


def _same_but_for_noise(ours: list[Decimal], theirs: list[Decimal], shaken: str) -> bool:
    """Allow for rounding error, which also changes how R lays out the numbers beside it."""
    first, second = (
        {abs(number) for number in numbers if abs(number) <= noise.CEILING}
        for numbers in (theirs, _tokens([shaken])[1])
    )
    moved = [*_unmatched(first, second, _ALIKE), *_unmatched(second, first, _ALIKE)]
    level = min(noise.REACH * float(max(moved, default=0)), noise.CEILING)
    real = set(filter(_is_real_if_steady, first - {*_unmatched(first, second, Decimal(0))}))
    has_noise = has_fewer_decimals = False
    for a, e, largest in zip(ours, theirs, accumulate(theirs, max), strict=True):
        if a == e or abs(a - e) <= RELATIVE * abs(float(e)) * (e != e.to_integral()):
            continue
        if (max(abs(a), abs(e)) <= level and abs(e) not in real) or _is_cleared(a, e, largest):
            has_noise = True
        elif _same_digits(a, e):
            has_fewer_decimals = True
        else:
            return False
    return has_noise or not has_fewer_decimals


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
    return bool(noise.is_real_if_steady(np.array(float(size)), blur))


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
