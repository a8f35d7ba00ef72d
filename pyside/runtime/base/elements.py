"""Picking from unpacked values by position from 0, with NA where there is nothing."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Array, Labels, Value, objects, pack, unpack
from pyside.runtime.base.coercion import convert, missing_element


def first_positions(wanted: Array, table: "Array | pd.Index[Any]") -> Array:
    """Return where each of `wanted` first occurs in `table`, or -1."""
    index = table if isinstance(table, pd.Index) else pd.Index(table, dtype=table.dtype)
    target = pd.Index(wanted, dtype=wanted.dtype)
    if index.is_unique:
        return np.asarray(index.get_indexer(target))
    firsts = np.flatnonzero(~index.duplicated())
    return np.asarray(np.append(firsts, -1)[index[firsts].get_indexer(target)])


def all_within(chosen: Array, extent: int) -> bool:
    """Return whether no position is NA or past the end."""
    return not chosen.size or bool(chosen.min() >= 0 and chosen.max() < extent)


def gather(value: Value, chosen: Array, axis: int = 0) -> Array:
    """Return a copy of the data at `chosen`, with NA where there is none."""
    data, extent = value.data, value.data.shape[axis]
    if not all_within(chosen, extent):
        shape = (*data.shape[:axis], 1, *data.shape[axis + 1 :])
        data = np.concatenate([data, np.full(shape, missing_element(value.type))], axis=axis)
        chosen = np.where((chosen < 0) | (chosen > extent), extent, chosen)
    # Not `take`, which first copies the whole of a column-major array.
    return data[(slice(None),) * axis + (chosen,)]


def gather_labels(labels: Labels, chosen: Array, absent: str | None = None) -> Labels:
    """Return the labels at `chosen`, with `absent` where there is none."""
    if labels is None:
        return None
    if all_within(chosen, len(labels)):
        return labels.take(chosen)
    texts = objects(labels[i] if 0 <= i < len(labels) else absent for i in chosen)
    return pd.Index(texts, dtype=object, name=labels.name)


def element_attributes(value: Value) -> dict[str, Any]:
    """Return the attributes that say what the elements mean, and so stay with any part of them."""
    if {"factor", "Date", "difftime", "noquote"}.isdisjoint(value.classes):
        return {}
    return {k: v for k, v in value.attributes.items() if k in ("class", "levels", "units")}


def elements_at(value: Value, chosen: Array) -> Value:
    """Return the elements at `chosen` as a vector, with their names."""
    if value.data.ndim > 1 and all_within(chosen, len(value)):
        data = value.data[np.unravel_index(chosen, value.data.shape, order="F")]
    else:
        data = gather(Value(value.flat, value.type), chosen)
    return Value(data, value.type, (gather_labels(value.names, chosen),), element_attributes(value))


def untitled(labels: Sequence[Labels]) -> tuple[Labels, ...]:
    """Return labels without the names of their axes, which only dimnames have."""
    return tuple(
        side if side is None or side.name is None else side.rename(None) for side in labels
    )


def element(value: Value, position: int) -> Any:
    """Return one element, without its name."""
    if value.type == "list":
        return value.flat[position]
    return pack(elements_at(value, np.array([position])).with_labels())


def as_elements(x: Any) -> Value:
    """Return what ``as.list`` does, unpacked: a factor's or a date's elements keep their class."""
    value = unpack(x)
    if value.type != "list" and element_attributes(value):
        data = np.fromiter((element(value, i) for i in range(len(value))), dtype=object)
    else:
        data = convert(value, "list").ravel(order="F")
    return Value(data, "list", (value.names,))
