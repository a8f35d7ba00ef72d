"""``sprintf`` and ``formatC``: numbers and text in C's formats."""

import math
import re
from collections.abc import Sequence
from typing import Any

from pyside.errors import PysideError
from pyside.rtypes import RType, Value, objects, pack, unpack
from pyside.runtime.base.coercion import doubles, integer, plain, strings
from pyside.runtime.registry import implements
from pyside.runtime.text.formatting import prettified, text_like
from pyside.runtime.text.numbers import significant, special_text
from pyside.runtime.text.widths import pad, text_width

_CONVERSION = re.compile(
    r"%(?:(?P<position>\d+)\$)?(?P<flags>[-+ #0]*)(?P<width>\*|\d*)"
    r"(?P<precision>\.(?:\*|\d*))?(?P<letter>.?)"
)


class _Argument:
    """One argument of ``sprintf``, converted when a format first asks for it."""

    def __init__(self, x: Any) -> None:
        self.value = unpack(x)
        self._elements: dict[bool, list[Any]] = {}

    def element(self, position: int, as_text: bool) -> Any:
        if as_text not in self._elements:
            self._elements[as_text] = (strings if as_text else doubles)(self.value).tolist()
        return self._elements[as_text][position % len(self.value)]


@implements("sprintf", "gettextf", kind="vector")
def sprintf(fmt: Any, *args: Any) -> Any:
    """Fill the formats with the arguments, recycling all to the longest."""
    formats, arguments = strings(fmt), [_Argument(x) for x in args]
    lengths = [len(formats), *(len(argument.value) for argument in arguments)]
    count = max(lengths) if all(lengths) else 0
    texts = (_filled(formats[row % len(formats)], arguments, row) for row in range(count))
    return pack(Value(objects(texts), "character"))


def _filled(fmt: str | None, arguments: Sequence[_Argument], row: int) -> str | None:
    unused = iter(range(len(arguments) + 1))

    def argument(position: str | None = None) -> _Argument:
        index = int(position) - 1 if position else next(unused)
        if index >= len(arguments):
            raise PysideError(f'sprintf(): too few arguments for the format "{fmt}".')
        return arguments[index]

    def convert(match: re.Match[str]) -> str:
        flags, width, precision, letter = match.group("flags", "width", "precision", "letter")
        if letter == "%":
            return "%"
        if width == "*":
            width = str(int(argument().element(row, False)))
        if precision == ".*":
            precision = f".{int(argument().element(row, False))}"
        if width.startswith("-"):
            flags, width = flags + "-", width[1:]
        source = argument(match["position"])
        if letter == "s":
            return _text_field(source.element(row, True), flags, int(width or 0), precision)
        if source.value.type == "character":
            raise PysideError(f"sprintf(): invalid format '{match[0]}' for text.", "Use %s.")
        number = source.element(row, False)
        _check_conversion(match[0], letter, source.value.type, number)
        return c_number(number, flags, width, precision, letter)

    return None if fmt is None else _CONVERSION.sub(convert, fmt)


def _check_conversion(written: str, letter: str, type: RType, number: float) -> None:
    if not letter or letter not in "dioxXfeEgG":
        raise PysideError(f"sprintf(): unrecognised format specification '{written}'.")
    if letter in "dioxX" and type == "double" and not (math.isnan(number) or number.is_integer()):
        raise PysideError(
            f"sprintf(): invalid format '{written}' for the number {number}.", "Use %f, %e or %g."
        )


def _text_field(text: str | None, flags: str, width: int, precision: str | None) -> str:
    # R counts bytes here, as C does.
    content = ("NA" if text is None else text).encode()
    if precision:
        content = content[: int(precision[1:] or 0)]
    content = content.ljust(width) if "-" in flags else content.rjust(width)
    return content.decode(errors="ignore")


def c_number(number: float, flags: str, width: str, precision: str | None, letter: str) -> str:
    """Write one number as C's ``printf`` does, but for R's spelling of NA, NaN and Inf."""
    if not math.isfinite(number):
        text = special_text(number, "NaN" if math.copysign(1, number) < 0 else "NA")
        if "+" in flags and text == "Inf":
            text = "+Inf"
        elif " " in flags and text != "-Inf" and letter not in "dioxX":
            text = " " + text
        return pad(text, int(width or 0), "left" if "-" in flags else "right")
    if letter in "oxX":
        number %= 2**32
    return f"%{flags}{width}{precision or ''}{letter}" % (
        int(number) if letter in "dioxX" else number
    )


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
        words = ["NA" if text is None else text for text in strings(value)]
        width = max([width, *map(text_width, words)])
        return text_like(value, (pad(word, width, side) for word in words))
    letter = format or ("d" if value.type == "integer" else "g")
    if letter not in ("d", "o", "x", "X", "f", "e", "E", "g", "G", "fg"):
        raise PysideError(f'formatC(): "{letter}" is not a format.', 'Use "d", "f", "e" or "g".')
    numbers = doubles(value).tolist()
    if digits is None:
        digits = 4
    texts = [_c_cell(number, width, digits, letter, flag) for number in numbers]
    if big_mark or drop0trailing or decimal_mark != ".":
        marked = (prettified(text.strip(), big_mark, decimal_mark, drop0trailing) for text in texts)
        texts = [pad(text, width, side) for text in marked]
    special = [i for i, number in enumerate(numbers) if not math.isfinite(number)]
    special_width = max((len(texts[i]) for i in special), default=0)
    for position in special:
        texts[position] = pad(texts[position], special_width, side)
    return text_like(value, texts)


def _c_cell(number: float, width: int, digits: float, letter: str, flag: str) -> str:
    if not math.isfinite(number):
        return c_number(number, "-" * ("-" in flag), str(width or ""), None, "f")
    if letter == "d":
        return c_number(number, flag, str(width or ""), None, letter)
    if letter != "fg":
        precision = None if digits < 0 else f".{int(digits)}"
        return c_number(number, flag, str(width or ""), precision, letter)
    figures = max(int(digits), 1)
    exponent, needed = significant(number, figures)
    decimals = max((figures if "#" in flag and number else needed) - exponent - 1, 0)
    if not number:
        return "0".rjust(width)
    return c_number(number, flag, str(width or figures + 1), f".{decimals}", "f")
