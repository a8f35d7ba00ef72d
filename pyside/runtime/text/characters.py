"""Functions on the characters of each string."""

import re
from collections.abc import Callable
from itertools import cycle
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Value, pack, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.coercion import convert, integers, strings
from pyside.runtime.registry import implements
from pyside.runtime.text.patterns import sub
from pyside.runtime.text.vectors import each_string, recycled_rows, replaced, shaped_like, texts_of
from pyside.runtime.text.widths import cut_to_width, text_width

_MEASURES: dict[str, Callable[[str], int]] = {
    "chars": len,
    "bytes": lambda text: len(text.encode()),
    "width": text_width,
}
_WHITE_SPACE = "[ \t\r\n]"


def _counts(x: Any) -> list[int | None]:
    """Return an argument's whole numbers, with `None` for NA."""
    return [int(n) if n == n else None for n in convert(unpack(x), "integer").ravel("F").tolist()]


def _each(change: Callable[..., str], x: Any, *others: list[Any]) -> Any:
    """Change every string of `x`, recycling the other arguments. NA in any of them gives NA."""
    rows = zip(strings(x).tolist(), *map(cycle, others), strict=False)
    return replaced(x, [None if None in row else change(*row) for row in rows])


@implements("nchar")
def nchar(x: Any, type: str = "chars") -> Any:
    """Count the characters, bytes or columns of each string."""
    value = unpack(x)
    if value.is_factor:
        raise PysideError("nchar() requires a character vector.", "Convert it with as.character.")
    type = choice(type, tuple(_MEASURES))
    # NA has no length, but it takes two columns.
    if type == "width":
        return shaped_like(value, map(text_width, texts_of(value)), "integer")
    return shaped_like(value, each_string(_MEASURES[type], value), "integer")


@implements("nzchar")
def nzchar(x: Any) -> Any:
    """Tell which strings are not empty."""
    value = unpack(x)
    return shaped_like(value, strings(value) != "", "logical")


@implements("substr")
def substr(x: Any, start: Any, stop: Any) -> Any:
    """Return the characters from `start` to `stop`, counting from 1."""
    parts = [
        None if first is None or last is None else slice(max(first - 1, 0), max(last, 0))
        for first, last in recycled_rows(_counts(start), _counts(stop))
    ]
    pairs = zip(strings(x).tolist(), cycle(parts))
    return replaced(x, [None if text is None or not part else text[part] for text, part in pairs])


@implements("substring")
def substring(text: Any, first: Any, last: Any = 1_000_000) -> Any:
    """Like `substr`, but recycle `text` too."""
    texts = strings(text)
    count = max(len(unpack(first)), len(unpack(last)))
    return substr(np.resize(texts, count) if 0 < len(texts) < count else text, first, last)


@implements("substr<-")
def set_substr(x: Any, start: Any, stop: Any, value: Any) -> Any:
    """Overwrite the characters from `start` to `stop`; the length stays the same."""

    def overwrite(text: str, first: int, last: int, new: str) -> str:
        before = max(first - 1, 0)
        new = new[: max(min(last, len(text)) - before, 0)]
        return text[:before] + new + text[before + len(new) :]

    return _each(overwrite, x, _counts(start), _counts(stop), strings(value).tolist())


def _recased(change: Callable[[str], str], x: Any) -> Any:
    def recase(text: str) -> str:
        if text.isascii():
            return change(text)
        # R changes one character into one: ß stays as it is.
        return "".join(char if len(new := change(char)) > 1 else new for char in text)

    return replaced(x, each_string(recase, x))


@implements("toupper")
def toupper(x: Any) -> Any:
    """Return the strings in capitals."""
    return _recased(str.upper, x)


@implements("tolower")
def tolower(x: Any) -> Any:
    """Return the strings in small letters."""
    return _recased(str.lower, x)


@implements("casefold")
def casefold(x: Any, upper: bool = False) -> Any:
    """Return text in lower or upper case."""
    return toupper(x) if upper else tolower(x)


def _ranges_expanded(spec: str) -> str:
    return re.sub(r"(.)-(.)", lambda m: "".join(map(chr, range(ord(m[1]), ord(m[2]) + 1))), spec)


@implements("chartr")
def chartr(old: str, new: str, x: Any) -> Any:
    """Replace each character of `old` by its counterpart in `new`."""
    old, new = _ranges_expanded(old), _ranges_expanded(new)
    if len(old) > len(new):
        raise PysideError("chartr(): 'old' is longer than 'new'.")
    table = str.maketrans(old, new[: len(old)])
    return _each(lambda text: text.translate(table), x)


@implements("trimws")
def trimws(x: Any, which: str = "both", whitespace: str = _WHITE_SPACE) -> Any:
    """Remove white space from the ends of the strings."""
    strips = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}
    which = choice(which, list(strips))
    if whitespace == _WHITE_SPACE:
        return replaced(x, each_string(lambda text: strips[which](text, " \t\r\n"), x))
    if which != "right":
        x = sub(f"^{whitespace}+", "", x, perl=True)
    return x if which == "left" else sub(f"{whitespace}+$", "", x, perl=True)


def _affix_test(test: Callable[[str, str], bool], x: Any, affix: Any) -> Any:
    pairs = recycled_rows(strings(x).tolist(), strings(affix).tolist())
    found = [None if text is None or part is None else test(text, part) for text, part in pairs]
    return pack(Value(np.array(found, dtype=float), "logical"))


@implements("startsWith", kind="vector")
def starts_with(x: Any, prefix: Any) -> Any:
    """Tell which strings start with `prefix`."""
    return _affix_test(str.startswith, x, prefix)


@implements("endsWith", kind="vector")
def ends_with(x: Any, suffix: Any) -> Any:
    """Tell which strings end with `suffix`."""
    return _affix_test(str.endswith, x, suffix)


@implements("strrep", kind="vector")
def strrep(x: Any, times: Any) -> Any:
    """Repeat each string."""
    pairs = recycled_rows(strings(x).tolist(), _counts(times))
    texts = [None if text is None or count is None else text * count for text, count in pairs]
    return replaced(x if len(texts) == len(unpack(x)) else None, texts)


@implements("strtrim")
def strtrim(x: Any, width: Any) -> Any:
    """Cut each string down to `width` columns."""
    return _each(cut_to_width, x, integers(width).tolist())
