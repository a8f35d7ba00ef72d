"""The arithmetic operators: by position, recycled down the columns, with NA."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import warn
from pyside.rtypes import Array, Value, is_frame, pack, unpack
from pyside.runtime.base.coercion import LARGEST_INTEGER
from pyside.runtime.base.dataframes.columnwise import (
    by_column,
    each_column,
    is_all_doubles,
    like_frame,
)
from pyside.runtime.base.numbers import DOUBLE, NUMBERS, is_doubles, numeric, whole_numbers
from pyside.runtime.base.recycling import aligned
from pyside.runtime.base.vectors.dates import DAYS
from pyside.runtime.registry import implements

_double = np.float64


def _named_doubles(operation: Callable[[Array, Array], Array], x: Any, y: Any) -> Any:
    """Return the result if a named vector of doubles meets a number or its like; else `None`."""
    named = x if type(x) is pd.Series else y
    if type(named) is not pd.Series or (names := named.index).dtype.kind != "O":
        return None
    operands: list[Any] = [v.values if type(v) is pd.Series and not v.attrs else v for v in (x, y)]
    for data in operands:
        doubles = type(data) is np.ndarray and data.dtype is DOUBLE and data.shape == names.shape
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
