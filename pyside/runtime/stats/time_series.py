"""Time series, which are vectors or matrices with a start, an end and a frequency."""

import calendar
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, labels_from, objects, pack, unpack
from pyside.runtime.base.building import vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.elements import gather
from pyside.runtime.base.objects.conversion import data_matrix
from pyside.runtime.base.objects.shapes import count_columns, count_rows
from pyside.runtime.dispatch import method
from pyside.runtime.printing.values import emit, print_default
from pyside.runtime.registry import implements
from pyside.runtime.text.cells import padded_cells
from pyside.runtime.text.deparsing import code_lines
from pyside.runtime.text.numbers import format_numbers

_SEASONS = {4.0: ["Qtr1", "Qtr2", "Qtr3", "Qtr4"], 12.0: calendar.month_abbr[1:]}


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


@method("print", "ts")
def print_time_series(x: Any, digits: float | None = None) -> None:
    """Print a time series: as a calendar if it is monthly or quarterly."""
    value = unpack(x)
    start, end, frequency = _span(x).tolist()
    if frequency not in _SEASONS:
        ends = _period_and_step(start, frequency), _period_and_step(end, frequency), frequency
        # With one observation to a period, R prints no step.
        texts = (code_lines(each)[0] for each in ((start, end, 1.0) if frequency == 1 else ends))
        emit(["Time Series:", *map("{} = {} ".format, ("Start", "End", "Frequency"), texts)])
    if value.data.ndim == 2:
        times = labels_from(_row_times(start, frequency, len(value.data)))
        print_default(Value(value.data, value.type, (times, value.dimnames[1])), digits)
    elif frequency in _SEASONS:
        grid = _calendar(padded_cells(value, digits), start, _SEASONS[frequency])
        print_default(grid, quote=False, right=True)
    else:
        print_default(value.with_attributes({}), digits)


def _row_times(start: float, frequency: float, count: int) -> list[str]:
    if frequency not in _SEASONS:
        return format_numbers(start + np.arange(count) / frequency)
    dates = (divmod(round(start * frequency) + step, int(frequency)) for step in range(count))
    if frequency == 4:
        return [f"{year} Q{quarter + 1}" for year, quarter in dates]
    return [f"{_SEASONS[frequency][month]} {year}" for year, month in dates]


def _calendar(cells: list[str], start: float, seasons: list[str]) -> Value:
    """Lay cells out with a row for each year. Within one year, only its seasons are shown."""
    year, before = divmod(round(start * len(seasons)), len(seasons))
    if before + len(cells) <= len(seasons):
        seasons, before = seasons[before : before + len(cells)], 0
    after = -(before + len(cells)) % len(seasons)
    grid = objects([""] * before + cells + [""] * after).reshape(-1, len(seasons))
    years = labels_from(str(year + row) for row in range(len(grid)))
    return Value(grid, "character", (years, labels_from(seasons)))
