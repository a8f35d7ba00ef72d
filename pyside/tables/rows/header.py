"""Tell the rows of a header from titles above them and from data beneath."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

import pyarrow as pa

from pyside.tables import numerals
from pyside.tables.messages import refusal
from pyside.tables.numerals import Kind
from pyside.tables.vocabulary import NO, UNIT, YES, folded

_UNIT_CELL = re.compile(rf"[(\[（].*[)\]）]|{UNIT}")
_MARKS = (YES | NO) - {"y", "n", "t", "f", "no", "1", "0", ""}


@dataclass(frozen=True)
class Row:
    """A row that is not blank: its number in the file, its cells and their kinds."""

    number: int
    cells: list[str]
    kinds: list[int]

    @property
    def filled(self) -> int:
        return len(self.kinds) - self.kinds.count(Kind.BLANK)

    @property
    def could_be_names(self) -> bool:
        return Kind.NUMBER not in self.kinds and _MARKS.isdisjoint(map(folded, self.cells))

    def kind(self, column: int) -> int:
        return self.kinds[column] if column < len(self.kinds) else Kind.BLANK


def filled_rows(head: Sequence[Sequence[str]], decimal: str) -> list[Row]:
    trimmed = [[cell.strip() for cell in row] for row in head]
    flat = pa.array([cell for row in trimmed for cell in row], pa.string())
    kinds = iter(numerals.parse(flat, decimal)[1].tolist())
    rows = (Row(i, row, [next(kinds) for _ in row]) for i, row in enumerate(trimmed, 1))
    return [row for row in rows if row.filled]


def table_start(rows: list[Row]) -> int:
    """Skip titles, comments and the like: rows that are narrower than the table."""
    counts = sorted(row.filled for row in rows)
    width = counts[len(counts) * 3 // 4]
    for position, row in enumerate(rows):
        following = rows[position + 1 : position + 30]
        if re.match(r"#.", row.cells[0]) and following and following[0].could_be_names:
            continue
        # A header may lack its corner, and a title is never to the right of a column.
        corner = any(other.kind(_first_filled(row) - 1) != Kind.BLANK for other in following)
        filled = row.filled + (corner and _first_filled(row) > 0)
        if not following:
            break
        if filled * 2 <= width or (filled == 1 and counts[-1] > 1 and following[0].filled > 1):
            continue
        below = following[0]
        is_fuller = below.filled > filled and below.could_be_names
        # R writes a header one field short; above text, only a wider gap shows a title.
        is_clear = below.filled > filled + 1 or not all(r.could_be_names for r in following)
        if not (is_fuller and is_clear):
            return position
    return 0


def _first_filled(row: Row) -> int:
    return next(column for column, kind in enumerate(row.kinds) if kind != Kind.BLANK)


def is_data(top: Row, body: list[Row]) -> bool:
    """Tell whether `top` is the first row of a table that has no header."""
    if not body or Kind.NUMBER not in top.kinds:
        return False
    for column, kind in enumerate(top.kinds):
        below = [row.kind(column) for row in body]
        if kind == Kind.WORD and below.count(Kind.NUMBER) * 2 > len(below):
            return False
        if kind == Kind.NUMBER and Kind.NUMBER not in below:
            return False
    first = min(map(_first_filled, body))
    if top.kind(first) == Kind.BLANK or all(len(row.cells) > len(top.cells) for row in body):
        return False
    # Years, wavelengths and item numbers name columns too: they go up in equal steps.
    if not _is_series(top):
        return True
    if any(map(_is_series, body[:5])):
        raise refusal(
            f"row {top.number} could be the names of the columns, or data.",
            "Say which with {} or {}.",
            ("header", top.number),
            ("header", 0),
        )
    return False


def _is_series(row: Row) -> bool:
    cells = [cell for cell, kind in zip(row.cells, row.kinds, strict=True) if kind == Kind.NUMBER]
    if not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(cells)}
    return len(steps) == 1 and min(steps) > 0 and (len(cells) > 2 or steps == {1})


def are_tiers(upper: Row, lower: Row) -> bool:
    """Tell whether `upper` has headings that each span some columns of `lower`."""
    has_spans = _first_filled(upper) > 0 or upper.filled > 1
    if lower.number > upper.number + 1 or upper.filled >= lower.filled or not has_spans:
        return False
    names = list(filter(None, lower.cells))
    is_merged_down = upper.kind(0) == Kind.WORD and upper.cells[0] == lower.cells[0]
    return is_merged_down or (lower.could_be_names and len(set(names)) < len(names))


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """Put each heading before the names that it spans, as in "Grip R" and "Grip L"."""
    names, heading = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        heading = above or (heading if below else "")
        names.append(" ".join(f"{heading} {below}".split()) if heading != below else heading)
        if below in ("", heading):
            heading = ""
    return names


def with_second_row(top: Row, header: list[str], body: list[Row]) -> list[str] | None:
    """Return the names, if the first row of `body` holds units or the lower half of a header."""
    second, rest = body[0], body[1:]
    numeric = [c for c in range(len(second.cells)) if any(r.kind(c) == Kind.NUMBER for r in rest)]
    words = [second.cells[column] for column in numeric if second.kinds[column] == Kind.WORD]
    has_units = sum(bool(_UNIT_CELL.fullmatch(word)) for word in words) * 2 > len(words)
    if are_tiers(top, second) and not has_units and "" in header[1:]:
        return _joined(header, second.cells)
    if Kind.NUMBER in second.kinds:
        return None
    if not words:
        # A row with no label and a dash for each unit.
        return header if set(second.cells) <= {"", "-"} else None
    if has_units:
        return header
    if len(set(words)) < 2 or len(words) * 2 <= len(numeric) or not second.could_be_names:
        return None
    if all(header[_first_filled(second) + 1 :]) and len(set(header)) == len(header):
        return header if second.kinds[0] == Kind.BLANK or len(words) == len(numeric) > 2 else None
    return _joined(header, second.cells)
