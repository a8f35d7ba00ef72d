"""Numbers as the arguments and the results of R's functions."""

from typing import Any, TypeGuard

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, unpack
from pyside.runtime.base.coercion import LARGEST_INTEGER, convert

# Each operator tries bare numbers first: that is the whole cost of a step in a loop.
DOUBLES = frozenset({float, np.float64})
NUMBERS = DOUBLES | {int}
DOUBLE = np.dtype(float)

# Up to this length a sum is R's to the last bit. Longer ones are pairwise: as accurate, and faster.
_EXTENDED_LENGTH = 4096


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
    if (np.abs(data) > LARGEST_INTEGER).any():
        return model.with_data(data, "double")
    return model.with_data(data if np.isnan(data).any() else data.astype(np.int64), "integer")


@np.errstate(all="ignore")
def total(data: Array, axis: int | None = None, divisor: Any = 1) -> Any:
    """Return sums, or means, accumulated in extended precision as R's are."""
    if data.dtype.kind != "f":
        return data.sum(axis) / divisor
    precision = np.longdouble if data.size <= _EXTENDED_LENGTH else float
    return np.float64(np.add.reduce(data, axis, dtype=precision) / divisor)
