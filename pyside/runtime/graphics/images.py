"""A matrix as coloured cells: ``image`` and ``heatmap``."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import characters
from pyside.runtime.base.coercion import doubles, integers, strings
from pyside.runtime.graphics import canvas, devices, drawn
from pyside.runtime.graphics.canvas import decorate, draw, extent, only
from pyside.runtime.graphics.coordinates import grid_of, names_or, numbered
from pyside.runtime.graphics.margins import axis, furnish, start_plot
from pyside.runtime.graphics.palettes import color_ramp_palette
from pyside.runtime.graphics.scene import Box
from pyside.runtime.registry import implements
from pyside.runtime.stats.clustering.distances import dist
from pyside.runtime.stats.clustering.hierarchical import hclust

_WARM = ("#FFFFC8", "#F7C252", "#EB5500", "#7D0025")


def _edges(given: Any, count: int) -> Array:
    """Return the borders of `count` cells, from these or from their middles."""
    places = np.linspace(0, 1, count) if given is None else doubles(given)
    if len(places) not in (count, count + 1) or (np.diff(places) <= 0).any():
        raise PysideError(f"image() needs {count} or {count + 1} increasing places for a side.")
    if len(places) > count:
        return places
    if count == 1:
        return np.asarray(places + np.array([-1, 1]) * (0.4 * abs(places[0]) or 1))
    halves = np.diff(places) / 2
    return np.concatenate(
        [[places[0] - halves[0]], places[:-1] + halves, [places[-1] + halves[-1]]]
    )


def _paint(across: Array, up: Array, values: Array, col: Any, zlim: Any = None) -> None:
    fill = color_ramp_palette(characters(_WARM))(12) if col is None else col
    limits = extent(values) if zlim is None else canvas.numbers(zlim)
    decorate(
        "raster", {"fill": fill, "range": limits, "across": across, "up": up, "values": values}
    )
    i, j = np.indices(values.shape).reshape(2, -1)
    drawn.add(
        "cells", x=(across[i] + across[i + 1]) / 2, y=(up[j] + up[j + 1]) / 2, value=values[i, j]
    )


@implements("image", kind="null")
def image(
    x: Any = None,
    y: Any = None,
    z: Any = None,
    *,
    zlim: Any = None,
    col: Any = None,
    add: bool = False,
    **par: Any,
) -> None:
    """Colour a cell for each element. The matrix's rows run across, and its columns upwards."""
    if z is None:
        x, y, z = (x["x"], x["y"], x["z"]) if isinstance(x, dict) else (None, None, x)
    values = grid_of(z)[0]
    across, up = _edges(x, values.shape[0]), _edges(y, values.shape[1])
    if not add:
        start_plot(extent(across), extent(up), {"xaxs": "i", "yaxs": "i"} | par)
    _paint(across, up, values, col, zlim)
    if not add:
        furnish(par)


def _arranged(rows: Array, weights: Any) -> tuple[Array, Array]:
    """Cluster `rows`, with the lighter branch first. Return their order and the tree's strokes."""
    if weights is not None and unpack(weights).missing.all():
        return np.arange(len(rows)), np.empty((0, 4))
    sums = list(np.nanmean(rows, axis=1) if weights is None else doubles(weights))
    tree, count = hclust(dist(rows)), len(rows)
    merges = integers(tree["merge"]).reshape(2, -1).T
    # Nodes are numbered with the leaves first, and then the merges.
    children = np.where(merges < 0, -merges - 1, count + merges - 1)
    leaves = {leaf: [leaf] for leaf in range(count)}
    for node, pair in enumerate(children, count):
        first, second = sorted(pair, key=sums.__getitem__)
        leaves[node] = leaves.pop(first) + leaves.pop(second)
        sums.append(sums[first] + sums[second])
    (order,) = leaves.values()
    along = np.append(np.argsort(order) + 1.0, np.zeros(count - 1))
    for node, pair in enumerate(children, count):
        along[node] = along[pair].mean()
    up = np.append(np.zeros(count), doubles(tree["height"]))
    child, parent = children.ravel(), np.arange(count, 2 * count - 1).repeat(2)
    arms = np.column_stack([along[parent], up[parent], along[child], up[parent]])
    stems = np.column_stack([along[child], up[parent], along[child], up[child]])
    return np.array(order), np.vstack([arms, stems])


def _tree(strokes: Array, count: int, region: Box, is_sideways: bool) -> None:
    if not len(strokes):
        return
    here, along, reach = canvas.add_panel(region), (0.5, count + 0.5), 1.04 * strokes[:, 1].max()
    here.xlim, here.ylim = ((reach or 1, 0), along) if is_sideways else (along, (0, reach or 1))
    x0, y0, x1, y1 = strokes.T[[1, 0, 3, 2]] if is_sideways else strokes.T
    draw("segments", {}, x0=x0, y0=y0, x1=x1, y1=y1)


@implements("heatmap", kind="list", visible=False)
def heatmap(
    x: Any,
    rowv: Any = None,
    colv: Any = None,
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
    """Draw an image whose rows and columns follow their dendrograms; NA turns one off."""
    values, row_names, column_names = grid_of(x)
    if min(values.shape) < 2:
        raise PysideError("heatmap() needs at least 2 rows and 2 columns.")
    rows, row_tree = _arranged(values, rowv)
    is_mirrored = symm and colv is None
    columns, column_tree = (rows, row_tree) if is_mirrored else _arranged(values.T, colv)
    values, (height, width) = values[np.ix_(rows, columns)], values.shape
    by = choice("none" if symm and scale is None else scale, ("row", "column", "none"))
    if by != "none":
        values = values - np.nanmean(values, axis=int(by == "row"), keepdims=True)
        values /= np.nanstd(values, axis=int(by == "row"), ddof=1, keepdims=True)
    places = np.arange(1.0, height + 1)
    if is_mirrored:
        values, places = values[::-1], places[::-1]
        row_tree = row_tree * [-1, 1, -1, 1] + [height + 1, 0, height + 1, 0]

    device = devices.current()
    device.turn_page()
    left, right, bottom, top = canvas.inner_region()
    below, after = canvas.numbers(margins) * canvas.line_height()
    right, bottom, top = right - after, bottom + below, top - 0.5 * ("main" in par)
    inner, upper = (left + (right - left) / 5, top - (top - bottom) / 5)
    _tree(row_tree, height, (left, inner, bottom, upper), True)
    _tree(column_tree, width, (inner, right, upper, top), False)
    if "main" in par:
        canvas.add_panel((inner, right, top - 0.01, top))
        decorate(
            "text", {"cex": 1.5, "pos": 3, "xpd": True}, x=0.5, y=0.0, label=strings(par["main"])
        )
    here = canvas.add_panel((inner, right, bottom, upper))
    here.xlim, here.ylim = (0.5, width + 0.5), (0.5, height + 0.5)
    _paint(np.arange(width + 1) + 0.5, np.arange(height + 1) + 0.5, values.T, col)
    for side, at, order, given, names, size in (
        (1, np.arange(1.0, width + 1), columns, lab_col, column_names, cex_col),
        (4, places, rows, lab_row, row_names, cex_row),
    ):
        labels = strings(names_or(names, numbered(len(at))) if given is None else given)
        labels = np.append(labels, [None] * len(at))[order]
        size = 0.83 * (size or min(0.2 + 1 / np.log10(len(at)), 1.4))
        axis(side, at, labels, False, -0.5, las=2, cex_axis=size)
    furnish(only(par, "xlab"), (), framed=False)
    return {"rowInd": rows + 1, "colInd": columns + 1, "Rowv": None, "Colv": None}
