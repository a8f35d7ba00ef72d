"""Three-valued logic."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Value, is_frame, pack, unpack
from pyside.runtime.base.coercion import common_type, convert
from pyside.runtime.base.dataframes.columnwise import by_column
from pyside.runtime.base.numbers import numeric
from pyside.runtime.base.objects.conversion import as_matrix
from pyside.runtime.base.operators.comparison import nan_flags, not_equal, truth_values_like
from pyside.runtime.base.recycling import aligned, recycled
from pyside.runtime.dispatch import find_method
from pyside.runtime.registry import implements


def _truth_values(x: Any, symbol: str) -> Value:
    value = numeric(as_matrix(x) if is_frame(x) else x, symbol)
    return value.with_data(convert(value, "logical"), "logical")


def _connect(symbol: str, deciding: bool, x: Any, y: Any) -> Any:
    """Combine truth values, where one that is `deciding` settles the result even beside NA."""
    if own := find_method(symbol, x):
        return own(x, y)
    if is_frame(x) or is_frame(y):
        return as_matrix(by_column(partial(_connect, symbol, deciding), x, y))
    a, b, model = aligned(_truth_values(x, symbol), _truth_values(y, symbol))
    if a.dtype == b.dtype == bool:
        return truth_values_like(model, a | b if deciding else a & b, np.asarray(False))
    decided = (a == deciding) | (b == deciding)
    return truth_values_like(model, decided == deciding, (nan_flags(a) | nan_flags(b)) & ~decided)


@implements("&")
def and_(x: Any, y: Any) -> Any:
    """R's ``x & y``."""
    return x & y if type(x) is type(y) is bool else _connect("&", False, x, y)


@implements("|")
def or_(x: Any, y: Any) -> Any:
    """R's ``x | y``."""
    return x | y if type(x) is type(y) is bool else _connect("|", True, x, y)


@implements("!")
def not_(x: Any) -> Any:
    """R's ``!x``."""
    if type(x) is bool:
        return not x
    value = _truth_values(x, "!")
    return truth_values_like(value, value.data == 0, value.missing)


@implements("xor")
def xor(x: Any, y: Any) -> Any:
    """Return where exactly one of the two is true."""
    return not_equal(_truth_values(x, "xor"), _truth_values(y, "xor"))


def _is_exactly(x: Any, expected: bool) -> bool:
    value = unpack(x)
    return value.type == "logical" and len(value) == 1 and bool(value.flat[0] == expected)


@implements("isTRUE", kind="scalar")
def is_true(x: Any) -> bool:
    """Return whether `x` is one TRUE."""
    return _is_exactly(x, True)


@implements("isFALSE", kind="scalar")
def is_false(x: Any) -> bool:
    """Return whether `x` is one FALSE."""
    return _is_exactly(x, False)


@implements("ifelse")
def ifelse(test: Any, yes: Any, no: Any) -> Any:
    """Return `yes` where `test` is true and `no` where it is false, in the form of `test`."""
    model = unpack(as_matrix(test) if is_frame(test) else test)
    flags = convert(model, "logical").ravel(order="F")
    branches = [(flags == 1, unpack(yes)), (flags == 0, unpack(no))]
    branches = [(where, branch) for where, branch in branches if where.any()]
    type = common_type(["logical", *(branch.type for _, branch in branches)])
    parts = [recycled(Value(convert(branch, type), type), flags.size) for _, branch in branches]
    data = convert(Value(flags, "logical"), type) if not parts else parts[0]
    if len(parts) == 2:
        data = np.where(branches[0][0], *parts)
    if (missing := nan_flags(flags)).any():
        data = np.where(missing, convert(unpack(pd.NA), type), data)
    if type == "list":
        return pack(Value(data, type, (model.names,)))
    return pack(model.with_data(data.reshape(model.data.shape, order="F"), type))
