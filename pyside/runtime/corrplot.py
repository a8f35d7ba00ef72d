"""The corrplot package's picture of a correlation matrix."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import characters, matrix
from pyside.runtime.base.coercion import doubles, integers
from pyside.runtime.base.collation import collation_key
from pyside.runtime.base.dataframes.making import data_frame
from pyside.runtime.graphics import canvas, devices, drawn
from pyside.runtime.graphics.canvas import extent, start_plot
from pyside.runtime.graphics.colours import rgb
from pyside.runtime.graphics.grids import grid_of
from pyside.runtime.graphics.marks import decorate, draw
from pyside.runtime.graphics.palettes import color_ramp_palette
from pyside.runtime.graphics.parameters import par
from pyside.runtime.graphics.parts.titles import title as add_title
from pyside.runtime.multivariate.decompositions import eigen
from pyside.runtime.registry import implements
from pyside.runtime.stats.clustering.distances import as_dist
from pyside.runtime.stats.clustering.hierarchical import cutree, hclust
from pyside.runtime.stats.inference.correlation import cor_test

__all__ = ["col2", "cor_mtest", "corrplot", "corrplot_mixed"]
_METHODS = ("circle", "square", "ellipse", "number", "shade", "color", "pie")
_DIVERGING = ("RdBu", "BrBG", "PiYG", "PRGn", "PuOr", "RdYlBu")
_STOPS = 11


@implements("COL2", kind="vector", package="corrplot")
def col2(diverging: Any = None, n: Any = 200) -> Any:
    """Return `n` colours along one of ColorBrewer's diverging palettes, white in the middle."""
    from matplotlib import colormaps

    palette = colormaps[choice(diverging, _DIVERGING)].resampled(_STOPS)
    stops = palette(np.arange(_STOPS))
    stops[_STOPS // 2] = 1
    return color_ramp_palette(rgb(stops))(n)


def cluster_order(distances: Array, linkage: str) -> Array:
    """Return the leaves, from 0, of the tree of a square matrix of distances."""
    return integers(hclust(as_dist(distances), linkage)["order"]) - 1


def cells_in(values: Array, part: str, diag: bool) -> tuple[Array, Array]:
    """Return the rows and columns of the known cells of a "full", "lower" or "upper" part."""
    j, i = np.indices(values.shape[::-1]).reshape(2, -1)
    shown = {"full": i >= 0, "lower": i >= j, "upper": i <= j}[part] & (diag | (i != j))
    shown &= ~np.isnan(values[i, j])
    return i[shown], j[shown]


@implements("cor.mtest", kind="list", package="corrplot")
def cor_mtest(mat: Any, *, conf_level: float = 0.95) -> dict[str, Any]:
    """Test each pair's correlation: return the p-values and the ends of the intervals."""
    table, _, names = grid_of(mat)
    count = table.shape[1]
    found = np.zeros((3, count, count)) + np.array([0, 1, 1])[:, None, None]
    for i, j in combinations(range(count), 2):
        test = cor_test(table[:, i], table[:, j], conf_level=conf_level)
        found[:, i, j] = found[:, j, i] = [test["p.value"], *doubles(test["conf.int"])]
    keys = ("p", "lowCI", "uppCI")
    return {key: matrix(part, names, names) for key, part in zip(keys, found, strict=True)}


def _order(values: Array, names: Array, rule: str, linkage: str) -> Array:
    if rule == "alphabet":
        return np.array(sorted(range(len(names)), key=lambda i: collation_key(str(names[i]))))
    if rule == "hclust":
        return cluster_order(1 - values, linkage)
    # Both follow the signs of the eigenvectors, so these have to be LAPACK's, as R's are.
    first, second = np.asarray(eigen(values)["vectors"])[:, :2].T
    angles = np.arctan(second / first) + np.pi * (first <= 0)
    return np.argsort(first if rule == "FPC" else angles, kind="stable")


def _start(rows: Array, columns: Array, cex: float) -> None:
    """Begin a plot whose margins have room for the names and the key."""
    device, line = devices.current(), canvas.line_height()
    left, top = (
        min(cex * canvas.room_for(names) + line, min(device.size) / 5) / line
        for names in (rows, columns)
    )
    before = par(mar=(1, left, top + 1, 4))
    try:
        limits = (0.5, len(columns) + 0.5), (0.5, len(rows) + 0.5)
        start_plot(*limits, {"asp": 1, "xaxs": "i", "yaxs": "i"})
    finally:
        par(before)


def _name_sides(cells: pd.DataFrame, part: str, style: dict[str, Any] | None) -> None:
    """Put each name above the first cell of its column, or beside the first of its row."""
    tops, lefts = cells.drop_duplicates("x"), cells.drop_duplicates("y")
    drawn.add("ticks", at=tops.x, label=tops.xName)
    drawn.add("ticks", at=lefts.y, label=lefts.yName)
    if style is None:
        return
    heads = tops.y if part == "lower" else cells.y.max()
    decorate("text", style | {"adj": (0, 0.5)}, x=tops.x, y=heads + 0.6, label=tops.xName)
    starts = lefts.x if part == "upper" else cells.x.min()
    decorate(
        "text", style | {"adj": (1, 0.5), "srt": 0}, x=starts - 0.6, y=lefts.y, label=lefts.yName
    )


def _draw_cells(
    cells: pd.DataFrame, is_doubted: Array, marking: str, style: dict[str, Any]
) -> None:
    """Draw the glyphs. `marking` crosses out the insignificant ones, or leaves them blank."""
    shown, doubted = cells[~is_doubted] if marking == "blank" else cells, cells[is_doubted]
    decorate("cells", style, x=shown.x, y=shown.y, value=shown["corr"])
    drawn.add("cells", x=cells.x, y=cells.y, value=cells["corr"])
    if marking != "n":
        drawn.add("insignificant", x=doubted.x, y=doubted.y)
    if marking == "pch":
        decorate("points", {"pch": 4, "cex": 3}, x=doubted.x, y=doubted.y)


def _frame_clusters(values: Array, linkage: str, count: int, style: dict[str, Any]) -> None:
    """Put a square on the diagonal round each cluster of a matrix that is in the tree's order."""
    members = integers(cutree(hclust(as_dist(1 - values), linkage), count))
    edges = np.append(0, np.bincount(members)[pd.unique(members)].cumsum()) + 0.5
    tops = len(values) + 1 - edges
    draw("bars", style | {"xpd": True}, x0=edges[:-1], y0=tops[:-1], x1=edges[1:], y1=tops[1:])


@implements("corrplot", kind="list", package="corrplot", visible=False)
def corrplot(
    corr: Any,
    method: Any = None,
    type: Any = None,
    col: Any = None,
    col_lim: Any = None,
    is_corr: bool = True,
    *,
    title: Any = "",
    add: bool = False,
    diag: bool = True,
    add_coef_col: Any = None,
    order: Any = None,
    hclust_method: str = "complete",
    addrect: int | None = None,
    rect_col: Any = "black",
    rect_lwd: float = 2,
    tl_pos: Any = None,
    tl_cex: float = 1,
    tl_col: Any = "red",
    tl_srt: float = 90,
    cl_pos: Any = None,
    number_cex: float = 1,
    number_digits: int = 2,
    p_mat: Any = None,
    sig_level: float = 0.05,
    insig: Any = None,
) -> dict[str, Any]:
    """Draw a glyph for each cell, and return the matrix and the cells as they were drawn."""
    grid = grid_of(corr)
    values, rows, columns = grid.values, grid.row_names(), grid.column_names()
    if is_corr and np.nanmax(abs(values)) > 1 + 1e-12:
        raise PysideError(
            "The matrix is not in [-1, 1].", "For other numbers, give is.corr = FALSE."
        )
    tests = np.zeros(values.shape) if p_mat is None else grid_of(p_mat).values
    if tests.shape != values.shape:
        raise PysideError("corrplot(): p.mat needs the shape of the matrix.")
    rule = choice(order, ("original", "AOE", "FPC", "hclust", "alphabet"))
    if rule != "original":
        chosen = _order(values, rows, rule, hclust_method)
        values, tests = values[np.ix_(chosen, chosen)], tests[np.ix_(chosen, chosen)]
        rows, columns = rows[chosen], columns[chosen]
    part = choice(type, ("full", "lower", "upper"))
    i, j = cells_in(values, part, diag)
    names = {"xName": characters(columns[j]), "yName": characters(rows[i])}
    cells = data_frame(**names, x=j + 1.0, y=float(len(values)) - i, corr=values[i, j])

    usual_range = (-1, 1) if is_corr else extent(values)
    low, high = usual_range if col_lim is None else doubles(col_lim)
    style = {
        "fill": col,
        "shades": "RdBu" if is_corr or low * high < 0 else "YlOrBr",
        "range": (low, high),
        "glyph": choice(method, _METHODS),
        "col": add_coef_col,
        "numbered": add_coef_col is not None,
        "digits": int(number_digits),
        "cex": number_cex,
        "has_key": cl_pos != "n" and not add,
    }
    if not add:
        _start(rows, columns, tl_cex)
        add_title(title, line=0.5)
    _draw_cells(cells, tests[i, j] > sig_level, choice(insig, ("pch", "blank", "n")), style)
    if addrect and rule == "hclust" and part == "full":
        _frame_clusters(values, hclust_method, addrect, {"col": rect_col, "lwd": rect_lwd})
    lettering = {"col": tl_col, "cex": tl_cex, "srt": tl_srt, "xpd": True}
    _name_sides(cells, part, None if tl_pos == "n" else lettering)

    # For other numbers than correlations, R returns them as shares of the colours' range.
    if not is_corr:
        is_signed = np.nanmin(values) * np.nanmax(values) < 0
        values = values / max(-low, high) if is_signed else (values - low) / (high - low)
        cells["corr"] = values[i, j]
    if p_mat is not None:
        cells["p.value"] = tests[i, j]
    return {"corr": matrix(values, rows, columns), "corrPos": cells, "arg": {"type": part}}


@implements("corrplot.mixed", kind="list", package="corrplot", visible=False)
def corrplot_mixed(
    corr: Any,
    lower: str = "number",
    upper: str = "circle",
    *,
    lower_col: Any = None,
    upper_col: Any = None,
    order: Any = None,
    hclust_method: str = "complete",
    title: Any = "",
    tl_cex: float = 1,
    tl_col: Any = "red",
    number_cex: float = 1,
) -> dict[str, Any]:
    """Draw one kind of glyph above the diagonal and another below."""
    shared = {"order": order, "hclust_method": hclust_method, "number_cex": number_cex}
    lettering = {"title": title, "tl_cex": tl_cex, "tl_col": tl_col, "tl_pos": "n"}
    above = corrplot(corr, upper, "upper", upper_col, **shared, **lettering)
    below = corrplot(corr, lower, "lower", lower_col, add=True, diag=False, tl_pos="n", **shared)
    at, names = np.arange(1.0, len(above["corr"]) + 1), grid_of(above["corr"]).column_names()
    blank = {"fill": "white", "col": "grey"}
    decorate("bars", blank, x0=at - 0.5, y0=at[::-1] - 0.5, x1=at + 0.5, y1=at[::-1] + 0.5)
    decorate("text", {"col": tl_col, "cex": tl_cex}, x=at, y=at[::-1], label=names)
    cells = pd.concat([above["corrPos"], below["corrPos"]], ignore_index=True)
    cells.index += 1
    return {"corr": above["corr"], "corrPos": cells.sort_values(["xName", "yName"])}
