"""Working on a data frame one column at a time."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import (
    Matrix,
    Value,
    columns_of,
    is_all_doubles,
    is_frame,
    pack,
    pack_frame,
    unpack,
)
from pyside.runtime.base.numbers import NUMBERS
from pyside.runtime.base.recycling import recycled


def by_column(operation: Callable[[Any, Any], Any], x: Any, y: Any) -> pd.DataFrame:
    """Apply an operator where one operand at least is a data frame."""
    frame = x if is_frame(x) else y
    if is_frame(x) and is_frame(y) and x.shape != y.shape:
        raise PysideError(
            f"data frames of different sizes cannot be combined: {x.shape} and {y.shape}."
        )
    if frame.size > 1 and all(
        is_all_doubles(side) if is_frame(side) else type(side) in NUMBERS for side in (x, y)
    ):
        return like_frame(frame, operation(*(s.to_numpy() if is_frame(s) else s for s in (x, y))))
    pairs = zip(_as_columns(x, frame), _as_columns(y, frame), strict=True)
    results = [unpack(operation(*pair)) for pair in pairs]
    if any(len(column) != len(frame) for column in results):
        raise PysideError(
            "a data frame cannot be combined with an empty value, or one longer than its columns."
        )
    return pack_frame(results, frame.columns, frame.index)


def _as_columns(operand: Any, frame: pd.DataFrame) -> list[Any]:
    if is_frame(operand):
        return columns_of(operand)
    rows, count = frame.shape
    value = unpack(operand)
    if value.type == "list":
        return list(recycled(value, count))
    if len(value) <= 1:
        return [pack(Value(value.flat, value.type, (), value.attributes))] * count
    cells = recycled(value, rows * count).reshape(count, rows)
    return [Value(column, value.type) for column in cells]


def each_column(function: Callable[[Value], Any], frame: pd.DataFrame) -> pd.DataFrame:
    """Return the data frame with `function` applied to every column."""
    results = [unpack(function(column)) for column in columns_of(frame)]
    return pack_frame(results, frame.columns, frame.index)


def each_cell(function: Callable[[Any], Any], frame: pd.DataFrame) -> pd.DataFrame:
    """Return the data frame with a function that works element by element applied to it."""
    if frame.size > 1 and is_all_doubles(frame):
        return like_frame(frame, function(frame.to_numpy()))
    return each_column(function, frame)


def like_frame(frame: pd.DataFrame, cells: Any) -> pd.DataFrame:
    """Return a matrix without labels under the names of a data frame's rows and columns."""
    if isinstance(cells, Matrix):
        return pd.DataFrame(cells).set_axis(frame.index).set_axis(frame.columns, axis=1)
    return pd.DataFrame(cells, frame.index, frame.columns, copy=False)
