"""Quotation marks: put around text, or left off when it is printed."""

from typing import Any

import pandas as pd

from pyside.rtypes import pack, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import characters
from pyside.runtime.base.coercion import integer, strings
from pyside.runtime.registry import implements
from pyside.runtime.text.formatting import JUSTIFICATIONS
from pyside.runtime.text.vectors import shaped_like, texts_of
from pyside.runtime.text.widths import escaped, pad, widest


@implements("sQuote")
def s_quote(x: Any, q: bool = True) -> Any:
    """Put text in single quotation marks: typographic ones, unless `q` is false."""
    return shaped_like(unpack(x), (f"‘{text}’" if q else f"'{text}'" for text in texts_of(x)))


@implements("dQuote")
def d_quote(x: Any, q: bool = True) -> Any:
    """Put text in double quotation marks: typographic ones, unless `q` is false."""
    return shaped_like(unpack(x), (f"“{text}”" if q else f'"{text}"' for text in texts_of(x)))


@implements("noquote")
def noquote(obj: Any) -> Any:
    """Mark text to be printed without quotation marks."""
    value = unpack(obj)
    if "noquote" in value.classes:
        return obj
    classes = characters(["noquote", *value.classes])
    return pack(value.with_attributes(value.attributes | {"class": classes}))


@implements("encodeString")
def encode_string(
    x: Any, width: Any = 0, quote: str = "", na_encode: bool = True, justify: str = "left"
) -> Any:
    """Write text with the escapes that ``print`` would show."""
    value = unpack(x)
    na = ("NA" if quote else "<NA>") if na_encode else None
    texts = [na if text is None else escaped(text, quote) for text in strings(value)]
    least = widest(filter(None, texts)) if pd.isna(width) else integer(width)
    side = choice(justify, JUSTIFICATIONS)
    return shaped_like(value, (None if text is None else pad(text, least, side) for text in texts))
