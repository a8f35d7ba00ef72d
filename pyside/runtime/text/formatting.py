"""``format``, ``prettyNum`` and ``format.pval``."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from pyside.linalg.arrays import EPSILON
from pyside.rtypes import Value, columns_of, objects, pack_frame, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import characters
from pyside.runtime.base.coercion import doubles, integer, plain, strings
from pyside.runtime.base.dataframes.parts import row_labels
from pyside.runtime.base.vectors.dates import strftime
from pyside.runtime.dispatch import generic, method
from pyside.runtime.registry import implements
from pyside.runtime.text.cells import atomic_cells, duration_cells, padded_cells
from pyside.runtime.text.numbers import format_numbers, number_text, number_texts
from pyside.runtime.text.settings import OPTIONS, using
from pyside.runtime.text.vectors import shaped_like
from pyside.runtime.text.widths import aligned, widest

JUSTIFICATIONS = ("left", "right", "centre", "none")
_THOUSANDS = re.compile(r"(?<=\d)(?=(?:\d{3})+$)")
# Values of the option scipen at which no double, or every double, is written in fixed notation.
_NEVER_FIXED, _ALWAYS_FIXED = -100, 310

format_ = generic("format", __name__)


def prettified(
    texts: Iterable[str], big_mark: str = "", decimal_mark: str = ".", drop0trailing: bool = False
) -> list[str]:
    """Put marks into numbers that are already text."""

    def marked(text: str) -> str:
        whole, point, fraction = text.partition(".")
        if big_mark and len(whole) > 3:
            whole = big_mark.join(_THOUSANDS.split(whole))
        return whole + decimal_mark + fraction if point else whole

    texts = _without_trailing_zeros(texts) if drop0trailing else texts
    return list(map(marked, texts) if big_mark or decimal_mark != "." else texts)


def _without_trailing_zeros(texts: Iterable[str], point: str = ".") -> Iterator[str]:
    """Drop the zeros that end a fraction, and an exponent of zero after one."""
    for text in texts:
        whole, _, fraction = text.partition(point)
        fraction = fraction.removesuffix("e+00") if "e" in fraction else fraction.rstrip("0")
        yield whole + point + fraction if fraction else whole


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
        return "NULL"
    if value.type == "list":
        parts = (
            ", ".join(strings(format_default(_unlisted(element), True, digits, nsmall, "none")))
            for element in value.flat
        )
        return shaped_like(value, aligned(parts, "none" if trim or not least else justify, least))
    if value.type == "character":
        texts = np.where(value.missing, "NA", value.data) if na_encode else value.data.copy()
        present = ~pd.isna(texts)
        texts[present] = objects(aligned(texts[present].tolist(), justify, least))
        return shaped_like(value, texts.ravel(order="F"))
    with using({"scipen": _penalty(scientific)}):
        cells = (atomic_cells if trim else padded_cells)(value, digits, integer(nsmall))
    if trim:
        marked = prettified(cells, big_mark, decimal_mark)
        cells = [cell.rjust(least) for cell in marked]
    else:
        # The marks widen the numbers beyond `width`.
        cells = aligned(prettified(aligned(cells, width=least), big_mark, decimal_mark))
    return shaped_like(
        value, _without_trailing_zeros(cells, decimal_mark) if drop0trailing else cells
    )


def _unlisted(element: Any) -> Any:
    if unpack(element).type != "list":
        return element
    return objects(text for part in unpack(element).flat for text in strings(_unlisted(part)))


def _penalty(scientific: Any) -> float | None:
    """Return the option ``scipen`` that the argument `scientific` stands for."""
    if scientific is None or scientific is pd.NA:
        return None
    if isinstance(scientific, bool | np.bool_):
        return _NEVER_FIXED if scientific else _ALWAYS_FIXED
    return float(scientific)


@method("format", "Date")
def format_date(x: Any, format: str = "") -> Any:
    """Write dates, by default as 2024-01-31."""
    value = unpack(x)
    return shaped_like(value, strings(strftime(x, format) if format else x))


@method("format", "difftime")
def format_difference(x: Any, digits: float | None = None) -> Any:
    """Write differences of dates with their unit."""
    value = unpack(x)
    return shaped_like(value, duration_cells(value, digits))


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

    def formatted(column: Value) -> Value:
        if "Date" in column.classes:
            return unpack(format_date(column))
        if "difftime" in column.classes:
            return unpack(format_difference(column, digits))
        side = "none" if column.type == "character" or column.is_factor else justify
        return unpack(
            format_default(column, trim, digits, nsmall, side, width, True, scientific, big_mark)
        )

    return pack_frame(list(map(formatted, columns_of(x))), x.columns, row_labels(x))


@implements("prettyNum")
def pretty_num(
    x: Any,
    big_mark: str = "",
    *,
    decimal_mark: str = ".",
    drop0trailing: bool = False,
    digits: float | None = None,
    scientific: Any = None,
) -> Any:
    """Write each number on its own, with marks between its thousands."""
    value = unpack(x)
    with using({"scipen": _penalty(scientific)}):
        texts = number_texts(value.flat, digits) if value.type == "double" else atomic_cells(value)
    return shaped_like(value, prettified(texts, big_mark, decimal_mark, drop0trailing))


@implements("format.pval", kind="vector")
def format_pval(
    pv: Any, digits: float | None = None, eps: float = EPSILON, na_form: str = "NA"
) -> Any:
    """Write p-values, those below `eps` as less than it."""
    digits = max(1, OPTIONS["digits"] - 2) if digits is None else int(digits)
    values = doubles(pv)
    texts = np.full(len(values), na_form, dtype=object)
    tiny, shown = values < eps, values >= eps
    # The values that will be in fixed notation share one format, and the rest another.
    large = values >= (1e-4 if digits > 1 else 1e-3)
    for group in (shown & large, shown & ~large):
        texts[group] = objects(format_numbers(values[group], digits))
    if tiny.any():
        texts[tiny] = _less_than(eps, max(1, digits - 2), widest(texts[shown]))
    return characters(texts)


def _less_than(eps: float, digits: int, width: int) -> str:
    """Write the bound so that it fits in the `width` of the other values, if there are any."""
    if 0 < width < digits + 6:
        digits = max(1, width - 7)
    gap = "" if digits == 1 and width <= 6 else " "
    return f"<{gap}{number_text(eps, digits)}"
