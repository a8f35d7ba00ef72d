"""``paste``, ``toString`` and quoting."""

from itertools import cycle, islice
from typing import Any

from pyside.rtypes import Value, objects, pack, unpack
from pyside.runtime.base.coercion import integer, strings
from pyside.runtime.registry import implements
from pyside.runtime.text.formatting import text_like
from pyside.runtime.text.widths import text_width


def texts_of(x: Any) -> list[str]:
    """Return the elements of `x` as text, NA as the two letters."""
    if type(x) is str:
        return [x]
    return ["NA" if text is None else text for text in strings(x)]


@implements("paste", kind="vector")
def paste(*args: Any, sep: str = " ", collapse: str | None = None, recycle0: bool = False) -> Any:
    """Join the arguments element by element, and then the results if `collapse` is given."""
    columns = [texts_of(x) for x in args]
    count = 0 if recycle0 and not all(columns) else max(map(len, columns), default=0)
    rows = zip(*(cycle(column or [""]) for column in columns), strict=False)
    texts = map(sep.join, islice(rows, count))
    if collapse is not None:
        return collapse.join(texts)
    return next(texts) if count == 1 else objects(texts)


@implements("paste0", kind="vector")
def paste0(*args: Any, collapse: str | None = None, recycle0: bool = False) -> Any:
    """Join the arguments element by element, with nothing between them."""
    return paste(*args, sep="", collapse=collapse, recycle0=recycle0)


@implements("toString", kind="scalar")
def to_string(x: Any, width: float | None = None, collapse: str = ", ") -> str:
    """Join the elements of `x` into one string of at most `width` columns."""
    text = collapse.join(texts_of(x))
    if not width or text_width(text) <= width:
        return text
    return cut_to_width(text, max(6, integer(width)) - 4) + "...."


def cut_to_width(text: str, width: int) -> str:
    """Return the longest start of `text` that fits in `width` columns."""
    text = text[: max(width, 0)]
    while text and text_width(text) > width:
        text = text[:-1]
    return text


@implements("sQuote")
def s_quote(x: Any, q: bool = True) -> Any:
    """Put text in single quotation marks: typographic ones, unless `q` is false."""
    return text_like(unpack(x), (f"‘{text}’" if q else f"'{text}'" for text in texts_of(x)))


@implements("dQuote")
def d_quote(x: Any, q: bool = True) -> Any:
    """Put text in double quotation marks: typographic ones, unless `q` is false."""
    return text_like(unpack(x), (f"“{text}”" if q else f'"{text}"' for text in texts_of(x)))


@implements("noquote")
def noquote(obj: Any) -> Any:
    """Mark text to be printed without quotation marks."""
    value: Value = unpack(obj)
    if "noquote" in value.classes:
        return obj
    classes = pack(Value(objects(["noquote", *value.classes]), "character"))
    return pack(value.with_attributes(value.attributes | {"class": classes}))
