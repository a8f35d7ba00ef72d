"""Numbers as the arguments and the results of R's functions."""

from typing import Any, TypeGuard

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import LARGEST_INTEGER, Array, DeferredSeries, Value, unpack
from pyside.runtime.base.coercion import convert

# Functions test for these types first: unpacking would be most of the cost of a step in a loop.
NUMBERS = frozenset({float, np.float64, int})
DOUBLE = np.dtype(float)


def is_doubles(x: Any) -> TypeGuard[Array]:
    """Return whether `x` is a bare array of several doubles."""
    return type(x) is np.ndarray and x.dtype is DOUBLE and x.size > 1


def numeric(x: Any, caller: str) -> Value:
    """Unpack an argument that has to be numbers or truth values."""
    value = unpack(x)
    if value.data.dtype.kind == "O" or value.is_factor:
        what = "a factor" if value.is_factor else f"of type {value.type}"
        raise PysideError(
            f"non-numeric argument to {caller}: it is {what}.",
            "Leave out the columns that are not numbers, or convert them.",
        )
    return value


def as_doubles(value: Value) -> Array:
    """Return numbers as floats in their own shape, leaving complex ones as they are."""
    return value.data if value.type == "complex" else convert(value, "double")


def whole_numbers(model: Value, data: Array) -> Value:
    """Return floats that are whole as integers; past R's range, as doubles and not as NA.

    A port writes ``2`` for R's double 2, so an integer here may be a double there.
    """
    if data.min(initial=0) >= -LARGEST_INTEGER and data.max(initial=0) <= LARGEST_INTEGER:
        return model.with_data(data.astype(np.int64, copy=False), "integer")
    too_large = (np.abs(data) > LARGEST_INTEGER).any()
    return model.with_data(data.astype(float, copy=False), "double" if too_large else "integer")


def in_type_of(like: Value, result: Value) -> Value:
    """Return sums or extremes, computed as doubles, as integers if the data were whole."""
    is_whole = like.type in ("NULL", "logical", "integer")
    return whole_numbers(result, result.data) if is_whole else result


def apart_from_names(x: Any) -> tuple[Any, Any]:
    """Return a named vector's bare elements and its names; anything else as it is, and `None`."""
    if type(x) is DeferredSeries:
        return x.parts
    if type(x) is pd.Series and not x.attrs:
        return x.values, x.index if x.index.dtype.kind == "O" else None
    return x, None


def without_names(x: Any) -> Any:
    """Return a named vector's bare elements; anything else as it is."""
    return apart_from_names(x)[0]
