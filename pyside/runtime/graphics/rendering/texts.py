"""Text at places in a panel."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import offset_copy

from pyside.report.plots.labels import add_labels, keep_clear
from pyside.rtypes import Array
from pyside.runtime.base.coercion import doubles
from pyside.runtime.graphics.arguments import number
from pyside.runtime.graphics.rendering.crowds import CROWD, LabelCrowd
from pyside.runtime.graphics.rendering.styles import (
    FONT,
    each,
    is_clipped,
    lettering,
    nth,
    rgba,
    typeface,
)
from pyside.runtime.graphics.scene import Mark
from pyside.runtime.text.widths import text_width

_MOST_ARRANGED = 150
# By R's `pos`: below, left, above and right.
_ADJ = np.array([(0.5, 1), (1, 0.5), (0.5, 0), (0, 0.5)])
_DIRECTIONS = np.array([(0, -0.7), (-1, 0), (0, 0.7), (1, 0)])
_ALIGNMENTS = ("left", "center", "right"), ("bottom", "center", "top")


def _anchors(mark: Mark) -> tuple[Array, Array]:
    """Return each label's `adj`, and its shift from its place in points."""
    sides = np.resize(doubles(mark.style.get("pos", 0)), len(mark))
    has_side = np.isin(sides, (1, 2, 3, 4))
    chosen = sides[has_side].astype(int) - 1
    adj = np.tile(np.append(doubles(mark.style.get("adj", 0.5)), 0.5)[:2], (len(mark), 1))
    shifts = np.zeros_like(adj)
    adj[has_side] = _ADJ[chosen]
    shifts[has_side] = 12 * number(mark.style.get("offset", 0.5)) * _DIRECTIONS[chosen]
    return np.nan_to_num(adj, nan=0.5), shifts


def text(ax: Axes, mark: Mark) -> None:
    places = np.column_stack([mark.data["x"], mark.data["y"]])
    labels, angle = mark.data["label"].astype(object), number(mark.style["srt"])
    adj, shifts = _anchors(mark)
    shown = np.flatnonzero(np.isfinite(places).all(axis=1) & labels.astype(bool))
    if len(shown) > CROWD:
        parts = places, labels, rgba(each(mark, "col")), FONT * each(mark, "cex"), adj, shifts
        where, what, colours, sizes, adj, shifts = (part[shown] for part in parts)
        crowd = LabelCrowd(where, what, colours, sizes, adj, shifts, angle, **typeface(mark))
        ax.add_artist(crowd).set_clip_on(is_clipped(mark))
        return
    # Matplotlib anchors at an edge or the middle; the rest of `adj` becomes a shift.
    nearest = np.clip(np.round(2 * adj), 0, 2).astype(int)
    for index in shown.tolist():
        looks, (across, up) = lettering(mark, index), nearest[index]
        size = looks["fontsize"] * np.array([0.55 * text_width(labels[index]), 0.75])
        rest = complex(*(nearest[index] / 2 - adj[index]) * size) * np.exp(1j * np.radians(angle))
        dx, dy = shifts[index] + (rest.real, rest.imag)
        looks |= {
            "ha": _ALIGNMENTS[0][across],
            "va": _ALIGNMENTS[1][up],
            "clip_on": is_clipped(mark),
        }
        looks["transform"] = offset_copy(ax.transData, ax.get_figure(root=True), dx, dy, "points")
        x, y = places[index]
        ax.text(x, y, labels[index], rotation=angle, rotation_mode="anchor", **looks)


def labels(ax: Axes, mark: Mark) -> None:
    """Label places so that no two labels overlap, unless there are too many to find room for."""
    places = np.column_stack([mark.data["x"], mark.data["y"]])
    if len(places) > _MOST_ARRANGED:
        text(ax, Mark("text", mark.data, mark.style | {"pos": 3, "cex": 0.7 * mark.style["cex"]}))
        return
    keep_clear(ax, places)
    names, colours = mark.data["label"], each(mark, "col")
    for colour in dict.fromkeys(colours):
        chosen = (colours == colour) & names.astype(bool) & np.isfinite(places).all(axis=1)
        add_labels(
            ax, places[chosen], names[chosen], color=colour, size=0.9 * FONT * nth(mark, "cex")
        )
