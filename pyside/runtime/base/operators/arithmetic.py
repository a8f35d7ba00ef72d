"""The arithmetic operators: by position, recycled down the columns, with NA."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy import float64

from pyside.errors import warn
from pyside.rtypes import (
    LARGEST_INTEGER,
    Array,
    DeferredSeries,
    Value,
    has_automatic_rows,
    is_frame,
    pack,
    unpack,
)
from pyside.runtime.base.arguments import MISSING
from pyside.runtime.base.dataframes.columnwise import by_column
from pyside.runtime.base.numbers import (
    DOUBLE,
    NUMBERS,
    apart_from_names,
    is_doubles,
    numeric,
    whole_numbers,
)
from pyside.runtime.base.recycling import aligned
from pyside.runtime.base.vectors.durations import in_one_unit, with_time_class
from pyside.runtime.dispatch import find_method
from pyside.runtime.registry import described, implements

Operation: TypeAlias = Callable[[Array, Array], Array]


def _fits(data: Any, shape: tuple[int, ...]) -> bool:
    """Return whether NumPy means what R does, when `data` meets doubles of that shape."""
    if type(data) is np.ndarray:
        return data.dtype is DOUBLE and data.shape == shape
    return type(data) in NUMBERS


def _on_doubles(operation: Operation, x: Any, y: Any) -> Any:
    """Return the result without unpacking, if doubles meet a number or their like; else `None`."""
    (a, left_names), (b, right_names) = apart_from_names(x), apart_from_names(y)
    if left_names is not None or right_names is not None:
        like, data, names = (y, b, right_names) if left_names is None else (x, a, left_names)
        if data.size and _fits(a, data.shape) and _fits(b, data.shape):
            if type(like) is DeferredSeries:
                return DeferredSeries(operation(a, b), names)
            return pd.Series(operation(a, b), names, copy=False)
    elif (is_doubles(x) and _fits(y, x.shape)) or (is_doubles(y) and _fits(x, y.shape)):
        return operation(x, y)
    return None


@np.errstate(all="ignore")
def _arithmetic(symbol: str, operation: Operation, x: Any, y: Any) -> Any:
    if (result := _on_doubles(operation, x, y)) is not None:
        return result
    if own := find_method(symbol, x):
        return own(x, y)
    if is_frame(x) or is_frame(y):
        frame = by_column(partial(_arithmetic, symbol, operation), x, y)
        # R counts numbered rows afresh, from the columns.
        return frame if frame.shape[1] or not has_automatic_rows(frame) else frame.iloc[:0]
    left, right = unpack(x), unpack(y)
    if left.is_factor or right.is_factor:
        warn(f"'{symbol}' not meaningful for factors")
        return pack(Value(np.full(max(len(left), len(right)), np.nan), "logical"))
    left, right = in_one_unit(numeric(left, symbol), numeric(right, symbol))
    types = {left.type, right.type}
    a, b, model = aligned(left, right)
    if not len(model) and model.dim is None and left.names is None:
        # An empty result is "named" only if the left operand is.
        model = model.with_labels()
    if "complex" in types:
        return pack(model.with_data(operation(a.astype(complex), b), "complex"))
    model = with_time_class(model, symbol, left, right)
    if "double" in types or symbol in ("/", "^"):
        data = operation(a.astype(float, copy=False), b.astype(float, copy=False))
        return pack(model.with_data(data, "double"))
    # A remainder cannot overflow, and that of integers is several times faster than of floats.
    exact = a.dtype.kind == b.dtype.kind == "i" and symbol == "%%"
    data = operation(a, b) if exact else operation(a.astype(float), b)
    if symbol in ("%%", "%/%") and not b.all():
        data = np.where(b == 0, np.nan, data)
    return pack(whole_numbers(model, data))


def _closed_on_integers(
    symbol: str, on_numbers: Callable[[Any, Any], Any], operation: np.ufunc, unary: int | None
) -> Callable[..., Any]:
    """Make an operator under which integers stay integers. Alone, `x` is multiplied by `unary`."""

    def calculate(x: Any, y: Any = MISSING) -> Any:
        if type(x) in NUMBERS and type(y) in NUMBERS:
            result = on_numbers(x, y)
            if type(result) is float64:
                return result
            if type(result) is float:
                return float64(result)
            if abs(result) <= LARGEST_INTEGER:
                return result
        elif y is MISSING and unary is not None:
            # A product, because a change of sign would turn NA into NaN.
            return multiply(x, unary)
        return _arithmetic(symbol, operation, x, y)

    return implements(symbol)(described(calculate, operation.__name__, f"R's ``x {symbol} y``."))


add = _closed_on_integers("+", operator.add, np.add, unary=1)
subtract = _closed_on_integers("-", operator.sub, np.subtract, unary=-1)
multiply = _closed_on_integers("*", operator.mul, np.multiply, unary=None)


@implements("/")
def divide(x: Any, y: Any) -> Any:
    """R's ``x / y``."""
    if type(x) in NUMBERS and type(y) in NUMBERS and y:
        return float64(x / y)
    return _arithmetic("/", np.true_divide, x, y)


@implements("^", "**")
def power(x: Any, y: Any) -> Any:
    """R's ``x ^ y``."""
    if type(x) in NUMBERS and type(y) in NUMBERS:
        if y == 2:
            return float64(x) * x
        if 1e-9 < x < 1e9 and -30 < y < 30:
            return float64(x) ** y
    return _arithmetic("^", _power, x, y)


@implements("%%")
def mod(x: Any, y: Any) -> Any:
    """R's ``x %% y``, which has the sign of `y`."""
    if type(x) in NUMBERS and type(y) in NUMBERS and y > 0 and abs(x) < 1e15:
        return x % y if type(x) is type(y) is int else float64(x % y)
    return _arithmetic("%%", np.mod, x, y)


@implements("%/%")
def floor_divide(x: Any, y: Any) -> Any:
    """R's ``x %/% y``."""
    if type(x) in NUMBERS and type(y) in NUMBERS and y > 0 and abs(x) < 1e15:
        return x // y if type(x) is type(y) is int else float64(x // y)
    return _arithmetic("%/%", _floor_divide, x, y)


def negate(x: Any) -> Any:
    """R's ``-x``."""
    return subtract(x)


def _power(base: Array, exponent: Any) -> Any:
    if type(exponent) in NUMBERS and exponent == 2:
        return base * base
    # Adding zero drops the sign of a zero, which R's power ignores.
    return np.power(base + 0.0, exponent)


def _floor_divide(a: Array, b: Array) -> Any:
    return np.where(np.isinf(a), a / b, np.floor_divide(a, b))[()]
