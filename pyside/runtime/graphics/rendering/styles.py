"""R's symbols, dashes and sizes in matplotlib's terms."""

from typing import Any

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from pyside.report.plots.text import font_families, literal
from pyside.runtime.graphics.colours import TRANSPARENT
from pyside.runtime.graphics.scene import Mark

# In points, at R's size of 1. Matplotlib's usual font is wider than R's 12-point one.
FONT = 11.0
SYMBOL = 5.8
STROKE = 0.75

_DASHES = {"dashed": "44", "dotted": "13", "dotdash": "1343", "longdash": "73", "twodash": "2262"}
# R's symbols 0 to 25, each made of one or two of matplotlib's.
_SYMBOLS = (
    *("s", "o", "^", "+", "x", "D", "v", "sx", "+x", "D+", "o+", "^v", "s+", "ox", "s^"),
    *("s", "o", "^", "D", "o", "o", "o", "s", "D", "^", "v"),
)
_SCALES = {"^": 1.25, "v": 1.25, "+": 1.4}


def nth(mark: Mark, name: str, index: int = 0, default: Any = TRANSPARENT) -> Any:
    """Return a part of the style for one of the mark's shapes."""
    values = mark.style.get(name)
    return default if values is None else values[index % len(values)]


def each(mark: Mark, name: str) -> Any:
    """Return a part of the style for every shape."""
    count = len(next(iter(mark.data.values())))
    return np.resize(np.array(mark.style.get(name, [TRANSPARENT]), dtype=object), count)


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


def lettering(mark: Mark, index: int = 0) -> dict[str, Any]:
    """Return how one text looks."""
    face = nth(mark, "font", index)
    return literal() | {
        "color": nth(mark, "col", index),
        "fontsize": FONT * nth(mark, "cex", index),
        "fontweight": "bold" if face in (2, 4) else "normal",
        "fontstyle": "italic" if face in (3, 4) else "normal",
    }


def symbol(pch: Any) -> tuple[Path, float, str] | None:
    """Return a symbol's outline, its width in points, and which colour fills it, if any."""
    if isinstance(pch, str) or (pch is not None and pch > 32):
        letter = pch[:1].strip() if isinstance(pch, str) else chr(int(pch))
        if letter in ("", "."):
            return (Path.unit_rectangle(), 1.0, "letter") if letter else None
        outline: Path = TextPath((0, 0), letter, FONT, FontProperties(family=font_families()))
        bounds = outline.get_extents()
        centred = outline.transformed(Affine2D().translate(*-bounds.get_points().mean(axis=0)))
        return centred, float(max(bounds.size)), "letter"
    if pch is None or not 0 <= pch < len(_SYMBOLS):
        return None
    parts = _SYMBOLS[int(pch)]
    styles = [MarkerStyle(part) for part in parts]
    outline = Path.make_compound_path(
        *(s.get_path().transformed(s.get_transform()) for s in styles)
    )
    width = SYMBOL * 2 * np.abs(outline.vertices).max() * _SCALES.get(parts[0], 1)
    inside = "bg" if pch > 20 else "col" if pch >= 15 else ""
    return outline, width * (0.7 if pch in (18, 20) else 1), inside
