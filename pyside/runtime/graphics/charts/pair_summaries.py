"""Scatterplot matrices with each variable's distribution and each pair's correlation."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyside.rtypes import Array
from pyside.runtime.base.coercion import doubles
from pyside.runtime.graphics import canvas, drawn, generics
from pyside.runtime.graphics.arguments import Par, only
from pyside.runtime.graphics.canvas import extent
from pyside.runtime.graphics.charts.pairs import frame_cell, matrix_cells
from pyside.runtime.graphics.geometry import ellipse
from pyside.runtime.graphics.grids import grid_of
from pyside.runtime.graphics.marks import draw, pen
from pyside.runtime.graphics.smoothers import panel_smooth
from pyside.runtime.multivariate.association import pairwise_correlations
from pyside.runtime.registry import implements
from pyside.runtime.stats.densities import density


def summary_matrix(
    x: Any,
    par: Par,
    lower: Callable[[Array, Array], None],
    diagonal: Callable[[int, Array], None],
    upper: Callable[[int, int], None],
) -> None:
    """Fill the cells with these functions. The proof compares the variables and their groups."""
    grid = grid_of(x)
    table, names, count = grid.values, grid.column_names("var "), grid.values.shape[1]
    with drawn.paused():
        for row, column in matrix_cells(table, par):
            frame_cell(row, column, count, {})
            if row > column:
                lower(table[:, column], table[:, row])
            elif row < column:
                upper(row, column)
            else:
                diagonal(row, table[:, row])
                write_in_cell(names[row], 0.85)
    rows, columns = np.indices(table.shape).reshape(2, -1) + 1
    drawn.add("variables", column=columns, row=rows, value=table.ravel())
    drawn.add("ticks", at=np.arange(1, count + 1), label=names)
    style = pen(par)
    looks = [style.get(name) for name in ("col", "pch", "bg")]
    drawn.add_groups(np.arange(1, len(table) + 1), table[:, 0], looks)


def write_in_cell(label: Any, height: Any = 0.5, **style: Any) -> None:
    """Write across the middle of the cell, at a share of its height."""
    with canvas.aside(canvas.panel().region):
        draw("text", style, x=0.5, y=height, label=label)


def density_curves(samples: list[Array], floor: float = 0) -> list[Any]:
    """Estimate the samples' densities, and make room for them and for bars as high as `floor`."""
    known = [sample[np.isfinite(sample)] for sample in samples]
    curves = [density(sample) if len(sample) > 1 else None for sample in known]
    top = max([floor, *(np.max(curve["y"]) for curve in curves if curve)])
    canvas.panel().ylim = (0, 1.5 * top or 1)
    return curves


def _distribution(values: Array, fill: Any, breaks: Any, has_curve: bool, has_rug: bool) -> None:
    bins = generics.hist(values, breaks=breaks, plot=False)
    edges, heights = doubles(bins["breaks"]), doubles(bins["density"])
    (curve,) = density_curves([values], heights.max())
    if fill is not None:
        draw("bars", {"fill": fill}, x0=edges[:-1], y0=0.0, x1=edges[1:], y1=heights)
    if has_curve and curve:
        draw("path", {}, x=curve["x"], y=curve["y"])
    if has_rug:
        draw("segments", {"lwd": 0.5}, x0=values, y0=0.0, x1=values, y1=canvas.panel().ylim[1] / 30)


def _draw_ellipse(across: Array, up: Array) -> None:
    """Draw the mean, and the ellipse that is one standard deviation from it."""
    pair = np.column_stack([across, up])
    centre, spreads = np.nanmean(pair, axis=0), np.nanstd(pair, axis=0, ddof=1)
    x, y = ellipse(centre, spreads, pairwise_correlations(pair)[0, 1], 52).T
    draw("path", {}, x=x, y=y)
    draw("points", {"col": "red", "pch": 19}, x=centre[0], y=centre[1])


@implements("pairs.panels", kind="null", package="psych")
def pairs_panels(
    x: Any,
    smooth: bool = True,
    scale: bool = False,
    density: bool = True,
    ellipses: bool = True,
    digits: int = 2,
    method: str = "pearson",
    *,
    lm: bool = False,
    hist_col: Any = "cyan",
    rug: bool = True,
    breaks: Any = "Sturges",
    cex_cor: float = 1,
    gap: float = 1,
    **par: Any,
) -> None:
    """Draw smoothed scatterplots below, histograms on the diagonal and correlations above."""
    looks = {"pch": 20} | only(par, "col", "bg", "pch", "cex")
    r = pairwise_correlations(grid_of(x).values, method)

    def lower(across: Array, up: Array) -> None:
        if smooth and not lm:
            panel_smooth(across, up, **looks)
        else:
            draw("points", looks, x=across, y=up)
        if lm:
            known = np.isfinite(across + up)
            ends = np.array(extent(across))
            line = np.polyval(np.polyfit(across[known], up[known], 1), ends)
            draw("path", {"col": "red"}, x=ends, y=line)
        if ellipses:
            _draw_ellipse(across, up)

    def upper(row: int, column: int) -> None:
        size = 2 * cex_cor * (max(abs(r[row, column]), 0.25) if scale else 1)
        write_in_cell(f"{r[row, column]:.{int(digits)}f}", cex=size)

    def diagonal(_: int, values: Array) -> None:
        _distribution(values, hist_col, breaks, density, rug)

    summary_matrix(x, par | {"gap": gap}, lower, diagonal, upper)
    drawn.add("correlations", cell=np.arange(1, r.size + 1), value=r.ravel())
