"""Writing values into a copy of a vector or an array."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.rtypes import Value, unpack
from pyside.runtime.base.coercion import common_type, convert, missing_element, strings
from pyside.runtime.base.factor_codes import level_codes
from pyside.runtime.base.indexing.subscripts import axis_positions, element_positions, labels_after
from pyside.runtime.base.recycling import recycled
from pyside.runtime.base.vectors.dates import as_date


def _in_one_type(target: Value, new: Value) -> tuple[Value, Value]:
    """Return a private copy of the target, and the new values, in a type that holds both."""
    if target.is_factor:
        codes = Value(level_codes(strings(new), target.levels), "integer")
        if (codes.missing & ~new.missing.ravel(order="F")).any():
            warn("invalid factor level, NA generated")
        new = codes
    elif "Date" in target.classes:
        new = unpack(as_date(new))
    type = common_type([target.type, new.type])
    old_data, new_data = convert(target, type), convert(new, type)
    copy = old_data.astype(np.result_type(old_data, new_data), order="K")
    return target.with_data(copy, type), Value(new_data, type)


def _check_count(new: Value, places: int, has_na: bool) -> None:
    if places and not len(new):
        raise PysideError("replacement has length zero.")
    if has_na and len(new) > 1:
        raise PysideError(
            "NAs are not allowed in subscripted assignments.", "Wrap the condition in which."
        )


def fill_vector(target: Value, subscript: Any, new: Value) -> Value:
    """Write `new` at a single subscript, lengthening the vector if need be."""
    chosen = element_positions(target, subscript)
    has_na = chosen.min(initial=0) < 0
    _check_count(new, len(chosen), has_na)
    if len(chosen) and len(chosen) % len(new):
        warn("number of items to replace is not a multiple of replacement length")
    result, new = _in_one_type(target, new)
    flat = result.flat
    values = new.flat if len(new) == 1 else recycled(new, len(chosen))
    if (extra := chosen.max(initial=-1) + 1 - len(target)) > 0:
        flat = np.concatenate([flat, np.full(extra, missing_element(result.type))])
        names = labels_after(target.names, len(target), subscript, chosen)
        result = Value(flat, result.type, (names,), target.attributes)
    flat[chosen[chosen >= 0] if has_na else chosen] = values
    return _finished(target, result.with_data(flat.reshape(result.data.shape, order="F")))


def fill_array(target: Value, subscripts: Sequence[Any], new: Value) -> Value:
    """Write `new` into the block that has one subscript for each dimension."""
    chosen = axis_positions(target, subscripts)
    shape = [len(along) for along in chosen]
    places = int(np.prod(shape))
    _check_count(new, places, any(along.min(initial=0) < 0 for along in chosen))
    if places and places % len(new):
        raise PysideError(
            "number of items to replace is not a multiple of replacement length: "
            f"{len(new)} values for {places} places."
        )
    result, new = _in_one_type(target, new)
    values = new.flat if len(new) == 1 else recycled(new, places).reshape(shape, order="F")
    result.data[np.ix_(*(along[along >= 0] for along in chosen))] = values
    return _finished(target, result)


def _finished(target: Value, result: Value) -> Value:
    """A vector or an array that is given a list becomes a plain list, with just its names."""
    if result.type != "list" or target.type == "list":
        return result
    return Value(result.flat, "list", (result.names,))
