"""The subscripts that loops use, answered without unpacking the whole value.

Each function returns `None` where the case is not a simple one, and the general rules take over.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import DeferredSeries, Matrix, pack, unpack
from pyside.runtime.base.arguments import ALL
from pyside.runtime.base.numbers import NUMBERS

NO_SUBSCRIPT: Any = object()
"""The default of a second subscript. Named parameters are quicker to call than a tuple of them."""

_WHOLE = slice(None)


def place(subscript: Any, extent: int, labels: "pd.Index[Any] | None" = None) -> int | None:
    """Return the position, from 0, that one number or one whole name stands for."""
    if type(subscript) in NUMBERS:
        return int(subscript) - 1 if 1 <= subscript < extent + 1 else None
    if type(subscript) is str and subscript and labels is not None and subscript in labels:
        found = labels.get_loc(subscript)
        return found if type(found) is int else None
    return None


def simple_subscripts(
    shape: tuple[int, ...], subscripts: tuple[Any, ...], sides: Sequence["pd.Index[Any]"] = ()
) -> tuple[Any, ...] | None:
    """Return NumPy's subscripts for one cell, or for one row or column of a matrix."""
    if len(subscripts) != len(shape):
        return None
    where: list[Any] = []
    for axis, subscript in enumerate(subscripts):
        if subscript is ALL and shape[axis] > 1 and len(shape) == 2 and _WHOLE not in where:
            where.append(_WHOLE)
        elif (at := place(subscript, shape[axis], sides[axis] if sides else None)) is not None:
            where.append(at)
        else:
            return None
    return tuple(where)


def simple_part(x: Any, subscripts: tuple[Any, ...]) -> Any:
    """Return one cell, row or column without reading the rest."""
    if type(x) is Matrix or type(x) is pd.Series:
        return None if "class" in x.attrs else _labelled_part(x.values, x.axes, subscripts)
    if type(x) is DeferredSeries:
        cells, names = x.parts
        return _labelled_part(cells, [names], subscripts)
    is_array = type(x) is np.ndarray and x.dtype.kind in "bifO"
    if not is_array and type(x) is not pd.Categorical:
        return None
    if (where := simple_subscripts(x.shape, subscripts)) is None:
        return None
    if not is_array:
        return x[where[0] : where[0] + 1].copy()
    return _detached(x[where])


def _detached(part: Any) -> Any:
    if type(part) is np.ndarray:
        return part.copy()
    return part.item() if isinstance(part, np.bool_ | np.integer) else part


def _labelled_part(cells: Any, sides: list["pd.Index[Any]"], subscripts: tuple[Any, ...]) -> Any:
    if type(cells) is not np.ndarray or cells.dtype.kind not in "bif":
        return None
    if (where := simple_subscripts(cells.shape, subscripts, sides)) is None:
        return None
    part = cells[where]
    # A row or a column keeps its own labels. A cell keeps its label if it has only one.
    axes = [where.index(_WHOLE)] if type(part) is np.ndarray else range(len(where))
    labelled = [axis for axis in axes if sides[axis].dtype.kind == "O"]
    if len(labelled) != 1:
        return _detached(part)
    side, at = sides[labelled[0]], where[labelled[0]]
    if side.name is not None:
        return None
    if type(part) is np.float64:
        return DeferredSeries(part, (side[at],))
    names = side if at is _WHOLE else side[at : at + 1]
    return pd.Series(np.array(part, ndmin=1), names, copy=False)


def with_label(cell: np.float64, matrix: Matrix, row: int, column: int) -> Any:
    """Return a matrix's cell, which keeps its label if just one side has labels; or `None`."""
    rows, columns = matrix.index, matrix.columns
    if (numbered := isinstance(rows, pd.RangeIndex)) == isinstance(columns, pd.RangeIndex):
        return cell
    label = columns[column] if numbered else rows[row]
    is_plain = type(label) is str and "class" not in matrix.attrs
    return DeferredSeries(cell, (label,)) if is_plain else None


def cell_place(frame: pd.DataFrame, row: Any, column: Any) -> tuple[int, int] | None:
    """Return the positions, from 0, of one cell that a data frame has."""
    rows, columns = frame.index, frame.columns
    i, j = place(row, len(rows), rows), place(column, len(columns), columns)
    return None if i is None or j is None else (i, j)


def frame_cell(frame: pd.DataFrame, row: int, column: int) -> Any:
    """Return one cell without reading the rest of its column."""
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
