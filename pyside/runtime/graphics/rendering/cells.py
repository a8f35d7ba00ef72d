"""A matrix as a grid of glyphs, with a key to their colours."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PatchCollection
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.patches import Circle, Ellipse, Patch, Rectangle, Wedge

from pyside.runtime.graphics.rendering.styles import FONT, lettering
from pyside.runtime.graphics.scene import Mark


def _square(x: float, y: float, side: float) -> Patch:
    return Rectangle((x - side / 2, y - side / 2), side, side)


def _glyph(kind: str, x: float, y: float, share: float) -> Patch:
    """Return the shape for a value that is `share`, from -1 to 1, of the largest."""
    size = 0.9 * abs(share) ** 0.5
    if kind == "circle":
        return Circle((x, y), size / 2)
    if kind == "ellipse":
        return Ellipse((x, y), 0.8 * (1 + share) ** 0.5, 0.8 * (1 - share) ** 0.5, angle=45)
    if kind == "pie":
        return Wedge((x, y), 0.43, *sorted((90, 90 - 360 * share)))
    return _square(x, y, size if kind == "square" else 1)


def raster(ax: Axes, mark: Mark) -> None:
    low, high = mark.style["range"]
    shades = ListedColormap(mark.style["fill"]).with_extremes(under="none", over="none")
    ax.pcolormesh(
        mark.style["across"],
        mark.style["up"],
        mark.style["values"].T,
        cmap=shades,
        vmin=low,
        vmax=high,
    )


def cells(ax: Axes, mark: Mark) -> None:
    style, (across, up, values) = mark.style, mark.data.values()
    scale = ScalarMappable(Normalize(*style["range"]), ListedColormap(style["fill"]))
    colours, kind = scale.to_rgba(values), style["glyph"]
    shares = np.clip(values / (np.abs(style["range"]).max() or 1), -1, 1)
    frames = [_square(x, y, 1) for x, y in zip(across, up, strict=True)]
    ax.add_collection(
        PatchCollection(frames, facecolor="none", edgecolor="0.75", linewidth=0.5, clip_on=False)
    )
    if kind != "number":
        glyphs = [_glyph(kind, *cell) for cell in zip(across, up, shares, strict=True)]
        ax.add_collection(
            PatchCollection(glyphs, facecolor=colours, edgecolor=colours, linewidth=0.5)
        )
    for index, value in enumerate(values if kind == "number" or style["numbered"] else ()):
        looks = lettering(mark) | ({} if style["numbered"] else {"color": colours[index]})
        label = f"{round(value, style['digits']):g}"
        ax.text(across[index], up[index], label, ha="center", va="center", **looks)
    if style["has_key"]:
        width = 0.03 * np.ptp(ax.get_xlim())
        place = (across.max() + 0.5 + width, up.min() - 0.5, width, np.ptp(up) + 1)
        key = ax.figure.colorbar(scale, cax=ax.inset_axes(place, transform=ax.transData))
        key.ax.tick_params(labelsize=0.8 * FONT)
