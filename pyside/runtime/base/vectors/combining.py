"""Putting values together: c, list, unlist and append."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Array, Value, labels_from, objects, pack, unpack
from pyside.runtime.base.arguments import Named, as_arguments, dots, names_of
from pyside.runtime.base.coercion import common_type, convert, integer
from pyside.runtime.base.elements import element_attributes, elements_at
from pyside.runtime.base.factor_codes import (
    codes_of,
    is_ordered,
    make_factor,
    with_levels,
)
from pyside.runtime.base.numbers import NUMBERS, whole_numbers
from pyside.runtime.base.vectors.dates import as_date
from pyside.runtime.registry import implements


def concatenated(parts: Sequence[Value]) -> Value:
    """Join the elements in a type that holds them all. Factors stay one only among factors."""
    parts = [part for part in parts if part.type != "NULL"]
    if not parts:
        return unpack(None)
    attributes = element_attributes(parts[0])
    if parts[0].is_factor:
        if all(part.is_factor for part in parts):
            return _joined_factors(parts)
        attributes = {}
    elif attributes and "Date" in parts[0].classes:
        parts = [unpack(as_date(part)) for part in parts]
    type = common_type({part.type for part in parts})
    data = np.concatenate([convert(part, type).ravel(order="F") for part in parts])
    return Value(data, type, (), attributes)


def _joined_factors(parts: Sequence[Value]) -> Value:
    """Join factors over all their levels. The result is ordered if they all have one order."""
    levels = parts[0].levels
    if all(np.array_equal(part.levels, levels) for part in parts):
        codes = np.concatenate([codes_of(part) for part in parts])
        return make_factor(codes, levels, all(map(is_ordered, parts)))
    levels = pd.unique(np.concatenate([part.levels for part in parts]))
    codes = np.concatenate([codes_of(with_levels(part, levels)) for part in parts])
    return make_factor(codes, levels)


def _tagged(tag: str, part: Value, count: int) -> list[Any]:
    """Name the elements of one argument. Those without names are numbered, if `count` is not 1."""
    own = [""] * len(part) if part.names is None else part.names.tolist()
    if not tag:
        return own
    return [
        f"{tag}.{name}" if name else tag if count == 1 else f"{tag}{number}"
        for number, name in enumerate(own, 1)
    ]


def _untagged_count(value: Value) -> int:
    """Count the elements that flattening gives, but for those under a name in a list."""
    if value.type != "list":
        return len(value)
    return sum(_untagged_count(unpack(part)) for name, part in as_arguments(value) if not name)


def _joined(arguments: Sequence[Named], use_names: bool, recursive: bool) -> Value:
    given = [unpack(value) for _, value in arguments]
    parts = [_flattened(part, use_names) for part in given] if recursive else given
    whole = concatenated(parts)
    tags = [tag for tag, _ in arguments]
    if not (use_names and len(whole) and (any(tags) or any(p.names is not None for p in parts))):
        return whole
    names: list[Any] = []
    for tag, value, part in zip(tags, given, parts, strict=True):
        names += _tagged(tag, part, _untagged_count(value) if tag and recursive else len(part))
    return whole.with_labels(labels_from(names))


def bare_vector(elements: Sequence[Any] | Array) -> Value | None:
    """Join the elements quickly, if all are single numbers, or all strings, or all truth values."""
    types = set(map(type, elements))
    if types == {str}:
        return Value(objects(elements), "character")
    if types == {bool}:
        return Value(np.array(elements, dtype=bool), "logical")
    if not types or not types <= NUMBERS:
        return None
    numbers = Value(np.array(elements, dtype=float), "double")
    return whole_numbers(numbers, numbers.data) if types == {int} else numbers


def _flattened(value: Value, use_names: bool, recursive: bool = True) -> Value:
    if value.type != "list":
        return value
    if (vector := bare_vector(value.flat)) is not None:
        return vector.with_labels(value.names) if use_names else vector
    whole = _joined(as_arguments(value), use_names, recursive)
    kept = {"levels": whole.levels, "class": "factor"} if whole.is_factor else {}
    return whole.with_attributes(kept)


@implements("c")
def c(*args: Any, recursive: Any = False, use_names: Any = True, **named: Any) -> Any:
    """Combine values into one vector, or one list."""
    if not (args and named) and (vector := bare_vector(args or [*named.values()])) is not None:
        # A copy, because pandas lets the user rename an index in place.
        return pack(vector.with_labels(_labels_of(*named).copy() if named and use_names else None))
    return pack(_joined(dots(args, named), use_names, recursive))


@lru_cache(maxsize=64)
def _labels_of(*names: str) -> "pd.Index[Any]":
    # A function that ``apply`` calls gives the same names for every row.
    return labels_from(names)


@implements("list", kind="list")
def list_(*args: Any, **named: Any) -> Any:
    """Make a list of the arguments."""
    arguments = dots(args, named)
    return pack(Value(objects(value for _, value in arguments), "list", (names_of(arguments),)))


@implements("unlist")
def unlist(x: Any, recursive: Any = True, use_names: Any = True) -> Any:
    """Flatten a list into a vector."""
    return pack(_flattened(unpack(x), use_names, recursive))


@implements("append")
def append(x: Any, values: Any, after: Any = None) -> Any:
    """Insert `values` after a position, by default the last."""
    if after is None:
        return c(x, values)
    old = unpack(x)
    head, tail = np.split(np.arange(len(old)), [integer(after)])
    return c(elements_at(old, head), values, elements_at(old, tail))
