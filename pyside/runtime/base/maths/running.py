"""Running totals, and the differences that undo them."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, is_frame, pack, unpack
from pyside.runtime.base.coercion import doubles, integer
from pyside.runtime.base.dataframes.columnwise import each_column
from pyside.runtime.base.elements import element_attributes, untitled
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.numbers import in_type_of, numeric
from pyside.runtime.base.objects.conversion import matrix_value
from pyside.runtime.base.operators.arithmetic import subtract
from pyside.runtime.registry import implements

_BLOCK = 8192


@np.errstate(all="ignore")
def _accumulated(operation: np.ufunc, flat: Array, precision: type) -> Array:
    """Accumulate a block at a time, so that the wide numbers stay in the processor's cache."""
    data = np.empty(len(flat), complex if precision is complex else float)
    carried = None
    for start in range(0, len(flat), _BLOCK):
        running: Array = flat[start : start + _BLOCK].astype(precision)
        if start:
            running[0] = operation(carried, running[0])
        data[start : start + _BLOCK] = operation.accumulate(running, out=running)
        carried = running[-1]
    return data


def _cumulative(r_name: str, operation: np.ufunc, x: Any) -> Any:
    if is_frame(x):
        return each_column(lambda column: _cumulative(r_name, operation, column), x)
    value = numeric(x, r_name)
    # R accumulates in extended precision, so that proportions add up to exactly 1 when they can.
    extended = value.type == "double" and operation in (np.add, np.multiply)
    precision = np.longdouble if extended else complex if value.type == "complex" else float
    data = _accumulated(operation, value.flat, precision)
    result = Value(
        data, "complex" if value.type == "complex" else "double", untitled([value.names])
    )
    return pack(result if operation is np.multiply or x is None else in_type_of(value, result))


@implements("cumsum")
def cumsum(x: Any) -> Any:
    """Return the running sums."""
    return _cumulative("cumsum", np.add, x)


@implements("cumprod")
def cumprod(x: Any) -> Any:
    """Return the running products."""
    return _cumulative("cumprod", np.multiply, x)


@implements("cummax")
def cummax(x: Any) -> Any:
    """Return the running maxima."""
    return _cumulative("cummax", np.maximum, x)


@implements("cummin")
def cummin(x: Any) -> Any:
    """Return the running minima."""
    return _cumulative("cummin", np.minimum, x)


def _rows(value: Value, part: slice) -> Value:
    names, *others = value.dimnames
    labels = (None if names is None else names[part], *others)
    kept = {"class": "table"} if "table" in value.classes else element_attributes(value)
    return Value(value.data[part], value.type, labels, kept, value.one_dimensional)


@implements("diff")
def diff(x: Any, lag: Any = 1, differences: Any = 1) -> Any:
    """Return the differences between elements, or rows, that are `lag` apart."""
    value, lag = numeric(matrix_value(x), "diff"), integer(lag)
    value = Value(value.flat, value.type) if value.data.ndim > 2 else value
    if lag < 1:
        raise PysideError(f"'lag' has to be 1 or more, not {lag}.")
    series = value if "ts" in value.classes else None
    for _ in range(integer(differences)):
        if lag >= len(value.data):
            return take(value, 0)
        value = unpack(subtract(_rows(value, slice(lag, None)), _rows(value, slice(-lag))))
    if series is not None:
        start, end, frequency = doubles(series.attributes["tsp"])
        start += (len(series.data) - len(value.data)) / frequency
        value = value.with_attributes(series.attributes | {"tsp": np.r_[start, end, frequency]})
    return pack(value)
