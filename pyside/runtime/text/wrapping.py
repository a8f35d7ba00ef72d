"""``strwrap``: paragraphs broken into lines."""

import re
from collections.abc import Iterator
from typing import Any

from pyside.runtime.base.building import characters
from pyside.runtime.base.coercion import integer
from pyside.runtime.registry import implements
from pyside.runtime.text.settings import OPTIONS
from pyside.runtime.text.vectors import texts_of
from pyside.runtime.text.widths import text_width

_PARAGRAPH_BREAK = re.compile(r"\n[ \t\n]*\n")
_WORD_AND_GAP = re.compile(r"([^ \t\n]+)([ \t\n]*)")
_SENTENCE_END = re.compile(r"[.?!][)\"']?$")


@implements("strwrap", kind="vector")
def strwrap(
    x: Any, width: float | None = None, indent: float = 0, exdent: float = 0, prefix: str = ""
) -> Any:
    """Break paragraphs into lines of fewer than `width` columns."""
    width = 0.9 * OPTIONS["width"] if width is None else width
    first, later = (prefix + " " * integer(margin) for margin in (indent, exdent))
    lines: list[str] = []
    for text in texts_of(x):
        for number, paragraph in enumerate(_PARAGRAPH_BREAK.split(text)):
            lines += [prefix] * (number > 0)
            lines += list(_lines(paragraph, width, first, later)) or [prefix]
    return characters(lines)


def _lines(paragraph: str, width: float, first: str, later: str) -> Iterator[str]:
    # Not textwrap, which takes an East Asian character for one column.
    line, gap = first, ""
    for word, spaces in _WORD_AND_GAP.findall(paragraph):
        if gap and text_width(line + gap + word) >= width:
            yield line
            line, gap = later, ""
        line += gap + word
        # Two spaces survive only after the end of a sentence.
        gap = "  " if len(spaces) > 1 and _SENTENCE_END.search(word) else " "
    if gap:
        yield line
