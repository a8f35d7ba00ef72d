"""``print`` for time series."""

import calendar
from typing import Any

import numpy as np

from pyside.rtypes import Value, labels_from, objects, unpack
from pyside.runtime.base.coercion import doubles
from pyside.runtime.dispatch import method
from pyside.runtime.printing.values import emit, print_default
from pyside.runtime.text.cells import padded_cells
from pyside.runtime.text.numbers import format_numbers, number_text

_SEASONS = {4.0: ["Qtr1", "Qtr2", "Qtr3", "Qtr4"], 12.0: calendar.month_abbr[1:]}


@method("print", "ts")
def print_time_series(x: Any, digits: float | None = None) -> None:
    """Print a time series: as a calendar if it is monthly or quarterly."""
    value = unpack(x)
    start, end, frequency = doubles(value.attributes["tsp"]).tolist()
    if frequency not in _SEASONS:
        ends = [_time_text(start, frequency), _time_text(end, frequency), number_text(frequency)]
        emit(["Time Series:", *map("{} = {} ".format, ("Start", "End", "Frequency"), ends)])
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


def _time_text(time: float, frequency: float) -> str:
    steps = time * frequency
    if frequency == 1 or not frequency.is_integer() or abs(steps - round(steps)) > 1e-5:
        return number_text(time)
    period, step = divmod(round(steps), int(frequency))
    return f"c({period}, {step + 1})"
