"""Compare what two scripts printed: the same words and numbers, whatever the spacing."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, zip_longest

import numpy as np

from pyside.parity.tolerances import RELATIVE, Tolerance
from pyside.parity.values.text import NUMBER, same_text
from pyside.port.proof.printed_noise import (
    Tokens,
    ceiling_for,
    differ_beyond_noise,
    has_tiny,
    same_but_for_noise,
)

_WIDTH_SHOWN = 160
_SPACES = re.compile("  +")
_BLOCK = 1000
# R goes on with a long call in indented lines. The second form is str()'s.
_ECHO = re.compile(
    r"^(?:Factor analysis with )?Call:(?:\s*[\w.:]+\(.*(?:(?<!\))\n +\S.*)*|[ \n]*$)"
    r"|^[ .]*\$ call *: (?:language .*|NULL)",
    re.MULTILINE,
)
_NEIGHBOURS_ERROR = 1e-11
_FEWEST_DIGITS = 1e-4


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
    wrong = _differing_lines(ours, theirs)
    if (first := next(wrong, None)) is None:
        return None
    ceiling = ceiling_for(theirs)
    is_plain = differ_beyond_noise(Tokens.of(first[:1]), Tokens.of(first[1:]), ceiling)
    if not is_plain and has_tiny([*ours, *theirs], ceiling):
        a, e = Tokens.of(ours), Tokens.of(theirs)
        if a.words != e.words and set(a.words) == set(e.words):
            # Rounding error widens a column, which can wrap a matrix at another place.
            a, e = map(Tokens.of, _lines(*unwrapped()))
        # A second run that printed nothing here has stopped, which shows no rounding error.
        if a.words == e.words and same_but_for_noise(
            a, e, Tokens.of([shaken() or expected]), ceiling
        ):
            return None
        plainer = (pair for pair in chain([first], wrong) if not has_tiny(pair, ceiling))
        first = next(plainer, first)
    return f"  R:      {_shown(*reversed(first))}\n  Python: {_shown(*first)}"


def _lines(actual: str, expected: str) -> tuple[list[str], list[str]]:
    """Return the lines that say something, without R's echo of a call: a port holds no R source."""
    if "Call:" in expected or "$ call" in expected:
        echoes = {"Call:", *(echo.strip() for echo in _ECHO.findall(expected))}
        actual = _ECHO.sub(
            lambda echo: "" if echo[0].strip() in echoes or "$ call" in echo[0] else echo[0], actual
        )
        expected = _ECHO.sub("", expected)
    return list(_filled(actual)), list(_filled(expected))


def _filled(text: str) -> Iterator[str]:
    # Tabs count, since they separate the cells of a table.
    lines = _SPACES.sub(" ", text).split("\n")
    return filter(None, (line.strip(" \r") for line in lines))


def _same_line(actual: str, expected: str) -> bool:
    if same_text(actual, expected, Tolerance()):
        return True
    # Written with 15 digits, a cell near zero shows the rounding error of its larger neighbours.
    sizes = (abs(float(number)) for number in NUMBER.findall(expected) if "." in number)
    floor = _NEIGHBOURS_ERROR * max(sizes, default=0)
    tolerances = Tolerance(atol=floor), Tolerance(rtol=_FEWEST_DIGITS)
    return all(same_text(actual, expected, tolerance) for tolerance in tolerances)


def _differing_lines(ours: list[str], theirs: list[str]) -> Iterator[tuple[str, str]]:
    """Yield each pair of lines that differs. A side that has ended gives empty ones."""
    for start in range(0, max(len(ours), len(theirs)), _BLOCK):
        blocks = ours[start : start + _BLOCK], theirs[start : start + _BLOCK]
        pairs = list(zip_longest(*blocks, fillvalue=""))
        if len(blocks[0]) == len(blocks[1]) == _BLOCK:
            pairs = [pairs[row] for row in _doubtful_rows(*blocks)]
        yield from (pair for pair in pairs if not _same_line(*pair))


def _doubtful_rows(ours: list[str], theirs: list[str]) -> Iterable[int]:
    """Pass quickly over the rows of a long CSV file that differ only in their last digits."""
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


def _shown(line: str, other: str) -> str:
    if not line:
        return "(nothing more)"
    alike = next((i for i, (a, b) in enumerate(zip(line, other, strict=False)) if a != b), 0)
    start = max(0, alike - _WIDTH_SHOWN // 2) if len(line) > _WIDTH_SHOWN else 0
    return "..." * bool(start) + line[start : start + _WIDTH_SHOWN]
