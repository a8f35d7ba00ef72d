"""``sprintf`` and ``formatC``: numbers and text in C's formats."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Value, objects, unpack
from pyside.runtime.base.coercion import doubles, integer, plain, strings
from pyside.runtime.base.elements import elements_at
from pyside.runtime.registry import implements
from pyside.runtime.text.digits import significant
from pyside.runtime.text.formatting import prettified
from pyside.runtime.text.numbers import special_text
from pyside.runtime.text.vectors import recycled_rows, shaped_like, texts_of
from pyside.runtime.text.widths import aligned, pad

_PIECE = re.compile(
    r"[^%]+|%%|%(?:(?P<position>\d+)\$)?(?P<flags>[-+ #0]*)(?P<width>\*|\d*)"
    r"(?P<precision>\.(?:\*|\d*))?(?P<letter>.?)"
)
_WHOLE = frozenset("dioxX")
_FRACTIONAL = frozenset("feEgG")


class Conversion(NamedTuple):
    """One ``%`` of a format, such as ``%-8.2f``. `precision` includes its point."""

    flags: str
    width: str
    precision: str
    letter: str

    def __str__(self) -> str:
        return "%" + "".join(self)

    def numbers(self, numbers: Sequence[float]) -> list[str]:
        """Write numbers as C's ``printf`` does, but for R's spelling of NA, NaN and Inf."""
        form = str(self)
        if self.letter in "oxX":
            numbers = [int(x) % 2**32 if math.isfinite(x) else x for x in numbers]
        return [form % x if math.isfinite(x) else self._special(x) for x in numbers]

    def _special(self, number: float) -> str:
        text = special_text(number)
        if "+" in self.flags and text == "Inf":
            text = "+Inf"
        elif " " in self.flags and text != "-Inf" and self.letter in _FRACTIONAL:
            text = " " + text
        return pad(text, int(self.width or 0), "left" if "-" in self.flags else "right")

    def texts(self, texts: list[str]) -> list[str]:
        """Cut and pad texts. R counts bytes here, as C does."""
        if not self.width and not self.precision:
            return texts
        most = int(self.precision[1:] or 0) if self.precision else None
        fill, width = bytes.ljust if "-" in self.flags else bytes.rjust, int(self.width or 0)
        return [fill(text.encode()[:most], width).decode(errors="ignore") for text in texts]

    def with_star(self, size: float) -> "Conversion":
        """Put `size` in place of the ``*``. A negative width aligns to the left."""
        if self.width != "*":
            return self._replace(precision=f".{int(size)}" if size >= 0 else "")
        return self._replace(flags=self.flags + "-" * (size < 0), width=str(abs(int(size))))


class _Field(NamedTuple):
    """A conversion, the position of its argument, and that of the argument for its ``*``."""

    conversion: Conversion
    argument: int
    star: int | None


@lru_cache(maxsize=256)
def _pieces(fmt: str, argument_count: int) -> list[str | _Field]:
    pieces: list[str | _Field] = []
    unused = count()
    for match in _PIECE.finditer(fmt):
        if match["letter"] is None:
            pieces.append(match[0].replace("%%", "%"))
            continue
        position, *parts = match.groups("")
        conversion = Conversion(*parts)
        if conversion.letter not in {"s", *_WHOLE, *_FRACTIONAL} or match[0].count("*") > 1:
            raise PysideError(f"sprintf(): unrecognised format specification '{match[0]}'.")
        star = next(unused) if "*" in match[0] else None
        argument = int(position) - 1 if position else next(unused)
        if max(argument, star or 0) >= argument_count:
            raise PysideError(f'sprintf(): too few arguments for the format "{fmt}".')
        pieces.append(_Field(conversion, argument, star))
    return pieces


@implements("sprintf", "gettextf", kind="vector")
def sprintf(fmt: Any, *args: Any) -> Any:
    """Fill the formats with the arguments, recycling all to the longest."""
    formats = [fmt] if type(fmt) is str else strings(fmt).tolist()
    # A lone string or number stays as it is, which makes a loop of small calls quick.
    arguments = [x if isinstance(x, (str, float, int)) else unpack(x) for x in args]
    lengths = [len(formats), *[len(x) for x in arguments if isinstance(x, Value)]]
    if not all(lengths):
        return objects([])
    if len(formats) == 1 and formats[0] is not None:
        texts = _filled(formats[0], arguments, max(lengths))
        return texts[0] if len(texts) == 1 else objects(texts)
    rows_of = defaultdict(list)
    for row in range(max(lengths)):
        rows_of[formats[row % len(formats)]].append(row)
    results = np.full(max(lengths), None, dtype=object)
    for own_format, rows in rows_of.items():
        if own_format is not None:
            parts = [elements_at(x, np.mod(rows, len(x))) for x in map(unpack, arguments)]
            results[rows] = objects(_filled(own_format, parts, len(rows)))
    return results


def _filled(fmt: str, arguments: Sequence[Any], length: int) -> list[str]:
    columns = [[""] * length]
    for piece in _pieces(fmt, len(arguments)):
        if isinstance(piece, str):
            columns.append([piece])
        elif piece.star is None:
            columns.append(_converted(piece.conversion, arguments[piece.argument]))
        else:
            x, sizes = unpack(arguments[piece.argument]), doubles(arguments[piece.star])
            texts = np.empty(length, dtype=object)
            for size in np.unique(sizes).tolist():
                rows = np.flatnonzero(np.resize(sizes, length) == size)
                part = elements_at(x, rows % len(x))
                texts[rows] = objects(_converted(piece.conversion.with_star(size), part))
            columns.append(texts.tolist())
    return list(map("".join, recycled_rows(*columns)))


def _converted(conversion: Conversion, x: Any) -> list[str]:
    if conversion.letter == "s":
        return conversion.texts(texts_of(x))
    if isinstance(x, (float, int)):
        numbers = [x]
    elif unpack(x).type == "character":
        raise PysideError(f"sprintf(): invalid format '{conversion}' for text.", "Use %s.")
    else:
        numbers = doubles(x).tolist()
    if conversion.letter in _WHOLE:
        for number in numbers:
            if math.isinf(number) or number % 1 > 0:
                raise PysideError(
                    f"sprintf(): invalid format '{conversion}' for the number {number}.",
                    "Use %f, %e or %g.",
                )
    return conversion.numbers(numbers)


@implements("formatC")
def format_c(
    x: Any,
    digits: float | None = None,
    width: float | None = None,
    format: str | None = None,
    flag: str = "",
    *,
    big_mark: str = "",
    decimal_mark: str = ".",
    drop0trailing: bool = False,
) -> Any:
    """Write each element on its own in a C format; ``"fg"`` is fixed, with significant digits."""
    value = plain(unpack(x))
    if not width:
        # The digits stand in for a number's width: with one more if no width is given at all.
        is_padded = digits is not None and value.type != "character"
        width = max(integer(digits) + (width is None), 0) if is_padded else 0
    if integer(width) < 0:
        flag += "-"
    width, side = abs(integer(width)), "left" if "-" in flag else "right"
    if value.type in ("character", "logical") or format == "s":
        return shaped_like(value, aligned(texts_of(value), side, width))
    letter = format or ("d" if value.type == "integer" else "g")
    if letter not in {"d", "fg", *_FRACTIONAL}:
        raise PysideError(f'formatC(): "{letter}" is not a format.', 'Use "d", "f", "e" or "g".')
    numbers, digits = doubles(value), 4 if digits is None else int(digits)
    finite = np.isfinite(numbers)
    if letter == "fg":
        cells = [_to_figures(number, max(digits, 1), width, flag) for number in numbers[finite]]
    else:
        precision = "" if digits < 0 or letter == "d" else f".{digits}"
        conversion = Conversion(flag, str(width or ""), precision, letter)
        cells = conversion.numbers(numbers[finite].tolist())
    if big_mark or drop0trailing or decimal_mark != ".":
        marked = prettified(map(str.strip, cells), big_mark, decimal_mark, drop0trailing)
        cells = [pad(cell, width, side) for cell in marked]
    texts = np.empty(len(numbers), dtype=object)
    texts[finite] = objects(cells)
    texts[~finite] = objects(aligned(map(special_text, numbers[~finite]), side, width))
    return shaped_like(value, texts)


def _to_figures(number: float, figures: int, width: int, flag: str) -> str:
    """Write a number in fixed notation to so many significant figures."""
    if not number:
        return "0".rjust(width)
    exponent, needed = significant(number, figures)
    decimals = max((figures if "#" in flag else needed) - exponent - 1, 0)
    return f"%{flag}{width or figures + 1}.{decimals}f" % number
