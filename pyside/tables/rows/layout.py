"""Find the table among the first rows of a text file or a worksheet."""

from collections.abc import Iterable, Sequence, Sized
from itertools import zip_longest
from typing import TypeVar

from pyside.errors import PysideError
from pyside.tables import numerals
from pyside.tables.messages import listed, quoted
from pyside.tables.rows import header as headers
from pyside.tables.rows.header import Row
from pyside.tables.sheet import Layout
from pyside.wording import Note

MAX_COLUMNS = 200_000
# The layout is found from at most so many rows.
HEAD_ROWS = 200
_HEAD_SIZE = 100_000
_FEWEST_HEAD_ROWS = 12

Line = TypeVar("Line", bound=Sized)


def first_rows(rows: Iterable[Line]) -> list[Line]:
    """Take a sample of `rows`, which are lines of text or lists of cells."""
    head, size = [], 0
    for row in rows:
        head.append(row)
        size += len(row)
        if size > _HEAD_SIZE and len(head) >= _FEWEST_HEAD_ROWS:
            break
    return head


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise PysideError(
            f"the table has {columns:,} columns, and the limit is {MAX_COLUMNS:,}.",
            "Put each variable in a column and each observation in a row.",
        )


def find_layout(head: Sequence[Sequence[str]], header_row: int | None, decimal: str) -> Layout:
    """Lay out the table that starts with `head`. Rows are numbered from 1, as in a spreadsheet."""
    check_width(max(map(len, head), default=0))
    rows = headers.filled_rows(head[:HEAD_ROWS], decimal)
    start = _start(rows, header_row)
    top, body, notes = rows[start], rows[start + 1 :], []
    if start:
        title = quoted(next(filter(None, rows[0].cells)))
        notes.append(Note("title_skipped", row=top.number, title=title))
    has_header = bool(header_row) or (header_row is None and not headers.is_data(top, body))
    header, first_row = [" ".join(name.split()) for name in top.cells], top.number + 1
    if not has_header:
        body, first_row = [top, *body], top.number
        header = [""] * max(len(row.cells) for row in body)
        notes.append(Note("no_header"))
    elif body and (merged := headers.with_second_row(top, header, body)):
        notes.append(Note("second_header", row=body[0].number))
        header, first_row, body = merged, body[0].number + 1, body[1:]

    has_row_names = _is_one_field_short(header, body)
    header = [""] * has_row_names + header
    columns = list(zip_longest(header, *(row.cells[: len(header)] for row in body), fillvalue=""))
    counted = [c for c, cells in enumerate(columns) if any(cells) and c >= has_row_names]
    if not has_header:
        for number, column in enumerate(counted, 1):
            header[column] = f"V{number}"
    if decimal == "," and any("," in cell for row in body for cell in row.cells):
        notes.append(Note("decimal_comma"))
    units = {c: unit for c in counted if (unit := _common_unit(columns[c][1:]))}
    if units:
        names = listed([f"{header[column]} ({unit})" for column, unit in units.items()])
        notes.append(Note("units_removed", names=names))
    return Layout(header, counted, first_row, decimal, units, notes)


def _start(rows: list[Row], header_row: int | None) -> int:
    """Return the position among `rows` of the table's first."""
    if not rows:
        raise PysideError("the file holds no table.", "Check that it was saved with its data.")
    if header_row:
        numbers = [row.number for row in rows]
        if header_row not in numbers:
            raise PysideError(
                f"row {header_row} cannot be the header.",
                f"Name a row that is not blank, among the first {numbers[-1]}.",
            )
        return numbers.index(header_row)
    start = headers.table_start(rows)
    # The upper half of a header is often too sparse to pass for the start of the table.
    if start and header_row is None and headers.are_tiers(rows[start - 1], rows[start]):
        return start - 1
    return start


def _is_one_field_short(header: list[str], body: list[Row]) -> bool:
    """Tell a header as R's write.table leaves it, with no name over the row names."""
    longer = [row for row in body if len(row.cells) == len(header) + 1]
    return len(longer) * 2 > len(body) and any(row.cells[-1] for row in longer)


def _common_unit(cells: Sequence[str]) -> str | None:
    units = (unit for cell in cells if (unit := numerals.unit_of(cell)) is not None)
    first = next(units, None)
    return first if first and all(unit == first for unit in units) else None
