"""R's dialects of regular expressions, put into that of the `regex` library."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pyside.errors import PysideError
from pyside.runtime.base.coercion import strings

if TYPE_CHECKING:
    from regex import Match, Pattern

_EXTENDED_PIECE = re.compile(r"\\.|\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\$|(?:^|\|)[*+?]", re.DOTALL)
_EXTENDED = {r"\<": r"\m", r"\>": r"\M", "$": r"\Z", r"\d": "[0-9]", r"\D": "[^0-9]"}
_ESCAPE = re.compile(r"\\Q(?P<literal>.*?)(?:\\E|$)|\\x\{(?P<code>[\da-fA-F]+)\}|\\.", re.DOTALL)
_REPLACEMENT_PIECE = re.compile(r"\\(.?)|[^\\]+", re.DOTALL)
_CASES: dict[str, Callable[[str], str]] = {"U": str.upper, "L": str.lower, "E": str}


def compiled(
    pattern: Any, ignore_case: bool = False, perl: bool = False, fixed: bool = False
) -> "Pattern[str]":
    """Compile the first element of `pattern`, as ``grep`` and its relatives read it."""
    texts = strings(pattern)
    if not len(texts) or texts[0] is None:
        raise PysideError("the pattern is empty or NA.")
    dialect = "fixed" if fixed else "perl" if perl else "extended"
    return in_dialect(texts[0], dialect, bool(ignore_case) and not fixed)


@lru_cache(maxsize=256)
def in_dialect(pattern: str, dialect: str, ignore_case: bool = False) -> "Pattern[str]":
    """Compile a pattern that is "fixed", "extended", "perl" or, as stringr's are, "icu"."""
    import regex

    flags = regex.IGNORECASE if ignore_case else 0
    source = regex.escape(pattern) if dialect == "fixed" else _ESCAPE.sub(_from_escape, pattern)
    if dialect == "extended":
        source = _EXTENDED_PIECE.sub(_from_extended, source)
        # It takes the longest alternative, where the others take the first.
        is_lazy = re.search(r"[*+?}]\?", pattern)
        flags |= regex.DOTALL | (regex.POSIX if "|" in pattern and not is_lazy else 0)
    elif dialect == "perl" and r"\p" not in pattern and (pattern.isascii() or not ignore_case):
        # Perl's classes, such as \w, hold only ASCII, but its properties and cases go beyond.
        flags |= regex.ASCII
    elif dialect == "icu":
        source = re.sub(r"\[:(\w+):\]", lambda match: rf"\p{{{match[1]}}}", source)
        source = source.replace(r"\p{punct}", r"\p{P}")
        flags |= regex.VERSION1
    try:
        return regex.compile(source, flags)
    except regex.error as error:
        raise PysideError(
            f"invalid regular expression '{pattern}': {error}.",
            "Escape its special characters, or match it as fixed text.",
        ) from None


def _from_escape(match: re.Match[str]) -> str:
    if match["code"]:
        return re.escape(chr(int(match["code"], 16)))
    return match[0] if match["literal"] is None else re.escape(match["literal"])


def _from_extended(match: re.Match[str]) -> str:
    piece = match[0]
    if piece.startswith("["):
        # Inside brackets a backslash is an ordinary character.
        return piece.replace("\\", "\\\\")
    if piece.startswith(("\\", "$")):
        return _EXTENDED.get(piece, piece)
    # A repetition of nothing is let pass, which is why "*.csv" works in R.
    return piece[:-1]


def for_every_match(pattern: "Pattern[str]") -> "Pattern[str]":
    """Leave out an empty match that touches the one before, as base R does."""
    import regex

    return regex.compile(rf"(?:{pattern.pattern})(?:\A|(?!\G))", pattern.flags)


def replacer(replacement: str, groups: int, dialect: str) -> "str | Callable[[Match[str]], str]":
    """Read R's replacement: ``\\1`` is a group, and Perl's ``\\U`` changes its case."""
    pieces: list[tuple[str | int, Callable[[str], str]]] = []
    case = _CASES["E"]
    for piece in _REPLACEMENT_PIECE.finditer(replacement):
        code = piece[1]
        if dialect == "perl" and code in _CASES:
            case = _CASES[code]
        elif code and code.isdecimal() and (code != "0" or dialect == "icu"):
            pieces.append((int(code) if int(code) <= groups else "", case))
        else:
            pieces.append((piece[0] if code is None else code, case))
    if all(isinstance(part, str) for part, _ in pieces):
        return "".join(str(part) for part, _ in pieces).replace("\\", "\\\\")
    return lambda match: "".join(
        [part if isinstance(part, str) else case(match[part] or "") for part, case in pieces]
    )
