"""``cat`` and its relatives."""

import sys
from collections.abc import Iterator
from itertools import cycle
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Value, objects, unpack
from pyside.runtime.base.arguments import dots
from pyside.runtime.base.coercion import integer, is_atomic
from pyside.runtime.io.connections import STDERR, STDOUT, write_to
from pyside.runtime.registry import implements
from pyside.runtime.text.cells import atomic_cells
from pyside.runtime.text.joining import paste0
from pyside.runtime.text.numbers import number_texts
from pyside.runtime.text.settings import OPTIONS
from pyside.runtime.text.vectors import single_text, texts_of
from pyside.runtime.text.visibility import invisible


def _cat_texts(x: Any) -> list[str]:
    if (text := single_text(x, None)) is not None:
        return [text]
    value = unpack(x)
    if value.type == "list" and all(len(unpack(each)) == 1 for each in value.flat):
        return [text for each in value.flat for text in _cat_texts(each)]
    if not is_atomic(value):
        raise PysideError(f"cat() cannot write a value of type '{value.type}'.", "Use print.")
    if value.type == "double":
        return number_texts(value.flat, None)
    # Without its attributes a factor is its codes, which is what cat writes.
    return atomic_cells(Value(value.flat, value.type))


def _filled(texts: list[str], separators: list[str], width: float) -> Iterator[str]:
    """Yield the texts with the separators in turn between them, in lines of at most `width`."""
    yield from texts[:1]
    used = sum(map(len, texts[:1]))
    for text, separator in zip(texts[1:], cycle(separators)):
        yield separator
        used += len(separator)
        if used + len(text) + len(separator) > width:
            yield "\n"
            used = 0
        yield text
        used += len(text)


@implements("cat", kind="null", visible=False)
def cat(
    *args: Any,
    file: Any = "",
    sep: Any = " ",
    fill: Any = False,
    append: bool = False,
    **named: Any,
) -> None:
    """Write the arguments one after another, numbers to the session's digits."""
    separators, parts = texts_of(sep) or [""], [part for _, part in dots(args, named)]
    # An empty vector has no text, but still takes a separator; so does NULL, if it comes first.
    texts = [""] if parts and parts[0] is None else []
    for part in parts:
        if part is not None:
            texts += _cat_texts(part) or [""]
    if fill or len(separators) > 1:
        width = OPTIONS["width"] if fill is True else fill or np.inf
        text = "".join(_filled(texts, separators, width))
    else:
        text = separators[0].join(texts)
    ends_line = fill or any("\n" in separator for separator in separators)
    write_to(file, text + "\n" if ends_line else text, append)
    return invisible(None)


@implements("write", kind="null", visible=False)
def write(
    x: Any, file: Any = "data", ncolumns: float | None = None, append: bool = False, sep: str = " "
) -> None:
    """Write the elements of `x`, so many to a line."""
    if ncolumns is None:
        ncolumns = 1 if unpack(x).type == "character" else 5
    return cat(x, file=file, sep=objects([sep] * (integer(ncolumns) - 1) + ["\n"]), append=append)


@implements("writeLines", kind="null", visible=False)
def write_lines(text: Any, con: Any = STDOUT, sep: str = "\n") -> None:
    """Write each string, and `sep` after it."""
    if unpack(text).type != "character":
        raise PysideError("writeLines() can only write text.", "Convert it with as.character.")
    write_to(con, sep.join([*texts_of(text), ""]))
    return invisible(None)


@implements("message", "packageStartupMessage", kind="null", visible=False)
def message(*args: Any, append_lf: bool = True) -> None:
    """Write the arguments to standard error."""
    write_to(STDERR, "".join(paste0(x, collapse="") for x in args) + "\n" * append_lf)
    return invisible(None)


@implements("flush.console", kind="null", visible=False)
def flush_console() -> None:
    """Let pending output appear."""
    sys.stdout.flush()
    return invisible(None)
