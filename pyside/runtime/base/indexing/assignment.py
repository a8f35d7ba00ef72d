"""R's ``[<-``, ``[[<-`` and ``$<-``. Each returns a changed copy and leaves its argument alone."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Value, is_frame, objects, pack, unpack
from pyside.runtime.base.arguments import ALL, as_arguments
from pyside.runtime.base.coercion import is_atomic, is_list
from pyside.runtime.base.constants import NA
from pyside.runtime.base.elements import as_elements, element, elements_at
from pyside.runtime.base.indexing.filling import fill_array, fill_vector
from pyside.runtime.base.indexing.frame_assignment import put_column, put_in_frame
from pyside.runtime.base.indexing.items import item, one_position
from pyside.runtime.base.indexing.shortcuts import simple_subscripts
from pyside.runtime.base.indexing.subscripts import as_subscript, positions
from pyside.runtime.base.numbers import NUMBERS, is_doubles
from pyside.runtime.registry import implements


def _without(target: Value, subscript: Any) -> Value:
    gone = positions(subscript, len(target), target.names)
    kept = elements_at(target, np.setdiff1d(np.arange(len(target)), gone))
    return kept.with_attributes(target.attributes)


@implements("[<-")
def put(x: Any, *subscripts: Any, value: Any) -> Any:
    """Return `x` as it is after R's ``x[i] <- value`` or ``x[i, j] <- value``."""
    subscripts = subscripts or (ALL,)
    if is_frame(x):
        return put_in_frame(x, subscripts, value)
    is_plain = is_doubles(x) and type(value) in NUMBERS
    if is_plain and (where := simple_subscripts(x.shape, subscripts)) is not None:
        changed = x.copy(order="K")
        changed[where] = value
        return changed
    target = unpack(x)
    if len(subscripts) > 1:
        return pack(fill_array(target, subscripts, unpack(value)))
    if value is None and target.type in ("list", "NULL"):
        return pack(_without(target, subscripts[0]))
    return pack(fill_vector(target, subscripts[0], unpack(value)))


@implements("[[<-")
def put_item(x: Any, *subscripts: Any, value: Any) -> Any:
    """Return `x` as it is after R's ``x[[i]] <- value``; NULL removes an element of a list."""
    if is_frame(x):
        if len(subscripts) == 1:
            return put_column(x, subscripts[0], value)
        return put_in_frame(x, subscripts, value)
    if type(x) is dict and type(subscripts[0]) is str and subscripts[0] and value is not None:
        return x | {subscripts[0]: value}
    target = unpack([] if x is None else x)
    if len(subscripts) == 1:
        path = as_subscript(subscripts[0])
        if target.type == "list" and len(path) > 1:
            first, rest = element(path, 0), Value(path.flat[1:], path.type)
            return put_item(x, first, value=put_item(item(x, first), rest, value=value))
        subscripts = (1,) if subscripts[0] is True else subscripts
        one_position(subscripts[0], len(target), target.names)
    if value is None and target.type == "list":
        return put(x, *subscripts, value=None)
    new = unpack(value) if target.type != "list" else None
    if new is None or not is_atomic(new):
        return put(target, *subscripts, value=Value(objects([value]), "list"))
    if len(new) != 1:
        raise PysideError(f"[[ ]] of a vector takes one value, not {len(new)}.")
    return put(target, *subscripts, value=new)


@implements("$<-")
def put_field(x: Any, name: str, value: Any) -> Any:
    """Return `x` as it is after R's ``x$name <- value``; NULL removes the element or column."""
    if x is not None and not is_list(x):
        x = as_elements(unpack(x).with_attributes({}))
    return put_item(x, name, value=value)


@implements("is.na<-", kind="same")
def set_is_na(x: Any, value: Any) -> Any:
    """Return `x` with NA at the subscript `value`."""
    return put(x, value, value=NA)


@implements("replace")
def replace(x: Any, list: Any, values: Any) -> Any:
    """Return `x` with `values` at the subscript `list`."""
    return put(x, list, value=values)


@implements("modifyList")
def modify_list(x: Any, val: Any) -> Any:
    """Return a list with the named elements of `val` put in; NULL removes one."""
    for name, new in as_arguments(val):
        if name:
            is_nested = is_list(new) and is_list(old := item(x, name))
            x = put_item(x, name, value=modify_list(old, new) if is_nested else new)
    return x
