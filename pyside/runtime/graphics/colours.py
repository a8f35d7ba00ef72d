"""R's ways of naming a colour: by name, as hexadecimal text, or by its number in the palette."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, objects, unpack
from pyside.runtime.base.building import characters, matrix, vector
from pyside.runtime.base.coercion import doubles, plain, strings
from pyside.runtime.registry import implements

TRANSPARENT = "#FFFFFF00"
_PALETTES = {
    "default": "black #DF536B #61D04F #2297E6 #28E2E5 #CD0BBC #F5C710 gray62",
    "R3": "black red green3 blue cyan magenta yellow gray",
}
_PALETTES["R4"] = _PALETTES["default"]
_palette = _PALETTES["default"].split()


@cache
def _named() -> dict[str, str]:
    lines = (files(__package__) / "colours.txt").read_text(encoding="utf-8").splitlines()
    return dict(map(str.split, lines[1:]))


def _hex(colour: Any) -> str:
    if pd.isna(colour) or colour in ("transparent", "NA"):
        return TRANSPARENT
    if not isinstance(colour, str) or colour.isdecimal():
        number = int(colour)
        if number < 0:
            raise PysideError(f"A colour's number cannot be negative, as {number} is.")
        return _hex(_palette[(number - 1) % len(_palette)]) if number else TRANSPARENT
    if re.fullmatch(r"#([0-9A-Fa-f]{3,4})", colour):
        return "#" + "".join(2 * digit for digit in colour[1:].upper())
    if re.fullmatch(r"#([0-9A-Fa-f]{2}){3,4}", colour):
        return colour.upper()
    if found := _named().get(colour.replace(" ", "").lower()):
        return found
    raise PysideError(f"invalid color name '{colour}'.", 'Use a name of colors(), or "#RRGGBB".')


def hex_colours(x: Any) -> Array:
    """Return R's colours as ``#RRGGBB`` or ``#RRGGBBAA``. A factor counts by its codes."""
    if isinstance(x, str):
        return objects([_hex(x)])
    given = strings(x) if unpack(x).type in ("character", "list") else doubles(x)
    codes, distinct = pd.factorize(given, use_na_sentinel=False)
    return objects(map(_hex, distinct))[codes]


def channels(x: Any) -> Array:
    """Return a row of red, green, blue and opacity, from 0 to 255, for each colour."""
    codes, distinct = pd.factorize(hex_colours(x))
    packed = bytes.fromhex("".join(f"{code[1:]}FF"[:8] for code in distinct))
    return np.frombuffer(packed, np.uint8).reshape(-1, 4).astype(np.int64)[codes]


def as_text(levels: Array) -> Any:
    """Write rows of three or four channels, from 0 to 255, as R's colours."""
    digits = levels.astype(np.uint8).tobytes().hex(" ", levels.shape[1]).upper()
    return vector(objects(f"#{digits}".replace(" ", " #").split() if digits else []))


@implements("palette", kind="vector")
def palette(value: Any = None) -> Any:
    """Return the colours that numbers stand for, and then replace them with `value`."""
    before = characters(_palette)
    if isinstance(value, str):
        if value not in _PALETTES:
            raise PysideError(f'The palette "{value}" is not supported.', "Give its colours.")
        _palette[:] = _PALETTES[value].split()
    elif value is not None:
        names = {code: name for name, code in reversed(_named().items())}
        _palette[:] = [names.get(code, code) for code in hex_colours(value)]
    return before


@implements("colors", "colours", kind="vector")
def colors() -> Any:
    """Return the names of all colours."""
    return characters(_named())


@implements("col2rgb", kind="matrix")
def col2rgb(col: Any, alpha: bool = False) -> Any:
    """Return a column of red, green and blue, from 0 to 255, for each colour."""
    rows = ["red", "green", "blue", "alpha"][: 3 + bool(alpha)]
    return matrix(channels(plain(unpack(col))).T[: len(rows)], rows, unpack(col).names)


@implements("rgb", kind="vector")
def rgb(
    red: Any, green: Any = None, blue: Any = None, alpha: Any = None, *, max_color_value: float = 1
) -> Any:
    """Make colours from their channels, or from a matrix with a column for each."""
    given = [*np.asarray(red).T[:3]] if green is None else [red, green, blue]
    columns = [doubles(each) for each in (*given, alpha) if each is not None]
    count = max(map(len, columns))
    levels = np.column_stack([np.resize(each, count) for each in columns])
    if not ((levels >= 0) & (levels <= max_color_value)).all():
        raise PysideError(f"A colour's intensity must lie between 0 and {max_color_value:g}.")
    scaled = levels if max_color_value == 255 else 255 * (levels / max_color_value) + 0.5
    return as_text(scaled.astype(int))


@implements("adjustcolor", kind="vector")
def adjustcolor(col: Any, alpha_f: float = 1) -> Any:
    """Multiply the opacity of colours."""
    return rgb(*np.clip(channels(col) / 255 * [1, 1, 1, alpha_f], 0, 1).T)
