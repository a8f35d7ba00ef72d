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
from pyside.runtime.base.dataframes.parts import (
    is_matrix_subscript,
    row_index,
    row_labels,
    rows_and_columns,
)
from pyside.runtime.base.elements import element_attributes, elements_at
from pyside.runtime.base.factor_codes import make_factor, members
from pyside.runtime.base.indexing.filling import fill_vector
from pyside.runtime.base.indexing.shortcuts import cell_place, place
from pyside.runtime.base.indexing.subscripts import (
    NA_POSITION,
    as_subscript,
    element_positions,
    labels_after,
    positions,
)
from pyside.runtime.base.name_rules import unique_names
from pyside.runtime.base.numbers import NUMBERS
from pyside.runtime.base.recycling import recycled

# pandas takes longer over each column that it replaces, the more columns a data frame has.
_FEW_COLUMNS = 8


def put_in_frame(frame: pd.DataFrame, subscripts: Sequence[Any], value: Any) -> pd.DataFrame:
    """Return the data frame after ``frame[j] <- value`` or ``frame[i, j] <- value``."""
    rows, columns = rows_and_columns(subscripts)
    cell = cell_place(frame, rows, columns) if type(value) in NUMBERS else None
    if cell is not None and type(frame.iat[cell]) is np.float64:
        # pandas copies the column before it writes, since `frame` shares it.
        result = frame.copy(deep=False)
        result.iat[cell] = float(value)
        return result
    if is_matrix_subscript(subscripts):
        return _put_cells(frame, columns, unpack(value))
    chosen = positions(columns, frame.shape[1], frame.columns)
    if rows is ALL and (value is None or _is_list_of_null(value)):
        return frame.take(np.setdiff1d(np.arange(frame.shape[1]), chosen), axis=1)
    names = _names_after(frame.columns, columns, chosen, value)
    if rows is ALL:
        parts = _shared_out(value, len(frame), len(chosen))
        parts = [part.with_data(recycled(part, len(frame))) for part in parts]
    else:
        frame, places = _with_rows(frame, rows)
        pairs = zip(chosen.tolist(), _shared_out(value, len(places), len(chosen)), strict=True)
        parts = [fill_vector(_old_column(frame, at, new), places + 1, new) for at, new in pairs]
    return _with_columns(frame, dict(zip(chosen.tolist(), parts, strict=True)), names)


def _is_list_of_null(value: Any) -> bool:
    return type(value) is list and bool(value) and all(element is None for element in value)


def _names_after(old: "pd.Index[Any]", subscript: Any, chosen: Array, value: Any) -> list[str]:
    """Return the names of all the columns, with those that assignment at `chosen` adds."""
    added = np.unique(chosen[chosen >= len(old)])
    if chosen.min(initial=0) < 0 or added.max(initial=0) >= len(old) + max(len(added), 1):
        raise PysideError("a column subscript is NA, or would leave holes after the last column.")
    if not len(added):
        return old.tolist()
    labels = labels_after(old, len(old), subscript, chosen)
    assert labels is not None
    names = labels.tolist()
    offered = dict(zip(chosen.tolist(), cycle(_element_names(value)), strict=False))
    for position in added.tolist():
        names[position] = names[position] or offered.get(position, f"V{position + 1}")
    return unique_names(names)


def _old_column(frame: pd.DataFrame, position: int, new: Value) -> Value:
    """Return the column that `new` is written into; one that is not there yet is all NA."""
    if position < frame.shape[1]:
        return unpack_column(frame.iloc[:, position])
    return elements_at(new, np.full(len(frame), NA_POSITION))


def _with_columns(frame: pd.DataFrame, new: dict[int, Value], names: list[str]) -> pd.DataFrame:
    """Return the data frame with columns replaced or added, by their positions."""
    if len(new) > _FEW_COLUMNS:
        columns = dict(enumerate(columns_of(frame))) | new
        result = pack_frame([columns[at] for at in range(len(names))], names, frame.index)
        result.attrs = frame.attrs
        return result
    result = frame.copy(deep=False)
    for position, column in sorted(new.items()):
        if position < frame.shape[1]:
            result.isetitem(position, pack_column(column, frame.index))
        else:
            result.insert(position, names[position], pack_column(column, frame.index), True)
    if len(names) > frame.shape[1]:
        result.columns = labels_from(names)
    return result


def _element_names(value: Any) -> list[str]:
    """Return the names of a list or data frame, which columns that are added by number take."""
    whole = unpack(value)
    return list(whole.names) if whole.type == "list" and whole.names is not None else []


def put_column(frame: pd.DataFrame, column: Any, value: Any) -> pd.DataFrame:
    """Return the data frame after ``frame[[column]] <- value``."""
    position = place(column, frame.shape[1], frame.columns)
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
    old, changed = columns_of(frame), {}
    for position, here in enumerate(members(make_factor(columns, np.arange(len(old))))):
        if len(here):
            part = new if len(new) == 1 else elements_at(new, here)
            changed[position] = fill_vector(old[position], rows[here] + 1, part)
    return _with_columns(frame, changed, frame.columns.tolist())
