"""Lengths and dimensions."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import NA_INTEGER, Value, is_frame, pack, unpack
from pyside.runtime.base.coercion import convert, integer, integers
from pyside.runtime.base.elements import elements_at
from pyside.runtime.base.numbers import NUMBERS
from pyside.runtime.registry import implements


def shape_of(x: Any) -> tuple[int, ...] | None:
    """Return R's ``dim`` without looking at the data."""
    if isinstance(x, pd.DataFrame) or (type(x) is np.ndarray and x.ndim > 1):
        return x.shape
    return unpack(x).dim


@implements("length", kind="scalar")
def length(x: Any) -> int:
    """Return the number of elements; of columns, for a data frame."""
    if type(x) in NUMBERS:
        return 1
    if isinstance(x, np.ndarray | pd.Series | pd.DataFrame):
        return x.shape[1] if is_frame(x) else int(x.size)
    return len(x) if type(x) in (list, dict) else len(unpack(x))


@implements("length<-")
def set_length(x: Any, value: Any) -> Any:
    """Return `x` cut short, or padded with NA."""
    vector = unpack(x)
    part = elements_at(vector, np.arange(integer(value)))
    return pack(part if part.names is None else part.with_labels(part.names.fillna("")))


@implements("lengths", kind="vector")
def lengths(x: Any, use_names: Any = True) -> Any:
    """Return the length of each element."""
    value = unpack(x)
    counts = np.array([length(e) for e in convert(value, "list").flat], dtype=np.int64)
    result = value.with_data(counts.reshape(value.data.shape), "integer").with_attributes({})
    return pack(result if use_names else result.with_labels())


@implements("dim")
def dim(x: Any) -> Any:
    """Return the dimensions, or NULL for a vector."""
    shape = shape_of(x)
    return None if shape is None else pack(Value(np.array(shape), "integer"))


@implements("nrow")
def nrow(x: Any) -> int | None:
    """Return the number of rows, or NULL for a vector."""
    shape = shape_of(x)
    return None if shape is None else shape[0]


@implements("ncol")
def ncol(x: Any) -> Any:
    """Return the number of columns, or NULL for a vector."""
    shape = shape_of(x)
    return None if shape is None else shape[1] if len(shape) > 1 else NA_INTEGER


@implements("NROW", kind="scalar")
def count_rows(x: Any) -> int:
    """Return the number of rows, taking a vector as one column."""
    return (shape_of(x) or (length(x),))[0]


@implements("NCOL", kind="scalar")
def count_columns(x: Any) -> int:
    """Return the number of columns, taking a vector as one column."""
    shape = shape_of(x) or ()
    return shape[1] if len(shape) > 1 else int(x is not None)


@implements("dim<-")
def set_dim(x: Any, value: Any) -> Any:
    """Return the elements of `x` in another shape, without names."""
    old = unpack(x)
    if value is None:
        return pack(Value(old.flat, old.type, (), old.attributes))
    shape = integers(value)
    if shape.prod() != len(old):
        raise PysideError(f"dims [product {shape.prod()}] do not match the length [{len(old)}].")
    data = old.data.reshape(shape, order="F")
    return pack(Value(data, old.type, (), old.attributes, len(shape) == 1))
