"""``summary`` of vectors, factors, matrices and data frames."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import (
    Value,
    columns_of,
    labels_from,
    objects,
    pack,
    unpack,
)
from pyside.runtime.base.building import vector
from pyside.runtime.base.coercion import NAN, doubles, integer, strings
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.base.factor_codes import codes_of
from pyside.runtime.base.maths.quantiles import quantile
from pyside.runtime.base.maths.rounding import round_, signif
from pyside.runtime.base.maths.summaries import mean
from pyside.runtime.base.objects.types import mode
from pyside.runtime.dispatch import generic, method, r_class
from pyside.runtime.printing.classes import print_table
from pyside.runtime.printing.values import emit, print_default
from pyside.runtime.text.cells import atomic_cells, padded_cells
from pyside.runtime.text.numbers import format_numbers
from pyside.runtime.text.settings import summary_digits
from pyside.runtime.text.vectors import shaped_like
from pyside.runtime.text.widths import aligned, text_width

summary = generic("summary", __name__)

_STATISTICS = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.")
_SPARE_DIGITS = 4.5
_MISSING = "NA's"
_CLASS = {"class": objects(["summaryDefault", "table"])}


def _described(facts: Mapping[str, object]) -> Any:
    return pack(
        Value(objects(map(str, facts.values())), "character", (labels_from(facts),), _CLASS)
    )


def _statistics(value: Value, digits: float | None) -> Value:
    missing = value.missing
    known = value.data[~missing].astype(float, copy=False)
    if known.size:
        numbers = np.insert(doubles(quantile(known)), 3, doubles(mean(known)))
    else:
        numbers = np.array([np.nan, np.nan, np.nan, NAN, np.nan, np.nan])
    if digits is not None:
        numbers = doubles(signif(numbers, digits))
    if not missing.any():
        return Value(numbers, "double", (labels_from(_STATISTICS),))
    labels = labels_from([*_STATISTICS, _MISSING])
    return Value(np.append(numbers, missing.sum()), "double", (labels,))


@method("summary", "default")
def summary_default(object: Any, *, digits: float | None = None) -> Any:
    """Give the quartiles and mean of numbers, and the length and class of anything else."""
    value = unpack(object)
    if value.data.ndim == 2 and value.type != "list":
        return summary_matrix(object, digits=digits)
    if value.type in ("integer", "double"):
        return pack(_statistics(value, digits).with_attributes(_CLASS))
    if value.type == "logical":
        counts = {"FALSE": value.data == 0, "TRUE": value.data == 1, _MISSING: value.missing}
        return _described({"Mode": "logical"} | {k: v.sum() for k, v in counts.items() if v.any()})
    if value.type != "list" or not len(value):
        return _described({"Length": len(value), "Class": r_class(object)[0], "Mode": mode(value)})
    parts = [unpack(element) for element in value.flat]
    lengths = aligned(str(len(part)) for part in parts)
    classes = [(*part.classes, "-none-")[0] for part in parts]
    cells = np.array([lengths, classes, [mode(part) for part in parts]], dtype=np.object_).T
    rows = labels_from([""] * len(parts)) if value.names is None else value.names
    return pack(Value(cells, "character", (rows, labels_from(["Length", "Class", "Mode"])), _CLASS))


@method("summary", "Date")
def summary_date(object: Any, digits: float = 12) -> Any:
    """Give the quartiles and mean of dates."""
    classes = {"class": objects(["summaryDefault", "Date"])}
    return pack(_statistics(unpack(object), digits).with_attributes(classes))


@method("summary", "difftime")
def summary_duration(object: Any, digits: float | None = None) -> Any:
    """Give the quartiles and mean of spans of time."""
    value = unpack(object)
    classes = {"class": objects(["summaryDefault", "difftime"])}
    return pack(_statistics(value, digits).with_attributes(value.attributes | classes))


@method("summary", "factor")
def summary_factor(object: Any, maxsum: float = 100) -> Any:
    """Count the levels; past `maxsum` of them, the rarer ones are counted together."""
    value = unpack(object)
    missing, *counts = np.bincount(codes_of(value) + 1, minlength=len(value.levels) + 1).tolist()
    pairs = list(zip(value.levels, counts, strict=True))
    room = integer(maxsum) - bool(missing)
    if len(pairs) > room:
        pairs.sort(key=lambda pair: -pair[1])
        pairs[room - 1 :] = [("(Other)", sum(count for _, count in pairs[room - 1 :]))]
    if missing:
        pairs.append((_MISSING, missing))
    return vector(np.array([n for _, n in pairs], np.int64), labels_from(name for name, _ in pairs))


@method("summary", "matrix")
def summary_matrix(object: Any, maxsum: float = 7, digits: float | None = None) -> Any:
    """Summarise each column of a matrix."""
    return summary_frame(as_data_frame(object), maxsum, digits)


@method("summary", "data.frame")
def summary_frame(object: pd.DataFrame, maxsum: float = 7, digits: float | None = None) -> Any:
    """Summarise each column, in a table of text."""
    headings, columns = [], []
    for name, column in zip(object.columns, columns_of(object), strict=True):
        if column.is_factor:
            facts = unpack(summary_factor(column, maxsum))
            cells = padded_cells(facts)
        else:
            facts = unpack(summary(column, digits=12))
            cells = summary_cells(facts, digits)
        labels = aligned(map(str, [] if facts.names is None else facts.names), "left")
        columns.append([f"{label}:{cell}  " for label, cell in zip(labels, cells, strict=False)])
        indent = math.floor(text_width(labels[0] if labels else "") - text_width(str(name)) / 2)
        headings.append(" " * indent + str(name))
    height = max(map(len, columns), default=0)
    grid = np.full((height, len(columns)), None, dtype=np.object_)
    for position, cells in enumerate(columns):
        grid[: len(cells), position] = cells
    sides = (labels_from([""] * height), labels_from(headings))
    return pack(Value(grid, "character", sides, {"class": "table"}))


def summary_cells(facts: Value, digits: float | None) -> list[str]:
    """Write the summary of one vector; the count of NA stays out of the common format."""
    if facts.type == "character":
        return aligned(strings(facts), "left")
    counted = facts.names is not None and facts.names[-1] == _MISSING
    numbers = doubles(facts)[: len(facts) - counted]
    if "Date" in facts.classes:
        cells = atomic_cells(Value(numbers, "double", (), {"class": "Date"}))
    else:
        digits = summary_digits(digits)
        if largest := np.abs(numbers[np.isfinite(numbers)]).max(initial=0):
            # What is tiny beside the largest shows as 0.
            places = max(0, math.floor(digits + _SPARE_DIGITS - math.log10(largest)))
            numbers = doubles(round_(numbers, places))
        cells = format_numbers(numbers, digits)
    if "difftime" in facts.classes:
        cells = [f"{cell} {facts.attributes['units']}" for cell in cells]
    return [*cells, str(int(facts.data[-1]))] if counted else cells


@method("format", "summaryDefault")
def format_summary(x: Any, digits: float | None = None) -> Any:
    """Write the summary of one vector."""
    return shaped_like(unpack(x), summary_cells(unpack(x), digits))


@method("print", "summaryDefault")
def print_summary(x: Any, digits: float | None = None) -> None:
    """Print the summary of one vector or list."""
    facts = unpack(x)
    if facts.type == "character":
        print_table(x)
    elif "difftime" in facts.classes:
        emit([f"Time differences in {facts.attributes['units']}"])
        print_summary(facts.with_attributes(_CLASS), digits)
    else:
        cells = unpack(format_summary(x, digits))
        if facts.missing.any() and len(facts) == len(_STATISTICS):
            # Without a count of NA the summary prints as a table does, where NA is blank.
            cells = cells.with_data(np.where(facts.missing, "", cells.data))
        print_default(cells, quote="Date" in facts.classes)
