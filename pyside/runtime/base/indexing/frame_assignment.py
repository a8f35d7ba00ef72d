"""Assignment to the cells, rows and columns of a data frame."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import (
    Array,
    Value,
    columns_of,
    has_automatic_rows,
    is_frame,
    labels_from,
    pack_column,
    pack_frame,
    unpack,
    unpack_column,
)
from pyside.runtime.base.arguments import ALL
from pyside.runtime.base.dataframes.parts import row_index, row_labels, unique_columns
from pyside.runtime.base.elements import element_attributes, elements_at
from pyside.runtime.base.indexing.filling import fill_vector
from pyside.runtime.base.indexing.shortcuts import cell_place, column_place
from pyside.runtime.base.indexing.subscripts import (
    as_subscript,
    element_positions,
    labels_after,
    positions,
)
from pyside.runtime.base.numbers import NUMBERS
from pyside.runtime.base.recycling import recycled


def put_in_frame(frame: pd.DataFrame, subscripts: Sequence[Any], value: Any) -> pd.DataFrame:
    """Return the data frame after ``frame[j] <- value`` or ``frame[i, j] <- value``."""
    if len(subscripts) > 2:
        raise PysideError(f"a data frame takes one subscript or two, not {len(subscripts)}.")
    rows, columns = subscripts if len(subscripts) == 2 else (ALL, subscripts[0])
    place = cell_place(frame, rows, columns) if type(value) in NUMBERS else None
    if place is not None and type(frame.iat[place]) is np.float64:
        # pandas copies the column before it writes, since `frame` shares it.
        result = frame.copy(deep=False)
        result.iat[place] = float(value)
        return result
    if len(subscripts) == 1 and columns is not ALL and as_subscript(columns).data.ndim == 2:
        return _put_cells(frame, columns, unpack(value))
    width = frame.shape[1]
    chosen = positions(columns, width, frame.columns)
    if value is None and rows is ALL:
        return frame.take(np.setdiff1d(np.arange(width), chosen), axis=1)
    added = np.unique(chosen[chosen >= width])
    if chosen.min(initial=0) < 0 or added.max(initial=0) >= width + max(len(added), 1):
        raise PysideError("a column subscript is NA, or would leave holes after the last column.")
    if rows is ALL:
        places, count = None, len(frame)
    else:
        frame, places = _with_rows(frame, rows)
        count = len(places)
    new_columns = _shared_out(value, count, len(chosen))
    result = frame.copy(deep=False)
    if len(added):
        names = labels_after(frame.columns, width, columns, chosen)
        assert names is not None
        offered = dict(zip(chosen.tolist(), cycle(_element_names(value)), strict=False))
        for position in added.tolist():
            name = names[position] or offered.get(position, f"V{position + 1}")
            result.insert(position, str(name), np.nan, True)
        result = unique_columns(result)
    for position, new in zip(chosen.tolist(), new_columns, strict=True):
        if places is not None:
            absent = Value(np.full(len(frame), np.nan), "logical")
            old = unpack_column(frame.iloc[:, position]) if position < width else absent
            new = fill_vector(old, np.where(places < 0, np.nan, places + 1), new)
        elif len(new) != count:
            new = new.with_data(recycled(new, count))
        result.isetitem(position, pack_column(new, result.index))
    return result


def _element_names(value: Any) -> list[str]:
    """Return the names of a list or data frame, which columns that are added by number take."""
    whole = unpack(value)
    return list(whole.names) if whole.type == "list" and whole.names is not None else []


def put_column(frame: pd.DataFrame, column: Any, value: Any) -> pd.DataFrame:
    """Return the data frame after ``frame[[column]] <- value``."""
    position = column_place(frame, column)
    is_plain = type(value) is np.ndarray and value.dtype == float and value.shape == (len(frame),)
    if position is None or not is_plain:
        return put_in_frame(frame, (column,), None if value is None else [value])
    result = frame.copy(deep=False)
    result.isetitem(position, value)
    return result


def _with_rows(frame: pd.DataFrame, subscript: Any) -> tuple[pd.DataFrame, Array]:
    """Return the rows' positions, and the data frame lengthened to have them all."""
    by_name = as_subscript(subscript).type == "character"
    places = positions(subscript, len(frame), row_labels(frame) if by_name else None)
    if places.min(initial=0) < 0:
        raise PysideError(
            "missing values are not allowed in subscripted assignments of data frames.",
            "Wrap the condition in which.",
        )
    length = int(places.max(initial=-1)) + 1
    if length <= len(frame):
        return frame, places
    numbers = pd.RangeIndex(len(frame) + 1, length + 1)
    if by_name:
        rows = labels_after(row_labels(frame), len(frame), subscript, places)
    elif has_automatic_rows(frame) or frame.index.dtype.kind != "O":
        rows = pd.Index(np.concatenate([row_index(frame), numbers]))
        rows = rows if rows.is_unique else pd.RangeIndex(1, length + 1)
    else:
        rows = labels_from([*frame.index, *map(str, numbers)])
    longer = [elements_at(column, np.arange(length)) for column in columns_of(frame)]
    return pack_frame(longer, frame.columns, rows), places


def _as_column(element: Any) -> Value:
    if is_frame(element) and element.shape[1] == 1:
        return columns_of(element)[0]
    value = unpack(element)
    if is_frame(element) or (value.data.ndim > 1 and len(value) != len(value.data)):
        raise PysideError(
            "a whole matrix or data frame cannot be one column of a data frame here.",
            "Add its columns with cbind or data.frame.",
        )
    return Value(value.flat, value.type, (), element_attributes(value))


def _shared_out(value: Any, rows: int, count: int) -> list[Value]:
    """Return the part of `value` that goes to each of `count` columns."""
    whole = unpack(value)
    if whole.type == "list":
        parts = [_as_column(element) for element in recycled(whole, count)]
        lengths, places = [len(part) for part in parts], rows
    else:
        attributes = element_attributes(whole)
        lengths, places = [len(whole)], rows * count
        cells = recycled(whole, count if len(whole) == 1 else places)
        pieces = np.split(cells, count) if count else []
        parts = [Value(piece, whole.type, (), attributes) for piece in pieces]
    for length in lengths:
        if length != places and (not length or places % length or 0 < places < length):
            raise PysideError(f"replacement has {length} values, but the data has {places}.")
    return parts


def _put_cells(frame: pd.DataFrame, subscript: Any, new: Value) -> pd.DataFrame:
    """Assign where a logical matrix is true, or at a matrix of coordinates."""
    cells = element_positions(Value(np.empty(frame.shape, dtype=bool), "logical"), subscript)
    cells = cells[cells >= 0]
    if len(new) != 1 and len(new) != len(cells):
        raise PysideError(f"replacement has {len(new)} values for {len(cells)} cells.")
    columns, rows = np.divmod(cells, max(len(frame), 1))
    result = frame.copy(deep=False)
    for position in np.unique(columns).tolist():
        here = np.flatnonzero(columns == position)
        part = new if len(new) == 1 else elements_at(new, here)
        column = fill_vector(unpack_column(frame.iloc[:, position]), rows[here] + 1, part)
        result.isetitem(position, pack_column(column, result.index))
    return result
