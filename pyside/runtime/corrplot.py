"""The corrplot package's picture of a correlation matrix."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.collation import collation_key
from pyside.runtime.base.frames import data_frame
from pyside.runtime.graphics import canvas, devices, drawn
from pyside.runtime.graphics.canvas import decorate, draw
from pyside.runtime.graphics.coordinates import grid_of, names_or, numbered
from pyside.runtime.graphics.margins import title as add_title
from pyside.runtime.graphics.palettes import color_ramp_palette
from pyside.runtime.multivariate.decompositions import eigen
from pyside.runtime.multivariate.values import characters, matrix, vector
from pyside.runtime.registry import REGISTRY, implements

__all__ = ["corrplot"]

_METHODS = ("circle", "square", "ellipse", "number", "shade", "color", "pie")
# ColorBrewer's RdBu and YlOrBr, by Cynthia Brewer.
_DIVERGING = (
    "#67001F #B2182B #D6604D #F4A582 #FDDBC7 #FFFFFF #D1E5F0 #92C5DE #4393C3 #2166AC #053061"
)
_SEQUENTIAL = "#FFFFE5 #FFF7BC #FEE391 #FEC44F #FE9929 #EC7014 #CC4C02 #993404 #662506"


def _order(values: Array, names: Array, rule: str, linkage: str) -> Array:
    if rule == "alphabet":
        return np.array(sorted(range(len(names)), key=lambda i: collation_key(str(names[i]))))
    if rule == "hclust":
        distances = REGISTRY["as.dist"].function(1 - values)
        return np.asarray(REGISTRY["hclust"].function(distances, linkage)["order"]) - 1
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
    tl_pos: Any = None,
    tl_cex: float = 1,
    tl_col: Any = "red",
    tl_srt: float = 90,
    cl_pos: Any = None,
    number_cex: float = 1,
    number_digits: int = 2,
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
    if rule != "original":
        chosen = _order(values, rows, rule, hclust_method)
        values, rows, columns = values[np.ix_(chosen, chosen)], rows[chosen], columns[chosen]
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
    draw("cells", style, x=across, y=up, value=cells)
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
    return {"corr": matrix(values, rows, columns), "corrPos": positions, "arg": {"type": part}}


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
