"""Running totals, and the differences that undo them."""

from typing import Any

import numpy as np

from pyside.rtypes import Array, Value, is_frame, pack, unpack
from pyside.runtime.base.arguments import ALL
from pyside.runtime.base.coercion import doubles, integer
from pyside.runtime.base.dataframes.columnwise import each_column
from pyside.runtime.base.elements import untitled
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.numbers import numeric, whole_numbers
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
    whole = value.type in ("logical", "integer") and operation is not np.multiply
    return pack(whole_numbers(result, data) if whole else result)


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


@implements("diff")
def diff(x: Any, lag: Any = 1, differences: Any = 1) -> Any:
    """Return the differences between elements, or rows, that are `lag` apart."""
    value, lag = numeric(matrix_value(x), "diff"), integer(lag)
    rest, series = (ALL,) * (value.data.ndim - 1), value if "ts" in value.classes else None
    for _ in range(integer(differences)):
        later = np.arange(lag, len(value.data)) + 1
        if not later.size:
            return take(value, later)
        ends = (take(value, rows, *rest, drop=False) for rows in (later, later - lag))
        value = unpack(subtract(*ends))
    if series is not None:
        start, end, frequency = doubles(series.attributes["tsp"])
        start += (len(series.data) - len(value.data)) / frequency
        value = value.with_attributes(series.attributes | {"tsp": np.r_[start, end, frequency]})
    return pack(value)
