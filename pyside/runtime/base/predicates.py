"""Tests of type, of missingness and of sameness."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Array, Value, is_frame, pack, unpack
from pyside.runtime.base.arithmetic import NUMBERS
from pyside.runtime.base.attribute_access import attributes
from pyside.runtime.base.coercion import convert, is_atomic
from pyside.runtime.base.coercion import is_nan as nan_cells
from pyside.runtime.base.frame_parts import frame_labels
from pyside.runtime.base.shapes import shape_of
from pyside.runtime.dispatch import r_class
from pyside.runtime.registry import implements


@implements("typeof", "storage.mode", kind="scalar")
def typeof(x: Any) -> str:
    """Return the type in which R would store `x`."""
    return "list" if is_frame(x) else unpack(x).type


@implements("mode", kind="scalar")
def mode(x: Any) -> str:
    """Return the type, with integers and doubles both "numeric"."""
    modes = {"integer": "numeric", "double": "numeric", "closure": "function", "language": "call"}
    return modes.get(type := typeof(x), type)


_NOT_NUMBERS = {"factor", "Date", "difftime"}
_TYPE_TESTS: dict[str, Callable[[Any], bool]] = {
    "is.null": lambda x: x is None,
    "is.numeric": lambda x: mode(x) == "numeric" and _NOT_NUMBERS.isdisjoint(r_class(x)),
    "is.double": lambda x: typeof(x) == "double",
    "is.integer": lambda x: typeof(x) == "integer" and "factor" not in r_class(x),
    "is.logical": lambda x: typeof(x) == "logical",
    "is.complex": lambda x: typeof(x) == "complex",
    "is.character": lambda x: typeof(x) == "character",
    "is.list": lambda x: typeof(x) == "list",
    "is.function": lambda x: typeof(x) == "closure",
    "is.atomic": lambda x: x is not None and is_atomic(unpack(x)),
    "is.factor": lambda x: "factor" in r_class(x),
    "is.ordered": lambda x: "ordered" in r_class(x),
    "is.table": lambda x: "table" in r_class(x),
    "is.data.frame": is_frame,
    "is.matrix": lambda x: not is_frame(x) and len(shape_of(x) or ()) == 2,
    "is.array": lambda x: not is_frame(x) and shape_of(x) is not None,
}


def _register_type_test(r_name: str, test: Callable[[Any], bool]) -> None:
    def is_type(x: Any) -> bool:
        return test(x)

    is_type.__name__ = is_type.__qualname__ = r_name.replace(".", "_")
    is_type.__doc__ = f"R's ``{r_name}``."
    implements(r_name, kind="scalar")(is_type)


for _r_name, _test in _TYPE_TESTS.items():
    _register_type_test(_r_name, _test)


@implements("is.vector", kind="scalar")
def is_vector(x: Any, mode: str = "any") -> bool:
    """Return whether `x` is a vector or list with no attributes but names."""
    value = unpack(x)
    modes = {"any", value.type, "numeric" if value.type in ("integer", "double") else ""}
    has_elements = value.type not in ("NULL", "closure", "language")
    return has_elements and mode in modes and value.dim is None and not value.attributes


def missing_cells(value: Value) -> Array:
    """Return where elements are NA, also in a list."""
    if value.type != "list":
        return value.missing
    flags = [len(e) == 1 and e.missing.all() for e in map(unpack, value.data.flat)]
    return np.array(flags, dtype=bool).reshape(value.data.shape)


def _flags(x: Any, test: Callable[[Value], Array]) -> Any:
    value = unpack(x)
    return pack(Value(test(value), "logical", value.labels, {}, value.one_dimensional))


def _number_test(x: Any, test: Callable[[Array], Array]) -> Any:
    def flags(value: Value) -> Array:
        if value.type == "character":
            return np.zeros(value.data.shape, dtype=bool)
        return test(convert(value, "double"))

    return _flags(unpack(x), flags)


@implements("is.na")
def is_na(x: Any) -> Any:
    """Return where `x` is NA or NaN."""
    if type(x) in NUMBERS:
        return bool(x != x)
    if is_frame(x):
        return pack(Value(x.isna().to_numpy(bool), "logical", frame_labels(x)))
    return _flags(x, missing_cells)


@implements("is.nan")
def is_nan(x: Any) -> Any:
    """Return where `x` is NaN."""
    return _number_test(x, nan_cells)


@implements("is.finite")
def is_finite(x: Any) -> Any:
    """Return where `x` is neither missing nor infinite."""
    return _number_test(x, np.isfinite)


@implements("is.infinite")
def is_infinite(x: Any) -> Any:
    """Return where `x` is infinite."""
    return _number_test(x, np.isinf)


@implements("anyNA", kind="scalar")
def any_na(x: Any) -> bool:
    """Return whether any element is NA or NaN."""
    return bool(x.isna().any(axis=None) if is_frame(x) else missing_cells(unpack(x)).any())


@implements("identical", kind="scalar")
def identical(x: Any, y: Any) -> bool:
    """Return whether type, elements and attributes are all exactly the same."""
    left, right = unpack(x), unpack(y)
    if left.type != right.type or left.data.shape != right.data.shape:
        return False
    if left.type == "list":
        same = all(map(identical, left.flat, right.flat))
    else:
        same = bool(np.all((left.data == right.data) | (pd.isna(left.data) & pd.isna(right.data))))
    ours, theirs = attributes(x) or {}, attributes(y) or {}
    return (
        same and ours.keys() == theirs.keys() and all(identical(ours[k], theirs[k]) for k in ours)
    )
