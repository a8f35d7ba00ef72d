"""Conversion between R's types, on unpacked values."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.rtypes import (
    LARGEST_INTEGER,
    Array,
    RList,
    RType,
    Value,
    is_frame,
    objects,
    pack,
    unpack,
)

NAN = -np.nan  # R's NaN; plain nan is its NA

_RANK = {"NULL": 0, "logical": 1, "integer": 2, "double": 3, "complex": 4, "character": 5}
_TRUTH = {
    **dict.fromkeys(["T", "TRUE", "true", "True"], 1.0),
    **dict.fromkeys(["F", "FALSE", "false", "False"], 0.0),
}


def common_type(types: Iterable[RType]) -> RType:
    """Return the type that can hold them all."""
    widest: RType = max(types, key=lambda type: _RANK.get(type, len(_RANK)), default="NULL")
    return widest if widest in _RANK else "list"


def is_atomic(value: Value) -> bool:
    """Return whether the value is NULL or a vector of truth values, numbers or text."""
    return value.type in _RANK


def is_list(x: Any) -> bool:
    """Return whether `x` is a list or a data frame, without unpacking the usual ones."""
    return is_frame(x) or isinstance(x, list | dict | RList) or unpack(x).type == "list"


def is_nan(data: Array) -> Array:
    """Return where doubles are R's NaN, as opposed to its NA."""
    return np.asarray(np.isnan(data) & np.signbit(data))


def missing_element(type: RType) -> Any:
    """Return what stands for NA in the data of that type."""
    return None if type in ("character", "list") else np.nan


def convert(value: Value, type: RType) -> Array:
    """Return the data as `type`, in the same shape. A factor gives its codes."""
    data = value.data
    if value.type == type:
        return data
    if type == "list":
        return _to_list(value)
    if not is_atomic(value):
        return _from_list(value, type)
    if type == "character":
        return _each_distinct(value, lambda distinct: objects(_texts(distinct)))
    if value.type == "character":
        data = _each_distinct(value, _truths if type == "logical" else _parse_numbers)
    if type == "complex":
        return data.astype(complex)
    data = np.abs(data) if type == "logical" and data.dtype.kind == "c" else data.real
    if type == "double":
        return data.astype(float, copy=False)
    if type == "integer" and data.dtype.kind == "f":
        if (too_large := np.abs(data) > LARGEST_INTEGER).any():
            warn("NAs introduced by coercion to integer range")
        data = np.where(too_large, np.nan, np.trunc(data))
    if data.dtype.kind == "f" and (missing := np.isnan(data)).any():
        return np.where(missing, np.nan, data != 0 if type == "logical" else data)
    return data.astype(bool if type == "logical" else np.int64)


def plain(value: Value) -> Value:
    """Return a factor as the text of its levels, and anything else as it is."""
    if not value.is_factor:
        return value
    codes = np.nan_to_num(value.data).astype(np.intp)
    texts = np.concatenate([objects([None]), value.levels])[codes]
    return Value(texts, "character", value.labels, {}, value.one_dimensional)


def strings(x: Any) -> Array:
    """Return what ``as.character`` does, as a flat array with `None` for NA."""
    value = plain(unpack(x))
    if "POSIXct" in value.classes:
        return objects(None if np.isnan(t) else str(datetime.fromtimestamp(t)) for t in value.flat)
    if "Date" in value.classes:
        days = np.floor(value.flat).astype("datetime64[D]")
        return objects(None if text == "NaT" else text for text in days.astype(str).tolist())
    return convert(value, "character").ravel(order="F")


def doubles(x: Any) -> Array:
    """Return what ``as.numeric`` does, as a flat array."""
    return convert(unpack(x), "double").ravel(order="F")


def integers(x: Any) -> Array:
    """Return an argument that counts something as a flat array of integers; NA is an error."""
    numbers = doubles(x)
    if not np.isfinite(numbers).all():
        raise PysideError("a whole number is needed here, not NA or an infinite value.")
    return numbers.astype(np.int64)


def integer(x: Any) -> int:
    """Return an argument that is one count."""
    if type(x) is int:
        return x
    numbers = integers(x)
    if not numbers.size:
        raise PysideError("a number is needed here, but the argument has length 0.")
    return int(numbers[0])


def _each_distinct(value: Value, function: Callable[[Value], Array]) -> Array:
    """Convert each distinct element once: a long column of text or codes has few."""
    flat = value.flat
    if flat.size < 100 or value.type in ("double", "complex"):
        return function(Value(flat, value.type)).reshape(value.data.shape, order="F")
    codes, distinct = pd.factorize(flat)
    absent = [missing_element(value.type)]
    converted = function(Value(np.concatenate([distinct, absent]), value.type))
    return converted[codes].reshape(value.data.shape, order="F")


def _texts(value: Value) -> Iterable[str | None]:
    # Here, because the text package is itself written over this module.
    from pyside.runtime.text.numbers import number_text, number_texts

    if value.type == "double":
        return (None if text == "NA" else text for text in number_texts(value.flat))
    elements = value.flat.tolist()
    if value.type == "complex":
        signs = ["-" if z.imag < 0 else "+" for z in elements]
        return (
            None if z != z else f"{number_text(z.real)}{sign}{number_text(abs(z.imag))}i"
            for z, sign in zip(elements, signs, strict=True)
        )
    if value.type == "logical":
        return (None if x != x else "TRUE" if x else "FALSE" for x in elements)
    return (None if x != x else str(int(x)) for x in elements)


def _truths(texts: Value) -> Array:
    return np.array([_TRUTH.get(text, np.nan) for text in texts.data])


def _parse_number(text: str | None) -> float | None:
    """Return `nan` for what is missing, and `None` for what is not a number."""
    if text is None or text.strip() in ("NA", ""):
        return np.nan
    # Python would also read 1_000, full-width digits, and a number after a full-width space.
    if "_" in text or not text.rstrip().isascii() or "\xa0" in text:
        return None
    try:
        number = float.fromhex(text) if "x" in text.lower() else float(text)
    except ValueError:
        return None
    return NAN if number != number else number


def _parse_numbers(texts: Value) -> Array:
    numbers = [_parse_number(text) for text in texts.data]
    if None in numbers:
        warn("NAs introduced by coercion")
    return np.array(numbers, dtype=float)


def _to_list(value: Value) -> Array:
    if not is_atomic(value):
        return value.data
    flat = value.flat
    if value.type == "double":
        elements = objects(flat)
    elif flat.dtype.kind in "biO" and not value.missing.any():
        elements = flat.astype(object)
    else:
        elements = objects(pack(Value(flat[i : i + 1], value.type)) for i in range(flat.size))
    return elements.reshape(value.data.shape, order="F")


def _from_list(value: Value, type: RType) -> Array:
    elements = [unpack(element) for element in value.flat]
    if value.type != "list" or any(len(e) != 1 or not is_atomic(e) for e in elements):
        if type == "character" and value.type == "list":
            return objects(map(_deparsed, elements)).reshape(value.data.shape, order="F")
        raise PysideError(
            f"'{value.type}' object cannot be coerced to type '{type}'.",
            "Select one column, or flatten it first with unlist or as.matrix.",
        )
    parts = [convert(element, type).ravel() for element in elements]
    flat = np.concatenate(parts) if parts else convert(unpack(None), type)
    return flat.reshape(value.data.shape, order="F")


def _deparsed(value: Value) -> str | None:
    """Write a list's element as R code, which is how ``as.character`` shows a longer vector."""
    from pyside.runtime.text.deparsing import code_lines

    if len(value) == 1 and value.type == "character":
        return value.flat[0]  # type: ignore[no-any-return]
    return code_lines(value, np.inf, exact=False)[0]
