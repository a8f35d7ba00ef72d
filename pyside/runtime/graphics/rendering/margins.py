"""The marks around a panel: axes, frames and titles."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.markers import TICKDOWN, TICKLEFT, TICKRIGHT, TICKUP
from matplotlib.transforms import Transform, offset_copy

from pyside.rtypes import Array
from pyside.runtime.graphics.arguments import number
from pyside.runtime.graphics.parts.axes import numerals
from pyside.runtime.graphics.rendering.styles import FONT, STROKE, lettering, nth, stroke
from pyside.runtime.graphics.scene import LINE, Mark
from pyside.runtime.text.widths import widest

_TICKS = {1: TICKDOWN, 2: TICKLEFT, 3: TICKUP, 4: TICKRIGHT}
_ALIGNMENTS = {
    1: {"ha": "center", "va": "top"},
    2: {"ha": "right", "va": "center"},
    3: {"ha": "center", "va": "bottom"},
    4: {"ha": "left", "va": "center"},
}
# By R's `bty`: the corners that the frame runs through, each as its x and its y.
_CORNERS = {
    "o": "00 10 11 01 00",
    "l": "01 00 10",
    "7": "01 11 10",
    "c": "11 01 00 10",
    "[": "11 01 00 10",
    "u": "01 00 10 11",
    "]": "01 11 10 00",
}
_SMALLEST_FONT = 5.0


def _is_turned(side: int, las: Any) -> bool:
    """Tell whether R's `las` has the text on this side run upwards."""
    return int(las) in ((2, 3) if side % 2 else (0, 3))


def _beyond(ax: Axes, mark: Mark, points: float) -> tuple[float, Transform]:
    """Return where an axis crosses the other, and a transform to `points` outside that."""
    side, position = mark.style["side"], number(mark.style.get("pos", np.nan))
    along = ax.get_xaxis_transform() if side % 2 else ax.get_yaxis_transform()
    edge, system = (position, ax.transData) if np.isfinite(position) else (float(side > 2), along)
    points += 72 * LINE * np.nan_to_num(number(mark.style.get("line", 0)))
    outward = points if side > 2 else -points
    dx, dy = (0, outward) if side % 2 else (outward, 0)
    return edge, offset_copy(system, ax.get_figure(root=True), dx, dy, "points")


def _draw_rule(ax: Axes, mark: Mark, ends: Array, at: Array) -> None:
    side, (edge, transform) = mark.style["side"], _beyond(ax, mark, 0)
    pen = {"color": nth(mark, "border", default="black"), "transform": transform, "clip_on": False}
    notch = {"marker": _TICKS[side], "markersize": FONT * nth(mark, "cex") / 2, "linestyle": "none"}
    for places, looks in ((ends, {"linewidth": STROKE}), (at, notch | {"markeredgewidth": STROKE})):
        across, up = (places, np.full(len(places), edge))[:: 1 if side % 2 else -1]
        ax.add_artist(Line2D(across, up, **pen, **looks))


def _spaced(positions: Array, gap: float) -> list[int]:
    """Choose the labels to write: each that is at least `gap` beyond the last one chosen."""
    chosen: list[int] = []
    for index in np.argsort(positions).tolist():
        if not chosen or positions[index] - positions[chosen[-1]] >= gap:
            chosen.append(index)
    return chosen


def _write_labels(ax: Axes, mark: Mark, at: Array, names: list[str]) -> None:
    side, looks = mark.style["side"], lettering(mark)
    is_across, size = side % 2 == 1, looks["fontsize"]
    edge, transform = _beyond(ax, mark, size)
    turned = _is_turned(side, mark.style["las"])
    positions = (
        72 * ax.transData.transform(np.column_stack([at, at]))[:, 1 - side % 2] / ax.figure.dpi
    )
    room, length = np.diff(np.sort(positions)).min(initial=np.inf), 0.65 * size * widest(names)
    if "label" in mark.data and turned != is_across and room < length:
        # R leaves out the names that would overlap. Turned, more of them can stay.
        turned, size = is_across, max(min(0.8 * size, room), _SMALLEST_FONT)
    looks |= _ALIGNMENTS[side] | {"rotation": 90 * turned, "transform": transform, "fontsize": size}
    for index in _spaced(positions, 0.8 * size if turned == is_across else length):
        across, up = (at[index], edge) if is_across else (edge, at[index])
        ax.text(across, up, names[index], **looks)


def ticks(ax: Axes, mark: Mark) -> None:
    """Draw an axis from plain lines and texts, which is far quicker than matplotlib's own."""
    low, high = sorted(ax.get_xlim() if mark.style["side"] % 2 else ax.get_ylim())
    slack, places = 1e-9 * (high - low), mark.data["at"]
    shown = (places >= low - slack) & (places <= high + slack)
    if not len(at := places[shown]):
        return
    if mark.style["tick"]:
        _draw_rule(ax, mark, np.clip([np.nanmin(places), np.nanmax(places)], low, high), at)
    if "label" in mark.data:
        _write_labels(ax, mark, at, [name or "" for name in mark.data["label"][shown]])
    elif mark.style["numbered"]:
        _write_labels(ax, mark, at, numerals(at))


def frame(ax: Axes, mark: Mark) -> None:
    corners = _CORNERS.get(mark.style["bty"].lower(), "").split()
    across, up = ([int(corner[axis]) for corner in corners] for axis in (0, 1))
    ax.add_artist(Line2D(across, up, transform=ax.transAxes, clip_on=False, **stroke(mark)))


def margin(ax: Axes, mark: Mark) -> None:
    for index, (label, side, line, at, adj) in enumerate(zip(*mark.data.values(), strict=True)):
        adj, outward = 0.5 if np.isnan(adj) else adj, 1 if side > 2 else -1
        along, system = (adj, "axes fraction") if np.isnan(at) else (at, "data")
        edge, shift = float(side > 2), outward * 72 * mark.style["line_height"] * (line + 0.15)
        nearest, facing = int(np.clip(round(2 * adj), 0, 2)), 1 - outward
        is_across = side % 2 == 1
        ax.annotate(
            label or "",
            (along, edge) if is_across else (edge, along),
            (0, shift) if is_across else (shift, 0),
            xycoords=(system, "axes fraction") if is_across else ("axes fraction", system),
            textcoords="offset points",
            ha=("left", "center", "right")[nearest if is_across else facing],
            va=("bottom", "center", "top")[facing if is_across else nearest],
            rotation=90 * _is_turned(side, mark.style["las"]),
            annotation_clip=False,
            **lettering(mark, index),
        )
