"""Matching, distinct elements and set operations."""

from math import prod
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import (
    Array,
    RType,
    Value,
    columns_of,
    is_frame,
    pack,
    unpack,
)
from pyside.runtime.base.arguments import ALL
from pyside.runtime.base.coercion import common_type, convert, doubles, plain, strings
from pyside.runtime.base.elements import elements_at, first_positions, match_keys
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.objects.shapes import count_rows, shape_of
from pyside.runtime.base.vectors.combining import concatenated
from pyside.runtime.registry import implements


def matches(x: Any, table: Any) -> Array:
    """Return where, from 0, each element of `x` first occurs in `table`, or -1."""
    sides = [plain(unpack(side)) for side in (x, table)]
    if common_type(side.type for side in sides) in ("character", "list"):
        return first_positions(*map(strings, sides))
    if all(side.data.dtype.kind == "i" for side in sides):
        return first_positions(*(side.flat for side in sides))
    type: RType = "complex" if any(side.type == "complex" for side in sides) else "double"
    return first_positions(*(match_keys(Value(convert(side, type), type)) for side in sides))


@implements("match", kind="vector")
def match(x: Any, table: Any, nomatch: Any = np.nan) -> Any:
    """Return where, from 1, each element of `x` first occurs in `table`."""
    found = matches(x, table)
    return pack(Value(np.where(found < 0, doubles(nomatch), found + 1), "integer"))


@implements("%in%", kind="vector")
def is_in(x: Any, table: Any) -> Any:
    """R's ``x %in% table``."""
    return pack(Value(matches(x, table) >= 0, "logical"))


@implements("is.element", kind="vector")
def is_element(el: Any, set: Any) -> Any:
    """Return which of the elements `el` are in `set`."""
    return is_in(el, set)


def row_codes(columns: list[Value]) -> Array:
    """Number the distinct rows from 0, in the order in which they first appear."""
    codes = np.zeros(len(columns[0]) if columns else 0, dtype=np.int64)
    for column in columns:
        own, distinct = pd.factorize(match_keys(column), use_na_sentinel=False)
        codes = pd.factorize(codes * len(distinct) + own)[0] if len(columns) > 1 else own
    return codes


def _table_as_vector(x: Any) -> Any:
    """R compares the cells of a table, where it compares the rows of any other array."""
    if is_frame(x) or (value := unpack(x)).classes != ("table",):
        return x
    return Value(value.flat, value.type)


def _repeats(x: Any, from_last: Any) -> Array:
    keep: Any = "last" if from_last else "first"
    if is_frame(x):
        columns = columns_of(x)
    else:
        value = unpack(x)
        cells = value.data.reshape(len(value.data), prod(value.data.shape[1:]))
        columns = [Value(column, value.type) for column in cells.T]
    if not columns:
        return np.arange(count_rows(x)) > 0
    numbers = len(columns) == 1 and columns[0].data.dtype.kind in "if"
    keys = match_keys(columns[0]) if numbers else row_codes(columns)
    return np.asarray(pd.Index(keys, copy=False).duplicated(keep))


@implements("duplicated", kind="vector")
def duplicated(x: Any, *, from_last: Any = False) -> Any:
    """Return which elements, or rows, repeat an earlier one."""
    x = _table_as_vector(x)
    by_row = not is_frame(x) and (value := unpack(x)).dim is not None
    labels = (value.dimnames[0],) if by_row else ()
    return pack(Value(_repeats(x, from_last), "logical", labels, {}, by_row))


@implements("anyDuplicated", kind="scalar")
def any_duplicated(x: Any) -> int:
    """Return the position, from 1, of the first repeat, or 0."""
    repeats = _repeats(x, False)
    return int(repeats.argmax()) + 1 if repeats.any() else 0


@implements("unique")
def unique(x: Any, *, from_last: Any = False) -> Any:
    """Return the distinct elements, or rows, in their order."""
    x = _table_as_vector(x)
    firsts = np.flatnonzero(~_repeats(x, from_last))
    if (shape := shape_of(x)) is not None:
        return take(x, firsts + 1, *[ALL] * (len(shape) - 1), drop=False)
    return pack(elements_at(unpack(x).with_labels(), firsts))


def _as_sets(x: Any, y: Any) -> list[Value]:
    sides = [unpack(x), unpack(y)]
    if not all(side.is_factor for side in sides):
        sides = [plain(side) for side in sides]
    return [side.with_data(side.flat).with_labels() for side in sides]


@implements("union")
def union(x: Any, y: Any) -> Any:
    """Return the distinct elements of both."""
    return unique(concatenated(_as_sets(x, y)))


@implements("intersect")
def intersect(x: Any, y: Any) -> Any:
    """Return the distinct elements of `x` that are in `y`."""
    if x is None or y is None:
        return None
    both = concatenated(_as_sets(x, y))
    return unique(elements_at(both, np.flatnonzero(matches(x, y) >= 0)))


@implements("setdiff")
def setdiff(x: Any, y: Any) -> Any:
    """Return the distinct elements of `x` that are not in `y`."""
    return unique(elements_at(_as_sets(x, y)[0], np.flatnonzero(matches(x, y) < 0)))


@implements("setequal", kind="scalar")
def setequal(x: Any, y: Any) -> bool:
    """Return whether both have the same distinct elements."""
    return bool((matches(x, y) >= 0).all() and (matches(y, x) >= 0).all())
