"""Worksheets of xlsx, xls and ods files."""

import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from pyside.errors import PysideError
from pyside.tables.columns.choosing import choose_part
from pyside.tables.messages import listed, quoted
from pyside.tables.numerals import Kind, find_decimal
from pyside.tables.options import Options
from pyside.tables.rows.layout import HEAD_ROWS, find_layout, first_rows
from pyside.tables.sheet import Sheet, cell_text, mixed_cells
from pyside.wording import Note

MAX_UNPACKED_BYTES = 2 << 30


def open_workbook(path: Path) -> CalamineWorkbook:
    """Open a workbook of any format, unless it is past the limit on size."""
    _check_size(path)
    # Given an open file, the library goes by the content and not by the suffix.
    with path.open("rb") as file:
        return CalamineWorkbook.from_filelike(file)


def read_workbook(path: Path, options: Options) -> Sheet:
    book = open_workbook(path)
    worksheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in worksheets]
    if options.sheet is None:
        shown = [sheet.name for sheet in worksheets if sheet.visible == SheetVisibleEnum.Visible]
        loaded = (_load(book, name) for name in shown)
        # Anything smaller is a cover sheet.
        tables = (sheet for sheet in loaded if sheet.height > 2 and sheet.width > 1)
        sheet = next(tables, None) or _load(book, (shown or names)[0])
    else:
        sheet = _load(book, choose_part(options.sheet, names, "sheet"))
    rows = _rows(sheet)
    head = first_rows(rows[:HEAD_ROWS])

    typed = (cell for row in head for cell in row if isinstance(cell, str))
    decimal = options.decimal or find_decimal(typed, None)
    written = [[cell_text(cell, decimal) for cell in row] for row in head]
    layout = find_layout(written, options.header, decimal)
    if options.sheet is None and len(names) > 1:
        note = Note("sheet_read", sheet=quoted(sheet.name), sheets=listed(names))
        layout = replace(layout, notes=[note, *layout.notes])
    body = zip(*rows[layout.first_row - 1 :], strict=True)
    columns = [mixed_cells(cells, decimal) for cells in body]
    return Sheet(layout, lambda *_: [columns] if columns else [], Kind.BLANK, len(rows))


def _check_size(path: Path) -> None:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size > MAX_UNPACKED_BYTES:
            raise PysideError(
                f"the workbook unpacks to {size / 2**30:.1f} GB, "
                f"and the limit is {MAX_UNPACKED_BYTES >> 30} GB.",
                "Save the table as CSV or Parquet, which can be of any size.",
            )


def _load(book: CalamineWorkbook, name: str) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _rows(sheet: CalamineSheet) -> list[list[object]]:
    # A cell such as #REF! would otherwise come as a blank, which among marks means no.
    cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows: list[list[object]] = [list(row) for row in cells]
    # A group's name is often merged down its rows, and then only the first of them holds it.
    with suppress(MergedCellsNotSupported):
        for (top, left), (bottom, right) in sheet.merged_cell_ranges:
            if left == right and top < len(rows) and left < len(rows[top]):
                for row in rows[top + 1 : bottom + 1]:
                    row[left] = rows[top][left]
    return rows
