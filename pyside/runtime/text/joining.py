"""``paste`` and ``toString``."""

from typing import Any

from pyside.rtypes import objects
from pyside.runtime.base.arguments import dots
from pyside.runtime.base.coercion import integer
from pyside.runtime.registry import implements
from pyside.runtime.text.vectors import recycled_rows, texts_of
from pyside.runtime.text.widths import cut_to_width, text_width


@implements("paste", kind="vector")
def paste(
    *args: Any, sep: str = " ", collapse: str | None = None, recycle0: bool = False, **named: Any
) -> Any:
    """Join the arguments element by element, and then the results if `collapse` is given."""
    columns = [texts_of(x) for _, x in dots(args, named)]
    if any(columns) and not recycle0:
        columns = [column or [""] for column in columns]
    texts = list(map(sep.join, recycled_rows(*columns)))
    if collapse is not None:
        return collapse.join(texts)
    return texts[0] if len(texts) == 1 else objects(texts)


@implements("paste0", kind="vector")
def paste0(*args: Any, collapse: str | None = None, recycle0: bool = False, **named: Any) -> Any:
    """Join the arguments element by element, with nothing between them."""
    return paste(*args, *named.values(), sep="", collapse=collapse, recycle0=recycle0)


@implements("toString", kind="scalar")
def to_string(x: Any, width: float | None = None, collapse: str = ", ") -> str:
    """Join the elements of `x` into one string of at most `width` columns."""
    text = collapse.join(texts_of(x))
    if not width or text_width(text) <= width:
        return text
    return cut_to_width(text, max(6, integer(width)) - 4) + "...."
