"""The subscripts that loops use, answered without unpacking the whole value."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Array, Matrix
from pyside.runtime.base.arguments import ALL
from pyside.runtime.base.arithmetic import NUMBERS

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
    labelled = type(x) is Matrix or type(x) is pd.Series
    cells = x.values if labelled else x
    if type(cells) is not np.ndarray or cells.dtype.kind not in ("bif" if labelled else "bifO"):
        return None
    where = simple_subscripts(cells.shape, subscripts)
    if where is None or (labelled and "class" in x.attrs):
        return None
    part = cells[where]
    if labelled:
        sides = [
            (side, at) for side, at in zip(x.axes, where, strict=True) if side.dtype.kind == "O"
        ]
        if type(part) is np.ndarray:
            sides = [(side, at) for side, at in sides if at is _WHOLE]
        if any(side.name is not None for side, _ in sides):
            return None
        if len(sides) == 1:
            ((side, at),) = sides
            names = side if at is _WHOLE else side[at : at + 1]
            return pd.Series(np.array(part, ndmin=1), names, copy=False)
    if type(part) is np.ndarray:
        return part.copy()
    return part.item() if isinstance(part, np.bool_ | np.integer) else part
