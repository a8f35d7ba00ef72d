"""Comparison and three-valued logic."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, Value, is_frame, pack, unpack
from pyside.runtime.base.arithmetic import NUMBERS, numeric
from pyside.runtime.base.coercion import common_type, convert, plain, strings
from pyside.runtime.base.collation import text_ranks
from pyside.runtime.base.conversion import as_matrix
from pyside.runtime.base.dates import as_date
from pyside.runtime.base.recycling import aligned, by_column, recycled
from pyside.runtime.registry import implements


def _logical(model: Value, data: Array, missing: Array) -> Any:
    if missing.any():
        data = np.where(missing, np.nan, data)
    return pack(Value(data, "logical", model.labels, {}, model.one_dimensional))


def _compare(operation: np.ufunc, x: Any, y: Any) -> Any:
    if is_frame(x) or is_frame(y):
        return as_matrix(by_column(lambda a, b: _compare(operation, a, b), x, y))
    left, right = unpack(x), unpack(y)
    ordering = operation not in (np.equal, np.not_equal)
    if "Date" in (*left.classes, *right.classes):
        left, right = unpack(as_date(left)), unpack(as_date(right))
    elif ordering and (left.is_factor or right.is_factor):
        left, right = _level_numbers(left, right)
    left, right = _simplified(plain(left)), _simplified(plain(right))
    if not ordering and left.type == right.type == "character" and len(right) == 1:
        a, b, model = aligned(left, right)
        return _logical(model, operation(a, b), left.missing | right.missing.any())
    if "character" in (left.type, right.type):
        left, right = _text_numbers(left, right, ordering)
    a, b, model = aligned(left, right)
    return _logical(model, operation(a, b), _is_missing(a) | _is_missing(b))


def _is_missing(data: Array) -> Array:
    return np.asarray(data != data if data.dtype.kind in "fc" else False)


def _simplified(value: Value) -> Value:
    if value.type != "list":
        return value
    type = common_type(unpack(element).type for element in value.flat)
    return value.with_data(convert(value, type), type)


def _text_numbers(left: Value, right: Value, ordering: bool) -> tuple[Value, Value]:
    """Return numbers that compare as the operands' text does."""
    texts = np.concatenate([strings(left), strings(right)])
    if ordering:
        numbers = text_ranks(texts)
    else:
        codes = pd.factorize(texts)[0]
        numbers = np.where(codes < 0, np.nan, codes)
    first, second = np.split(numbers, [len(left)])
    return (
        left.with_data(first.reshape(left.data.shape, order="F"), "double"),
        right.with_data(second.reshape(right.data.shape, order="F"), "double"),
    )


def _level_numbers(left: Value, right: Value) -> tuple[Value, Value]:
    factor = left if left.is_factor else right
    ordered = "ordered" in factor.classes
    if not ordered:
        warn("comparison of order is not meaningful for factors")
    ranks = {level: rank for rank, level in enumerate(factor.levels)} if ordered else {}
    first, second = (
        Value(np.array([ranks.get(text, np.nan) for text in strings(side)], dtype=float), "double")
        for side in (left, right)
    )
    return first, second


def _comparison(symbol: str, operation: np.ufunc, method: str) -> Callable[[Any, Any], Any]:
    on_numbers = getattr(float, method)
    # The order of text is the locale's, not Python's.
    on_text = getattr(str, method) if symbol in ("==", "!=") else None

    def compare(x: Any, y: Any) -> Any:
        if type(x) in NUMBERS and type(y) in NUMBERS and x == x and y == y:
            return on_numbers(float(x), y)
        if on_text and type(x) is type(y) is str:
            return on_text(x, y)
        return _compare(operation, x, y)

    compare.__name__ = compare.__qualname__ = operation.__name__
    compare.__doc__ = f"R's ``x {symbol} y``, which is NA where either is."
    return implements(symbol)(compare)


equal = _comparison("==", np.equal, "__eq__")
not_equal = _comparison("!=", np.not_equal, "__ne__")
less = _comparison("<", np.less, "__lt__")
less_equal = _comparison("<=", np.less_equal, "__le__")
greater = _comparison(">", np.greater, "__gt__")
greater_equal = _comparison(">=", np.greater_equal, "__ge__")


def _truth_values(x: Any, symbol: str) -> Value:
    value = numeric(as_matrix(x) if is_frame(x) else x, symbol)
    return value.with_data(convert(value, "logical"), "logical")


def _connect(symbol: str, deciding: bool, x: Any, y: Any) -> Any:
    """Combine truth values, where one that is `deciding` settles the result even beside NA."""
    a, b, model = aligned(_truth_values(x, symbol), _truth_values(y, symbol))
    decided = (a == deciding) | (b == deciding)
    return _logical(model, decided == deciding, (_is_missing(a) | _is_missing(b)) & ~decided)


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
    return _logical(value, value.data == 0, value.missing)


@implements("xor")
def xor(x: Any, y: Any) -> Any:
    """Return where exactly one of the two is true."""
    return not_equal(_truth_values(x, "xor"), _truth_values(y, "xor"))


def _one_truth(x: Any) -> Any:
    value = unpack(x)
    if len(value) != 1:
        raise PysideError(
            f"the condition has length {len(value)}, not 1.", "Reduce it with any or all."
        )
    return pack(Value(convert(value, "logical").ravel(), "logical"))


def truth(condition: Any) -> bool:
    """Return the condition of an ``if`` or a ``while``, which has to be one TRUE or FALSE."""
    if type(condition) is bool:
        return condition
    result = _one_truth(condition)
    if result is pd.NA:
        raise PysideError("missing value where TRUE/FALSE needed.", "Test it with is.na first.")
    return bool(result)


def and_then(x: Any, y: Callable[[], Any]) -> Any:
    """R's ``x && y``: `y` is called only if it can change the result."""
    first = x if type(x) is bool else _one_truth(x)
    return False if first is False else and_(first, _one_truth(y()))


def or_else(x: Any, y: Callable[[], Any]) -> Any:
    """R's ``x || y``: `y` is called only if it can change the result."""
    first = x if type(x) is bool else _one_truth(x)
    return True if first is True else or_(first, _one_truth(y()))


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
    if (missing := _is_missing(flags)).any():
        data = np.where(missing, convert(unpack(pd.NA), type), data)
    if type == "list":
        return pack(Value(data, type, (model.names,)))
    return pack(model.with_data(data.reshape(model.data.shape, order="F"), type))
