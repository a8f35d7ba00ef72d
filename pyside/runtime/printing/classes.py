"""``print`` methods for factors, dates, tables, time series and data frames."""

import calendar
from itertools import accumulate
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Value, columns_of, labels_from, objects, unpack
from pyside.runtime.base.coercion import doubles, integer, plain, strings
from pyside.runtime.base.dataframes.parts import row_labels
from pyside.runtime.dispatch import method
from pyside.runtime.printing.arrays import label_texts, omission
from pyside.runtime.printing.layout import Column, matrix_lines
from pyside.runtime.printing.values import emit, print_default
from pyside.runtime.registry import implements
from pyside.runtime.text.cells import atomic_cells, column_cells
from pyside.runtime.text.numbers import format_numbers, number_text
from pyside.runtime.text.settings import OPTIONS
from pyside.runtime.text.visibility import invisible
from pyside.runtime.text.widths import aligned, escaped, text_width


@method("print", "factor")
def print_factor(x: Any, quote: bool = False, max_levels: float | None = None) -> None:
    """Print a factor, and as many of its levels as fit on a line."""
    value = unpack(x)
    ordered = "ordered" in value.classes
    if len(value):
        print_default(plain(value), quote=quote)
    else:
        emit(["ordered()" if ordered else "factor()"])
    if max_levels == 0:
        return
    levels = ["<NA>" if level is None else escaped(level, '"' * quote) for level in value.levels]
    joint = " < " if ordered else " "
    if max_levels is None:
        room = OPTIONS["width"] - len("Levels: ... ") - len(joint) - 3
        ends = list(accumulate(text_width(level) + len(joint) for level in levels))
        max_levels = len(levels) if len(levels) < 2 else max(1, sum(end <= room for end in ends))
    shown = integer(max_levels)
    if len(levels) <= shown:
        emit([f"Levels: {joint.join(levels)}"])
    else:
        kept = [*levels[: max(1, shown - 1)], "...", *levels[-1:] * (shown > 1)]
        emit([f"{len(levels)} Levels: {joint.join(kept)}"])


@method("print", "Date")
def print_date(x: Any) -> None:
    """Print dates."""
    value = unpack(x)
    if len(value):
        print_default(Value(strings(value), "character", value.labels))
    else:
        emit(["Date of length 0"])


@implements("print.table", kind="same", visible=False)
@method("print", "table")
def print_table(
    x: Any,
    digits: float | None = None,
    quote: bool = False,
    na_print: str = "",
    zero_print: str = "0",
    right: bool | None = None,
) -> Any:
    """Print a table: all its cells share one format, and NA is left blank."""
    value = unpack(x)
    if not len(value):
        emit([f"< table of extent {' x '.join(map(str, value.data.shape))} >"])
        return invisible(x)
    numeric = value.type in ("integer", "double")
    cells = objects(aligned(atomic_cells(value, digits), "right" if numeric else "none"))
    cells[value.missing.ravel(order="F")] = na_print
    if numeric and zero_print != "0":
        cells[value.flat == 0] = zero_print
    texts = value.with_data(cells.reshape(value.data.shape, order="F"), "character")
    print_default(texts.with_attributes({}), quote=quote, right=numeric if right is None else right)
    return invisible(x)


@method("print", "ts")
def print_time_series(x: Any, digits: float | None = None) -> None:
    """Print a time series: as a calendar if it is monthly or quarterly."""
    value = unpack(x)
    start, end, frequency = doubles(value.attributes["tsp"]).tolist()
    count, first = len(value.data), round(start * frequency)
    seasons = {4.0: ["Qtr1", "Qtr2", "Qtr3", "Qtr4"], 12.0: calendar.month_abbr[1:]}.get(frequency)
    if seasons is None:
        ends = [_time_text(start, frequency), _time_text(end, frequency), number_text(frequency)]
        emit(["Time Series:", *map("{} = {} ".format, ("Start", "End", "Frequency"), ends)])
    if value.data.ndim == 2:
        times = format_numbers(start + np.arange(count) / frequency)
        if seasons is not None:
            dates = (divmod(first + step, len(seasons)) for step in range(count))
            form = "{year} Q{number}" if frequency == 4 else "{month} {year}"
            times = [form.format(year=y, number=s + 1, month=seasons[s]) for y, s in dates]
        print_default(
            Value(value.data, value.type, (labels_from(times), value.dimnames[1])), digits
        )
    elif seasons is None:
        print_default(value.with_attributes({}), digits)
    else:
        year, before = divmod(first, len(seasons))
        cells = aligned(atomic_cells(value, digits))
        if before + count <= len(seasons):
            seasons, before = seasons[before : before + count], 0
        cells = [""] * before + cells + [""] * (-(before + count) % len(seasons))
        grid = objects(cells).reshape(-1, len(seasons))
        years = labels_from(str(year + row) for row in range(len(grid)))
        calendar_view = Value(grid, "character", (years, labels_from(seasons)))
        print_default(calendar_view, quote=False, right=True)


def _time_text(time: float, frequency: float) -> str:
    steps = time * frequency
    if frequency == 1 or not frequency.is_integer() or abs(steps - round(steps)) > 1e-5:
        return number_text(time)
    period, step = divmod(round(steps), int(frequency))
    return f"c({period}, {step + 1})"


@implements("print.data.frame", kind="same", visible=False)
@method("print", "data.frame")
def print_frame(
    x: pd.DataFrame,
    *,
    digits: float | None = None,
    quote: bool = False,
    right: bool = True,
    row_names: Any = True,
    max: float | None = None,
    na_print: str = "<NA>",
    print_gap: float = 1,
) -> Any:
    """Print a data frame, each column in a format of its own."""
    height, width = x.shape
    if not width:
        emit([f"data frame with 0 columns and {height} row{'s' * (height != 1)}"])
    elif not height:
        print_default(objects(map(str, x.columns)), quote=False)
        emit(["<0 rows> (or 0-length row.names)"])
    else:
        shown = x.iloc[: integer(OPTIONS["max.print"] if max is None else max) // width]
        if isinstance(row_names, bool):
            labels = list(map(escaped, row_labels(shown))) if row_names else [""] * len(shown)
        else:
            labels = list(strings(row_names))
        columns = []
        for heading, column in zip(label_texts(x.columns.map(str)), columns_of(shown), strict=True):
            texts = column_cells(column, digits)
            cells = [na_print if text is None else escaped(text, '"' * quote) for text in texts]
            columns.append(Column(heading, cells, "right" if right else "left"))
        emit(matrix_lines(labels, columns, gap=integer(print_gap)))
        if len(shown) < height:
            emit([omission((height - len(shown), "rows"))])
    return invisible(x)
