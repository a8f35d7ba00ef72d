"""Plots of clustering trees."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, RList, objects
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import fields_of, vector
from pyside.runtime.base.coercion import doubles, integers, strings
from pyside.runtime.base.vectors.intervals import pretty
from pyside.runtime.dispatch import method
from pyside.runtime.graphics import canvas, drawn
from pyside.runtime.graphics.arguments import number, only
from pyside.runtime.graphics.canvas import extent, start_plot
from pyside.runtime.graphics.marks import decorate, draw
from pyside.runtime.graphics.parts.axes import axis, for_axes
from pyside.runtime.graphics.parts.frames import furnish
from pyside.runtime.graphics.trees import Tree
from pyside.runtime.registry import implements


def draw_branches(strokes: Array, sideways: bool) -> None:
    """Draw what `Tree.branches` gives, with the heights upwards or along x."""
    (x0, y0), (x1, y1) = strokes[:, :, :: -1 if sideways else 1].transpose(1, 2, 0)
    draw("segments", {}, x0=x0, y0=y0, x1=x1, y1=y1)


@method("plot", "hclust")
def _hclust(x: Any, labels: Any = None, hang: float = 0.1, **par: Any) -> None:
    tree = Tree.of_hclust(x)
    count, heights = tree.leaf_count, doubles(x["height"])
    if labels is False:
        labels = objects([""] * count)
    if len(names := tree.labels if labels is None else strings(labels)) != count:
        raise PysideError(f"The tree has {count} leaves, and there are {len(names)} labels.")
    # A space keeps each label off its branch.
    spaced = objects(f"{name or ''} " for name in names)
    if hang >= 0:
        tree = tree.hung(hang * (np.ptp(heights) or heights.max()))
    across, up = tree.places(), tree.heights

    start_plot((1, count), extent(up), only(par, "xaxs"))
    # The labels hang inside the plot, of which they may take half.
    here, room = canvas.panel(), number(par.get("cex", 1)) * canvas.room_for(spaced)
    here.ylim = (here.ylim[1] - np.ptp(here.ylim) / max(1 - room / here.size[1], 0.5), here.ylim[1])
    lines, (left, right) = only(par, "col", "lwd", "lty"), across[tree.children].T
    draw("segments", lines, x0=left, y0=heights, x1=right, y1=heights)
    stems = tree.children.ravel()
    decorate(
        "segments", lines, x0=across[stems], y0=up[stems], x1=across[stems], y1=heights.repeat(2)
    )
    style = only(par, "col", "cex", "font") | {"srt": 90, "adj": (1, 0.5), "xpd": True}
    decorate("text", style, x=across[:count], y=up[:count], label=spaced)
    drawn.add("leaves", x=across[:count], label=names)
    if par.get("axes", True):
        ticks = doubles(pretty(doubles(extent(up))))
        axis(2, ticks[ticks >= 0], **for_axes(par))
    linkage = fields_of(x).get("method")
    sub = linkage and f'hclust (*, "{linkage}")'
    furnish(par, (), framed=False, main="Cluster Dendrogram", sub=sub, ylab="Height")


@method("plot", "dendrogram")
def _dendrogram(
    x: RList,
    type: Any = "rectangle",
    center: bool = False,
    *,
    leaflab: Any = "perpendicular",
    horiz: bool = False,
    **par: Any,
) -> None:
    tree = Tree.of_dendrogram(x)
    count, height = tree.leaf_count, tree.heights[-1]
    places, along = np.mean(tree.spans(), axis=0) if center else tree.places(), (0.5, count + 0.5)
    xlim, ylim = ((height, 0), along) if horiz else (along, (0, height))
    start_plot(xlim, ylim, par)
    draw_branches(
        tree.branches(places, choice(type, ("rectangle", "triangle")) == "rectangle"), horiz
    )
    if choice(leaflab, ("perpendicular", "none")) != "none":
        turned = {"pos": 4} if horiz else {"srt": 90, "adj": (1.1, 0.5)}
        across, up = (places[:count], tree.heights[:count])[:: -1 if horiz else 1]
        draw("text", only(par, "cex") | turned | {"xpd": True}, x=across, y=up, label=tree.labels)
    furnish(par, (1,) if horiz else (2,), framed=False)


@implements("rect.hclust", kind="list", visible=False)
def rect_hclust(
    tree: Any, k: Any = None, which: Any = None, *, h: Any = None, border: Any = 2
) -> list[Any]:
    """Frame the clusters of a dendrogram, and return the members of each."""
    shape, heights = Tree.of_hclust(tree), doubles(tree["height"])
    count = shape.leaf_count
    if (k is None) == (h is None):
        raise PysideError("rect.hclust() needs exactly one of 'k' and 'h'.")
    k = max(int((heights >= h).sum()) + 1, 2) if k is None else int(k)
    if not 2 <= k < count:
        raise PysideError(f"k must be between 2 and {count - 1}.")
    # A cluster is a run of leaves, and each of the last merges joins two runs at one edge.
    _, last_leaves = shape.spans()
    edges = np.sort([0, *last_leaves[shape.children[count - k :]].min(axis=1), count])
    chosen = np.arange(k) if which is None else integers(which) - 1
    top = heights[count - k - 1 : count - k + 1].mean()
    frames = {"x0": edges[chosen] + 0.66, "x1": edges[chosen + 1] + 0.33, "y1": top}
    decorate("bars", {"col": border, "xpd": True}, y0=canvas.panel().ylim[0], **frames)
    drawn.add("clusters", **frames)
    is_named = fields_of(tree).get("labels") is not None
    members = [np.sort(shape.order[edges[each] : edges[each + 1]]) for each in chosen]
    return [vector(rows + 1, shape.labels[rows] if is_named else None) for rows in members]
