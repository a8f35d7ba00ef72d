"""``format``, ``prettyNum`` and ``format.pval``."""

import re
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Value, objects, pack, pack_frame, unpack, unpack_column
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.coercion import doubles, integer, plain, strings
from pyside.runtime.base.dataframes.parts import row_labels
from pyside.runtime.dispatch import generic, method
from pyside.runtime.registry import implements
from pyside.runtime.text.cells import atomic_cells
from pyside.runtime.text.numbers import format_numbers, number_text
from pyside.runtime.text.settings import OPTIONS, using
from pyside.runtime.text.widths import aligned, escaped, pad, text_width

JUSTIFICATIONS = ("left", "right", "centre", "none")

format_ = generic("format", __name__)


def text_like(value: Value, texts: Any) -> Any:
    """Return `texts` in the shape and under the labels of `value`."""
    data = objects(texts).reshape(value.data.shape, order="F")
    return pack(Value(data, "character", value.labels, {}, value.one_dimensional))


def prettified(
    text: str, big_mark: str = "", decimal_mark: str = ".", drop0trailing: bool = False
) -> str:
    """Put marks into a number that is already text."""
    if drop0trailing:
        text = re.sub(r"(\.\d*?[1-9])0+(?=e|$)|\.0*(?=e|$)|e\+00$", r"\1", text)
    whole, point, fraction = text.partition(".")
    if big_mark:
        whole = re.sub(r"(?<=\d)(?=(\d{3})+$)", lambda _: big_mark, whole)
    return whole + (decimal_mark if point else "") + fraction


@method("format", "default")
def format_default(
    x: Any,
    trim: bool = False,
    digits: float | None = None,
    nsmall: float = 0,
    justify: str = "left",
    width: float | None = None,
    na_encode: bool = True,
    scientific: Any = None,
    big_mark: str = "",
    *,
    decimal_mark: str = ".",
    drop0trailing: bool = False,
) -> Any:
    """Write the elements of `x` in a common format and width."""
    value = plain(unpack(x))
    justify, least = choice(justify, JUSTIFICATIONS), integer(width or 0)
    if value.type == "NULL":
        return objects([])
    if value.type == "list":
        parts = (
            "NULL"
            if element is None
            else ", ".join(
                strings(format_default(_unlisted(element), True, digits, nsmall, "none"))
            )
            for element in value.flat
        )
        return text_like(value, aligned(parts, "none" if trim or not least else justify, least))
    if value.type == "character":
        texts = ["NA" if text is None and na_encode else text for text in value.flat]
        present = iter(aligned((text for text in texts if text is not None), justify, least))
        return text_like(value, (None if text is None else next(present) for text in texts))
    with using({"scipen": _penalty(scientific)}):
        cells = atomic_cells(value, digits, integer(nsmall))
    if not trim:
        least = max([least, *map(len, cells)])
    marked = (prettified(cell, big_mark, decimal_mark) for cell in cells)
    cells = [cell.rjust(least) for cell in marked] if trim else aligned(marked, "right", least)
    return text_like(value, (prettified(cell, drop0trailing=drop0trailing) for cell in cells))


def _unlisted(element: Any) -> Any:
    if unpack(element).type != "list":
        return element
    return objects(text for part in unpack(element).flat for text in strings(_unlisted(part)))


def _penalty(scientific: Any) -> float | None:
    if scientific is None or scientific is pd.NA:
        return None
    if isinstance(scientific, bool | np.bool_):
        return -100 if scientific else 310
    return float(scientific)


@method("format", "Date")
def format_date(x: Any, format: str = "") -> Any:
    """Write dates, by default as 2024-01-31."""
    value = unpack(x)
    texts = strings(value)
    if format:
        texts = objects(text and pd.Timestamp(text).strftime(format) for text in texts)
    return text_like(value, texts)


def column_cells(column: Value, digits: float | None = None) -> list[str | None]:
    """Write a data frame's column for display; None stands for missing text."""
    if column.type == "character" or column.is_factor or "Date" in column.classes:
        return list(strings(column))
    return list(strings(format_default(column, digits=digits)))


@method("format", "data.frame")
def format_frame(
    x: pd.DataFrame,
    digits: float | None = None,
    nsmall: float = 0,
    scientific: Any = None,
    big_mark: str = "",
    justify: str = "left",
    width: float | None = None,
    trim: bool = False,
) -> pd.DataFrame:
    """Format each column on its own."""
    columns = []
    for _, series in x.items():
        column = unpack_column(series)
        side = "none" if column.type == "character" or column.is_factor else justify
        texts = format_default(
            column, trim, digits, nsmall, side, width, True, scientific, big_mark
        )
        columns.append(unpack(texts))
    return pack_frame(columns, x.columns, row_labels(x))


@implements("prettyNum")
def pretty_num(
    x: Any, big_mark: str = "", *, decimal_mark: str = ".", drop0trailing: bool = False
) -> Any:
    """Write each number on its own, with marks between its thousands."""
    value = unpack(x)
    texts = (
        [number_text(number, None) for number in value.flat.tolist()]
        if value.type == "double"
        else atomic_cells(value)
    )
    return text_like(value, (prettified(t, big_mark, decimal_mark, drop0trailing) for t in texts))


@implements("format.pval", kind="vector")
def format_pval(
    pv: Any, digits: float | None = None, eps: float = 2.0**-52, na_form: str = "NA"
) -> Any:
    """Write p-values, those below `eps` as less than it."""
    digits = max(1, OPTIONS["digits"] - 2) if digits is None else int(digits)
    values = doubles(pv)
    texts = np.full(len(values), na_form, dtype=object)
    tiny, shown = values < eps, values >= eps
    with np.errstate(divide="ignore", invalid="ignore"):
        exponents = np.floor(np.log10(np.where(values > 0, values, 1e-50)))
    large = (exponents >= -3) | ((exponents == -4) & (digits > 1))
    for group in (shown & large, shown & ~large):
        texts[group] = format_numbers(values[group], digits)
    if tiny.any():
        digits = max(1, digits - 2)
        if shown.any():
            width = max(map(text_width, texts[shown]))
            if digits > 1 and digits + 6 > width:
                digits = max(1, width - 7)
            gap = "" if digits == 1 and width <= 6 else " "
        else:
            gap = "" if digits == 1 else " "
        texts[tiny] = f"<{gap}{number_text(eps, digits)}"
    return pack(Value(texts, "character"))


@implements("encodeString")
def encode_string(
    x: Any, width: Any = 0, quote: str = "", na_encode: bool = True, justify: str = "left"
) -> Any:
    """Write text with the escapes that ``print`` would show."""
    value = unpack(x)
    na = ("NA" if quote else "<NA>") if na_encode else None
    texts = [na if text is None else escaped(text, quote) for text in strings(value)]
    least = max(text_width(text or "") for text in texts) if pd.isna(width) else integer(width)
    side = choice(justify, JUSTIFICATIONS)
    return text_like(value, (None if text is None else pad(text, least, side) for text in texts))
