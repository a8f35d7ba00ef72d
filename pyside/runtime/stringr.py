"""The stringr package's commonest functions."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import RType, Value, objects, pack, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.coercion import integer, strings
from pyside.runtime.registry import implements
from pyside.runtime.text.dialects import in_dialect
from pyside.runtime.text.patterns import substituted
from pyside.runtime.text.vectors import each_string, shaped_like

if TYPE_CHECKING:
    from regex import Pattern


def _named_like(string: Any, results: Iterable[Any], type: RType = "character") -> Any:
    value = unpack(string)
    return shaped_like(Value(value.flat, value.type, (value.names,)), results, type)


def _each(string: Any, function: Callable[[str], Any], type: RType = "character") -> Any:
    """Apply a function to each text; NA stays NA."""
    return _named_like(string, each_string(function, string), type)


def _compiled(pattern: Any) -> "Pattern[str]":
    if not isinstance(pattern, str):
        raise PysideError("stringr's functions take one unnamed pattern here.", "Use a loop.")
    return in_dialect(pattern, "icu")


def _replaced(string: Any, pattern: Any, replacement: Any, count: int) -> Any:
    if len(texts := strings(replacement)) != 1 or callable(replacement):
        raise PysideError("stringr's functions take one text as the replacement here.")
    return _named_like(string, substituted(_compiled(pattern), texts[0], string, count, "icu"))


@implements("str_detect", kind="vector", package="stringr")
def str_detect(string: Any, pattern: Any, negate: bool = False) -> Any:
    """Return which texts hold the pattern."""
    search = _compiled(pattern).search
    return _each(string, lambda text: bool(search(text)) != bool(negate), "logical")


@implements("str_extract", kind="vector", package="stringr")
def str_extract(string: Any, pattern: Any) -> Any:
    """Return the first match in each text, or NA."""
    search = _compiled(pattern).search
    return _each(string, lambda text: found[0] if (found := search(text)) else None)


@implements("str_replace", kind="vector", package="stringr")
def str_replace(string: Any, pattern: Any, replacement: str) -> Any:
    """Replace the first match in each text."""
    return _replaced(string, pattern, replacement, 1)


@implements("str_replace_all", kind="vector", package="stringr")
def str_replace_all(string: Any, pattern: Any, replacement: str | None = None) -> Any:
    """Replace every match. A named `pattern` holds a replacement for each name, made in turn."""
    if (patterns := unpack(pattern).names) is None:
        return _replaced(string, pattern, replacement, 0)
    for old, new in zip(patterns, strings(pattern), strict=True):
        string = _replaced(string, old, new, 0)
    return string


@implements("str_remove", kind="vector", package="stringr")
def str_remove(string: Any, pattern: Any) -> Any:
    """Remove the first match in each text."""
    return str_replace(string, pattern, "")


@implements("str_remove_all", kind="vector", package="stringr")
def str_remove_all(string: Any, pattern: Any) -> Any:
    """Remove every match."""
    return str_replace_all(string, pattern, "")


@implements("str_sub", kind="vector", package="stringr")
def str_sub(string: Any, start: Any = 1, end: Any = -1) -> Any:
    """Return the characters from `start` to `end`; negative positions count from the end."""
    if len(unpack(start)) != 1 or len(unpack(end)) != 1:
        raise PysideError("str_sub() takes one start and one end here.", "Use substring.")
    first, last = integer(start), integer(end)
    part = slice(first - (first > 0), None if last == -1 else last + (last < 0))
    return _each(string, lambda text: text[part])


@implements("str_c", kind="vector", package="stringr")
def str_c(*args: Any, sep: str = "", collapse: str | None = None) -> Any:
    """Join the arguments element by element. Unlike `paste`, NA anywhere gives NA."""
    columns = [strings(x) for x in args if x is not None]
    if len({len(column) for column in columns} - {1}) > 1:
        raise PysideError("str_c(): the arguments must have one length, or one element.")
    rows = zip(*np.broadcast_arrays(*columns), strict=True)
    texts = [None if None in row else sep.join(row) for row in rows]
    if collapse is not None:
        texts = [None if None in texts else collapse.join(map(str, texts))]
    return pack(Value(objects(texts), "character"))


@implements("str_length", kind="vector", package="stringr")
def str_length(string: Any) -> Any:
    """Return the number of characters."""
    return _each(string, len, "integer")


@implements("str_trim", kind="vector", package="stringr")
def str_trim(string: Any, side: str = "both") -> Any:
    """Remove white space from the ends."""
    strips = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}
    return _each(string, strips[choice(side, list(strips))])


@implements("str_to_upper", kind="vector", package="stringr")
def str_to_upper(string: Any) -> Any:
    """Return text in upper case."""
    return _each(string, str.upper)


@implements("str_to_lower", kind="vector", package="stringr")
def str_to_lower(string: Any) -> Any:
    """Return text in lower case."""
    return _each(string, str.lower)
