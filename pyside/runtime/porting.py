"""What a port calls that stands for no function of R's."""

from collections.abc import Callable
from functools import cache
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Matrix, Value, pack, unpack
from pyside.runtime.base.arguments import ALL
from pyside.runtime.base.coercion import convert, plain
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.indexing.items import field
from pyside.runtime.base.indexing.shortcuts import cell_place, frame_cell
from pyside.runtime.base.numbers import NUMBERS, without_names
from pyside.runtime.base.operators.logic import ifelse

__all__ = [
    "Promise",
    "case",
    "cell",
    "cells",
    "column_numbers",
    "columns",
    "field_at",
    "force",
    "ifelse_late",
    "or_default_late",
    "rows",
    "scalar",
    "untranslated",
]


def untranslated(reason: str) -> NoReturn:
    """Stand where the R script has something that could not be translated."""
    # Not a PysideError, which a ported tryCatch() would take for one of R's errors and swallow.
    raise NotImplementedError(f"{reason}. Write this step in Python, or port with --keep-r.")


class Promise:
    """An argument that is computed when `force` first reads it, and only then."""

    def __init__(self, compute: Callable[[], Any]) -> None:
        self.value = cache(compute)


def force(x: Any) -> Any:
    """Return the value of a parameter, which may have been given a `Promise`."""
    return x.value() if isinstance(x, Promise) else x


def scalar(x: Any) -> Any:
    """Return the one value in `x`, for a condition: R stops there on NA, where Python would not."""
    number = x if type(x) in NUMBERS else without_names(x)
    if type(number) in NUMBERS and number == number:
        return number
    value = plain(unpack(x))
    if len(value) != 1:
        raise PysideError(f"the condition has length {len(value)}, not 1.")
    if value.missing.any():
        raise PysideError("missing value where TRUE/FALSE needed.")
    return value.flat.item()


def cells(x: Any) -> Any:
    """Return a matrix without its labels and other attributes."""
    value = unpack(x)
    return pack(Value(value.data, value.type))


def cell(x: Any, *subscripts: Any) -> Any:
    """R's ``x[i]`` or ``x[i, j]``, where no one will see whether the result has a label."""
    if type(x) in (Matrix, pd.Series) and type(values := x.values) is np.ndarray:
        x = values if values.dtype.kind in "fib" else x
    return take(x, *subscripts)


def field_at(x: Any, name: str, subscript: Any) -> Any:
    """R's ``x$name[subscript]``, which reads no more of a data frame's column than it needs."""
    # A column has no names, though the rows may.
    is_simple = type(x) is pd.DataFrame and type(subscript) in NUMBERS
    place = cell_place(x, subscript, name) if is_simple else None
    found = None if place is None else frame_cell(x, *place)
    return take(field(x, name), subscript) if found is None else found


def rows(x: Any, subscript: Any, drop: Any = None) -> Any:
    """R's ``x[subscript, ]``, counting from 1."""
    return take(x, subscript, ALL, drop=drop)


def columns(x: Any, subscript: Any, drop: Any = None) -> Any:
    """R's ``x[, subscript]``, counting from 1."""
    return take(x, ALL, subscript, drop=drop)


def column_numbers(table: Any) -> dict[str, int]:
    """Return the number of each column, which its name stands for in ``subset(select=)``."""
    return {str(name): number for number, name in enumerate(table.columns, 1)}


def ifelse_late(test: Any, yes: Callable[[], Any], no: Callable[[], Any]) -> Any:
    """R's ``ifelse``, where it matters that a branch which no cell takes is not evaluated."""
    truths = convert(unpack(test), "logical")
    return ifelse(test, yes() if (truths == 1).any() else 0, no() if (truths == 0).any() else 0)


def or_default_late(x: Any, y: Callable[[], Any]) -> Any:
    """R's ``x %||% y``: `y` is called only if `x` is NULL."""
    return y() if x is None else x


def case(x: Any, *alternatives: str | int) -> Any:
    """Return the alternative that ``switch`` takes: a text names one, a number counts to one."""
    value = unpack(x)
    if len(value) != 1:
        raise PysideError(f"switch() needs one value, not {len(value)}.")
    chosen = value.flat.item()
    if value.type == "character" or chosen != chosen:
        return chosen
    return alternatives[int(chosen) - 1] if 1 <= int(chosen) <= len(alternatives) else None
