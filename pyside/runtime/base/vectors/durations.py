"""Spans of time, R's ``difftime``, and how they combine with dates and with each other."""

from typing import Any

import numpy as np

from pyside.rtypes import Array, Value, pack, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.vectors.dates import as_date
from pyside.runtime.dispatch import method
from pyside.runtime.registry import implements

_SECONDS = {"secs": 1, "mins": 60, "hours": 3600, "days": 86400, "weeks": 604800}


@implements("difftime")
def difftime(time1: Any, time2: Any, *, units: str = "auto") -> Any:
    """Return the time between dates, or between moments."""
    seconds = Value(_seconds(time1) - _seconds(time2), "double", (), _span("secs"))
    units = choice(units, ["auto", *_SECONDS])
    return pack(_in_units(seconds, _fitting_units(seconds) if units == "auto" else units))


def _seconds(x: Any) -> Array:
    return doubles(x) if "POSIXct" in unpack(x).classes else doubles(as_date(x)) * _SECONDS["days"]


def _fitting_units(spans: Value) -> str:
    """Return the largest unit, up to days, that no span falls short of: seconds, if one is 0."""
    seconds = np.abs(spans.data[~spans.missing])
    fitting = (unit for unit in ("days", "hours", "mins") if (seconds >= _SECONDS[unit]).all())
    return next(fitting, "secs") if len(seconds) else "secs"


def _span(units: str) -> dict[str, Any]:
    return {"class": "difftime", "units": units}


def _in_units(value: Value, units: str) -> Value:
    if "difftime" not in value.classes or value.attributes["units"] == units:
        return value
    data = value.data * _SECONDS[value.attributes["units"]] / _SECONDS[units]
    return value.with_data(data, "double").with_attributes(_span(units))


def in_one_unit(left: Value, right: Value) -> tuple[Value, Value]:
    """Return two operands, with any spans of time in the unit in which R combines them."""
    if not (left.attributes and right.attributes):
        return left, right
    if "Date" in (*left.classes, *right.classes):
        first, second = (_in_units(side, "days") for side in (left, right))
        return _whole_days(first), _whole_days(second)
    if "POSIXct" in (*left.classes, *right.classes):
        return _in_units(left, "secs"), _in_units(right, "secs")
    if left.classes == right.classes == ("difftime",):
        same = left.attributes["units"] == right.attributes["units"]
        return (left, right) if same else (_in_units(left, "secs"), _in_units(right, "secs"))
    return left, right


def _whole_days(value: Value) -> Value:
    return value.with_data(np.rint(value.data)) if "difftime" in value.classes else value


def with_time_class(result: Value, symbol: str, left: Value, right: Value) -> Value:
    """Give the result of arithmetic on dates or spans of time the class that it has in R."""
    classes = (*left.classes, *right.classes)
    if classes == ("Date", "Date") and symbol == "-":
        return result.with_attributes(_span("days"))
    if "Date" in classes:
        return result.with_attributes({"class": "Date"})
    if "POSIXct" in classes:
        return result.with_attributes((left if "POSIXct" in left.classes else right).attributes)
    is_ratio = symbol == "/" and right.classes == ("difftime",)
    return result.with_attributes({}) if is_ratio else result


@method("-", "POSIXct")
def _earlier(x: Any, y: Any) -> Any:
    if "POSIXct" in unpack(y).classes:
        return difftime(x, y)
    return pack(unpack(x).with_data(doubles(x) - doubles(_in_units(unpack(y), "secs"))))
