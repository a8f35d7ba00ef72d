"""Lines and arrows."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D

from pyside.rtypes import Array
from pyside.runtime.graphics.arguments import number
from pyside.runtime.graphics.rendering.styles import (
    FONT,
    STROKE,
    dashes,
    each,
    is_clipped,
    nth,
    stroke,
    strokes,
)
from pyside.runtime.graphics.scene import Mark

_STROKES_IN_A_PATH = 100


def _add_strokes(ax: Axes, mark: Mark, corners: Array) -> None:
    """Draw a line through each row of `corners`, of shape (lines, corners, 2)."""
    looks = strokes(mark)
    is_alike = all(len(looks[name]) == 1 for name in ("edgecolors", "linewidths", "linestyles"))
    lines: Any = corners
    # Joined in one path, lines that show through would not darken where they cross.
    if is_alike and looks["edgecolors"][0, 3] == 1:
        broken = np.pad(corners, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 2)
        step = _STROKES_IN_A_PATH * (corners.shape[1] + 1)
        lines = [broken[start : start + step] for start in range(0, len(broken), step)]
    ax.add_collection(LineCollection(lines, **looks), autolim=False)


def _ends(mark: Mark) -> Array:
    return np.column_stack([mark.data[name] for name in ("x0", "y0", "x1", "y1")]).reshape(-1, 2, 2)


def segments(ax: Axes, mark: Mark) -> None:
    _add_strokes(ax, mark, _ends(mark))


def arrows(ax: Axes, mark: Mark) -> None:
    """Draw a head at the start for `code` 1, at the end for 2, and at both for 3."""
    length, angle, code = (number(mark.style[name]) for name in ("length", "angle", "code"))
    # As complex numbers, in pixels, where turning by an angle is a product.
    ends = ax.transData.transform(_ends(mark).reshape(-1, 2)) @ [1, 1j]
    start, end, gap = ends[::2], ends[1::2], np.full(len(mark), np.nan)
    corners = [start, end]
    for flag, tip, tail in ((1, start, end), (2, end, start)):
        if int(code) & flag:
            barb = length * ax.figure.dpi * np.sign(tail - tip)
            turn = np.exp(1j * np.radians(angle))
            corners += [gap, tip + barb * turn, tip, tip + barb / turn]
    pixels = np.column_stack(corners).ravel()
    places = ax.transData.inverted().transform(np.column_stack([pixels.real, pixels.imag]))
    _add_strokes(ax, mark, places.reshape(len(mark), -1, 2))


def path(ax: Axes, mark: Mark) -> None:
    looks = {"drawstyle": mark.style.get("steps", "default"), "clip_on": is_clipped(mark)}
    ax.add_artist(Line2D(mark.data["x"], mark.data["y"], **looks, **stroke(mark)))


def ablines(ax: Axes, mark: Mark) -> None:
    (intercepts, slopes, verticals), across = mark.data.values(), np.array(ax.get_xlim())
    # On a logarithmic axis, R's sloping line is straight in the logarithms.
    up = intercepts[:, None] + np.outer(
        slopes, np.log10(across) if ax.get_xscale() == "log" else across
    )
    if ax.get_yscale() == "log":
        up[slopes != 0] = 10 ** up[slopes != 0]
    is_vertical = ~np.isnan(verticals)[:, None]
    xs, ys = (
        np.where(is_vertical, verticals[:, None], across),
        np.where(is_vertical, ax.get_ylim(), up),
    )
    _add_strokes(ax, mark, np.stack([xs, ys], axis=2))


def contours(ax: Axes, mark: Mark) -> None:
    style = mark.style
    heights, first = np.unique(mark.data["height"], return_index=True)
    lines = ax.contour(
        style["across"],
        style["up"],
        np.ma.masked_invalid(style["values"].T),
        levels=heights,
        colors=list(each(mark, "col")[first]),
        linewidths=STROKE * each(mark, "lwd")[first],
    )
    lines.set_linestyle([dashes(kind) for kind in each(mark, "lty")[first]])
    if style["labelled"]:
        ax.clabel(lines, fmt="%g", fontsize=FONT * nth(mark, "cex"))
