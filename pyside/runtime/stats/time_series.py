"""Time series, which are vectors or matrices with a start, an end and a frequency."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, labels_from, objects, pack, unpack
from pyside.runtime.base.building import vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.elements import gather
from pyside.runtime.base.objects.conversion import data_matrix
from pyside.runtime.base.objects.shapes import count_columns, count_rows
from pyside.runtime.registry import implements


def _moment(given: Any, frequency: float) -> float:
    period, *step = doubles(given)
    return float(period + (step[0] - 1) / frequency if step else period)


@implements("ts")
def ts(data: Any, start: Any = None, end: Any = None, frequency: float = 1) -> Any:
    """Make a series. `start` and `end` are a time, or a period and a step within it."""
    value = unpack(data_matrix(data) if unpack(data).type == "list" else data)
    count = count_rows(data)
    first = 1.0 if start is None else _moment(start, frequency)
    last = first + (count - 1) / frequency if end is None else _moment(end, frequency)
    if start is None and end is not None:
        first = last - (count - 1) / frequency
    if last < first or not count:
        raise PysideError(
            "ts() needs at least one observation, and a start that is not after the end."
        )
    # As in R, the data are cut or recycled to fill the span, which may fall short by rounding.
    rows = np.arange(int((last - first) * frequency + 1.01)) % count
    labels, classes = value.labels, objects(["ts"])
    if value.data.ndim == 2:
        numbered = labels_from(f"Series {k + 1}" for k in range(count_columns(value)))
        labels = (None, numbered if value.dimnames[1] is None else value.dimnames[1])
        classes = objects(["mts", "ts", "matrix", "array"]) if len(numbered) > 1 else classes
    attributes = {"tsp": np.array([first, last, frequency], float), "class": pack(unpack(classes))}
    return pack(Value(gather(value, rows), value.type, labels, attributes))


def _span(x: Any) -> Array:
    return doubles(unpack(x).attributes.get("tsp", [1, count_rows(x), 1]))


@implements("frequency", kind="scalar")
def frequency(x: Any) -> Any:
    """Return the number of observations in a period."""
    return _span(x)[2]


@implements("time")
def time(x: Any) -> Any:
    """Return the time of each observation."""
    span = _span(x)
    kept = {"class": "ts"} if "ts" in unpack(x).classes else {}
    return pack(
        Value(np.linspace(span[0], span[1], count_rows(x)), "double", (), {"tsp": span} | kept)
    )


def _period_and_step(moment: float, frequency: float) -> Any:
    steps = moment * frequency
    if frequency % 1 or abs(steps - round(steps)) > 1e-5:
        return np.float64(moment)
    return vector(np.array(divmod(round(steps), frequency)) + np.array([0.0, 1.0]))


@implements("start", kind="vector")
def start(x: Any) -> Any:
    """Return the period and the step of the first observation."""
    return _period_and_step(*_span(x)[[0, 2]])


@implements("end", kind="vector")
def end(x: Any) -> Any:
    """Return the period and the step of the last observation."""
    return _period_and_step(*_span(x)[[1, 2]])
