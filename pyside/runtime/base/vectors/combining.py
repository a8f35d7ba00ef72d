"""Putting values together: c, list, unlist and append."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Labels, Value, labels_from, objects, pack, unpack
from pyside.runtime.base.arguments import as_arguments, dots, names_of
from pyside.runtime.base.coercion import LARGEST_INTEGER, common_type, convert, integer, strings
from pyside.runtime.base.elements import element_attributes, elements_at
from pyside.runtime.base.factor_codes import level_codes
from pyside.runtime.base.numbers import NUMBERS
from pyside.runtime.base.vectors.dates import as_date
from pyside.runtime.registry import implements


def concatenated(parts: Sequence[Value]) -> Value:
    """Join the elements in a type that holds them all. Factors stay one only among factors."""
    parts = [part for part in parts if part.type != "NULL"]
    if not parts:
        return unpack(None)
    attributes = element_attributes(parts[0])
    if all(part.is_factor for part in parts):
        levels = pd.unique(np.concatenate([part.levels for part in parts]))
        if any(len(p.levels) != len(levels) or p.classes != parts[0].classes for p in parts):
            attributes["class"] = "factor"
        codes = level_codes(np.concatenate([strings(part) for part in parts]), levels)
        return Value(codes, "integer", (), attributes | {"levels": levels})
    if parts[0].is_factor:
        attributes = {}
    elif "Date" in parts[0].classes:
        parts = [unpack(as_date(part)) for part in parts]
    type = common_type(part.type for part in parts)
    data = np.concatenate([convert(part, type).ravel(order="F") for part in parts])
    return Value(data, type, (), attributes)


def _tagged(tag: str, part: Value) -> list[Any]:
    own = [""] * len(part) if part.names is None else list(part.names)
    if not tag:
        return own
    return [
        f"{tag}.{name}" if name else tag if len(own) == 1 else f"{tag}{number}"
        for number, name in enumerate(own, 1)
    ]


def _joined(tags: Sequence[str], parts: Sequence[Value], use_names: bool) -> Value:
    names: Labels = None
    if use_names and (any(tags) or any(part.names is not None for part in parts)):
        names = labels_from(
            n for t, part in zip(tags, parts, strict=True) for n in _tagged(t, part)
        )
    whole = concatenated(parts)
    return whole.with_labels(names) if len(whole) else whole


def bare_numbers(elements: Value) -> Value | None:
    """Return a list as a vector, quickly, if it holds nothing but single numbers."""
    if len(elements) and NUMBERS.issuperset(map(type, elements.flat)):
        numbers = np.array(elements.flat.tolist())
        if numbers.dtype.kind == "f" or np.abs(numbers).max() <= LARGEST_INTEGER:
            return unpack(numbers).with_labels(elements.names)
    return None


def _flattened(value: Value, use_names: bool, recursive: bool = True) -> Value:
    if value.type != "list":
        return value
    if (numbers := bare_numbers(value)) is not None:
        return numbers if use_names else numbers.with_labels()
    parts = [unpack(element) for element in value.flat]
    if recursive:
        parts = [_flattened(part, use_names) for part in parts]
    tags = [""] * len(parts) if value.names is None else list(value.names)
    whole = _joined(tags, parts, use_names)
    return whole if whole.is_factor else whole.with_attributes({})


@implements("c")
def c(*args: Any, recursive: Any = False, use_names: Any = True, **named: Any) -> Any:
    """Combine values into one vector, or one list."""
    if not (args and named):
        numbers = bare_numbers(Value(objects(args or named.values()), "list"))
        if numbers is not None:
            return pack(numbers.with_labels(labels_from(named)) if named and use_names else numbers)
    arguments = dots(args, named)
    parts = [unpack(value) for _, value in arguments]
    if recursive:
        parts = [_flattened(part, use_names) for part in parts]
    return pack(_joined([name for name, _ in arguments], parts, use_names))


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


@implements("modifyList", kind="list")
def modify_list(x: Any, val: Any) -> Any:
    """Return a list with the named elements of `val` put in; NULL removes one."""
    merged = dict(as_arguments(x))
    for name, new in as_arguments(val):
        if new is None:
            merged.pop(name, None)
        else:
            nested = isinstance(new, dict) and isinstance(merged.get(name), dict)
            merged[name] = modify_list(merged[name], new) if nested else new
    return merged
