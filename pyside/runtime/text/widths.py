"""Text as it looks on a terminal: its width, its padding and its escapes."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

_ESCAPES = dict(zip("\\\a\b\f\n\r\t\v\0", "\\abfnrtv0", strict=True))
_NEEDS_ESCAPE = re.compile(r"[\\\x00-\x1f\x7f-\x9f]")


@cache
def _char_width(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1


def text_width(text: str) -> int:
    """Return the number of columns that `text` takes: East Asian characters take two."""
    return len(text) if text.isascii() else sum(map(_char_width, text))


def widest(texts: Iterable[str]) -> int:
    """Return the width of the widest text, or 0 if there is none."""
    return max(map(text_width, texts), default=0)


def cut_to_width(text: str, width: int) -> str:
    """Return the longest start of `text` that fits in `width` columns."""
    for position, char in enumerate(text):
        if (width := width - _char_width(char)) < 0:
            return text[:position]
    return text


def pad(text: str, width: int, justify: str = "right") -> str:
    """Fill `text` out to `width` columns; `justify` is "left", "right", "centre" or "none"."""
    return _spaced(text, width - text_width(text), justify)


def _spaced(text: str, spare: int, justify: str) -> str:
    if justify == "none" or spare <= 0:
        return text
    before = spare if justify == "right" else spare // 2 if justify == "centre" else 0
    return " " * before + text + " " * (spare - before)


def aligned(texts: Iterable[str], justify: str = "right", width: int = 0) -> list[str]:
    """Pad texts to their common width, or to `width` if that is more."""
    texts = list(texts)
    widths = list(map(text_width, texts))
    width = max([width, *widths])
    return [_spaced(text, width - own, justify) for text, own in zip(texts, widths, strict=True)]


def _escape(match: re.Match[str]) -> str:
    char = match[0]
    if char in _ESCAPES:
        return "\\" + _ESCAPES[char]
    return f"\\{ord(char):03o}" if char.isascii() else f"\\u{ord(char):04x}"


def escaped(text: str, quote: str = "") -> str:
    """Write `text` as R's ``print`` does, between `quote` marks if one is given."""
    if "\\" in text or not text.isprintable():
        text = _NEEDS_ESCAPE.sub(_escape, text)
    return quote + text.replace(quote, "\\" + quote) + quote if quote else text
