"""Dendrograms of hclust's trees."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.runtime.base.building import fields_of, vector
from pyside.runtime.base.coercion import doubles, integers, strings
from pyside.runtime.base.vectors.intervals import pretty
from pyside.runtime.dispatch import method
from pyside.runtime.graphics import canvas
from pyside.runtime.graphics.canvas import decorate, draw, only
from pyside.runtime.graphics.coordinates import numbered
from pyside.runtime.graphics.margins import axis, for_axes, furnish, start_plot
from pyside.runtime.registry import implements


@method("plot", "hclust")
def _dendrogram(x: Any, labels: Any = None, hang: float = 0.1, **par: Any) -> None:
    tree = fields_of(x)
    heights, order = doubles(tree["height"]), integers(tree["order"]) - 1
    merges, count = integers(tree["merge"]).reshape(2, -1).T, len(order)
    labels = tree.get("labels") if labels is None else labels
    names = (
        [""] * count if labels is False else numbered(count) if labels is None else strings(labels)
    )
    if len(names) != count:
        raise PysideError(f"The tree has {count} leaves, and there are {len(names)} labels.")
    # Nodes are numbered with the leaves first, and then the merges.
    children = np.where(merges < 0, -merges - 1, count + merges - 1)
    across = np.append(np.argsort(order) + 1.0, np.zeros(count - 1))
    up = np.append(np.zeros(count), heights)
    drop = hang * (np.ptp(heights) or heights.max())
    for node, pair in enumerate(children, count):
        across[node] = across[pair].mean()
        up[pair[pair < count]] = up[node] - drop if hang >= 0 else 0

    start_plot((1, count), (up.min(), heights.max()), only(par, "xaxs"))
    here, size = canvas.panel(), canvas.number(par.get("cex", 1)) * canvas.line_height()
    room = min(
        0.45 * size * (1 + max(len(str(name).encode()) for name in names)) / here.size[1], 0.5
    )
    here.ylim = (here.ylim[1] - np.ptp(here.ylim) / (1 - room), here.ylim[1])
    lines, (first, second) = only(par, "col", "lwd", "lty"), across[children].T
    draw("segments", lines, x0=first, y0=heights, x1=second, y1=heights)
    stems = across[children].ravel()
    decorate("segments", lines, x0=stems, y0=up[children].ravel(), x1=stems, y1=heights.repeat(2))
    style = only(par, "col", "cex", "font") | {"tips": up[:count]}
    draw("leaves", style, x=across[:count], label=np.array(names, dtype=object))
    sub = f'hclust (*, "{tree["method"]}")' if tree.get("method") else None
    if par.get("axes", True):
        ticks = doubles(pretty(np.array([min(up.min(), heights.min()), heights.max()])))
        axis(2, ticks[ticks >= 0], **for_axes(par))
    furnish(par, (), framed=False, main="Cluster Dendrogram", sub=sub, ylab="Height")


@implements("rect.hclust", kind="list", visible=False)
def rect_hclust(
    tree: Any, k: Any = None, which: Any = None, *, h: Any = None, border: Any = 2
) -> list[Any]:
    """Frame the clusters of a dendrogram, and return the members of each."""
    heights, order = doubles(tree["height"]), integers(tree["order"]) - 1
    count = len(order)
    if (k is None) == (h is None):
        raise PysideError("rect.hclust() needs exactly one of 'k' and 'h'.")
    k = max(int((heights >= h).sum()) + 1, 2) if k is None else int(k)
    if not 2 <= k < count:
        raise PysideError(f"k must be between 2 and {count - 1}.")
    # A cluster is a run of leaves, and each of the last merges joins two runs at one edge.
    ends = {-leaf - 1: (place, place + 1) for place, leaf in enumerate(order)}
    joints = []
    for node, (left, right) in enumerate(integers(tree["merge"]).reshape(2, -1).T, 1):
        ends[node] = (ends[left][0], ends[right][1])
        joints.append(ends[left][1])
    edges = np.sort([0, *joints[count - k :], count])
    chosen = np.arange(k) if which is None else integers(which) - 1
    style = {"col": border, "bottom": canvas.panel().ylim[0]}
    top = heights[count - k - 1 : count - k + 1].mean()
    draw("clusters", style, x0=edges[chosen] + 0.66, x1=edges[chosen + 1] + 0.33, y1=top)
    labels = fields_of(tree).get("labels")
    members = [np.sort(order[edges[each] : edges[each + 1]]) for each in chosen]
    return [vector(m + 1, None if labels is None else strings(labels)[m]) for m in members]
