"""The reader and the writer of R's openxlsx package."""

import re
from typing import Any

import numpy as np
import pandas as pd

from pyside import files
from pyside.errors import PysideError
from pyside.rtypes import Array, is_frame, unpack, unpack_column
from pyside.runtime.base.coercion import integer, integers, strings
from pyside.runtime.base.dataframes.parts import row_labels
from pyside.runtime.base.name_rules import valid_names
from pyside.runtime.io.connections import path_of
from pyside.runtime.io.reading import frame_with_row_names
from pyside.runtime.io.sheets import cell_text, sheet_cells, sheet_column
from pyside.runtime.io.writing import as_frame
from pyside.runtime.registry import implements
from pyside.runtime.text.visibility import invisible


def _chosen(cells: Array, wanted: Any, skip_empty: bool) -> Array:
    """Select rows; the empty ones at either end always go."""
    if wanted is not None:
        cells = cells[np.isin(np.arange(len(cells)) + 1, integers(wanted))]
    used = np.flatnonzero((cells != "").any(axis=1))
    return cells[used] if skip_empty or not len(used) else cells[used[0] : used[-1] + 1]


@implements("read.xlsx", package="openxlsx")
def read_xlsx(
    xlsx_file: Any,
    sheet: Any = 1,
    start_row: float = 1,
    col_names: bool = True,
    row_names: bool = False,
    detect_dates: bool = False,
    skip_empty_rows: bool = True,
    skip_empty_cols: bool = True,
    rows: Any = None,
    cols: Any = None,
    check_names: bool = False,
    sep_names: str = ".",
    *,
    na_strings: Any = "NA",
) -> pd.DataFrame | None:
    """Read a sheet into a data frame; an empty sheet gives NULL."""
    cells = sheet_cells(xlsx_file, sheet)
    cells[: integer(start_row) - 1] = ""
    cells = _chosen(_chosen(cells.T, cols, False).T, rows, skip_empty_rows)
    cells = _chosen(cells.T, None, skip_empty_cols).T
    if not cells.size:
        return None
    names = [f"X{position + 1}" for position in range(cells.shape[1])]
    if col_names or row_names:
        headings = (re.sub(r"\s", lambda _: sep_names, cell_text(c).strip()) for c in cells[0])
        names = [heading or name for heading, name in zip(headings, names, strict=True)]
        cells = cells[1:]
    if check_names:
        names = valid_names(names, unique=True)
    columns = [sheet_column(column, list(strings(na_strings)), detect_dates) for column in cells.T]
    columns = [c.with_data(c.data, "double") if len(c) and c.missing.all() else c for c in columns]
    return frame_with_row_names(columns, names, 1 if row_names else None)


@implements("write.xlsx", kind="null", package="openxlsx", visible=False)
def write_xlsx(
    x: Any,
    file: Any,
    *,
    overwrite: bool = True,
    sheet_name: str = "Sheet 1",
    col_names: bool = True,
    row_names: bool = False,
) -> None:
    """Write a table to a workbook, or each table of a list to a sheet of its own."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import XlsxWriterException

    if not overwrite and path_of(file).exists():
        raise PysideError(f"{file} already exists.", "Pass overwrite=True to replace it.")
    tables = {sheet_name: x}
    if not is_frame(x) and (parts := unpack(x)).type == "list":
        numbered = [f"Sheet {number + 1}" for number in range(len(parts))]
        tables = dict(
            zip(numbered if parts.names is None else parts.names, parts.flat, strict=True)
        )
    settings = {
        "strings_to_formulas": False,
        "strings_to_urls": False,
        "nan_inf_to_errors": True,
        "default_date_format": "yyyy-mm-dd",
    }
    try:
        with files.atomic_path(path_of(file)) as scratch, Workbook(scratch, settings) as workbook:
            for name, table in tables.items():
                _fill(workbook.add_worksheet(name), as_frame(table), col_names, row_names)
    except XlsxWriterException as error:
        raise PysideError(f"{file} could not be written: {error}") from None
    return invisible(None)


def _fill(sheet: Any, frame: pd.DataFrame, col_names: bool, row_names: bool) -> None:
    columns: list[list[Any]] = [["", *row_labels(frame)]] if row_names else []
    for name, series in frame.items():
        column = unpack_column(series)
        # openxlsx writes a difftime as the text of its numbers.
        entries = strings(column) if "difftime" in column.classes else series.to_numpy(dtype=object)
        columns.append([name, *np.where(column.missing, np.array(None), entries)])
    for position, cells in enumerate(columns):
        if sheet.write_column(0, position, cells if col_names else cells[1:]):
            raise PysideError("the table, or a text in it, is too large for a sheet.", "Use CSV.")
