"""Regular expressions: R's extended and Perl dialects, and fixed strings."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Value, objects, pack, unpack
from pyside.runtime.base.coercion import strings
from pyside.runtime.registry import implements
from pyside.runtime.text.formatting import text_like

if TYPE_CHECKING:
    import regex

_PIECE = re.compile(r"\\.|\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\$", re.DOTALL)
_EXTENDED = {r"\<": r"\m", r"\>": r"\M", "$": r"\Z"}
_REPLACEMENT = re.compile(r"\\(.?)|[^\\]+", re.DOTALL)
_CASES: dict[str, Callable[[str], str]] = {"U": str.upper, "L": str.lower, "E": str}


def _from_extended(match: re.Match[str]) -> str:
    piece = match[0]
    if piece.startswith("["):
        # Inside brackets a backslash is an ordinary character, but for the class shorthands.
        return re.sub(r"\\(?![wWdDsS])", r"\\\\", piece)
    return _EXTENDED.get(piece, piece)


@lru_cache(maxsize=256)
def _compiled(pattern: str, ignore_case: bool, perl: bool, fixed: bool) -> "regex.Pattern[str]":
    import regex

    if fixed:
        return regex.compile(regex.escape(pattern))
    # The extended dialect takes the longest alternative, and Perl's the first.
    flags = regex.ASCII if perl and r"\p" not in pattern else 0
    source = pattern
    if not perl:
        source = _PIECE.sub(_from_extended, pattern)
        lazy = re.search(r"[*+?}]\?", pattern)
        flags = regex.DOTALL | (regex.POSIX if "|" in pattern and not lazy else 0)
    try:
        return regex.compile(source, flags | (regex.IGNORECASE if ignore_case else 0))
    except regex.error as error:
        raise PysideError(
            f"invalid regular expression '{pattern}': {error}.",
            "Escape its special characters, or pass fixed=True.",
        ) from None


def compiled(
    pattern: Any, ignore_case: bool = False, perl: bool = False, fixed: bool = False
) -> "regex.Pattern[str]":
    """Compile the first element of `pattern`."""
    texts = strings(pattern)
    if not len(texts) or texts[0] is None:
        raise PysideError("the pattern is empty or NA.")
    return _compiled(texts[0], bool(ignore_case), bool(perl), bool(fixed))


def _matches(pattern: "regex.Pattern[str]", text: str) -> Iterator["regex.Match[str]"]:
    """Yield the matches that R finds: none that is empty and touches the one before."""
    end = -1
    for match in pattern.finditer(text):
        if match[0] or match.start() != end:
            yield match
        end = match.end()


@implements("grepl", kind="vector")
def grepl(
    pattern: Any, x: Any, ignore_case: bool = False, perl: bool = False, fixed: bool = False
) -> Any:
    """Tell which elements of `x` match."""
    search = compiled(pattern, ignore_case, perl, fixed).search
    found = [text is not None and search(text) is not None for text in strings(x)]
    return pack(Value(np.array(found, dtype=bool), "logical"))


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
    source, texts = unpack(x), strings(x)
    found = np.atleast_1d(grepl(pattern, texts, ignore_case, perl, fixed)) != invert
    found &= ~unpack(texts).missing
    if not value:
        return pack(Value(np.flatnonzero(found) + 1, "integer"))
    names = () if source.names is None else (source.names[found],)
    return pack(Value(texts[found], "character", names))


def _expanded(replacement: str, match: "regex.Match[str]", perl: bool) -> str:
    parts, case = [], _CASES["E"]
    for piece in _REPLACEMENT.finditer(replacement):
        code = piece[1]
        if code is None:
            parts.append(piece[0])
        elif code.isdigit():
            parts.append(case(match[int(code)] or "") if int(code) <= match.re.groups else "")
        elif perl and code in _CASES:
            case = _CASES[code]
        else:
            parts.append(code)
    return "".join(parts)


def _substitute(
    pattern: "regex.Pattern[str]", replacement: Any, x: Any, perl: bool, fixed: bool, every: bool
) -> Any:
    template = strings(replacement)[0]

    def replace(text: str | None) -> str | None:
        parts, start = [], 0
        for match in _matches(pattern, text) if text is not None else ():
            if template is None:
                return None
            parts += [match.string[start : match.start()]]
            parts += [template if fixed else _expanded(template, match, perl)]
            start = match.end()
            if not every:
                break
        return None if text is None else "".join(parts) + text[start:]

    return like_text(x, map(replace, strings(x)))


def like_text(x: Any, texts: Any) -> Any:
    """Return `texts` with the shape and labels of `x` if that is text, and else bare."""
    value = unpack(x)
    if value.type == "character":
        return text_like(value, texts)
    return pack(Value(objects(texts), "character"))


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
    return _substitute(
        compiled(pattern, ignore_case, perl, fixed), replacement, x, perl, fixed, every=False
    )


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
    return _substitute(
        compiled(pattern, ignore_case, perl, fixed), replacement, x, perl, fixed, every=True
    )


def _split(text: str, pattern: "regex.Pattern[str]") -> Iterator[str]:
    while text:
        match = pattern.search(text)
        if match is None:
            yield text
            return
        yield text[: match.start()] if match.end() else text[0]
        text = text[match.end() or 1 :]


@implements("strsplit", kind="list")
def strsplit(x: Any, split: Any, fixed: bool = False, perl: bool = False) -> Any:
    """Split each element at the matches of `split`; an empty pattern gives its characters."""
    value = unpack(x)
    if value.type != "character":
        raise PysideError("strsplit(): non-character argument.", "Convert it with as.character.")
    patterns = [compiled(each, False, perl, fixed) for each in list(strings(split)) or [""]]
    pieces = (
        pack(Value(objects([None] if text is None else _split(text, pattern)), "character"))
        for text, pattern in zip(value.flat, cycle(patterns))
    )
    return pack(Value(objects(pieces), "list", () if value.names is None else (value.names,)))


def _located(matches: "list[regex.Match[str] | None]") -> Any:
    starts = [-1 if match is None else match.start() + 1 for match in matches]
    lengths = [-1 if match is None else len(match[0]) for match in matches]
    attributes = {
        "match.length": pack(Value(np.array(lengths, dtype=np.int64), "integer")),
        "index.type": "chars",
        "useBytes": False,
    }
    return pack(Value(np.array(starts, dtype=np.int64), "integer", (), attributes))


@implements("regexpr")
def regexpr(
    pattern: Any, text: Any, ignore_case: bool = False, perl: bool = False, fixed: bool = False
) -> Any:
    """Locate the first match in each element; -1 stands for none."""
    search = compiled(pattern, ignore_case, perl, fixed).search
    return _located([None if each is None else search(each) for each in strings(text)])


@implements("gregexpr", kind="list")
def gregexpr(
    pattern: Any, text: Any, ignore_case: bool = False, perl: bool = False, fixed: bool = False
) -> Any:
    """Locate every match in each element."""
    expression = compiled(pattern, ignore_case, perl, fixed)
    return [_located([*_matches(expression, each or "")] or [None]) for each in strings(text)]


@implements("regmatches")
def regmatches(x: Any, m: Any) -> Any:
    """Extract what `regexpr` or `gregexpr` located."""

    def extract(texts: Any, located: Value) -> Any:
        lengths = unpack(located.attributes["match.length"]).flat
        spans = zip(texts, located.flat - 1, lengths, strict=False)
        found = (text[start : start + length] for text, start, length in spans if start >= 0)
        return pack(Value(objects(found), "character"))

    located = unpack(m)
    if located.type != "list":
        return extract(strings(x), located)
    pairs = zip(strings(x), located.flat, strict=True)
    return [extract(cycle([text]), unpack(each)) for text, each in pairs]
