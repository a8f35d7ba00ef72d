"""The parts that maps are made of, drawn from plain coordinates."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Circle
from matplotlib.typing import ColorType
from numpy.typing import ArrayLike

from pyside.report.crowds import MOST_GROUPS, MOST_LABELS, MOST_POINTS_WITH_LABELS
from pyside.report.plots.labels import Coordinates, add_labels, keep_clear
from pyside.report.plots.text import literal, shortened

# Okabe and Ito's colours, which stay distinct with colour blindness. Markers differ for print.
BLUE, RED = "#0072B2", "#C44E00"
PALETTE = (BLUE, "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#555555", "#8C6D31")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")

LABELS_IN_A_CROWD = 20


def axes_or_new(ax: Axes | None) -> Axes:
    """Return `ax`, or the axes of a new pyplot figure."""
    if ax is not None:
        return ax
    from matplotlib import pyplot

    return pyplot.subplots(figsize=(7, 5.6), layout="constrained")[1]


def set_titles(ax: Axes, title: str = "", xlabel: str = "", ylabel: str = "") -> None:
    """Set the title and the names of the axes, in any language."""
    ax.set_title(title, **literal())
    ax.set_xlabel(xlabel, **literal())
    ax.set_ylabel(ylabel, **literal())


def draw_plane(ax: Axes) -> None:
    """Draw lines through the origin, on equal scales so that distances can be read."""
    for line in (ax.axhline, ax.axvline):
        line(0, color="0.75", linewidth=0.7, linestyle="--", zorder=0.4)
    ax.set_aspect("equal", adjustable="datalim")
    ax.margins(0.12)


def draw_unit_circle(ax: Axes) -> None:
    """Draw the circle that correlations with two components cannot leave."""
    ax.add_patch(Circle((0, 0), 1, fill=False, color="0.55", linewidth=0.9))
    ax.autoscale_view()


def draw_legend(ax: Axes, handles: Sequence[Line2D], labels: Sequence[object], title: str) -> None:
    """Put a legend to the right of the axes, where it hides nothing."""
    texts = [shortened(label) for label in labels]
    # Room is left for the scale that a biplot has on that side.
    left = 1.09 if ax.child_axes else 1.01
    legend = ax.legend(
        handles, texts, title=shortened(title), loc="upper left", bbox_to_anchor=(left, 1)
    )
    legend.set_frame_on(False)
    for text in (*legend.get_texts(), legend.get_title()):
        text.set(fontsize=9, **literal())


def _outermost(xy: Coordinates, limit: int, in_a_crowd: int) -> np.ndarray:
    """Positions from the outside in: all of them up to `limit`, else the first `in_a_crowd`."""
    order = np.argsort(-np.hypot(*xy.T), kind="stable")
    return order if len(xy) <= limit else order[:in_a_crowd]


def draw_points(
    ax: Axes,
    xy: ArrayLike,
    labels: Sequence[object] | pd.Index | None = None,
    *,
    groups: ArrayLike | None = None,
    color: ColorType = BLUE,
    marker: str = "o",
    label_color: ColorType = "0.25",
    labels_in_a_crowd: int = LABELS_IN_A_CROWD,
    backdrop: bool = False,
    priority: int = 0,
) -> list[Line2D]:
    """Draw points of shape (n, 2), and return one line of markers for each group.

    Of more than `MOST_LABELS` points, the `labels_in_a_crowd` farthest from the origin are
    labelled. `groups` sets colours and markers, and adds a legend that has its name, if any. A
    `backdrop` fades as it gets crowded, so that what is drawn over it can be read.
    """
    xy = np.asarray(xy, dtype=float)
    crowding = np.clip(np.log10(max(len(xy), 1) / 100) / 3, 0, 1)
    size, alpha = 5 - 3.6 * crowding**0.6, 0.9 * (0.06 if backdrop else 0.28) ** crowding

    def scatter(members: Coordinates, color: ColorType, marker: str) -> Line2D:
        # One line of markers draws many times faster than a scatter collection.
        (line,) = ax.plot(*members.T, linestyle="", color=color, marker=marker, markeredgewidth=0)
        line.set(markersize=size, alpha=alpha, rasterized=len(xy) > 5000)
        return line

    categories = pd.Categorical(pd.Series(() if groups is None else groups))
    codes, names = categories.codes, categories.categories
    if not 0 < len(names) <= MOST_GROUPS:
        lines = [scatter(xy, color, marker)]
    else:
        if (codes < 0).any():
            scatter(xy[codes < 0], "0.7", ".")
        styles = list(zip(range(len(names)), cycle(PALETTE), cycle(MARKERS)))
        lines = [scatter(xy[codes == code], *style) for code, *style in styles]
        keys = [Line2D([], [], linestyle="", color=c, marker=m) for _, c, m in styles]
        draw_legend(ax, keys, list(names), str(getattr(groups, "name", None) or ""))
    keep_clear(ax, xy[_outermost(xy, 500, 500)])
    if labels is not None and len(xy) <= MOST_POINTS_WITH_LABELS:
        named = _outermost(xy, MOST_LABELS, labels_in_a_crowd)
        add_labels(ax, xy[named], [labels[i] for i in named], color=label_color, priority=priority)
    return lines


def draw_arrows(
    ax: Axes, xy: ArrayLike, labels: Sequence[object] | pd.Index, *, color: ColorType = RED
) -> None:
    """Draw labelled arrows from the origin to the tips `xy`, of shape (n, 2).

    Of more than `MOST_LABELS`, the longest are arrows and the others are dots.
    """
    xy = np.asarray(xy, dtype=float)
    longest = _outermost(xy, MOST_LABELS, LABELS_IN_A_CROWD)
    tips = xy[longest]
    if len(tips) < len(xy):
        (dots,) = ax.plot(*xy.T, ".", color=color, markersize=2.5, markeredgewidth=0)
        dots.set(alpha=0.35, rasterized=True, zorder=1.5)
    style = {"arrowstyle": "-|>", "color": color, "linewidth": 1, "shrinkA": 0, "shrinkB": 0}
    for x, y in tips:
        ax.annotate("", (x, y), (0, 0), arrowprops=style, zorder=4, in_layout=False)
    ax.update_datalim([(0, 0), *tips])
    ax.autoscale_view()
    keep_clear(ax, np.vstack([tips * along for along in np.linspace(0.1, 1, 16)]), radius=1)
    add_labels(ax, tips, [labels[i] for i in longest], color=color, size=9, priority=2)


def draw_centroids(ax: Axes, xy: ArrayLike, point_count: int) -> None:
    """Mark the means `xy` of the groups with open symbols, styled as by `draw_points`."""
    xy = np.asarray(xy, dtype=float)
    if len(xy) > MOST_GROUPS:
        return
    # Under the points where it would hide some of a few, and over them in a crowd.
    zorder = 1.9 if point_count <= MOST_LABELS else 4.5
    for (x, y), color, marker in zip(xy, cycle(PALETTE), cycle(MARKERS)):
        (mark,) = ax.plot(x, y, linestyle="", color=color, marker=marker, markersize=11)
        mark.set(markerfacecolor="white", markeredgewidth=2, zorder=zorder)
    keep_clear(ax, xy, radius=6)
