"""The corrplot package's picture of a correlation matrix."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import characters, matrix, vector
from pyside.runtime.base.coercion import doubles, integers
from pyside.runtime.base.collation import collation_key
from pyside.runtime.base.dataframes.making import data_frame
from pyside.runtime.graphics import canvas, devices, drawn
from pyside.runtime.graphics.canvas import decorate, draw
from pyside.runtime.graphics.coordinates import grid_of, names_or, numbered
from pyside.runtime.graphics.margins import title as add_title
from pyside.runtime.graphics.palettes import color_ramp_palette
from pyside.runtime.multivariate.decompositions import eigen
from pyside.runtime.registry import implements
from pyside.runtime.stats.clustering.distances import as_dist
from pyside.runtime.stats.clustering.hierarchical import cutree, hclust
from pyside.runtime.stats.inference.correlation import cor_test

__all__ = ["cor_mtest", "corrplot", "corrplot_mixed"]

_METHODS = ("circle", "square", "ellipse", "number", "shade", "color", "pie")
# ColorBrewer's RdBu and YlOrBr, by Cynthia Brewer.
_DIVERGING = (
    "#67001F #B2182B #D6604D #F4A582 #FDDBC7 #FFFFFF #D1E5F0 #92C5DE #4393C3 #2166AC #053061"
)
_SEQUENTIAL = "#FFFFE5 #FFF7BC #FEE391 #FEC44F #FE9929 #EC7014 #CC4C02 #993404 #662506"


def cluster_order(distances: Array, linkage: str) -> Array:
    """Return the leaves, from 0, of the tree of a square matrix of distances."""
    return integers(hclust(as_dist(distances), linkage)["order"]) - 1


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


def _frame_clusters(values: Array, linkage: str, count: int, style: dict[str, Any]) -> None:
    """Put a square on the diagonal round each cluster of a matrix that is in the tree's order."""
    members = integers(cutree(hclust(as_dist(1 - values), linkage), count))
    edges = np.append(0, np.bincount(members)[pd.unique(members)].cumsum()) + 0.5
    tops = len(values) + 1 - edges
    draw("bars", style | {"xpd": True}, x0=edges[:-1], y0=tops[:-1], x1=edges[1:], y1=tops[1:])


def _order(values: Array, names: Array, rule: str, linkage: str) -> Array:
    if rule == "alphabet":
        return np.array(sorted(range(len(names)), key=lambda i: collation_key(str(names[i]))))
    if rule == "hclust":
        return cluster_order(1 - values, linkage)
    # Both follow the signs of the eigenvectors, so these have to be LAPACK's, as R's are.
    first, second = np.asarray(eigen(values)["vectors"])[:, :2].T
    angles = np.arctan(second / first) + np.pi * (first <= 0)
    return np.argsort(first if rule == "FPC" else angles, kind="stable")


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
    values, row_names, column_names = grid_of(corr)
    rows, columns = (
        np.array(names_or(names, numbered(count)), dtype=object)
        for names, count in zip((row_names, column_names), values.shape, strict=True)
    )
    if is_corr and np.nanmax(abs(values)) > 1 + 1e-12:
        raise PysideError(
            "The matrix is not in [-1, 1].", "For other numbers, give is.corr = FALSE."
        )
    rule = choice(order, ("original", "AOE", "FPC", "hclust", "alphabet"))
    tests = np.zeros(values.shape) if p_mat is None else grid_of(p_mat)[0]
    if tests.shape != values.shape:
        raise PysideError("corrplot(): p.mat needs the shape of the matrix.")
    if rule != "original":
        chosen = _order(values, rows, rule, hclust_method)
        values, rows, columns = values[np.ix_(chosen, chosen)], rows[chosen], columns[chosen]
        tests = tests[np.ix_(chosen, chosen)]
    part = choice(type, ("full", "lower", "upper"))
    j, i = np.indices(values.shape[::-1]).reshape(2, -1)
    shown = {"full": i >= 0, "lower": i >= j, "upper": i <= j}[part] & (diag | (i != j))
    shown &= ~np.isnan(values[i, j])
    i, j = i[shown], j[shown]
    across, up, cells = j + 1.0, len(values) - i + 0.0, values[i, j]

    low, high = (-1, 1) if is_corr else canvas.extent(values)
    low, high = (low, high) if col_lim is None else canvas.numbers(col_lim)
    usual = _DIVERGING if low * high < 0 or is_corr else _SEQUENTIAL
    style = {
        "fill": color_ramp_palette(characters(usual.split()))(200) if col is None else col,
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
    doubted, marking = tests[i, j] > sig_level, choice(insig, ("pch", "blank", "n"))
    kept = ~(doubted & (marking == "blank"))
    decorate("cells", style, x=across[kept], y=up[kept], value=cells[kept])
    drawn.add("cells", x=across, y=up, value=cells)
    if marking != "n":
        drawn.add("insignificant", x=across[doubted], y=up[doubted])
    if marking == "pch":
        decorate("points", {"pch": 4, "cex": 3}, x=across[doubted], y=up[doubted])
    if addrect and rule == "hclust" and part == "full":
        _frame_clusters(values, hclust_method, addrect, {"col": rect_col, "lwd": rect_lwd})
    # Each name stands beside the first cell of its row, or above the first of its column.
    lettering = {"col": tl_col, "cex": tl_cex, "xpd": True, "adj": (0, 0.5), "srt": tl_srt}
    top, left = np.unique(j, return_index=True)[1], np.unique(i, return_index=True)[1]
    drawn.add("ticks", at=across[top], label=columns[j[top]])
    drawn.add("ticks", at=up[left], label=rows[i[left]])
    if tl_pos != "n":
        heads = up[top] if part == "lower" else up.max()
        decorate("text", lettering, x=across[top], y=heads + 0.6, label=columns[j[top]])
        starts = across[left] if part == "upper" else across.min()
        lettering |= {"adj": (1, 0.5), "srt": 0}
        decorate("text", lettering, x=starts - 0.6, y=up[left], label=rows[i[left]])
    # For other numbers than correlations, R returns them as shares of the colours' range.
    if not is_corr:
        is_signed = np.nanmin(values) * np.nanmax(values) < 0
        values = values / max(-low, high) if is_signed else (values - low) / (high - low)
    names = {"xName": characters(columns[j]), "yName": characters(rows[i])}
    positions = data_frame(**names, x=vector(across), y=vector(up), corr=vector(values[i, j]))
    if p_mat is not None:
        positions["p.value"] = tests[i, j]
    return {"corr": matrix(values, rows, columns), "corrPos": positions, "arg": {"type": part}}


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
    at, names = np.arange(1.0, len(above["corr"]) + 1), grid_of(above["corr"])[2]
    blank = {"fill": "white", "col": "grey"}
    decorate("bars", blank, x0=at - 0.5, y0=at[::-1] - 0.5, x1=at + 0.5, y1=at[::-1] + 0.5)
    decorate("text", {"col": tl_col, "cex": tl_cex}, x=at, y=at[::-1], label=np.asarray(names))
    cells = pd.concat([above["corrPos"], below["corrPos"]], ignore_index=True)
    cells.index += 1
    return {"corr": above["corr"], "corrPos": cells.sort_values(["xName", "yName"])}


def _start(rows: Array, columns: Array, cex: float) -> None:
    """Begin a plot whose margins have room for the names and the key."""
    par = devices.current().par
    before, width = par["mar"], min(devices.current().size) / canvas.line_height()
    left, top = (
        min(0.45 * cex * max(len(n.encode()) for n in side) + 1, width / 5)
        for side in (rows, columns)
    )
    par["mar"] = (1, left, top + 1, 4)
    try:
        canvas.new_panel()
    finally:
        par["mar"] = before
    limits = ((0.5, len(columns) + 0.5), (0.5, len(rows) + 0.5))
    canvas.plot_window(*limits, asp=1, xaxs="i", yaxs="i")
