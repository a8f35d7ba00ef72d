"""factoextra's dendrograms, and the distances that they start from."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.runtime import ggplot2 as gg
from pyside.runtime.base.arrays.matrices import t
from pyside.runtime.base.coercion import integer, integers
from pyside.runtime.base.operators.arithmetic import subtract
from pyside.runtime.dispatch import r_class
from pyside.runtime.factoextra.styling import declare_styled, group_colours, styled
from pyside.runtime.graphics.trees import Tree
from pyside.runtime.multivariate.association import cor
from pyside.runtime.multivariate.scaling import scale
from pyside.runtime.registry import implements
from pyside.runtime.stats.clustering.distances import as_dist, dist
from pyside.runtime.stats.clustering.hierarchical import cutree

_LABEL_MM = 4


@implements("get_dist", package="factoextra")
def get_dist(x: Any, method: str = "euclidean", stand: bool = False) -> Any:
    """Return what ``dist`` does, or one minus the correlations of the rows."""
    x = scale(x) if stand else x
    if method in ("pearson", "spearman", "kendall"):
        return as_dist(subtract(1, cor(t(x), method=method, use="pairwise.complete.obs")))
    return dist(x, method)


def _dendrogram(
    x: Any,
    k: Any = None,
    k_colors: Any = None,
    show_labels: bool = True,
    color_labels_by_k: bool = True,
    labels_track_height: float | None = None,
    lwd: float = 0.7,
    rect: bool = False,
    horiz: bool = False,
    cex: float = 0.8,
    **style: Any,
) -> Any:
    if r_class(x) != ("hclust",):
        raise PysideError("fviz_dend() is supported for the result of hclust().")
    tree, count = Tree.of_hclust(x), 1 if k is None else integer(k)
    top, members = tree.heights.max(), integers(cutree(x, count))
    # A branch that joins two clusters has no colour.
    numbers = tree.gathered(members, lambda left, right: left if left == right else 0)
    clusters = pd.Categorical(numbers, pd.unique(members[tree.order]))
    strokes = tree.branches(tree.places()).reshape(-1, 4)
    branches = pd.DataFrame(strokes, columns=["x", "y", "xend", "yend"])
    branches["cluster"] = clusters[np.tile(tree.children.ravel(), 2)]
    leaves = pd.DataFrame({"name": tree.labels[tree.order], "cluster": clusters[tree.order]})
    leaves = leaves.assign(x=leaves.index + 1.0, y=-top / 100 if top < 1 else -0.1)
    floor = -(top / 8 if labels_track_height is None else labels_track_height)

    colour = "cluster" if count > 1 else None
    plot = gg.ggplot(branches, gg.aes("x", "y"))
    plot += gg.geom_segment(gg.aes(xend="xend", yend="yend", color=colour), linewidth=lwd)
    if show_labels:
        marks = gg.aes(label="name", color=colour if color_labels_by_k else None)
        look = {"hjust": 0} if horiz else {"angle": 90, "vjust": 1}
        plot += gg.geom_text(marks, leaves, size=cex * _LABEL_MM, **look)
    if rect and count > 1:
        plot += _boxes(leaves, np.unique(tree.heights[tree.leaf_count :]), count, floor)
    plot = plot + group_colours(style.get("palette", k_colors), "color") + gg.expand_limits(y=floor)
    plot += [gg.coord_flip(), gg.scale_y_reverse()] if horiz else []
    style = {"ggtheme": gg.theme_classic, "legend": "none"} | style
    plot = styled(plot, style, "Cluster Dendrogram", "", "Height")
    return plot + gg.scale_x_continuous(breaks=None)


def _boxes(leaves: pd.DataFrame, heights: Any, count: int, floor: float) -> Any:
    """Frame each cluster, up to a little under halfway to the merge that ends the partition."""
    top = heights[::-1][count - 2 : count].mean() - np.diff(heights).min() / 2
    ends = leaves.groupby("cluster", observed=True)["x"].agg(["min", "max"]).to_numpy()
    left, right = np.add(ends, [-0.34, 0.33]).T
    look = {"fill": "transparent", "color": "gray", "linetype": 2}
    return gg.annotate("rect", xmin=left, xmax=right, ymin=floor - 0.5, ymax=top, **look)


declare_styled("fviz_dend", _dendrogram)
