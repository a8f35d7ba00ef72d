"""Finding, replacing and splitting text at regular expressions."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Value, objects, pack, unpack
from pyside.runtime.base.building import characters, vector
from pyside.runtime.base.coercion import strings
from pyside.runtime.registry import implements
from pyside.runtime.text.dialects import compiled, for_every_match, replacer
from pyside.runtime.text.vectors import each_string, replaced

if TYPE_CHECKING:
    from regex import Match, Pattern

_LOOKS_BACK = re.compile(r"(?<!\[)\^|\(\?<|\\[AbBmM]")
_SPECIAL = frozenset(r".\|()[]{}^$*+?")


@implements("grepl", kind="vector")
def grepl(
    pattern: Any, x: Any, ignore_case: bool = False, perl: bool = False, fixed: bool = False
) -> Any:
    """Tell which elements of `x` match."""
    search = compiled(pattern, ignore_case, perl, fixed).search
    found = [text is not None and search(text) is not None for text in strings(x).tolist()]
    return vector(np.array(found, dtype=bool))


@implements("grep", kind="vector")
def grep(
    pattern: Any,
    x: Any,
    ignore_case: bool = False,
    perl: bool = False,
    value: bool = False,
    fixed: bool = False,
    *,
    invert: bool = False,
) -> Any:
    """Return the positions of the elements that match, or with `value` the elements."""
    source = unpack(x)
    found = np.atleast_1d(grepl(pattern, source, ignore_case, perl, fixed)) != invert
    if not value:
        return vector(np.flatnonzero(found) + 1)
    return vector(strings(source)[found], None if source.names is None else source.names[found])


def substituted(
    pattern: "Pattern[str]", replacement: str | None, x: Any, count: int, dialect: str
) -> list[str | None]:
    """Replace the first `count` matches in each element, or all if it is 0."""
    if replacement is None:
        return each_string(lambda text: None if pattern.search(text) else text, x)
    template = replacer(replacement, pattern.groups, dialect)
    return each_string(lambda text: pattern.sub(template, text, count), x)


def _substitute(
    pattern: Any, replacement: Any, x: Any, ignore_case: bool, perl: bool, fixed: bool, every: bool
) -> Any:
    old, new = strings(pattern)[0], strings(replacement)[0]
    if fixed and old and new is not None:
        return replaced(x, each_string(lambda text: text.replace(old, new, -1 if every else 1), x))
    expression = compiled(pattern, ignore_case, perl, fixed)
    if every:
        expression = for_every_match(expression)
    return replaced(
        x, substituted(expression, new, x, 0 if every else 1, "perl" if perl else "extended")
    )


@implements("sub")
def sub(
    pattern: Any,
    replacement: Any,
    x: Any,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
) -> Any:
    """Replace the first match in each element."""
    return _substitute(pattern, replacement, x, ignore_case, perl, fixed, every=False)


@implements("gsub")
def gsub(
    pattern: Any,
    replacement: Any,
    x: Any,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
) -> Any:
    """Replace every match in each element."""
    return _substitute(pattern, replacement, x, ignore_case, perl, fixed, every=True)


def _split_at_pattern(pattern: "Pattern[str]", text: str) -> list[str]:
    # R starts afresh on what is left, so ^ and look-behinds see nothing of the earlier pieces.
    looks_back = _LOOKS_BACK.search(pattern.pattern)
    pieces, position = [], 0
    while position < len(text) and (match := pattern.search(text, position)):
        start, end = match.span()
        pieces.append(text[position:start] if end > position else text[position])
        position = max(end, position + 1)
        if looks_back:
            text, position = text[position:], 0
    return [*pieces, text[position:]]


def _splitter(split: str, perl: bool, fixed: bool) -> Callable[[str], list[str]]:
    if split == "":
        return lambda text: [*text, ""]
    if split is not None and (fixed or _SPECIAL.isdisjoint(split)):
        return lambda text: text.split(split)
    return partial(_split_at_pattern, compiled(split, perl=perl))


@implements("strsplit", kind="list")
def strsplit(x: Any, split: Any, fixed: bool = False, perl: bool = False) -> Any:
    """Split each element at the matches of `split`; an empty pattern gives its characters."""
    value = unpack(x)
    if value.type != "character":
        raise PysideError("strsplit(): non-character argument.", "Convert it with as.character.")
    splitters = [_splitter(each, perl, fixed) for each in list(strings(split)) or [""]]

    def pieces(text: str | None, splitter: Callable[[str], list[str]]) -> Any:
        if text is None:
            return characters([None])
        found = splitter(text)
        if not found[-1]:
            found.pop()
        return found[0] if len(found) == 1 else np.array(found, dtype=object)

    parts = objects(map(pieces, value.flat.tolist(), cycle(splitters)))
    return pack(Value(parts, "list", (value.names,)))


def _span(match: "Match[str] | None") -> tuple[int, int]:
    """Return R's start and length of a match."""
    return (-1, -1) if match is None else (match.start() + 1, len(match[0]))


def _located(spans: Iterable[tuple[float, float]], is_ascii: bool) -> Any:
    starts, lengths = np.array(list(spans)).reshape(-1, 2).T
    attributes = {"match.length": pack(Value(lengths, "integer"))}
    if is_ascii:
        attributes |= {"index.type": "chars", "useBytes": True}
    return pack(Value(starts, "integer", (), attributes))


@implements("regexpr")
def regexpr(
    pattern: Any, text: Any, ignore_case: bool = False, perl: bool = False, fixed: bool = False
) -> Any:
    """Locate the first match in each element; -1 stands for none."""
    expression, texts = compiled(pattern, ignore_case, perl, fixed), strings(text).tolist()
    spans = ((np.nan, np.nan) if each is None else _span(expression.search(each)) for each in texts)
    return _located(spans, _are_ascii(expression, texts))


@implements("gregexpr", kind="list")
def gregexpr(
    pattern: Any, text: Any, ignore_case: bool = False, perl: bool = False, fixed: bool = False
) -> Any:
    """Locate every match in each element."""
    expression, texts = compiled(pattern, ignore_case, perl, fixed), strings(text).tolist()
    find, is_ascii = for_every_match(expression).finditer, _are_ascii(expression, texts)

    def spans(text: str) -> Iterable[tuple[int, int]]:
        return [_span(match) for match in find(text) if match.start() < len(text)] or [_span(None)]

    return [
        _located([(np.nan, np.nan)], False) if each is None else _located(spans(each), is_ascii)
        for each in texts
    ]


def _are_ascii(pattern: "Pattern[str]", texts: list[str | None]) -> bool:
    return pattern.pattern.isascii() and all(map(str.isascii, filter(None, texts)))


@implements("regmatches")
def regmatches(x: Any, m: Any) -> Any:
    """Extract what `regexpr` or `gregexpr` located."""

    def extract(texts: Iterable[str], located: Value) -> Value:
        lengths = unpack(located.attributes["match.length"]).flat.tolist()
        spans = zip(texts, located.flat.tolist(), lengths, strict=False)
        found = (text[int(at) - 1 : int(at + length) - 1] for text, at, length in spans if at > 0)
        return Value(objects(found), "character")

    located, names = unpack(m), unpack(x).names
    if located.type != "list":
        names = None if names is None else names[located.flat > 0]
        return pack(extract(strings(x), located).with_labels(names))
    pairs = zip(strings(x), located.flat, strict=True)
    parts = (pack(extract(cycle([text]), unpack(each))) for text, each in pairs)
    return pack(Value(objects(parts), "list", (names,)))
