"""Find the table among the first rows of a text file or a worksheet."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

import pyarrow as pa

from pyside.errors import PysideError
from pyside.tables import numerals
from pyside.tables.numerals import Kind
from pyside.tables.options import refusal
from pyside.tables.sheet import Cells, Sheet
from pyside.tables.vocabulary import NO, UNIT, YES, folded
from pyside.tables.wording import Note, listed, quoted

HEAD_ROWS = 200
MAX_COLUMNS = 200_000

_UNIT_CELL = re.compile(rf"[(\[（].*[)\]）]|{UNIT}")
_MARKS = (YES | NO) - {"y", "n", "t", "f", "no", "1", "0", ""}


@dataclass(frozen=True)
class _Row:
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


@dataclass(frozen=True)
class Layout:
    """Where a table starts, and what its first rows show about its columns."""

    header: list[str]
    first_row: int
    counted: list[int]
    decimal: str
    units: dict[int, str]
    notes: list[Note]

    def sheet(self, read: Callable[[Collection[int]], Iterator[Cells]]) -> Sheet:
        return Sheet(self.header, read, self.counted, self.decimal, self.units, self.notes)


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise PysideError(
            f"the table has {columns:,} columns, and the limit is {MAX_COLUMNS:,}.",
            "Put each variable in a column and each observation in a row.",
        )


def find_layout(head: Sequence[Sequence[str]], header_row: int | None, decimal: str) -> Layout:
    """Lay out the table that starts with `head`. Rows are numbered from 1, as in a spreadsheet."""
    check_width(max(map(len, head), default=0))
    rows = _filled_rows(head, decimal)
    if not rows:
        raise PysideError("the file holds no table.", "Check that it was saved with its data.")
    notes = []
    if header_row:
        start = next((i for i, row in enumerate(rows) if row.number == header_row), None)
        if start is None:
            raise PysideError(
                f"row {header_row} cannot be the header.",
                f"Name a row that is not blank, among the first {len(head)}.",
            )
    else:
        start = _table_start(rows)
    # The upper half of a header is often too sparse to pass for the start of the table.
    if start and header_row is None and _are_tiers(rows[start - 1], rows[start]):
        start -= 1
    if start:
        title = quoted(next(filter(None, rows[0].cells)))
        row = rows[start].number
        notes.append(
            Note(
                f"Skipped the text above row {row}: {title}.",
                f"{row}行目より上の {title} は読み飛ばしました。",
            )
        )
    top, body = rows[start], rows[start + 1 :]
    if header_row == 0 or (header_row is None and _is_data(top, body)):
        body = [top, *body]
        header, first_row = [""] * max(len(row.cells) for row in body), top.number
        return _described(header, first_row, body, decimal, notes, has_header=False)
    header, first_row = [" ".join(name.split()) for name in top.cells], top.number + 1
    if body and (merged := _with_second_row(top, header, body)):
        row = body[0].number
        header, first_row, body = merged, row + 1, body[1:]
        notes.append(
            Note(
                f"Read row {row} as part of the header.",
                f"{row}行目は見出しの一部として読みました。",
            )
        )
    return _described(header, first_row, body, decimal, notes, has_header=True)


def _filled_rows(head: Sequence[Sequence[str]], decimal: str) -> list[_Row]:
    trimmed = [[cell.strip() for cell in row] for row in head]
    flat = pa.array([cell for row in trimmed for cell in row], pa.string())
    kinds = iter(numerals.parse(flat, decimal)[1].tolist())
    rows = (_Row(i, row, [next(kinds) for _ in row]) for i, row in enumerate(trimmed, 1))
    return [row for row in rows if row.filled]


def _table_start(rows: list[_Row]) -> int:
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


def _first_filled(row: _Row) -> int:
    return next(column for column, kind in enumerate(row.kinds) if kind != Kind.BLANK)


def _is_data(top: _Row, body: list[_Row]) -> bool:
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


def _is_series(row: _Row) -> bool:
    cells = [cell for cell, kind in zip(row.cells, row.kinds, strict=True) if kind == Kind.NUMBER]
    if not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(cells)}
    return len(steps) == 1 and min(steps) > 0 and (len(cells) > 2 or steps == {1})


def _are_tiers(upper: _Row, lower: _Row) -> bool:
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


def _with_second_row(top: _Row, header: list[str], body: list[_Row]) -> list[str] | None:
    """Return the names, if the first row of `body` holds units or the lower half of a header."""
    second, rest = body[0], body[1:]
    numeric = [c for c in range(len(second.cells)) if any(r.kind(c) == Kind.NUMBER for r in rest)]
    words = [second.cells[column] for column in numeric if second.kinds[column] == Kind.WORD]
    has_units = sum(bool(_UNIT_CELL.fullmatch(word)) for word in words) * 2 > len(words)
    if _are_tiers(top, second) and not has_units and "" in header[1:]:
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


def _described(
    header: list[str],
    first_row: int,
    body: list[_Row],
    decimal: str,
    notes: list[Note],
    *,
    has_header: bool,
) -> Layout:
    width = len(header)
    longer = [row for row in body if len(row.cells) == width + 1]
    has_row_names = len(longer) * 2 > len(body) and any(row.cells[-1] for row in longer)
    if has_row_names:
        header = ["", *header]
    columns = list(zip_longest(header, *(row.cells[: len(header)] for row in body), fillvalue=""))
    counted = [c for c, cells in enumerate(columns) if any(cells) and c >= has_row_names]
    if not has_header:
        header = [f"V{counted.index(c) + 1}" if c in counted else "" for c in range(width)]
        notes.append(
            Note(
                "There is no header: the columns are V1, V2…",
                "見出しがないため、列名を V1, V2… としました。",
            )
        )
    if decimal == "," and any("," in cell for row in body for cell in row.cells):
        notes.append(
            Note("Read the comma as the decimal mark.", "カンマを小数点として読みました。")
        )
    units = {c: unit for c in counted if (unit := _common_unit(columns[c][1:]))}
    if units:
        names = listed([f"{header[column]} ({unit})" for column, unit in units.items()])
        notes.append(
            Note(
                f"Read the numbers without their units: {names}.",
                f"単位を除いて読みました: {names}",
            )
        )
    return Layout(header, first_row, counted, decimal, units, notes)


def _common_unit(cells: Sequence[str]) -> str | None:
    units = (unit for cell in cells if (unit := numerals.unit_of(cell)) is not None)
    first = next(units, None)
    return first if first and all(unit == first for unit in units) else None
