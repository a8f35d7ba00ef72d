"""Tables as CSV files and as a workbook, in which a label such as =1+1 stays text."""

import codecs
import math
import re
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import xlsxwriter
from pyarrow import csv

from pyside.report.document import Document, Style, Table
from pyside.report.rows import head
from pyside.wording import Words

# Writing a cell of a workbook takes many times longer than a cell of a CSV file.
MOST_SHEET_CELLS = 600_000
_CELLS_OF_A_CUT_SHEET = 50_000
_EXCEL_COLUMNS = 16_384
_ROWS_FOR_A_THREAD = 2000
_RED = "#B3261E"


def _defused(labels: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    formula = pc.and_not(
        pc.match_substring_regex(labels, r"^\s*[=+@-]"),
        pc.match_substring_regex(labels, r"^[+-]?[0-9.]*$"),
    )
    return pc.if_else(formula, pc.utf8_replace_slice(labels, 0, 0, "'"), labels)


def _arrow_column(values: pd.Series | pd.Index) -> Any:
    if values.dtype.kind in "fiu":
        return pa.array(values.to_numpy(), from_pandas=True)
    return _defused(pa.array(values.astype("str"), pa.large_string(), from_pandas=True))


def _as_csv(rows: Any) -> Any:
    text = pa.BufferOutputStream()
    csv.write_csv(rows, text, csv.WriteOptions(include_header=False))
    return text.getvalue()


def write_csv(table: Table, path: Path) -> None:
    """Write every row in full precision, as UTF-8 with the mark by which Excel knows it."""
    with path.open("wb") as file, ThreadPoolExecutor(pa.cpu_count()) as pool:
        file.write(codecs.BOM_UTF8)
        for number, batch in enumerate(table.rows):
            columns = [_arrow_column(batch.index), *(_arrow_column(v) for _, v in batch.items())]
            names = _arrow_column(pd.Index(map(str, [batch.index.name, *batch.columns])))
            rows = pa.table(columns, names=names.to_pylist())
            if number == 0:
                csv.write_csv(rows.slice(0, 0), file)
            # Turning doubles into text is most of the work of a large report.
            file.writelines(pool.map(_as_csv, rows.to_batches(_ROWS_FOR_A_THREAD)))


def _sheet_names(document: Document) -> Iterator[str]:
    """Numbered, which keeps them apart once cut to Excel's 31 characters."""
    for number, table in enumerate(document.tables(), 1):
        name = re.sub(r"[][:*?/\\'\x00-\x1f]", " ", f"{number} {table.title}")
        yield name[:31]


def _cut_to_fit(table: Table, words: Words) -> tuple[pd.DataFrame, list[str]]:
    """Return as much of `table` as a sheet holds, and sentences on what was cut."""
    (row_count, column_count), cuts = table.shape, []
    if row_count * column_count > MOST_SHEET_CELLS:
        shown = max(_CELLS_OF_A_CUT_SHEET // column_count, 1)
        cuts.append(words("first_rows", shown=shown, count=row_count))
        row_count = shown
    if column_count >= _EXCEL_COLUMNS:
        cuts.append(words("first_columns", shown=_EXCEL_COLUMNS - 1, count=column_count))
    return head(table.rows, row_count).iloc[:, : _EXCEL_COLUMNS - 1], cuts


def _number_format(table: Table, heading: object, values: pd.Series) -> str:
    if heading in table.shares:
        return "0.0%"
    has_decimals = values.dtype.kind == "f" and table.style is not Style.MARKS
    return "0.0000" if has_decimals and values.abs().max() >= 0.01 else "General"


def _write_table(book: Any, sheet: Any, table: Table, document: Document) -> None:
    words = document.words
    frame, cuts = _cut_to_fit(table, words)
    style = cache(lambda **properties: book.add_format(properties))
    sheet.write_string(0, 0, table.title, style(bold=True))
    if cuts:
        rest = words("whole_table", file=document.file_name(table.name, "csv"))
        sheet.write_string(1, 0, words.paragraph(*cuts, rest), style(bold=True, font_color=_RED))
    else:
        sheet.write_string(1, 0, table.note)
    sheet.freeze_panes(3, 1)
    sheet.set_column(0, 0, 24)
    sheet.write_string(2, 0, str(frame.index.name), style(bold=True, bottom=1))
    for column, (name, values) in enumerate(frame.items(), 1):
        align = "right" if values.dtype.kind in "fiu" else "left"
        sheet.set_column(column, column, 14, style(num_format=_number_format(table, name, values)))
        sheet.write_string(2, column, str(name), style(bold=True, bottom=1, align=align))
    for row, cells in enumerate(frame.itertuples(name=None), 3):
        for column, cell in enumerate(cells):
            # Not sheet.write, which reads some strings as formulas whatever its options.
            if isinstance(cell, str):
                sheet.write_string(row, column, cell)
            elif not math.isnan(cell):
                sheet.write_number(row, column, cell)


def write_workbook(document: Document, path: Path) -> None:
    """Write a sheet with the summary, and one for each table."""
    # The library keeps each sheet in a scratch file, which it would leave behind if interrupted.
    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    with scratch, path.open("wb") as file:
        options = {"constant_memory": True, "nan_inf_to_errors": True, "tmpdir": scratch.name}
        book = xlsxwriter.Workbook(file, options)
        first = book.add_worksheet(document.words("summary"))
        first.set_column(0, 0, 110, book.add_format({"text_wrap": True, "valign": "top"}))
        first.write_string(0, 0, document.title, book.add_format({"bold": True, "font_size": 14}))
        lines = [*document.account, "", *document.findings, "", document.method]
        for row, line in enumerate([*lines, document.verdict_line], 1):
            first.write_string(row, 0, line)
        for name, table in zip(_sheet_names(document), document.tables(), strict=True):
            _write_table(book, book.add_worksheet(name), table, document)
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None
