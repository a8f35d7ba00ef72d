"""Functions on the characters of each string."""

import re
import textwrap
from collections import Counter
from collections.abc import Callable
from itertools import cycle, islice
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Value, labels_from, objects, pack, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.coercion import integer, integers, strings
from pyside.runtime.registry import implements
from pyside.runtime.text.joining import cut_to_width, texts_of
from pyside.runtime.text.names import unique_names, valid_names
from pyside.runtime.text.patterns import like_text, sub
from pyside.runtime.text.settings import OPTIONS
from pyside.runtime.text.widths import text_width

_MEASURES: dict[str, Callable[[str], int]] = {
    "chars": len,
    "bytes": lambda text: len(text.encode()),
    "width": text_width,
}


def _each(change: Callable[..., str], x: Any, *others: Any) -> Any:
    """Change every string of `x` but NA, recycling the other arguments."""
    rows = zip(strings(x), *map(cycle, others), strict=False)
    return like_text(x, (None if row[0] is None else change(*row) for row in rows))


def _recycled(*columns: Any) -> list[tuple[Any, ...]]:
    count = max(map(len, columns))
    return list(islice(zip(*map(cycle, columns), strict=False), count))


@implements("nchar")
def nchar(x: Any, type: str = "chars") -> Any:
    """Count the characters, bytes or columns of each string."""
    value = unpack(x)
    if value.is_factor:
        raise PysideError("nchar() requires a character vector.", "Convert it with as.character.")
    type = choice(type, tuple(_MEASURES))
    missing = 2 if type == "width" else np.nan
    counts = np.array([missing if t is None else _MEASURES[type](t) for t in strings(value)])
    data = counts.reshape(value.data.shape, order="F")
    return pack(Value(data, "integer", value.labels, {}, value.one_dimensional))


@implements("nzchar")
def nzchar(x: Any) -> Any:
    """Tell which strings are not empty."""
    value = unpack(x)
    found = np.asarray(strings(value) != "", dtype=bool).reshape(value.data.shape, order="F")
    return pack(Value(found, "logical", value.labels))


@implements("substr")
def substr(x: Any, start: Any, stop: Any) -> Any:
    """Return the characters from `start` to `stop`, counting from 1."""
    return _each(
        lambda text, a, b: text[max(a - 1, 0) : max(b, 0)], x, *map(integers, (start, stop))
    )


@implements("substring")
def substring(text: Any, first: Any, last: Any = 1_000_000) -> Any:
    """Like `substr`, but recycle `text` too."""
    texts = strings(text)
    count = max(len(integers(first)), len(integers(last)))
    return substr(np.resize(texts, count) if 0 < len(texts) < count else text, first, last)


@implements("substr<-")
def set_substr(x: Any, start: Any, stop: Any, value: Any) -> Any:
    """Overwrite the characters from `start` to `stop`; the length stays the same."""

    def overwrite(text: str, first: int, last: int, new: str) -> str:
        new = new[: max(min(last, len(text)) - first + 1, 0)]
        return text[: first - 1] + new + text[first - 1 + len(new) :]

    return _each(overwrite, x, np.maximum(integers(start), 1), integers(stop), texts_of(value))


def _recased(change: Callable[[str], str], x: Any) -> Any:
    # R changes one character into one: ß stays as it is.
    return _each(lambda text: "".join(c if len(change(c)) > 1 else change(c) for c in text), x)


@implements("toupper")
def toupper(x: Any) -> Any:
    """Return the strings in capitals."""
    return _recased(str.upper, x)


@implements("tolower")
def tolower(x: Any) -> Any:
    """Return the strings in small letters."""
    return _recased(str.lower, x)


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
def trimws(x: Any, which: str = "both", whitespace: str = "[ \t\r\n]") -> Any:
    """Remove white space from the ends of the strings."""
    which = choice(which, ("both", "left", "right"))
    if which != "right":
        x = sub(f"^{whitespace}+", "", x, perl=True)
    return x if which == "left" else sub(f"{whitespace}+$", "", x, perl=True)


def _affix_test(test: Callable[[str, str], bool], x: Any, affix: Any) -> Any:
    pairs = _recycled(strings(x), strings(affix))
    return pack(
        Value(np.array([np.nan if None in p else test(*p) for p in pairs], float), "logical")
    )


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
    pairs = _recycled(strings(x), integers(times).tolist())
    texts = objects(None if text is None else text * count for text, count in pairs)
    return like_text(x if len(texts) == len(unpack(x)) else None, texts)


@implements("strtrim")
def strtrim(x: Any, width: Any) -> Any:
    """Cut each string down to `width` columns."""
    return _each(cut_to_width, x, integers(width))


@implements("strwrap", kind="vector")
def strwrap(
    x: Any, width: float | None = None, indent: float = 0, exdent: float = 0, prefix: str = ""
) -> Any:
    """Break paragraphs into lines of fewer than `width` columns."""
    wrapper = textwrap.TextWrapper(
        int(np.ceil(0.9 * OPTIONS["width"] if width is None else width)) - 1,
        " " * integer(indent),
        " " * integer(exdent),
        break_long_words=False,
        break_on_hyphens=False,
    )
    lines: list[str] = []
    for text in texts_of(x):
        for number, paragraph in enumerate(re.split(r"\n[ \t\n]*\n", text)):
            # Two spaces survive only after the end of a sentence.
            spaced = re.sub(r"([.?!][)\"']?\s)?\s+", lambda m: f"{m[1] or ''} ", paragraph.strip())
            lines += [""] * (number > 0) + (wrapper.wrap(spaced) or [""])
    return pack(Value(objects(prefix + line for line in lines), "character"))


def _abbreviation(name: str, length: int) -> str:
    """Drop small vowels, then small letters, then anything, from the end; never an initial."""
    chars = list(name.strip())

    def ends_word(position: int) -> bool:
        return position + 1 == len(chars) or chars[position + 1].isspace()

    rules: list[Callable[[int], bool]] = [
        lambda i: chars[i] in "aeiou" and ends_word(i),
        lambda i: chars[i] in "aeiou",
        lambda i: chars[i].islower() and ends_word(i),
        lambda i: chars[i].islower(),
        lambda i: not chars[i].isspace(),
    ]
    spaces = sum(char.isspace() for char in chars)
    for droppable in rules:
        for position in range(len(chars) - 1, 0, -1):
            if len(chars) - spaces <= length:
                break
            if droppable(position) and not chars[position - 1].isspace():
                del chars[position]
    for position in range(len(chars) - 1, 0, -1):
        if len(chars) > length and chars[position].isspace():
            del chars[position]
    return "".join(chars)


@implements("abbreviate", kind="vector")
def abbreviate(
    names_arg: Any,
    minlength: float = 4,
    *,
    dot: bool = False,
    strict: bool = False,
    named: bool = True,
) -> Any:
    """Shorten names to `minlength`, or to as much more as keeps distinct names distinct."""
    names, length = strings(names_arg), integer(minlength)
    short = {name: _abbreviation(name, length) for name in names if name is not None}
    while not strict and length < max(map(len, short), default=0):
        counts = Counter(short.values())
        length += 1
        short |= {n: _abbreviation(n, length) for n, text in short.items() if counts[text] > 1}
    if dot:
        short = {name: text + "." * (text != name.strip()) for name, text in short.items()}
    labels = (labels_from(names),) if named else ()
    return pack(Value(objects(map(short.get, names)), "character", labels))


@implements("make.names", kind="vector")
def make_names(names: Any, unique: bool = False) -> Any:
    """Make names that R code can use without backticks."""
    return pack(Value(objects(valid_names(strings(names), unique)), "character"))


@implements("make.unique", kind="vector")
def make_unique(names: Any, sep: str = ".") -> Any:
    """Number the repeats among the names."""
    return pack(Value(objects(unique_names(texts_of(names), sep)), "character"))
