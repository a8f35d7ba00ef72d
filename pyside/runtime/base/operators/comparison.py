"""The comparison operators."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, Value, is_frame, objects, pack, unpack
from pyside.runtime.base.coercion import common_type, convert, plain, strings
from pyside.runtime.base.collation import text_ranks
from pyside.runtime.base.dataframes.columnwise import by_column
from pyside.runtime.base.factor_codes import codes_of, level_codes
from pyside.runtime.base.numbers import NUMBERS
from pyside.runtime.base.objects.conversion import as_matrix
from pyside.runtime.base.recycling import aligned
from pyside.runtime.base.vectors.dates import as_date
from pyside.runtime.base.vectors.durations import in_one_unit
from pyside.runtime.registry import described, implements


def truth_values_like(model: Value, data: Array, missing: Array) -> Any:
    """Return truth values, NA where `missing`, in the shape and under the labels of `model`."""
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
    elif left.is_factor and right.type == "character" and len(right) == 1 and not ordering:
        # Each level is compared once.
        by_level = np.append(operation(left.levels, right.data.item()), False)[codes_of(left)]
        return truth_values_like(left, by_level, left.missing | right.missing.any())
    elif ordering and (left.is_factor or right.is_factor):
        left, right = _level_numbers(left, right)
    left, right = in_one_unit(left, right)
    left, right = _simplified(plain(left)), _simplified(plain(right))
    if not ordering and left.type == right.type == "character" and len(right) == 1:
        a, b, model = aligned(left, right)
        return truth_values_like(model, operation(a, b), left.missing | right.missing.any())
    if "character" in (left.type, right.type):
        left, right = _text_numbers(left, right, ordering)
    a, b, model = aligned(left, right)
    return truth_values_like(model, operation(a, b), nan_flags(a) | nan_flags(b))


def nan_flags(data: Array) -> Array:
    """Return where numbers are missing; just one false if their type cannot hold NA."""
    return np.asarray(data != data if data.dtype.kind in "fc" else False)


def _simplified(value: Value) -> Value:
    """Return a list of single values as a vector."""
    if value.type != "list":
        return value
    type = common_type(unpack(element).type for element in value.flat)
    if type == "list":
        raise PysideError("a list of lists cannot be compared.", "Use identical or all.equal.")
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
    """Return the ranks among an ordered factor's levels; any other factor gives NA."""
    factor = left if left.is_factor else right
    ordered = "ordered" in factor.classes
    if not ordered:
        warn("comparison of order is not meaningful for factors")
    levels = factor.levels if ordered else objects([])
    first, second = (Value(level_codes(strings(side), levels), "integer") for side in (left, right))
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

    doc = f"R's ``x {symbol} y``, which is NA where either is."
    return implements(symbol)(described(compare, operation.__name__, doc))


equal = _comparison("==", np.equal, "__eq__")
not_equal = _comparison("!=", np.not_equal, "__ne__")
less = _comparison("<", np.less, "__lt__")
less_equal = _comparison("<=", np.less_equal, "__le__")
greater = _comparison(">", np.greater, "__gt__")
greater_equal = _comparison(">=", np.greater_equal, "__ge__")
