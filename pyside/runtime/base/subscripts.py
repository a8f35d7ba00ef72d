"""From R's subscripts (numbers from 1, exclusions, truth values, names) to positions from 0."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Labels, Value, objects, unpack
from pyside.runtime.base.arguments import ALL
from pyside.runtime.base.coercion import common_type, convert, missing_element
from pyside.runtime.base.recycling import recycled

NA_POSITION = -1


def as_subscript(subscript: Any) -> Value:
    """Unpack a subscript. A Python list stands for ``c(...)``, since R takes no list here."""
    value = unpack(subscript)
    if isinstance(subscript, list | tuple):
        type = common_type(unpack(element).type for element in subscript)
        return Value(convert(value, type), type)
    if value.data.dtype.kind == "O" and value.type != "character":
        raise PysideError(
            f"invalid subscript type '{value.type}'.", "Use numbers, names or truth values."
        )
    return value


def positions(subscript: Any, extent: int, labels: Labels) -> Array:
    """Return the positions meant. They may lie past the end: each new name gets the next one."""
    if subscript is ALL:
        return np.arange(extent)
    value = as_subscript(subscript)
    if value.type == "character":
        return _named_positions(value.flat, extent, labels)
    if value.type == "logical":
        flags = recycled(value, max(extent, len(value))) if len(value) else value.flat
        chosen = np.flatnonzero(flags)
        if flags.dtype.kind == "f":
            chosen[np.isnan(flags[chosen])] = NA_POSITION
        return chosen
    return _numbered_positions(value.flat, extent)


def _numbered_positions(numbers: Array, extent: int) -> Array:
    if not numbers.size or (numbers.min() >= 1 and numbers.max() < np.inf):
        return numbers.astype(np.intp) - 1
    numbers = np.trunc(numbers.astype(float))
    numbers = numbers[numbers != 0]
    if not (numbers < 0).any():
        return np.where(np.isfinite(numbers), numbers - 1, NA_POSITION).astype(np.intp)
    if not (numbers < 0).all():
        raise PysideError("can't mix negative subscripts with positive ones or NA.")
    kept = np.ones(extent, dtype=bool)
    kept[-numbers[numbers >= -extent].astype(np.intp) - 1] = False
    return np.flatnonzero(kept)


def first_positions(wanted: Array, table: "Array | pd.Index[Any]") -> Array:
    """Return where each of `wanted` first occurs in `table`, or -1."""
    index = table if isinstance(table, pd.Index) else pd.Index(table, dtype=table.dtype)
    target = pd.Index(wanted, dtype=wanted.dtype)
    if index.is_unique:
        return np.asarray(index.get_indexer(target))
    firsts = np.flatnonzero(~index.duplicated())
    return np.asarray(np.append(firsts, -1)[index[firsts].get_indexer(target)])


def _named_positions(names: Array, extent: int, labels: Labels) -> Array:
    found = np.full(names.size, -1) if labels is None else first_positions(names, labels)
    new = (found < 0) | (names == "")
    if new.any():
        found[new] = extent + pd.factorize(names[new], use_na_sentinel=False)[0]
    return found


def labels_after(labels: Labels, extent: int, subscript: Any, chosen: Array) -> Labels:
    """Return the labels of an axis once assignment at `chosen` has made it longer."""
    length = max(extent, chosen.max(initial=-1) + 1)
    value = None if subscript is ALL else as_subscript(subscript)
    by_name = value is not None and value.type == "character"
    if length == extent or (labels is None and not by_name):
        return labels
    texts = np.full(length, "", dtype=object)
    if labels is not None:
        texts[:extent] = labels
    if value is not None and by_name:
        texts[chosen] = value.flat
    return pd.Index(texts, dtype=object)


def axis_positions(value: Value, subscripts: Sequence[Any]) -> list[Array]:
    """Return the positions along each axis of an array, all of which have to exist."""
    if value.dim is None or len(subscripts) != len(value.dim):
        raise PysideError(
            f"incorrect number of dimensions: {len(subscripts)} subscripts for {value.data.ndim}.",
            "Taking one row or column gives a vector, unless drop is false.",
        )
    chosen = []
    for axis, (subscript, extent) in enumerate(zip(subscripts, value.dim, strict=True)):
        along = positions(subscript, extent, value.dimnames[axis])
        if along.max(initial=-1) >= extent:
            raise PysideError(f"subscript out of bounds: dimension {axis + 1} has {extent} places.")
        chosen.append(along)
    return chosen


def element_positions(value: Value, subscript: Any) -> Array:
    """Return the positions meant by a single subscript, which may be a matrix of coordinates."""
    if value.dim is not None and subscript is not ALL:
        cells = as_subscript(subscript)
        if cells.type != "logical" and cells.data.shape[1:] == (len(value.dim),):
            coordinates = axis_positions(value, [Value(c, cells.type) for c in cells.data.T])
            if any(len(along) != len(cells.data) for along in coordinates):
                raise PysideError("a matrix subscript needs positive numbers.")
            flat = np.ravel_multi_index(coordinates, value.dim, mode="clip", order="F")
            return np.where(np.min(coordinates, axis=0) < 0, NA_POSITION, flat)
    return positions(subscript, len(value), value.names)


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
