"""corrplot's grid of glyphs, with a key to their colours."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import ListedColormap, Normalize, to_hex

from pyside.rtypes import Array, objects
from pyside.runtime.graphics.rendering.styles import FONT, fills
from pyside.runtime.graphics.rendering.texts import text
from pyside.runtime.graphics.scene import Mark

_TURN = np.linspace(0, 1, 49)
_SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2


def _outlines(kind: str, shares: Array) -> Array:
    """Return each glyph's corners, as complex numbers, for a share of the largest value."""
    share, ring = shares[:, None], np.exp(2j * np.pi * _TURN) / 2
    if kind in ("circle", "square"):
        return np.asarray(0.9 * np.sqrt(abs(share)) * (ring if kind == "circle" else _SQUARE))
    if kind == "ellipse":
        upright = np.sqrt(1 + share) * ring.real + 1j * np.sqrt(1 - share) * ring.imag
        return np.asarray(0.8 * upright * np.exp(0.25j * np.pi))
    if kind == "pie":
        return np.pad(0.43j * np.exp(-2j * np.pi * share * _TURN), ((0, 0), (0, 1)))
    return np.tile(_SQUARE, (len(shares), 1))


def _add_shapes(ax: Axes, corners: Array, **looks: Any) -> None:
    shapes: Any = np.stack([corners.real, corners.imag], axis=2)
    ax.add_collection(PolyCollection(shapes, linewidth=0.5, clip_on=False, **looks), autolim=False)


def cells(ax: Axes, mark: Mark) -> None:
    """Draw each value as a `glyph`, in the colours `fill` or else in matplotlib's `shades`."""
    style, (across, up, values) = mark.style, mark.data.values()
    shades = ListedColormap(fills(mark, "fill")) if "fill" in style else colormaps[style["shades"]]
    scale, centres = ScalarMappable(Normalize(*style["range"]), shades), (across + 1j * up)[:, None]
    colours = scale.to_rgba(values)
    _add_shapes(ax, centres + _SQUARE, facecolor="none", edgecolor="0.75")
    if style["glyph"] != "number":
        shares = np.clip(values / (np.abs(style["range"]).max() or 1), -1, 1)
        _add_shapes(ax, centres + _outlines(style["glyph"], shares), color=colours)
    if style["glyph"] == "number" or style["numbered"]:
        inks = {} if style["numbered"] else {"col": objects(map(to_hex, colours))}
        labels = objects(f"{value:.{style['digits']}f}" for value in values)
        text(ax, Mark("text", {"x": across, "y": up, "label": labels}, style | inks))
    if style["has_key"]:
        width = 0.03 * np.ptp(ax.get_xlim())
        place = (across.max() + 0.5 + width, up.min() - 0.5, width, np.ptp(up) + 1)
        key = ax.figure.colorbar(
            scale, cax=ax.inset_axes(place, transform=ax.transData), format="%g"
        )
        key.ax.tick_params(labelsize=0.8 * FONT)
