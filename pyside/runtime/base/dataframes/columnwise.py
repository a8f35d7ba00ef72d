"""Working on a data frame one column at a time."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, columns_of, is_frame, pack, pack_frame, unpack
from pyside.runtime.base.recycling import recycled


def by_column(operation: Callable[[Any, Any], Any], x: Any, y: Any) -> pd.DataFrame:
    """Apply an operator where one operand at least is a data frame."""
    frame = x if is_frame(x) else y
    if is_frame(x) and is_frame(y) and x.shape != y.shape:
        raise PysideError(
            f"data frames of different sizes cannot be combined: {x.shape} and {y.shape}."
        )
    pairs = zip(_as_columns(x, frame), _as_columns(y, frame), strict=True)
    return pack_frame([unpack(operation(*pair)) for pair in pairs], frame.columns, frame.index)


def _as_columns(operand: Any, frame: pd.DataFrame) -> list[Any]:
    if is_frame(operand):
        return columns_of(operand)
    rows, count = frame.shape
    value = unpack(operand)
    if value.type == "list":
        return list(recycled(value, count))
    if len(value) == 1:
        return [pack(Value(value.flat, value.type, (), value.attributes))] * count
    cells = recycled(value, rows * count).reshape(count, rows)
    return [Value(column, value.type) for column in cells]


def each_column(function: Callable[[Value], Any], frame: pd.DataFrame) -> pd.DataFrame:
    """Return the data frame with `function` applied to every column."""
    results = [unpack(function(column)) for column in columns_of(frame)]
    return pack_frame(results, frame.columns, frame.index)


def is_all_doubles(frame: pd.DataFrame) -> bool:
    """Return whether a data frame can be worked on as one matrix, which is faster if it is wide."""
    return set(frame.dtypes) == {np.dtype(float)}


def like_frame(frame: pd.DataFrame, cells: Array) -> pd.DataFrame:
    """Return other cells under the names of a data frame's rows and columns."""
    return pd.DataFrame(cells, frame.index, frame.columns, copy=False)
