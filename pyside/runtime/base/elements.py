"""Picking from unpacked values by position from 0, with NA where there is nothing."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Array, Labels, Value, labels_from, objects, pack, unpack
from pyside.runtime.base.coercion import convert, missing_element, plain

_ELEMENT_CLASSES = frozenset({"factor", "Date", "difftime", "noquote"})


def first_positions(wanted: Array, table: "Array | pd.Index[Any]") -> Array:
    """Return where each of `wanted` first occurs in `table`, or -1."""
    index = table if isinstance(table, pd.Index) else _as_index(table)
    target = _as_index(wanted)
    if index.is_unique:
        return np.asarray(index.get_indexer(target))
    firsts = np.flatnonzero(~index.duplicated())
    return np.asarray(np.append(firsts, -1)[index[firsts].get_indexer(target)])


def _as_index(data: Array) -> "pd.Index[Any]":
    return pd.Index(data, dtype=data.dtype, copy=False, tupleize_cols=False)


def match_keys(value: Value) -> Array:
    """Return flat data that hash alike just where R's elements match: NA and NaN do not."""
    if value.type == "list":
        return objects(map(_fingerprint, value.flat))
    if value.type != "double":
        return value.flat
    # Adding zero turns -0.0 into 0.0.
    keys = value.flat + 0.0
    if (missing := np.isnan(keys)).any():
        keys[missing] = np.copysign(np.nan, value.flat[missing])
    return np.asarray(keys.view(np.int64))


def _fingerprint(x: Any) -> tuple[Any, ...]:
    value = unpack(x)
    labels = tuple(() if side is None else tuple(side) for side in value.dimnames)
    cells = value.with_data(value.data, "double") if value.data.dtype.kind == "f" else value
    return value.type, value.data.shape, labels, *match_keys(plain(cells)).tolist()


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


def gather_labels(labels: Labels, chosen: Array) -> Labels:
    """Return the labels at `chosen`, with NA where there is none."""
    if labels is None:
        return None
    if all_within(chosen, len(labels)):
        return labels.take(chosen)
    texts = gather(Value(labels.to_numpy(object), "character"), chosen)
    return labels_from(texts).rename(labels.name)


def element_attributes(value: Value) -> dict[str, Any]:
    """Return the attributes that say what the elements mean, and so stay with any part of them."""
    if not value.attributes or _ELEMENT_CLASSES.isdisjoint(value.classes):
        return {}
    return {k: v for k, v in value.attributes.items() if k in ("class", "levels", "units")}


def elements_at(value: Value, chosen: Array) -> Value:
    """Return the elements at `chosen` as a vector, with their names."""
    if value.data.ndim > 1 and all_within(chosen, len(value)):
        data = value.data[np.unravel_index(chosen, value.data.shape, order="F")]
    else:
        data = gather(Value(value.flat, value.type), chosen)
    return Value(data, value.type, (gather_labels(value.names, chosen),), element_attributes(value))


def packed_parts(value: Value, groups: Iterable[Array]) -> list[Any]:
    """Return the elements at each group of positions, which all exist, as Python values."""
    if value.names is not None or element_attributes(value):
        return [pack(elements_at(value, group)) for group in groups]
    flat = value.flat
    return [pack(Value(flat[group], value.type)) for group in groups]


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
        data = objects(element(value, i) for i in range(len(value)))
    else:
        data = convert(value, "list").ravel(order="F")
    return Value(data, "list", (value.names,))
