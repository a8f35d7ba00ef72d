"""From R's subscripts (numbers from 1, exclusions, truth values, names) to positions from 0."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Labels, Value, unpack
from pyside.runtime.base.arguments import ALL
from pyside.runtime.base.coercion import common_type, convert
from pyside.runtime.base.elements import first_positions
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
