"""The marks around a panel: axes, frames, titles and legends."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.markers import TICKDOWN, TICKLEFT, TICKRIGHT, TICKUP
from matplotlib.patches import Patch
from matplotlib.transforms import Transform, offset_copy
from rich.cells import cell_len

from pyside.report.plots.text import font_families, literal
from pyside.runtime.graphics.canvas import number
from pyside.runtime.graphics.rendering.styles import FONT, STROKE, lettering, nth, stroke, symbol
from pyside.runtime.graphics.scene import LINE, Mark
from pyside.runtime.text.numbers import format_numbers

_TICKS = {1: TICKDOWN, 2: TICKLEFT, 3: TICKUP, 4: TICKRIGHT}
_ALIGNMENTS = {1: {"ha": "center", "va": "top"}, 2: {"ha": "right", "va": "center"}}
_ALIGNMENTS |= {3: {"ha": "center", "va": "bottom"}, 4: {"ha": "left", "va": "center"}}
_CORNERS = {"o": "00 10 11 01 00", "l": "01 00 10", "7": "01 11 10", "c": "11 01 00 10"}
_CORNERS |= {"u": "01 00 10 11", "]": "01 11 10 00", "[": _CORNERS["c"]}
_LEGEND = {"inset": (0, 0), "has_lines": False, "point_cex": [1], "ink": ["black"], "columns": 1}
_LEGEND |= {"framed": True, "paper": "white"}


def _is_turned(side: int, las: Any) -> bool:
    """Tell whether R's `las` has the text on this side run upwards."""
    return int(las) in ((2, 3) if side % 2 else (0, 3))


def _numerals(at: Any) -> list[str]:
    # Adding zero drops the sign of a zero.
    return [text.strip() for text in format_numbers(at + 0.0)]


def ticks(ax: Axes, mark: Mark) -> None:
    """Draw an axis from plain lines and texts, which is far quicker than matplotlib's own."""
    style, side = mark.style, mark.style["side"]
    is_across, outward = side % 2 == 1, 1 if side > 2 else -1
    order = slice(None, None, 1 if is_across else -1)
    low, high = sorted(ax.get_xlim() if is_across else ax.get_ylim())
    slack, places, looks = 1e-9 * (high - low), mark.data["at"], lettering(mark)
    shown = (places >= low - slack) & (places <= high + slack)
    if not len(at := places[shown]):
        return
    edge, system = (
        float(side > 2),
        ax.get_xaxis_transform() if is_across else ax.get_yaxis_transform(),
    )
    if np.isfinite(position := number(style.get("pos", np.nan))):
        edge, system = position, ax.transData
    line = 72 * LINE * np.nan_to_num(number(style.get("line", 0)))

    def beyond(points: float) -> Transform:
        dx, dy = [0, outward * (line + points)][order]
        return offset_copy(system, ax.get_figure(root=True), dx, dy, "points")

    if style["tick"]:
        pen = {
            "color": nth(mark, "border", default="black"),
            "transform": beyond(0),
            "clip_on": False,
        }
        ends = np.clip([np.nanmin(places), np.nanmax(places)], low, high)
        ax.add_line(Line2D(*(ends, [edge] * 2)[order], linewidth=STROKE, **pen))
        pen |= {
            "marker": _TICKS[side],
            "markersize": looks["fontsize"] / 2,
            "markeredgewidth": STROKE,
        }
        ax.add_line(Line2D(*(at, [edge] * len(at))[order], linestyle="none", **pen))
    if not style["labelled"]:
        return
    gap, turned = looks["fontsize"], _is_turned(side, style["las"])
    is_named = "label" in mark.data
    names = [name or "" for name in mark.data["label"][shown]] if is_named else _numerals(at)
    # In points, between two ticks and for the widest name.
    pixels = ax.transData.transform(np.column_stack([at, at]))[:, 1 - side % 2]
    room = 72 * np.abs(np.diff(pixels)).min(initial=np.inf) / ax.figure.dpi
    needed = 0.65 * gap * max(map(cell_len, names))
    if turned != is_across and 0 < room < needed:
        if is_named:
            # R leaves out the names that would overlap. Turned, all of them can stay.
            turned, looks["fontsize"] = is_across, min(0.8 * gap, room)
        else:
            names = ["" if i % np.ceil(needed / room) else name for i, name in enumerate(names)]
    looks |= _ALIGNMENTS[side] | {"rotation": 90 * turned, "transform": beyond(gap)}
    for place, name in zip(at, names, strict=True):
        across, up = [place, edge][order]
        ax.text(across, up, name, **looks)


def frame(ax: Axes, mark: Mark) -> None:
    corners = _CORNERS.get(mark.style["bty"].lower(), "").split()
    across, up = ([int(corner[axis]) for corner in corners] for axis in (0, 1))
    ax.add_line(Line2D(across, up, transform=ax.transAxes, clip_on=False, **stroke(mark)))


def margin(ax: Axes, mark: Mark) -> None:
    for index, (label, side, line, at, adj) in enumerate(zip(*mark.data.values(), strict=True)):
        is_across, outward = side % 2 == 1, 1 if side > 2 else -1
        turned, adj = _is_turned(side, mark.style["las"]), 0.5 if np.isnan(adj) else adj
        along, system = (adj, "axes fraction") if np.isnan(at) else (at, "data")
        order = slice(None, None, 1 if is_across else -1)
        nearest = int(np.clip(round(2 * adj), 0, 2))
        ax.annotate(
            label or "",
            (along, float(side > 2))[order],  # type: ignore[arg-type]
            (0, outward * 72 * mark.style["line_height"] * (line + 0.15))[order],  # type: ignore[arg-type]
            xycoords=(system, "axes fraction")[order],
            textcoords="offset points",
            ha=("left", "center", "right")[nearest if is_across else 1 - outward],
            va=("bottom", "center", "top")[1 - outward if is_across else nearest],
            rotation=90 * turned,
            annotation_clip=False,
            **lettering(mark, index),
        )


def _handle(mark: Mark, index: int) -> Any:
    style = mark.style
    if "fill" in style:
        return Patch(facecolor=nth(mark, "fill", index), edgecolor=nth(mark, "border", index))
    handle = Line2D([], [], **stroke(mark, index))
    if not style["has_lines"]:
        handle.set_linestyle("none")
    if style["has_points"] and (found := symbol(nth(mark, "pch", index))):
        (outline, width, inside), colour = found, nth(mark, "col", index)
        handle.set(marker=outline, markersize=width * nth(mark, "point_cex", index))
        handle.set(markeredgecolor=colour, markeredgewidth=STROKE * (inside != "letter"))
        handle.set_markerfacecolor({"": "none", "bg": nth(mark, "bg", index)}.get(inside, colour))
    return handle


def legend(ax: Axes, mark: Mark) -> None:
    mark = replace(mark, style=_LEGEND | mark.style)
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
