"""``heatmap``: an image whose rows and columns follow their dendrograms."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.coercion import doubles
from pyside.runtime.dispatch import r_class
from pyside.runtime.graphics import canvas, devices
from pyside.runtime.graphics.charts.dendrograms import draw_branches
from pyside.runtime.graphics.charts.surfaces import image
from pyside.runtime.graphics.grids import grid_of, names_or_numbers
from pyside.runtime.graphics.parts.axes import axis
from pyside.runtime.graphics.parts.titles import mtext
from pyside.runtime.graphics.scene import Box
from pyside.runtime.graphics.trees import Tree
from pyside.runtime.registry import implements
from pyside.runtime.stats.clustering.distances import dist
from pyside.runtime.stats.clustering.hierarchical import hclust

_TREE_SHARE = 0.2
"""Of the page's width or height."""


def _tree(rows: Any, how: Any, cluster: Callable[[Any], Any]) -> Tree | None:
    """Return the tree that `how` asks for: its own, none for NA, or one that it sorts."""
    if "dendrogram" in r_class(how):
        tree = Tree.of_dendrogram(how)
        if tree.leaf_count != len(rows):
            raise PysideError(
                f"heatmap(): a dendrogram has {tree.leaf_count} leaves, not {len(rows)}."
            )
        return tree
    if how is not None and unpack(how).missing.all():
        return None
    tree = Tree.of_hclust(cluster(rows))
    if how is None:
        return tree.sorted_by(np.nanmean(rows, axis=1))
    if how is False:
        return tree
    if len(weights := doubles(how)) != len(rows):
        raise PysideError(f"heatmap(): Rowv and Colv need {len(rows)} weights, a dendrogram or NA.")
    return tree.sorted_by(weights)


def _standardised(values: Array, by: str) -> Array:
    if by == "none":
        return values
    along = int(by == "row")
    centred = values - np.nanmean(values, axis=along, keepdims=True)
    return np.asarray(centred / np.nanstd(centred, axis=along, ddof=1, keepdims=True))


def _draw_tree(tree: Tree, region: Box, sideways: bool = False, mirrored: bool = False) -> None:
    along, reach = (0.5, tree.leaf_count + 0.5), 1.04 * tree.heights.max() or 1
    canvas.add_panel(region, *((reach, 0), along) if sideways else (along, (0, reach)))
    places = tree.leaf_count + 1 - tree.places() if mirrored else tree.places()
    draw_branches(tree.branches(places), sideways)


def _name_side(side: int, places: Array, order: Array, names: Any, cex: Any) -> None:
    if unpack(names).type != "logical":
        labels = np.append(names_or_numbers(names, len(order)), [None] * len(order))[order]
        size = 0.83 * (cex or min(0.2 + 1 / np.log10(len(order)), 1.4))
        axis(side, places, labels, False, -0.5, las=2, cex_axis=size)


@implements("heatmap", kind="list", visible=False)
def heatmap(
    x: Any,
    rowv: Any = None,
    colv: Any = None,
    distfun: Callable[[Any], Any] = dist,
    hclustfun: Callable[[Any], Any] = hclust,
    *,
    symm: bool = False,
    scale: Any = None,
    margins: Any = (5, 5),
    cex_row: float | None = None,
    cex_col: float | None = None,
    lab_row: Any = None,
    lab_col: Any = None,
    col: Any = None,
    **par: Any,
) -> dict[str, Any]:
    """Draw a matrix between its dendrograms, and return the order of its rows and columns."""
    values, row_names, column_names = grid_of(x)
    height, width = values.shape
    is_mirrored = isinstance(colv, str) or (symm and colv is None)
    if min(height, width) < 2 or (is_mirrored and height != width):
        raise PysideError(
            'heatmap() needs at least 2 rows and 2 columns, and as many for Colv = "Rowv".'
        )

    def cluster(rows: Any) -> Any:
        return hclustfun(distfun(rows))

    row_tree = _tree(values, rowv, cluster)
    column_tree = row_tree if is_mirrored else _tree(values.T, colv, cluster)
    rows = row_tree.order if row_tree else np.arange(height)
    columns = column_tree.order if column_tree else np.arange(width)
    by = choice("none" if symm and scale is None else scale, ("row", "column", "none"))
    # Mirrored, the rows run downwards, so that the diagonal is where it is in print.
    upwards = slice(None, None, -1 if is_mirrored else 1)
    cells = _standardised(values[np.ix_(rows, columns)], by)[upwards]

    devices.current().turn_page()
    left, right, bottom, top = canvas.inner_region()
    below, after = doubles(margins)
    right, bottom = right - after * canvas.line_height(), bottom + below * canvas.line_height()
    top -= 0.5 * ("main" in par)
    inner, upper = left + _TREE_SHARE * (right - left), top - _TREE_SHARE * (top - bottom)
    if row_tree:
        _draw_tree(row_tree, (left, inner, bottom, upper), sideways=True, mirrored=is_mirrored)
    if column_tree:
        _draw_tree(column_tree, (inner, right, upper, top))
    canvas.add_panel((inner, right, bottom, upper), (0.5, width + 0.5), (0.5, height + 0.5))
    across, up = np.arange(1.0, width + 1), np.arange(1.0, height + 1)
    image(across, up, cells.T, col=col, add=True)
    _name_side(1, across, columns, column_names if lab_col is None else lab_col, cex_col)
    _name_side(4, up[upwards], rows, row_names if lab_row is None else lab_row, cex_row)
    mtext(par.get("main"), 3, (top - upper) / canvas.line_height() + 0.5, cex=1.5)
    mtext(par.get("xlab"), 1, below - 1.25)
    mtext(par.get("ylab"), 4, after - 1.25)
    return {"rowInd": rows + 1, "colInd": columns + 1, "Rowv": None, "Colv": None}
