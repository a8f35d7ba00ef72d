"""Legends."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from pyside.report.plots.text import font_families, literal
from pyside.runtime.graphics.rendering.points import symbol
from pyside.runtime.graphics.rendering.styles import FONT, STROKE, nth, stroke
from pyside.runtime.graphics.scene import Mark


def _handle(mark: Mark, index: int) -> Any:
    style = mark.style
    if "fill" in style:
        return Patch(facecolor=nth(mark, "fill", index), edgecolor=nth(mark, "border", index))
    handle = Line2D([], [], **stroke(mark, index))
    if not style["has_lines"]:
        handle.set_linestyle("none")
    if style["has_points"] and (found := symbol(nth(mark, "pch", index))):
        handle.set(
            marker=found.outline,
            markersize=2 * np.abs(found.outline.vertices).max() * nth(mark, "point_cex", index),
            markeredgecolor=nth(mark, "col", index),
            markeredgewidth=STROKE * found.has_edge,
            markerfacecolor=nth(mark, found.inside, index) if found.inside else "none",
        )
    return handle


def legend(ax: Axes, mark: Mark) -> None:
    style, names = mark.style, [name or "NA" for name in mark.data["label"]]
    if "corner" in style:
        corner, (dx, dy) = style["corner"], style["inset"]
        across = 0 if "left" in corner else 2 if "right" in corner else 1
        up = 0 if "bottom" in corner else 2 if "top" in corner else 1
        anchor = (across / 2 + dx * (1 - across), up / 2 + dy * (1 - up))
    else:
        anchor, (across, up) = style["place"], (round(2 * just) for just in style["just"])
    where: Any = f"{('lower', 'center', 'upper')[up]} {('left', 'center', 'right')[across]}"
    font = {"family": font_families(), "size": FONT * nth(mark, "cex")}
    key = Legend(
        ax,
        [_handle(mark, index) for index in range(len(names))],
        names,
        loc="center" if across == up == 1 else where,
        bbox_to_anchor=anchor,
        bbox_transform=ax.transAxes if "corner" in style else ax.transData,
        prop=font,
        title=style["title"],
        title_fontproperties=font,
        ncols=style["columns"],
        frameon=style["framed"],
        facecolor=style["paper"],
        edgecolor="black",
        framealpha=None,
        fancybox=False,
        borderaxespad=0,
        handlelength=2 if style["has_lines"] else 0.8,
        labelspacing=0.3,
    )
    key.get_frame().set_linewidth(STROKE)
    key.get_title().set(**literal())
    for index, label in enumerate(key.get_texts()):
        label.set(color=nth(mark, "ink", index), **literal())
    ax.add_artist(key).set_clip_on(False)
