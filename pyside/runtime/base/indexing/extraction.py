"""R's ``[``."""

from collections.abc import Iterable
from typing import Any

import pandas as pd
from numpy import ndarray

from pyside.errors import PysideError
from pyside.rtypes import Matrix, Value, is_frame, pack, unpack, unpack_column
from pyside.runtime.base.arguments import ALL
from pyside.runtime.base.coercion import is_atomic
from pyside.runtime.base.dataframes.parts import (
    column_positions,
    is_matrix_subscript,
    row_positions,
    rows_and_columns,
    rows_at,
    unique_columns,
)
from pyside.runtime.base.elements import (
    element_attributes,
    elements_at,
    gather,
    gather_labels,
    untitled,
)
from pyside.runtime.base.factor_codes import without_unused_levels
from pyside.runtime.base.indexing.shortcuts import (
    NO_SUBSCRIPT,
    cell_place,
    frame_cell,
    simple_part,
    with_label,
)
from pyside.runtime.base.indexing.subscripts import axis_positions, element_positions
from pyside.runtime.base.numbers import DOUBLE
from pyside.runtime.base.objects.conversion import as_matrix
from pyside.runtime.registry import implements

# x[] drops the class, but for these and the classes of elements, which have a method for it.
_SUBSETTING_CLASSES = frozenset({"table", "ts", "AsIs", "POSIXct"})


@implements("[")
def take(x: Any, i: Any = ALL, j: Any = NO_SUBSCRIPT, /, *more: Any, drop: Any = None) -> Any:
    """R's ``x[i]`` and ``x[i, j]``, counting from 1; `ALL` is an empty subscript.

    Dimensions of length 1 are dropped unless `drop` is false.
    """
    # One cell or row of an array of doubles is the step of most loops, so it is tried first.
    if type(i) is int and i > 0 and drop is None:
        cells = x if type(x) is ndarray else x.values if type(x) is Matrix else None
        if cells is not None and cells.dtype is DOUBLE:
            try:
                if j is NO_SUBSCRIPT:
                    if cells.ndim == 1:
                        return cells[i - 1]
                elif type(j) is int and j > 0 and cells.ndim == 2 and not more:
                    cell = cells[i - 1, j - 1]
                    if cells is x or (cell := with_label(cell, x, i - 1, j - 1)) is not None:
                        return cell
                elif j is ALL and cells is x and cells.ndim == 2 and not more:
                    row = cells[i - 1]
                    return row[0] if len(row) == 1 else row.copy()
            except IndexError:
                pass
    return _take(x, (i,) if j is NO_SUBSCRIPT else (i, j, *more), drop)


def _take(x: Any, subscripts: tuple[Any, ...], drop: Any) -> Any:
    if drop is None and (part := simple_part(x, subscripts)) is not None:
        return part
    if x is None:
        return None
    if is_frame(x):
        return _from_frame(x, subscripts, drop)
    value = unpack(x)
    if not is_atomic(value) and value.type != "list":
        raise PysideError(f"object of type '{value.type}' is not subsettable.")
    if len(subscripts) == 1:
        return pack(_from_vector(value, subscripts[0], drop))
    return pack(from_array(value, subscripts, drop is None or bool(drop)))


def _table_class(value: Value) -> dict[str, Any]:
    return {"class": "table"} if "table" in value.classes else element_attributes(value)


def _from_vector(value: Value, subscript: Any, drop: Any) -> Value:
    if subscript is ALL:
        whole = value.with_data(value.data.copy())
        if element_attributes(value) or not _SUBSETTING_CLASSES.isdisjoint(value.classes):
            return whole
        return whole.with_attributes({k: v for k, v in whole.attributes.items() if k != "class"})
    part = elements_at(value, element_positions(value, subscript))
    if value.one_dimensional and (len(part) > 1 or drop is False):
        return Value(part.data, part.type, part.labels, _table_class(value), True)
    part = part.with_labels(*untitled(part.labels))
    return without_unused_levels(part) if drop and part.is_factor else part


def from_array(value: Value, subscripts: Iterable[Any], drop: bool) -> Value:
    """Return the part of an array that has one subscript for each dimension."""
    subscripts = list(subscripts)
    chosen = axis_positions(value, subscripts)
    data, labels = value.data, list(value.dimnames)
    # The most selective axis goes first, so that a row costs no more than its length.
    for axis in sorted(range(data.ndim), key=lambda k: len(chosen[k]) / max(data.shape[k], 1)):
        if subscripts[axis] is not ALL:
            data = gather(Value(data, value.type), chosen[axis], axis)
            labels[axis] = gather_labels(labels[axis], chosen[axis]) if chosen[axis].size else None
    data = data.copy() if data is value.data else data
    part = Value(data, value.type, tuple(labels), {}, value.one_dimensional)
    if drop:
        part = dropped(part)
    if "ts" in value.classes and subscripts[0] is ALL:
        classes = value.attributes["class"] if part.dim and part.dim[1] > 1 else "ts"
        return part.with_attributes({"tsp": value.attributes["tsp"], "class": classes})
    return part.with_attributes(_table_class(value) if part.dim else element_attributes(value))


def dropped(value: Value) -> Value:
    """Return an array without its dimensions of length 1."""
    shape = value.data.shape
    kept = [axis for axis, extent in enumerate(shape) if extent != 1]
    if len(kept) == len(shape):
        return value
    if len(kept) > 1:
        labels = tuple(value.dimnames[axis] for axis in kept)
        return Value(value.data.squeeze(), value.type, labels, value.attributes)
    sides = [side for k in kept or range(len(shape)) if (side := value.dimnames[k]) is not None]
    return Value(
        value.data.reshape(-1),
        value.type,
        untitled(sides) if len(sides) == 1 else (),
        value.attributes,
    )


def _from_frame(frame: pd.DataFrame, subscripts: tuple[Any, ...], drop: Any) -> Any:
    if is_matrix_subscript(subscripts):
        return take(as_matrix(frame), subscripts[0])
    rows, columns = rows_and_columns(subscripts)
    # A tibble stays one, and has no row names.
    is_tibble = not drop and "tbl_df" in frame.attrs.get("class", ())
    drop = False if is_tibble or len(subscripts) == 1 else drop
    place = cell_place(frame, rows, columns) if drop is None else None
    if place is not None and (cell := frame_cell(frame, *place)) is not None:
        return cell
    chosen = column_positions(frame, columns)
    if len(chosen) == 1 and (drop is None or drop):
        column = unpack_column(frame.iloc[:, int(chosen[0])])
        return pack(column if rows is ALL else elements_at(column, row_positions(frame, rows)))
    if columns is not ALL:
        frame = unique_columns(frame.take(chosen, axis=1))
        frame.attrs = {name: a for name, a in frame.attrs.items() if name in ("class", "groups")}
    if rows is not ALL:
        frame = rows_at(frame, row_positions(frame, rows))
        if is_tibble:
            frame.index = pd.RangeIndex(1, len(frame) + 1)
    if drop and len(frame) == 1:
        return pack(unpack(frame).with_attributes({}))
    return frame
