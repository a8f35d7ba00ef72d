"""Numbers as people write them, turned into doubles with no loss."""

import math
import re
from collections.abc import Iterable
from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from pyside.tables.messages import quoted, refusal
from pyside.tables.vocabulary import MISSING, UNIT


class Kind(IntEnum):
    """What a cell holds."""

    NUMBER = 0
    BLANK = 1
    MISSING = 2
    WORD = 3


# What may stand round a numeral to qualify it, as in <5.
QUALIFIERS = "()（）<>≤≥+-"

_SPACES = " \u00a0\u2009\u202f"
_NUMERAL_CHARACTERS = f"^[-+−–－＋▲△]?[0-9０-９.,．，eE'’{_SPACES}+−－-]+$"
_NUMERAL_OR_MISSING = (
    f"{_NUMERAL_CHARACTERS}|(?i)^([-+]?inf(inity)?|{'|'.join(map(re.escape, MISSING))})$"
)
_WITH_UNIT = re.compile(rf"([$€£¥￥]?)\s?[-+−]?\d[\d.,'{_SPACES}]*\s?({UNIT})?")


def _pattern(decimal: str) -> str:
    thousands = "," if decimal == "." else "."
    grouped = "|".join(rf"[1-9]\d{{0,2}}([{mark}]\d{{3}})+" for mark in (thousands, " ", "'"))
    return rf"^[-+]?((\d+|{grouped})([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?$"


def _respelt(cells: pa.Array) -> pa.Array:
    # Normalising is safe only after the filter on characters: it would turn 10² into 102.
    cells = pc.replace_substring(pc.utf8_normalize(cells, "NFKC"), "’", "'")
    # (95) and 4- are negative to an accountant, but an estimate and a muscle grade to a clinician.
    return pc.replace_substring_regex(cells, "[−–▲△]", "-")


def matches(cells: pa.Array, pattern: str) -> NDArray[np.bool_]:
    # Labels seldom match, and one search of them all takes a third of the time of one for each.
    together = pa.ListArray.from_arrays([0, len(cells)], cells)
    lines = pc.binary_join(together, pa.scalar("\n", cells.type))
    if not pc.match_substring_regex(lines, f"(?m){pattern}")[0].as_py():
        return np.zeros(len(cells), bool)
    return np.asarray(pc.match_substring_regex(cells, pattern))


def parse(cells: pa.Array, decimal: str) -> tuple[NDArray[np.float64], NDArray[np.int8]]:
    """Return the value (NaN if none) and the `Kind` of each of `cells`, which are trimmed."""
    values = np.full(len(cells), np.nan)
    kinds = np.full(len(cells), Kind.WORD, np.int8)
    kinds[np.asarray(pc.equal(cells, ""))] = Kind.BLANK
    candidates = np.flatnonzero(matches(cells, _NUMERAL_OR_MISSING))
    cells = pc.utf8_lower(cells.take(candidates))
    kinds[candidates[np.asarray(pc.is_in(cells, pa.array(MISSING)))]] = Kind.MISSING

    def store(places: NDArray[np.intp], numerals: pa.Array) -> None:
        values[places] = pc.replace_substring(numerals, ",", ".").cast(pa.float64())
        kinds[places] = Kind.NUMBER

    # Most numerals need none of the rewriting below.
    is_plain = matches(cells, rf"^[-+]?(\d+([{decimal}]\d+)?(e[-+]?\d+)?|inf|infinity)$")
    store(candidates[is_plain], cells.filter(is_plain))
    others = _respelt(cells.filter(~is_plain))
    is_valid = matches(others, _pattern(decimal))
    bare = pc.replace_substring_regex(others.filter(is_valid), f"[^-+e0-9{decimal}]", "")
    store(candidates[~is_plain][is_valid], bare)
    return values, kinds


def number_text(number: float) -> str:
    """Write `number` exactly, and a whole one without a point."""
    return "NA" if math.isnan(number) else repr(number).removesuffix(".0")


def find_decimal(cells: Iterable[str], delimiter: str | None) -> str:
    """Tell the decimal mark from `cells`, and refuse if 1,234 or 1.234 could be either.

    `delimiter` is None for the text cells of a workbook.
    """
    texts = pc.utf8_trim_whitespace(pa.array(list(cells), pa.string()).unique())
    texts = pc.replace_substring_regex(texts, rf"^[$€£¥￥]\s?|\s?({UNIT})$", "")
    texts = _respelt(texts.filter(matches(texts, _NUMERAL_CHARACTERS)))
    point, comma = matches(texts, _pattern(".")), matches(texts, _pattern(","))
    for_point, for_comma = np.sum(point & ~comma), np.sum(comma & ~point)
    if for_point or for_comma:
        return "." if for_point >= for_comma else ","
    doubtful = texts.filter(point & comma & matches(texts, "[.,]")).to_pylist()
    # Only where the decimal mark is a point do commas separate cells; only where it is a comma
    # are semicolons needed. In other text files 1.234 is read as R reads it.
    if delimiter != ",":
        for text in doubtful:
            if "," in text or delimiter in (";", None):
                raise refusal(
                    f"{quoted(text)} could have a decimal mark or a thousands separator, "
                    "and no other number shows which.",
                    "Name the decimal mark with {} or {}.",
                    ("decimal", "."),
                    ("decimal", ","),
                )
    return "," if delimiter == ";" else "."


def unit_of(cell: str) -> str | None:
    """Return the unit or currency in `cell`: "" for a bare numeral, None for other text."""
    match = _WITH_UNIT.fullmatch(cell)
    return None if match is None else match[1] or match[2] or ""


def without_unit(cells: pa.Array, unit: str) -> pa.Array:
    """Remove `unit` from the numerals among `cells`."""
    return pc.replace_substring_regex(cells, rf"^\Q{unit}\E\s?|([0-9０-９])\s?\Q{unit}\E$", r"\1")
