"""R's mathematical annotation, as the plain text that comes nearest."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress

from pyside.port.reading.deparse import deparse
from pyside.port.reading.syntax import Node, Symbol, is_call, text_of
from pyside.port.writing.code import Code, python_call, quoted

_BETWEEN = {"*": "", "paste": "", "~": " ", "==": " = ", "^": "^", "[": "_", "/": "/"}
_BETWEEN |= {"+": " + ", "-": " - ", "list": ", ", "atop": "\n"}
_STYLES = ("italic", "bold", "bolditalic", "plain", "{")


def _letter(name: str) -> str:
    case = "SMALL" if name.islower() else "CAPITAL"
    with suppress(KeyError):
        # Unicode spells it without the b.
        return unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('MBD', 'MD')}")
    return name


def _parts(node: Node) -> Iterator[str | Node]:
    """Yield pieces of text, and the expressions that ``bquote`` puts between them."""
    if isinstance(node, Symbol):
        yield _letter(node.name)
    elif is_call(node, ".") and node.first:
        yield node.first
    elif is_call(node, *_STYLES) or (is_call(node, *_BETWEEN) and len(node.values) > 1):
        for position, value in enumerate(node.values):
            yield _BETWEEN.get(node.name or "", "") * bool(position)
            yield from _parts(value)
    else:
        text = text_of(node)
        yield deparse(node) if text is None else text


def as_text(node: Node, translate: Callable[[Node], Code]) -> Code:
    """Return code for the text of one formula."""
    parts = list(_parts(node))
    if all(isinstance(part, str) for part in parts):
        return Code(quoted("".join(map(str, parts))))
    codes = (quoted(part) if isinstance(part, str) else translate(part) for part in parts if part)
    return python_call("rt.paste0", *codes)
