"""The readers of R's readxl package."""

import re
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, unpack
from pyside.runtime.base.building import characters
from pyside.runtime.base.coercion import integer, strings
from pyside.runtime.io.sheets import cell_text, sheet_cells, sheet_column, sheet_names
from pyside.runtime.registry import implements
from pyside.runtime.tibble.names import repaired
from pyside.runtime.tibble.parts import tibble_of

_RANGE = re.compile(r"(?:'?(.+?)'?!)?\$?([A-Z]+)\$?(\d+)(?::\$?([A-Z]+)\$?(\d+))?", re.IGNORECASE)


@implements("read_excel", "read_xlsx", "read_xls", kind="frame", package="readxl")
def read_excel(
    path: Any,
    sheet: Any = None,
    range: str | None = None,
    col_names: Any = True,
    *,
    na: Any = "",
    trim_ws: bool = True,
    skip: float = 0,
    n_max: float = np.inf,
    name_repair: str = "unique",
) -> pd.DataFrame:
    """Read a sheet into a tibble. A column of days is of class Date, where R's is POSIXct."""
    has_header = unpack(col_names).type == "logical" and bool(col_names)
    if range is None:
        cells = _occupied(sheet_cells(path, sheet or 1)[integer(skip) :])
        cells = cells[: int(min(n_max + has_header, len(cells)))]
    else:
        cells = _rectangle(path, sheet, range)
    if trim_ws:
        cells = np.frompyfunc(lambda c: c.strip(" \t") if type(c) is str else c, 1, 1)(cells)
    names = [""] * cells.shape[1]
    if has_header and len(cells):
        names, cells = [cell_text(cell) for cell in cells[0]], cells[1:]
    elif unpack(col_names).type == "character":
        names = list(strings(col_names))
    if len(names) != cells.shape[1]:
        raise PysideError(f"{path} has {cells.shape[1]} columns, but col_names has {len(names)}.")
    columns = [sheet_column(column, list(strings(na)), dates=True) for column in cells.T]
    return tibble_of(columns, repaired(names, name_repair))


def _occupied(cells: Array) -> Array:
    rows, columns = np.nonzero(cells != "")
    if not len(rows):
        return cells[:0, :0]
    return cells[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def _rectangle(path: Any, sheet: Any, reference: str) -> Array:
    match = _RANGE.fullmatch(reference)
    if match is None:
        raise PysideError(f'"{reference}" is not a range of cells.', 'Write it like "B2:F30".')
    top, bottom = int(match[3]), int(match[5] or match[3])
    left, right = (
        reduce(lambda number, letter: number * 26 + ord(letter) - ord("@"), letters.upper(), 0)
        for letters in (match[2], match[4] or match[2])
    )
    found = sheet_cells(path, match[1] or sheet or 1)[top - 1 : bottom, left - 1 : right]
    cells = np.full((bottom - top + 1, right - left + 1), "", dtype=object)
    cells[: found.shape[0], : found.shape[1]] = found
    return cells


@implements("excel_sheets", kind="vector", package="readxl")
def excel_sheets(path: Any) -> Any:
    """List a workbook's sheets."""
    return characters(sheet_names(path))
