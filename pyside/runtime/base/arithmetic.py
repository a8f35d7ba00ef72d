"""The arithmetic operators: by position, recycled down the columns, with NA."""

from collections.abc import Callable
from typing import Any, TypeGuard

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, Value, is_frame, pack, unpack
from pyside.runtime.base.coercion import LARGEST_INTEGER, convert
from pyside.runtime.base.recycling import (
    aligned,
    by_column,
    each_column,
    is_all_doubles,
    like_frame,
)
from pyside.runtime.registry import implements

# Each operator tries bare numbers first: that is the whole cost of a step in a loop.
DOUBLES = frozenset({float, np.float64})
NUMBERS = DOUBLES | {int}
_double = np.float64
_DOUBLE = np.dtype(float)

DAYS = {"class": "difftime", "units": "days"}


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


def whole_numbers(model: Value, data: Array) -> Value:
    """Return floats that are whole as integers; past R's range, as doubles and not as NA.

    A port writes ``2`` for R's double 2, so an integer here may be a double there.
    """
    if (np.abs(data) > LARGEST_INTEGER).any():
        return model.with_data(data, "double")
    return model.with_data(data if np.isnan(data).any() else data.astype(np.int64), "integer")


def is_doubles(x: Any) -> TypeGuard[Array]:
    """Return whether `x` is a bare array of several doubles."""
    return type(x) is np.ndarray and x.dtype is _DOUBLE and x.size > 1


def _named_doubles(operation: Callable[[Array, Array], Array], x: Any, y: Any) -> Any:
    """Return the result if a named vector of doubles meets a number or its like; else `None`."""
    named = x if type(x) is pd.Series else y
    if type(named) is not pd.Series or (names := named.index).dtype.kind != "O":
        return None
    operands: list[Any] = [v.values if type(v) is pd.Series and not v.attrs else v for v in (x, y)]
    for data in operands:
        doubles = type(data) is np.ndarray and data.dtype is _DOUBLE and data.shape == names.shape
        if not doubles and type(data) not in NUMBERS:
            return None
    return pd.Series(operation(*operands), names, copy=False)


@np.errstate(all="ignore")
def _arithmetic(symbol: str, operation: Callable[[Array, Array], Array], x: Any, y: Any) -> Any:
    # Where doubles meet a number or their own shape, NumPy means what R does.
    if is_doubles(x) and (type(y) in NUMBERS or (is_doubles(y) and x.shape == y.shape)):
        return operation(x, y)
    if type(x) in NUMBERS and is_doubles(y):
        return operation(x, y)
    if (named := _named_doubles(operation, x, y)) is not None:
        return named
    if is_frame(x) and type(y) in NUMBERS and is_all_doubles(x):
        return like_frame(x, operation(x.to_numpy(), y))
    if is_frame(x) or is_frame(y):
        return by_column(lambda a, b: _arithmetic(symbol, operation, a, b), x, y)
    left, right = unpack(x), unpack(y)
    if left.is_factor or right.is_factor:
        warn(f"'{symbol}' not meaningful for factors")
        return pack(Value(np.full(max(len(left), len(right)), np.nan), "logical"))
    left, right = numeric(left, symbol), numeric(right, symbol)
    types = {left.type, right.type}
    a, b, model = aligned(left, right)
    if "complex" in types:
        return pack(model.with_data(operation(a.astype(complex), b), "complex"))
    data = operation(a.astype(float, copy=False), b.astype(float, copy=False))
    if left.attributes or right.attributes:
        model = _with_time_class(model, symbol, left, right)
    if "double" in types or symbol in ("/", "^"):
        return pack(model.with_data(data, "double"))
    if symbol in ("%%", "%/%"):
        data = np.where(b == 0, np.nan, data)
    return pack(whole_numbers(model, data))


def _with_time_class(model: Value, symbol: str, left: Value, right: Value) -> Value:
    classes = (*left.classes, *right.classes)
    if classes == ("Date", "Date") and symbol == "-":
        return model.with_attributes(DAYS)
    if "Date" in classes:
        return model.with_attributes({"class": "Date"})
    if "difftime" in classes:
        ratio = symbol == "/" and right.classes == ("difftime",)
        return model.with_attributes({} if ratio else DAYS)
    return model


# Each operator spells out its path for two numbers: in a loop, a shared helper would add a call
# to every step.
@implements("+")
def add(x: Any, y: Any = 0) -> Any:
    """R's ``x + y``."""
    if type(x) in NUMBERS and type(y) in NUMBERS:
        total = x + y
        if type(total) is _double:
            return total
        if type(total) is float:
            return _double(total)
        if abs(total) <= LARGEST_INTEGER:
            return total
    return _arithmetic("+", np.add, x, y)


@implements("-")
def subtract(x: Any, y: Any = ...) -> Any:
    """R's ``x - y``, or ``-x``."""
    if type(x) in NUMBERS and type(y) in NUMBERS:
        difference = x - y
        if type(difference) is _double:
            return difference
        if type(difference) is float:
            return _double(difference)
        if abs(difference) <= LARGEST_INTEGER:
            return difference
    return negate(x) if y is ... else _arithmetic("-", np.subtract, x, y)


@implements("*")
def multiply(x: Any, y: Any) -> Any:
    """R's ``x * y``."""
    if type(x) in NUMBERS and type(y) in NUMBERS:
        product = x * y
        if type(product) is _double:
            return product
        if type(product) is float:
            return _double(product)
        if abs(product) <= LARGEST_INTEGER:
            return product
    return _arithmetic("*", np.multiply, x, y)


@implements("/")
def divide(x: Any, y: Any) -> Any:
    """R's ``x / y``."""
    if type(x) in NUMBERS and type(y) in NUMBERS and y:
        return _double(x / y)
    return _arithmetic("/", np.true_divide, x, y)


@implements("^", "**")
def power(x: Any, y: Any) -> Any:
    """R's ``x ^ y``."""
    if type(x) in NUMBERS and type(y) in NUMBERS:
        if y == 2:
            return _double(x) * x
        if 1e-9 < x < 1e9 and -30 < y < 30:
            return _double(x) ** y
    return _arithmetic("^", _power, x, y)


@implements("%%")
def mod(x: Any, y: Any) -> Any:
    """R's ``x %% y``, which has the sign of `y`."""
    if type(x) in NUMBERS and type(y) in NUMBERS and y > 0 and abs(x) < 1e15:
        return x % y if type(x) is type(y) is int else _double(x % y)
    return _arithmetic("%%", np.mod, x, y)


@implements("%/%")
def floor_divide(x: Any, y: Any) -> Any:
    """R's ``x %/% y``."""
    if type(x) in NUMBERS and type(y) in NUMBERS and y > 0 and abs(x) < 1e15:
        return x // y if type(x) is type(y) is int else _double(x // y)
    return _arithmetic("%/%", _floor_divide, x, y)


def negate(x: Any) -> Any:
    """R's ``-x``."""
    if is_frame(x):
        return each_column(negate, x)
    # A product, because a change of sign would turn NA into NaN.
    return multiply(x, -1)


def _power(base: Array, exponent: Any) -> Array:
    if type(exponent) in NUMBERS and exponent == 2:
        return np.asarray(base * base)
    # Adding zero drops the sign of a zero, which R's power ignores.
    return np.asarray(np.power(base + 0.0, exponent))


def _floor_divide(a: Array, b: Array) -> Array:
    return np.where(np.isinf(a), a / b, np.floor_divide(a, b))


def as_doubles(value: Value) -> Array:
    """Return numbers as floats in their own shape, leaving complex ones as they are."""
    return value.data if value.type == "complex" else convert(value, "double")
