"""Finding NA, NaN and infinite values."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyside.rtypes import Array, Value, is_frame, pack, unpack
from pyside.runtime.base.coercion import convert
from pyside.runtime.base.coercion import is_nan as nan_cells
from pyside.runtime.base.dataframes.parts import frame_labels
from pyside.runtime.base.numbers import NUMBERS
from pyside.runtime.registry import implements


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

    return _flags(x, flags)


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
