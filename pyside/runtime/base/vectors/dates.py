"""Dates, which R counts in days from 1970."""

import re
from datetime import date, datetime
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, objects, pack, unpack
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.registry import implements

_EPOCH = date(1970, 1, 1).toordinal()
_SHORTHANDS = {"%F": "%Y-%m-%d", "%T": "%H:%M:%S", "%D": "%m/%d/%y", "%e": "%d", "%h": "%b"}
_UNIT_DAYS = {"day": 1, "week": 7}
_UNIT_MONTHS = {"month": 1, "quarter": 3, "year": 12}


def _dates(days: Array, like: Value | None = None) -> Any:
    return pack(Value(days, "double", () if like is None else (like.names,), {"class": "Date"}))


def _parsed(text: str, format: str) -> datetime | None:
    """Read a date from the start of `text`; R ignores whatever follows it."""
    try:
        return datetime.strptime(text, format)
    except ValueError as error:
        _, found, rest = str(error).partition("unconverted data remains: ")
        return _parsed(text.removesuffix(rest), format) if found else None


def _day(text: str, format: str) -> float:
    found = _parsed(text.strip(), format)
    return np.nan if found is None else float(found.toordinal() - _EPOCH)


def _days(texts: Array, format: Any) -> list[float]:
    if not isinstance(format, str):
        raise PysideError("dates can be read with only one format at a time here.")
    format = re.sub("%.", lambda code: _SHORTHANDS.get(code[0], code[0]), format)
    if not re.search("%[djUW]", format):
        # Python would take the first of the month. R gives NA, or takes today's month and day.
        if re.search("%[mbB]", format):
            return [np.nan] * len(texts)
        raise PysideError(f'the date format "{format}" has no day.', "Paste a month and a day on.")
    for text in texts:
        is_short = "%Y" in format and not re.search(r"\d{4}", text)
        if is_short and _parsed(text.strip(), format.replace("%Y", "%y")):
            raise PysideError(
                f'"{text}" has a year of two digits, which R would put in the first century.',
                "Use %y in place of %Y.",
            )
    return [_day(text, format) for text in texts]


@implements("as.Date")
def as_date(x: Any, format: Any = None, origin: Any = None) -> Any:
    """Convert text, or days since `origin`, to dates."""
    value = unpack(x)
    if "POSIXct" in value.classes:
        raise PysideError("A moment cannot be used as a date.", "Use format() or Sys.Date().")
    if value.type != "character" and not value.is_factor:
        start = 0 if origin is None or "Date" in value.classes else doubles(as_date(origin))
        return _dates(doubles(value) + start, value)
    codes, distinct = pd.factorize(strings(value))
    if format is None:
        first = next((text for text in distinct if text), None)
        fitting = [f for f in ("%Y-%m-%d", "%Y/%m/%d") if not first or _parsed(first.strip(), f)]
        if not fitting:
            raise PysideError(
                f'"{first}" is not a date in a standard unambiguous format.',
                'Give the format, such as "%d.%m.%Y".',
            )
        format = fitting[0]
    return _dates(np.array([*_days(distinct, format), np.nan])[codes], value)


@implements("Sys.Date")
def sys_date() -> Any:
    """Return today's date."""
    return np.datetime64(date.today())


def _written(x: Any, code: str) -> Any:
    places, days = pd.factorize(np.floor(doubles(as_date(x))))
    texts = [date.fromordinal(int(day) + _EPOCH).strftime(code) for day in days]
    return pack(Value(objects([*texts, None])[places], "character"))


@implements("weekdays", kind="vector")
def weekdays(x: Any, abbreviate: Any = False) -> Any:
    """Return the names of the days of the week."""
    return _written(x, "%a" if abbreviate else "%A")


@implements("months", kind="vector")
def months(x: Any, abbreviate: Any = False) -> Any:
    """Return the names of the months."""
    return _written(x, "%b" if abbreviate else "%B")


def date_sequence(start: Any, stop: Any, by: Any, count: int | None) -> Any:
    """Return ``seq`` of dates, by a number of days or by text such as "2 months"."""
    first = doubles(start)[0]
    last = None if stop is None else doubles(as_date(stop))[0]
    if by is None and count is not None and last is not None:
        return _dates(np.linspace(first, last, count))
    amount, _, unit = by.rpartition(" ") if isinstance(by, str) else (by, "", "day")
    step, unit = int(doubles(amount or 1)[0]), unit.removesuffix("s")
    if unit not in _UNIT_DAYS | _UNIT_MONTHS or (count is None and last is None):
        raise PysideError("a sequence of dates needs an end or a length, and a unit such as month.")
    steps = np.arange(int(abs(last - first)) + 1 if count is None else count) * step
    if unit in _UNIT_DAYS:
        days = first + steps * _UNIT_DAYS[unit]
    else:
        day = np.datetime64(int(first), "D")
        month = day.astype("datetime64[M]")
        days = ((month + steps * _UNIT_MONTHS[unit]) + (day - month)).astype(float)
    return _dates(days if last is None else days[np.sign(step) * (last - days) >= 0])


@implements("strftime", kind="vector")
def strftime(x: Any, format: str = "%Y-%m-%d") -> Any:
    """Write dates in a format."""
    return _written(x, format)
