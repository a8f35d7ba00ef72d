"""Find the table among the first rows of a text file or a worksheet."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from pyside.errors import PysideError
from pyside.tables import numerals
from pyside.tables.header import Row, are_tiers, filled_rows, is_data, table_start, with_second_row
from pyside.tables.sheet import Cells, Sheet
from pyside.tables.wording import Note, listed, quoted

HEAD_ROWS = 200
MAX_COLUMNS = 200_000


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
    rows = filled_rows(head, decimal)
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
        start = table_start(rows)
    # The upper half of a header is often too sparse to pass for the start of the table.
    if start and header_row is None and are_tiers(rows[start - 1], rows[start]):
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
    if header_row == 0 or (header_row is None and is_data(top, body)):
        body = [top, *body]
        header, first_row = [""] * max(len(row.cells) for row in body), top.number
        return _described(header, first_row, body, decimal, notes, has_header=False)
    header, first_row = [" ".join(name.split()) for name in top.cells], top.number + 1
    if body and (merged := with_second_row(top, header, body)):
        row = body[0].number
        header, first_row, body = merged, row + 1, body[1:]
        notes.append(
            Note(
                f"Read row {row} as part of the header.",
                f"{row}行目は見出しの一部として読みました。",
            )
        )
    return _described(header, first_row, body, decimal, notes, has_header=True)


def _described(
    header: list[str],
    first_row: int,
    body: list[Row],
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
