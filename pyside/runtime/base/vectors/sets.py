"""Matching, distinct elements and set operations."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, RList, Value, columns_of, is_frame, objects, pack, unpack
from pyside.runtime.base.arguments import ALL, bound
from pyside.runtime.base.coercion import common_type, convert, doubles, integer, plain, strings
from pyside.runtime.base.constants import NA_INTEGER
from pyside.runtime.base.elements import elements_at, first_positions
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.language.evaluation import identity
from pyside.runtime.base.language.mapping import simplified
from pyside.runtime.base.vectors.combining import concatenated
from pyside.runtime.registry import implements


def matches(x: Any, table: Any) -> Array:
    """Return where, from 0, each element of `x` first occurs in `table`, or -1."""
    sides = [plain(unpack(side)) for side in (x, table)]
    if common_type(side.type for side in sides) in ("character", "list"):
        return first_positions(*(np.where(pd.isna(s), np.nan, s) for s in map(strings, sides)))
    whole = all(side.data.dtype.kind == "i" for side in sides)
    return first_positions(*(side.flat if whole else doubles(side) for side in sides))


@implements("match", kind="vector")
def match(x: Any, table: Any, nomatch: Any = np.nan) -> Any:
    """Return where, from 1, each element of `x` first occurs in `table`."""
    found = matches(x, table)
    if found.tolist() == [-1] and np.isnan(doubles(nomatch)).all():
        # As a subscript, this picks one element, where a logical NA would pick them all.
        return NA_INTEGER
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
        data = strings(column) if column.type == "list" else column.flat
        own, distinct = pd.factorize(data, use_na_sentinel=False)
        codes = pd.factorize(codes * len(distinct) + own)[0] if len(columns) > 1 else own
    return codes


def _repeats(x: Any, from_last: Any) -> Array:
    keep: Any = "last" if from_last else "first"
    if is_frame(x):
        columns = columns_of(x)
    else:
        value = unpack(x)
        by_row = value.data.ndim == 2
        columns = [Value(column, value.type) for column in value.data.T] if by_row else [value]
    numbers = len(columns) == 1 and columns[0].data.dtype.kind in "if"
    return np.asarray(pd.Index(columns[0].flat if numbers else row_codes(columns)).duplicated(keep))


@implements("duplicated", kind="vector")
def duplicated(x: Any, *, from_last: Any = False) -> Any:
    """Return which elements, or rows, repeat an earlier one."""
    by_row = not is_frame(x) and (value := unpack(x)).data.ndim == 2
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
    if not is_frame(x) and (value := unpack(x)).classes == ("table",):
        # R does not count a table as a matrix here.
        x = Value(value.flat, value.type)
    firsts = np.flatnonzero(~_repeats(x, from_last))
    if is_frame(x) or (value := unpack(x)).data.ndim == 2:
        return take(x, firsts + 1, ALL, drop=False)
    return pack(elements_at(value.with_labels(), firsts))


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


@implements("rle", kind="list")
def rle(x: Any) -> RList:
    """Return the lengths and the values of the runs of equal elements."""
    value = unpack(x)
    data = value.flat
    ends = np.flatnonzero(np.append(data[1:] != data[:-1], True)[: len(data)] | value.missing)
    lengths = pack(Value(np.diff(ends, prepend=-1), "integer"))
    return RList([lengths, pack(elements_at(value, ends))], ["lengths", "values"], {"class": "rle"})


@implements("combn")
def combn(x: Any, m: Any, fun: Any = None, simplify: Any = True, **named: Any) -> Any:
    """Return every choice of `m` elements, or `fun` of it. One number n stands for 1 to n."""
    value = plain(unpack(x))
    if len(value) == 1 and value.type in ("integer", "double"):
        value = unpack(range(1, integer(x) + 1))
    if integer(m) > len(value):
        raise PysideError(f"cannot choose {m} of {len(value)} elements.")
    function = bound(fun or identity, (), named)
    choices = combinations(range(len(value)), integer(m))
    results = [function(pack(elements_at(value, np.array(chosen, int)))) for chosen in choices]
    if not simplify:
        return results
    whole = simplified(Value(objects(results), "list")).with_labels()
    data = whole.data.reshape(-1, len(results)) if fun is None else convert(whole, whole.type)
    return pack(Value(data, whole.type, one_dimensional=data.ndim == 1))
