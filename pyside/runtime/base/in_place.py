"""Assignment without a copy, which keeps a loop that fills a vector or a matrix linear in time.

These are the only functions that change their argument. A port calls `own` before the loop, and
uses them only where no other name can see the value.
"""

from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Array, Matrix, is_frame, pack, unpack
from pyside.runtime.base.arithmetic import NUMBERS
from pyside.runtime.base.assignment import put, put_item
from pyside.runtime.base.coercion import convert, is_atomic
from pyside.runtime.base.recycling import recycled
from pyside.runtime.base.subscripts import all_within, axis_positions, element_positions

_ndarray = np.ndarray
_DOUBLE = np.dtype(float)
# The types of value that leave the type of an array as it is.
_FITS = {
    "f": ("logical", "integer", "double"),
    "i": ("logical", "integer"),
    "b": ("logical",),
    "O": ("character",),
}


class _Reserve(np.ndarray[Any, np.dtype[Any]]):
    """The memory behind a growing vector, with room to spare."""


def own(x: Any) -> Any:
    """Return a copy of `x` that shares no memory with any other value."""
    if type(x) in (list, dict):
        return x.copy()
    if is_frame(x):
        return x
    value = unpack(x)
    return pack(value.with_data(value.data.copy(order="K")))


def put_in_place(x: Any, *subscripts: Any, value: Any) -> Any:
    """Return `x` after ``x[i, j] <- value``, changing `x` itself if its type and size allow."""
    cells = x if type(x) is _ndarray else _cells(x)
    if cells is None:
        return put(x, *subscripts, value=value)
    if cells.dtype is _DOUBLE and type(value) in NUMBERS and 0 < len(subscripts) == cells.ndim <= 2:
        i, j = subscripts[0], subscripts[-1]
        if type(i) is int and type(j) is int and i > 0 and j > 0:
            try:
                cells[i - 1 if cells.ndim == 1 else (i - 1, j - 1)] = value
            except IndexError:
                pass
            else:
                return x
    new = unpack(value)
    if new.type in _FITS[cells.dtype.kind] and len(new) and not new.attributes:
        target = unpack(x) if cells.dtype.kind != "O" else None
        if target is None or new.data.dtype.kind != "f" or target.type == "double":
            return _write(x, cells, subscripts, value)
    return put(x, *subscripts, value=value)


def _cells(x: Any) -> Array | None:
    """Return the memory of a labelled vector or matrix of numbers, open for writing."""
    if type(x) not in (Matrix, pd.Series):
        return None
    cells = x.values
    # pandas marks a view of its own memory as read-only; anything else is a copy.
    if type(cells) is not _ndarray or cells.dtype.kind not in "fib" or cells.flags.writeable:
        return None
    cells.flags.writeable = True
    return cells


def _write(x: Any, cells: Array, subscripts: tuple[Any, ...], value: Any) -> Any:
    new = unpack(value)
    if cells.dtype.kind == "O":
        # Unpacking text reads all of it, so only the shape is passed on.
        target = unpack(np.broadcast_to(False, cells.shape))
        values = convert(new, "character")
    else:
        target, values = unpack(x), new.data
    where: Any
    if len(subscripts) > 1:
        chosen = axis_positions(target, subscripts)
        shape = tuple(len(along) for along in chosen)
        where = np.ix_(*chosen) if all(along.min(initial=0) >= 0 for along in chosen) else None
    else:
        flat = element_positions(target, *subscripts) if subscripts else np.array([-1])
        shape = flat.shape
        appending = flat.tolist() == [cells.size] and len(new) == 1 and new.type != "character"
        if appending and cells is x and x.ndim == 1 and not isinstance(subscripts[0], str):
            return _appended(x, values.item())
        inside = all_within(flat, cells.size)
        where = np.unravel_index(flat, cells.shape, order="F") if inside else None
    places = int(np.prod(shape))
    if where is None or places % len(new):
        return put(x, *subscripts, value=value)
    cells[where] = recycled(new.with_data(values), places).reshape(shape, order="F")
    return x


def _appended(x: Array, last: Any) -> Array:
    reserve = x.base
    if not isinstance(reserve, _Reserve) or reserve.size == x.size:
        reserve = _Reserve(2 * x.size + 2, x.dtype)
        reserve[: x.size] = x
    longer: Array = _ndarray(x.size + 1, x.dtype, buffer=reserve)
    longer[-1] = last
    return longer


def put_item_in_place(x: Any, *subscripts: Any, value: Any) -> Any:
    """Return `x` after ``x[[i]] <- value``, changing `x` itself if its type and size allow."""
    if len(subscripts) == 1 and value is not None:
        (i,) = subscripts
        if type(x) is dict and type(i) is str and i:
            x[i] = value
            return x
        if type(x) is list and type(i) in NUMBERS and 1 <= i <= len(x) + 1:
            x[int(i) - 1 : int(i)] = [value]
            return x
    one_cell = type(value) in NUMBERS and all(type(i) in NUMBERS and i >= 1 for i in subscripts)
    if one_cell and x is not None and not is_frame(x) and is_atomic(unpack(x)):
        return put_in_place(x, *subscripts, value=value)
    return put_item(x, *subscripts, value=value)
