"""Assignment without a copy, which keeps a loop that fills a vector or a matrix linear in time.

These are the only functions that change their argument. A port calls `own` before the loop, and
uses them only where no other name can see the value.
"""

from typing import Any

import numpy as np
import pandas as pd
from numpy import ndarray

from pyside.rtypes import Array, Matrix, Value, is_frame, pack, unpack
from pyside.runtime.base.arguments import ALL
from pyside.runtime.base.elements import all_within
from pyside.runtime.base.indexing.assignment import put, put_item
from pyside.runtime.base.indexing.shortcuts import NO_SUBSCRIPT, place, simple_subscripts
from pyside.runtime.base.indexing.subscripts import axis_positions, element_positions
from pyside.runtime.base.numbers import DOUBLE, NUMBERS, is_doubles
from pyside.runtime.base.recycling import recycled


class _Reserve(np.ndarray[Any, np.dtype[Any]]):
    """The memory behind a growing vector, with room to spare."""


def own(x: Any) -> Any:
    """Return a copy of `x` that shares no memory; a data frame is never changed in place."""
    if type(x) in (list, dict):
        return x.copy()
    if is_frame(x):
        return x
    value = unpack(x)
    return pack(value.with_data(value.data.copy(order="K")))


def put_in_place(x: Any, i: Any = ALL, j: Any = NO_SUBSCRIPT, /, *more: Any, value: Any) -> Any:
    """Return `x` after ``x[i, j] <- value``, changing `x` itself if its type and size allow."""
    cells = x if type(x) is ndarray else _cells(x)
    # One number, or one row, into an array of doubles is the step of most loops.
    if cells is not None and cells.dtype is DOUBLE and type(i) is int and 0 < i <= len(cells):
        if type(value) in NUMBERS:
            if j is NO_SUBSCRIPT and cells.ndim == 1:
                cells[i - 1] = value
                return x
            if type(j) is int and cells.ndim == 2 and 0 < j <= cells.shape[1] and not more:
                cells[i - 1, j - 1] = value
                return x
        elif j is ALL and not more and is_doubles(value) and cells.shape[1:] == (value.size,):
            cells[i - 1] = value.ravel(order="F")
            return x
    subscripts = (i,) if j is NO_SUBSCRIPT else (i, j, *more)
    if is_doubles(x) and type(value) in NUMBERS and _is_next(x, subscripts):
        return _appended(x, value)
    if cells is not None and _fits(new := unpack(value), cells):
        return _write(x, cells, subscripts, new)
    return put(x, *subscripts, value=value)


def _is_next(x: Array, subscripts: tuple[Any, ...]) -> bool:
    """Return whether the subscripts stand for the place just past the end of a vector."""
    return x.ndim == len(subscripts) == 1 and place(subscripts[0], x.size + 1) == x.size


def _fits(new: Value, cells: Array) -> bool:
    """Return whether the values leave the type of the array as it is."""
    if not len(new) or new.attributes:
        return False
    if cells.dtype.kind == "O" or new.type == "character":
        return cells.dtype.kind == "O" and new.type == "character"
    return cells.dtype.kind in "bif" and np.can_cast(new.data.dtype, cells.dtype)


def _cells(x: Any) -> Array | None:
    """Return the memory of a labelled vector or matrix of numbers, open for writing."""
    if type(x) not in (Matrix, pd.Series):
        return None
    cells = x.values
    # pandas marks a view of its own memory as read-only; anything else is a copy.
    if type(cells) is not ndarray or cells.dtype.kind not in "fib" or cells.flags.writeable:
        return None
    cells.flags.writeable = True
    return cells


def _write(x: Any, cells: Array, subscripts: tuple[Any, ...], new: Value) -> Any:
    if cells is x and len(new) == 1 and new.type != "character" and _is_next(x, subscripts):
        return _appended(x, new.data.item())
    simple = simple_subscripts(cells.shape, subscripts, () if cells is x else x.axes)
    if simple is not None and (len(new) == 1 or new.data.shape == np.shape(cells[simple])):
        cells[simple] = new.data.item() if len(new) == 1 else new.data
        return x
    # Unpacking text would read all of it, so only its shape is passed on.
    target = unpack(np.broadcast_to(False, cells.shape) if cells.dtype.kind == "O" else x)
    where: Any
    if len(subscripts) > 1:
        chosen = axis_positions(target, subscripts)
        shape = tuple(len(along) for along in chosen)
        where = np.ix_(*chosen) if all(along.min(initial=0) >= 0 for along in chosen) else None
    else:
        flat = element_positions(target, subscripts[0])
        shape = flat.shape
        inside = all_within(flat, cells.size)
        where = np.unravel_index(flat, cells.shape, order="F") if inside else None
    places = int(np.prod(shape))
    if where is None or places % len(new):
        return put(x, *subscripts, value=new)
    cells[where] = recycled(new, places).reshape(shape, order="F")
    return x


def _appended(x: Array, last: Any) -> Array:
    """Return the vector with one more element, moving it only when its room runs out."""
    reserve = x.base
    if not isinstance(reserve, _Reserve) or reserve.size == x.size:
        reserve = _Reserve(2 * x.size + 2, x.dtype)
        reserve[: x.size] = x
    longer: Array = ndarray(x.size + 1, x.dtype, buffer=reserve)
    longer[-1] = last
    return longer


def put_item_in_place(x: Any, *subscripts: Any, value: Any) -> Any:
    """Return `x` after ``x[[i]] <- value``, changing `x` itself if its type and size allow."""
    if len(subscripts) == 1 and value is not None:
        (i,) = subscripts
        if type(x) is dict and type(i) is str and i:
            x[i] = value
            return x
        if type(x) is list and (at := place(i, len(x) + 1)) is not None:
            x[at : at + 1] = [value]
            return x
    one_cell = type(value) in NUMBERS and all(type(i) in NUMBERS and i >= 1 for i in subscripts)
    if one_cell and type(x) in (ndarray, Matrix, pd.Series):
        return put_in_place(x, *subscripts, value=value)
    return put_item(x, *subscripts, value=value)
