"""A mark's colours, dashes and lettering in matplotlib's terms."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgba_array

from pyside.report.plots.text import literal
from pyside.rtypes import Array
from pyside.runtime.graphics.arguments import number
from pyside.runtime.graphics.colours import TRANSPARENT
from pyside.runtime.graphics.scene import Mark

# In points, at R's size of 1. Matplotlib's usual font is wider than R's 12-point one.
FONT = 11.0
STROKE = 0.75

_DASHES = {"dashed": "44", "dotted": "13", "dotdash": "1343", "longdash": "73", "twodash": "2262"}
_UNSET = np.array([TRANSPARENT], dtype=object)


def nth(mark: Mark, name: str, index: int = 0, default: Any = TRANSPARENT) -> Any:
    """Return a part of the style for one of the mark's shapes."""
    values = mark.style.get(name)
    return default if values is None else values[index % len(values)]


def each(mark: Mark, name: str) -> Array:
    """Return a part of the style for every shape."""
    values = mark.style.get(name, _UNSET)
    return np.asarray(values[np.arange(len(mark)) % len(values)])


def one_or_each(mark: Mark, name: str) -> Array:
    """Return a part of the style as one value if it has only one, and else for every shape."""
    values = mark.style.get(name, _UNSET)
    return np.asarray(values) if len(values) == 1 else each(mark, name)


def one_if_alike(values: Array) -> Array:
    """Cut a look down to one value if all are equal, which matplotlib draws far more quickly."""
    return values[:1] if len(pd.unique(values)) == 1 else values


def rgba(colours: Array) -> Array:
    """Return a row of channels for each colour, reading each distinct one once."""
    codes, distinct = pd.factorize(colours)
    return np.asarray(to_rgba_array(list(distinct))[codes])


def fills(mark: Mark, name: str) -> Array:
    """Return the colours `name` for a collection, which recycles them as R does."""
    return rgba(one_if_alike(mark.style.get(name, _UNSET)))


def is_clipped(mark: Mark) -> bool:
    return number(mark.style["xpd"]) == 0


def dashes(name: str | None) -> Any:
    if name in ("solid", "blank", None):
        return "solid"
    return 0, tuple(int(digit, 16) for digit in _DASHES.get(str(name), str(name)))


def stroke(mark: Mark, index: int = 0) -> dict[str, Any]:
    """Return how one line looks."""
    kind = nth(mark, "lty", index)
    return {
        "color": TRANSPARENT if kind in ("blank", None) else nth(mark, "col", index),
        "linewidth": STROKE * nth(mark, "lwd", index),
        "linestyle": dashes(kind),
    }


def strokes(mark: Mark) -> dict[str, Any]:
    """Return how the lines of a collection look."""
    kinds, colours = one_or_each(mark, "lty"), fills(mark, "col")
    if (is_blank := (kinds == "blank") | pd.isna(kinds)).any():
        colours = rgba(np.where(is_blank, TRANSPARENT, each(mark, "col")))
    return {
        "edgecolors": colours,
        "linewidths": STROKE * one_or_each(mark, "lwd"),
        "linestyles": [dashes(kind) for kind in kinds],
        "clip_on": is_clipped(mark),
    }


def typeface(mark: Mark, index: int = 0) -> dict[str, Any]:
    """Return the weight and the slant that R's `font` stands for."""
    face = nth(mark, "font", index)
    return {
        "weight": "bold" if face in (2, 4) else "normal",
        "style": "italic" if face in (3, 4) else "normal",
    }


def lettering(mark: Mark, index: int = 0) -> dict[str, Any]:
    """Return how one text looks."""
    looks = {"color": nth(mark, "col", index), "fontsize": FONT * nth(mark, "cex", index)}
    return literal() | typeface(mark, index) | looks
