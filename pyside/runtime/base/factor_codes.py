"""Unpacked factors: making, crossing and grouping by their codes."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, objects, unpack
from pyside.runtime.base.coercion import NAN, is_nan, strings
from pyside.runtime.base.elements import first_positions, untitled
from pyside.runtime.base.ordering import ordering, sort_key
from pyside.runtime.base.recycling import recycled


def level_codes(texts: Array, levels: Array) -> Array:
    """Return a factor's codes for `texts`: NA for those that are not among `levels`."""
    codes = first_positions(texts, levels) + 1
    return codes if codes.all() else np.where(codes == 0, np.nan, codes)


def codes_of(value: Value) -> Array:
    """Return a factor's codes from 0, with -1 for NA."""
    codes = value.flat
    return np.asarray((np.nan_to_num(codes) if codes.dtype.kind == "f" else codes) - 1, np.intp)


def is_ordered(value: Value) -> bool:
    """Return whether a factor's levels have an order."""
    return "ordered" in value.classes


def make_factor(
    codes: Array, levels: Array, ordered: Any = False, like: Value | None = None
) -> Value:
    """Build a factor from codes from 0 (-1 for NA). Levels with the same text are merged.

    It takes the names of `like`.
    """
    merged, distinct = pd.factorize(levels)
    numbers = np.append(merged + 1, 0)[codes]
    data = numbers if numbers.all() else np.where(numbers == 0, np.nan, numbers)
    classes = objects(["ordered", "factor"]) if ordered else "factor"
    labels = () if like is None else untitled([like.names])
    return Value(data, "integer", labels, {"levels": distinct.astype(object), "class": classes})


def factor_value(x: Any) -> Value:
    """Return what ``as.factor`` does, unpacked."""
    value = unpack(x)
    if value.is_factor:
        return value
    if value.type == "list":
        raise PysideError("a list or a data frame cannot be made into a factor.", "Pass a column.")
    codes, distinct = pd.factorize(value.flat)
    if value.type == "double" and (undefined := is_nan(value.flat)).any():
        # Unlike NA, NaN is a level.
        codes, distinct = np.where(undefined, len(distinct), codes), np.append(distinct, NAN)
    found = Value(distinct, value.type, (), value.attributes)
    order = ordering([sort_key(found)])
    return make_factor(np.append(np.argsort(order), -1)[codes], strings(found)[order], like=value)


def factors_in(x: Any) -> list[Value]:
    """Return a grouping, which is one vector or a list of them, as factors."""
    value = unpack(x)
    return [factor_value(part) for part in (value.data if value.type == "list" else [value])]


def with_levels(value: Value, levels: Array) -> Value:
    """Return a factor coded over other levels; an element that is not among them becomes NA."""
    codes = codes_of(Value(level_codes(value.levels, levels), "integer"))
    return make_factor(np.append(codes, -1)[codes_of(value)], levels, is_ordered(value), value)


def without_unused_levels(value: Value) -> Value:
    """Return a factor with only the levels that occur."""
    present = np.bincount(codes_of(value) + 1, minlength=len(value.levels) + 1)[1:] > 0
    return value if present.all() else with_levels(value, value.levels[present])


def members(groups: Value) -> list[Array]:
    """Return the positions that belong to each level of a factor."""
    codes = codes_of(groups) + 1
    counts = np.bincount(codes, minlength=len(groups.levels) + 1)
    # The narrowest type, because NumPy sorts short integers by radix.
    order = np.argsort(codes.astype(np.min_scalar_type(len(counts))), kind="stable")
    return [order[start:end] for start, end in pairwise(np.cumsum(counts).tolist())]


def crossed(factors: list[Value], separator: str = ".") -> Value:
    """Return the factor of all combinations of levels, the first factor's varying fastest."""
    length = max(map(len, factors))
    codes, names = np.zeros(length, dtype=np.intp), [""]
    for position, part in enumerate(factors):
        own = recycled(Value(codes_of(part), "integer"), length)
        codes = np.where((codes < 0) | (own < 0), -1, codes + own * len(names))
        joint = separator if position else ""
        names = [f"{name}{joint}{level}" for level in part.levels for name in names]
    return make_factor(codes, objects(names))


def cell_numbers(factors: list[Value], length: int) -> Array:
    """Return each observation's cell in the table of the factors, or -1 if it has an NA."""
    if any(len(factor) != length for factor in factors):
        lengths = ", ".join(str(len(factor)) for factor in factors)
        raise PysideError(f"arguments must have the same length: {length} and {lengths}.")
    cells, stride = np.zeros(length, dtype=np.int64), 1
    for factor in factors:
        codes = codes_of(factor)
        cells = np.where((cells < 0) | (codes < 0), -1, cells + codes * stride)
        stride *= len(factor.levels)
    return cells


def with_na_level(factor: Value) -> Value:
    """Return a factor in which NA is the last level. It cannot be packed, but it can label."""
    codes, levels = codes_of(factor), np.concatenate([factor.levels, objects([None])])
    return Value(np.where(codes < 0, len(levels), codes + 1), "integer", (), {"levels": levels})
