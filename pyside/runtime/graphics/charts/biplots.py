"""Rows and columns in one plot: of prcomp, princomp, corresp and mca."""

from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.rtypes import Array
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import matrix
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.dispatch import method
from pyside.runtime.graphics import devices, generics
from pyside.runtime.graphics.arguments import Par, only, repeated
from pyside.runtime.graphics.canvas import extent, start_plot
from pyside.runtime.graphics.charts.scatter import eqscplot
from pyside.runtime.graphics.grids import Grid, grid_of
from pyside.runtime.graphics.marks import draw
from pyside.runtime.graphics.ordination import loadings_of, plane, scores_of
from pyside.runtime.graphics.parts.axes import axis, for_axes
from pyside.runtime.graphics.parts.frames import box, furnish
from pyside.runtime.graphics.parts.shapes import arrows


def _reach(values: Array) -> Array:
    """Return limits that take in the values and the origin, as R does."""
    low, high = extent(values)
    return np.array([-abs(low), abs(high)])


def _two_looks(col: Any, cex: Any) -> list[dict[str, Any]]:
    """Return the look of the rows, and that of the columns."""
    colours, sizes = repeated(np.array([1, 2]) if col is None else col, 2), repeated(cex, 2)
    return [{"col": colours[[side]], "cex": sizes[[side]]} for side in (0, 1)]


def _write(places: Array, labels: Array, style: Par) -> None:
    draw("text", style, x=places[:, 0], y=places[:, 1], label=labels)


@method("biplot", "default")
def _biplot(
    x: Any,
    y: Any = None,
    var_axes: bool = True,
    col: Any = None,
    cex: Any = 1,
    xlabs: Any = None,
    ylabs: Any = None,
    expand: float = 1,
    xlim: Any = None,
    ylim: Any = None,
    arrow_len: float = 0.1,
    *,
    one_scale: bool = False,
    **par: Any,
) -> None:
    """Draw rows on the lower and left scales, and columns on the upper and right ones."""
    if y is None:
        raise generics.unsupported(x)
    first, second = grid_of(x), grid_of(y)
    rows, columns = first.values, second.values
    if min(rows.shape[1], columns.shape[1]) < 2:
        raise PysideError("biplot() needs two matrices of at least two columns.")
    xlabs = first.row_names() if xlabs is None else strings(xlabs)
    ylabs = second.row_names("Var ") if ylabs is None else strings(ylabs)
    if (len(xlabs), len(ylabs)) != (len(rows), len(columns)):
        raise PysideError(f"biplot() needs {len(rows)} xlabs and {len(columns)} ylabs.")
    row_look, column_look = (only(par, "font", "xpd") | look for look in _two_looks(col, cex))
    across, up = _reach(rows[:, 0]), _reach(rows[:, 1])
    if xlim is None and ylim is None:
        across = up = np.array(extent(across, up, columns[:, :2] if one_scale else []))
    xlim, ylim = across if xlim is None else doubles(xlim), up if ylim is None else doubles(ylim)
    with np.errstate(divide="ignore", invalid="ignore"):
        ratio = np.nanmax([_reach(columns[:, 0]) / across, _reach(columns[:, 1]) / up]) / expand
    ratio = 1 if one_scale else ratio

    start_plot(xlim, ylim, par, square=True)
    xlab, ylab = ("", "") if first.columns is None else first.columns[:2]
    furnish(par, xlab=xlab, ylab=ylab)
    _write(rows, xlabs, row_look)

    devices.current().par["new"] = True
    start_plot(xlim * ratio, ylim * ratio, par, square=True)
    for side in (3, 4):
        axis(side, col=column_look["col"], **for_axes(par))
    box(col=row_look["col"])
    _write(columns, ylabs, column_look)
    if var_axes:
        arrows(0, 0, 0.8 * columns[:, 0], 0.8 * columns[:, 1], arrow_len, col=column_look["col"])


def _scaled(grid: Grid, axes: Array, factors: Any) -> Any:
    titles = None if grid.columns is None else grid.columns[axes]
    return matrix(grid.values[:, axes] * factors, grid.rows, titles)


@method("biplot", "prcomp", "princomp")
def _components(
    x: Any,
    choices: Any = None,
    scale: float = 1,
    pc_biplot: bool = False,
    *,
    var_axes: bool = True,
    xlabs: Any = None,
    ylabs: Any = None,
    expand: float = 1,
    arrow_len: float = 0.1,
    **par: Any,
) -> None:
    """Divide the scores, and multiply the loadings, by (sdev * sqrt(n)) ** scale."""
    scores, loadings = scores_of(x), loadings_of(x)
    if not 0 <= scale <= 1:
        warn("'scale' is outside [0, 1]")
    axes, root = plane(choices, scores.values.shape[1]), np.sqrt(len(scores.values))
    factors = (doubles(x["sdev"])[axes] * root) ** scale / (root if pc_biplot else 1)
    par |= {"xlabs": xlabs, "ylabs": ylabs, "expand": expand, "arrow_len": arrow_len}
    _biplot(_scaled(scores, axes, 1 / factors), _scaled(loadings, axes, factors), var_axes, **par)


@method("biplot", "correspondence")
def _correspondence(
    x: Any, type: Any = None, *, xlabs: Any = None, ylabs: Any = None, expand: float = 1, **par: Any
) -> None:
    correlations, first = doubles(x["cor"])[:2], np.array([0, 1])
    if len(correlations) < 2:
        raise PysideError("biplot is only possible if nf >= 2.")
    kind = choice(type, ("symmetric", "rows", "columns"))
    rows = _scaled(grid_of(x["rscore"]), first, 1 if kind == "columns" else correlations)
    columns = _scaled(grid_of(x["cscore"]), first, 1 if kind == "rows" else correlations)
    # Each row is an average of the columns, or the other way round, which needs one scale.
    par["one_scale"] = kind != "symmetric"
    _biplot(rows, columns, False, xlabs=xlabs, ylabs=ylabs, expand=expand, **par)
    draw("points", {"pch": 3, "cex": 3}, x=0.0, y=0.0)


@method("plot", "correspondence")
def _correspondence_plot(x: Any, scale: float = 1, *, type: Any = None, **par: Any) -> None:
    """Draw a biplot or, of a single axis, each cell at its scores and as large as its count."""
    if len(doubles(x["cor"])) > 1:
        generics.biplot(x, type=type, **par)
        return
    counts = grid_of(x["Freq"])
    up, across = doubles(x["rscore"]), doubles(x["cscore"])
    # The labels stand a tenth of the range beyond the first row and column.
    left, bottom = (scores.min() - 0.1 * np.ptp(scores) for scores in (across, up))
    xlim, ylim = ((s.min() - 0.2 * np.ptp(s), s.max() + 0.2 * np.ptp(s)) for s in (across, up))
    start_plot(xlim, ylim, par)
    furnish(par, xlab="Column", ylab="Row")
    cells = {"x": across.repeat(len(up)), "y": np.tile(up, len(across))}
    draw("points", {"pch": 3}, **cells)
    draw("circles", {"inches": scale / 4}, **cells, radius=np.sqrt(counts.values.ravel(order="F")))
    draw("text", {}, x=across, y=bottom, label=counts.column_names())
    draw("text", {}, x=left, y=up, label=counts.row_names())


@method("plot", "mca")
def _mca(x: Any, rows: bool = True, col: Any = None, cex: Any = 1, **par: Any) -> None:
    par = {"xlab": "", "ylab": ""} | par
    eqscplot(x["cs"], type="n", **par)
    for name, look in zip(("rs", "cs"), _two_looks(col, cex), strict=True):
        if rows or name == "cs":
            grid = grid_of(x[name])
            _write(grid.values, grid.row_names(), look)
