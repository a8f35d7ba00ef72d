"""The subscripts that loops use, answered without unpacking the whole value."""

from typing import Any, cast

import numpy as np
import pandas as pd

from pyside.rtypes import Array, Matrix, pack, unpack
from pyside.runtime.base.arguments import ALL
from pyside.runtime.base.numbers import NUMBERS

_Numbering: type = pd.RangeIndex
_WHOLE = slice(None)


def nameless_cells(matrix: Matrix) -> Array | None:
    """Return the cells, unless just one side has labels: then one cell keeps its label."""
    alike = (type(matrix.index) is _Numbering) == (type(matrix.columns) is _Numbering)
    return matrix.values if alike else None


def simple_subscripts(
    shape: tuple[int, ...], subscripts: tuple[Any, ...]
) -> tuple[Any, ...] | None:
    """Return NumPy's subscripts for one cell, or one row or column of a matrix; else `None`."""
    if len(subscripts) != len(shape):
        return None
    where: list[Any] = []
    for subscript, extent in zip(subscripts, shape, strict=True):
        if subscript is ALL and extent > 1 and len(shape) == 2 and _WHOLE not in where:
            where.append(_WHOLE)
        elif type(subscript) in NUMBERS and 1 <= subscript < extent + 1:
            where.append(int(subscript) - 1)
        else:
            return None
    return tuple(where)


def simple_part(x: Any, subscripts: tuple[Any, ...]) -> Any:
    """Return one cell, row or column without reading the rest, or `None` if that is not simple."""
    if type(x) is pd.Categorical:
        where = simple_subscripts(x.shape, subscripts)
        return None if where is None else x[where[0] : where[0] + 1].copy()
    labelled = type(x) is Matrix or type(x) is pd.Series
    cells = x.values if labelled else x
    if type(cells) is not np.ndarray or cells.dtype.kind not in ("bif" if labelled else "bifO"):
        return None
    where = simple_subscripts(cells.shape, subscripts)
    if where is None or (labelled and "class" in x.attrs):
        return None
    part = cells[where]
    is_cell = type(part) is not np.ndarray
    if labelled:
        sides = [
            (side, at)
            for side, at in zip(x.axes, where, strict=True)
            if (is_cell or at is _WHOLE) and side.dtype.kind == "O"
        ]
        if len(sides) == 1:
            ((side, at),) = sides
            if side.name is not None:
                return None
            names = side[at : at + 1] if is_cell else side
            return pd.Series(np.array(part, ndmin=1), names, copy=False)
    if not is_cell:
        return part.copy()
    return part.item() if isinstance(part, (np.bool_, np.integer)) else part


def column_place(frame: pd.DataFrame, column: Any) -> int | None:
    """Return the position, from 0, of the one column that a number or a whole name stands for."""
    names = frame.columns
    if type(column) in NUMBERS:
        return int(column) - 1 if 1 <= column <= len(names) else None
    if type(column) is str and column and names.is_unique and column in names:
        return cast("int", names.get_loc(column))
    return None


def cell_place(frame: pd.DataFrame, row: Any, column: Any) -> tuple[int, int] | None:
    """Return the positions, from 0, of one cell that a data frame has; else `None`."""
    if type(row) not in NUMBERS or not 1 <= row <= len(frame):
        return None
    position = column_place(frame, column)
    return None if position is None else (int(row) - 1, position)


def frame_cell(frame: pd.DataFrame, row: int, column: int) -> Any:
    """Return one cell without reading the rest of its column, or `None` if that is not simple."""
    cell = frame.iat[row, column]
    if type(cell) is np.float64:
        return cell
    names = frame.columns
    # pandas finds a column by its name in a third of the time.
    cells = (frame[names[column]] if names.is_unique else frame.iloc[:, column]).values
    # Whether other objects are a list, or text with NA, depends on the whole column.
    if cells.dtype == object:
        return cell if type(cell) is str else None
    return pack(unpack(cells[row : row + 1]))
