"""The cells of a workbook's sheet, and columns made of them."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

from pyside.errors import PysideError, located
from pyside.rtypes import Array, Value, objects, unpack
from pyside.runtime.base.coercion import integer
from pyside.runtime.io.connections import local_copy, name_of

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

_DAY_ZERO = datetime.datetime(1899, 12, 30)


@contextmanager
def _workbook(file: Any) -> "Iterator[CalamineWorkbook]":
    from python_calamine import CalamineError

    from pyside.tables.formats.workbooks import open_workbook

    try:
        with local_copy(file) as path, located(name_of(file)), open_workbook(path) as workbook:
            yield workbook
    except CalamineError as error:
        raise PysideError(
            f"{name_of(file)} cannot be read as a workbook: {error}.", "Save it again as .xlsx."
        ) from None


def sheet_names(file: Any) -> list[str]:
    """List a workbook's sheets."""
    with _workbook(file) as workbook:
        return list(workbook.sheet_names)


def sheet_cells(file: Any, sheet: Any) -> Array:
    """Return a sheet, given by name or by number from 1, from A1 on. An empty cell is ``""``."""
    with _workbook(file) as workbook:
        names = workbook.sheet_names
        name = sheet if isinstance(sheet, str) else dict(enumerate(names, 1)).get(integer(sheet))
        if name is None or name not in names:
            raise PysideError(
                f"{name_of(file)} has no sheet {sheet!r}.", f"Its sheets are: {', '.join(names)}."
            )
        found = workbook.get_sheet_by_name(name, load_merged_cells=False)
        rows = found.to_python(skip_empty_area=False)
    return np.array(rows or [[]], dtype=object)


def cell_number(cell: Any) -> float:
    """Return the number that a workbook stores for a cell: for a date, days from its day zero."""
    if isinstance(cell, datetime.time):
        cell = datetime.datetime.combine(_DAY_ZERO, cell)
    if isinstance(cell, datetime.date):
        cell = np.datetime64(cell, "us").item() - _DAY_ZERO
    return (
        cell / datetime.timedelta(days=1) if isinstance(cell, datetime.timedelta) else float(cell)
    )


def cell_text(cell: Any) -> str:
    """Return a cell as text."""
    if isinstance(cell, str | bool):
        return cell if isinstance(cell, str) else str(cell).upper()
    return repr(cell_number(cell)).removesuffix(".0")


def sheet_column(cells: Array, na_strings: Sequence[str], dates: bool) -> Value:
    """Give a column the narrowest type that holds its cells. Without `dates` they are numbers."""
    present = [None if cell == "" or cell in na_strings else cell for cell in cells]
    types = {type(cell) for cell in present if cell is not None}
    if str in types:
        return Value(objects(None if c is None else cell_text(c) for c in present), "character")
    if dates and types == {datetime.date}:
        return unpack(np.array(present, dtype="datetime64[D]"))
    numbers = np.array([np.nan if cell is None else cell_number(cell) for cell in present])
    return Value(numbers, "logical" if types <= {bool} else "double")
