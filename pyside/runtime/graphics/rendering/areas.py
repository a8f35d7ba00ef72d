"""Filled shapes."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import ListedColormap

from pyside.runtime.graphics.rendering.styles import dashes, fills, is_clipped, nth, stroke, strokes
from pyside.runtime.graphics.scene import Mark


def bars(ax: Axes, mark: Mark) -> None:
    x0, y0, x1, y1 = (mark.data[name] for name in ("x0", "y0", "x1", "y1"))
    corners = np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], dtype=float).transpose(2, 0, 1)
    corners[np.isnan(corners).any(axis=(1, 2))] = np.nan
    shapes: Any = corners
    ax.add_collection(
        PolyCollection(shapes, facecolors=fills(mark, "fill"), **strokes(mark)), autolim=False
    )


def polygon(ax: Axes, mark: Mark) -> None:
    corners = np.column_stack([mark.data["x"], mark.data["y"]])
    pieces = np.split(corners, np.flatnonzero(np.isnan(corners).any(axis=1)))
    for index, piece in enumerate(pieces):
        looks = stroke(mark, index)
        looks |= {"edgecolor": looks.pop("color"), "facecolor": nth(mark, "fill", index)}
        ax.fill(*piece[np.isfinite(piece).all(axis=1)].T, clip_on=is_clipped(mark), **looks)


def boxes(ax: Axes, mark: Mark) -> None:
    for index, (at, low, lower, median, upper, high) in enumerate(
        zip(*mark.data.values(), strict=True)
    ):
        line = stroke(mark, index)
        ax.bxp(
            [{"whislo": low, "q1": lower, "med": median, "q3": upper, "whishi": high}],
            [at],
            widths=mark.style["width"],
            orientation="horizontal" if mark.style["horizontal"] else "vertical",
            patch_artist=True,
            showfliers=False,
            manage_ticks=False,
            boxprops={
                "facecolor": nth(mark, "fill", index),
                "edgecolor": line["color"],
                "linewidth": line["linewidth"],
            },
            medianprops=line | {"linewidth": 3 * line["linewidth"]},
            whiskerprops=line | {"linestyle": dashes("dashed")},
            capprops=line,
        )


def raster(ax: Axes, mark: Mark) -> None:
    low, high = mark.style["range"]
    shades = ListedColormap(fills(mark, "fill")).with_extremes(under="none", over="none")
    ax.pcolormesh(
        mark.style["across"],
        mark.style["up"],
        mark.style["values"].T,
        cmap=shades,
        vmin=low,
        vmax=high,
    )
