"""Scatterplots, and what else ``plot`` makes of formulas, frames, factors and tables."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Formula, unpack
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.groups.tables import table
from pyside.runtime.dispatch import method
from pyside.runtime.graphics import generics
from pyside.runtime.graphics.arguments import given, only, source
from pyside.runtime.graphics.canvas import extent, start_plot
from pyside.runtime.graphics.charts.mosaics import mosaicplot
from pyside.runtime.graphics.coordinates import coordinates, formula_frame, table_positions
from pyside.runtime.graphics.grids import columns_in, grid_of
from pyside.runtime.graphics.marks import draw
from pyside.runtime.graphics.parts.axes import axis, date_axis, for_axes
from pyside.runtime.graphics.parts.frames import furnish
from pyside.runtime.graphics.parts.shapes import SERIES_LOOKS, draw_series
from pyside.runtime.registry import implements


@method("plot", "default")
def scatter(x: Any, y: Any = None, type: Any = "p", **par: Any) -> None:
    across, up, xlab, ylab = coordinates(x, y, par)
    start_plot(extent(across), extent(up), par)
    draw_series(across, up, type, only(par, *SERIES_LOOKS, "xpd"))
    if y is not None and "Date" in unpack(x).classes:
        date_axis(par)
        par["xaxt"] = "n"
    furnish(par, xlab=xlab, ylab=ylab)


@method("plot", "ts")
def _time_series(x: Any, y: Any = None, type: Any = "l", **par: Any) -> None:
    if y is not None or "mts" in unpack(x).classes:
        raise PysideError("plot() is supported for one time series at a time.")
    scatter(x, None, type, **par)


@method("plot", "formula")
def _formula(
    x: Formula, data: Any = None, *, y: Any = None, subset: Any = None, type: Any = None, **par: Any
) -> Any:
    frame, par = formula_frame(x, y if data is None else data, subset, par)
    par |= given({"type": type})
    if x.text.lstrip().startswith("~"):
        return _frame(frame, **par)
    (response, *terms), (ylab, *xlabs) = columns_in(frame), frame.columns
    if not terms:
        return generics.plot(response, **{"ylab": ylab} | par)
    for term, xlab in zip(terms, xlabs, strict=True):
        generics.plot(term, response, **{"xlab": xlab, "ylab": ylab} | par)
    return None


@method("plot", "data.frame")
def _frame(x: Any, *, type: Any = None, **par: Any) -> Any:
    par |= given({"type": type})
    if x.shape[1] > 2:
        return generics.pairs(x, **par)
    if x.shape[1] == 2:
        coded = grid_of(x).values.T
        values = (
            c if unpack(c).is_factor else n for c, n in zip(columns_in(x), coded, strict=True)
        )
        return generics.plot(*values, **{"xlab": x.columns[0], "ylab": x.columns[1]} | par)
    (column,) = columns_in(x)
    if unpack(column).is_factor:
        return generics.plot(column, **par)
    scatter(column, np.ones(len(x)), **{"pch": 0, "yaxt": "n", "ylab": ""} | par)
    return None


@method("plot", "factor")
def _factor(
    x: Any, y: Any = None, *, type: Any = None, horizontal: bool = False, **par: Any
) -> Any:
    if y is None:
        return generics.barplot(table(x), **par)
    if unpack(y).is_factor:
        raise PysideError("A plot of one factor against another is not supported.")
    titles = {"xlab": "x", "ylab": "y", "horizontal": horizontal}
    return generics.boxplot(Formula("y ~ x", {"x": x, "y": y}), **titles | par)


@method("plot", "table")
def _table(x: Any, type: Any = "h", *, color: Any = None, shade: bool = False, **par: Any) -> None:
    if unpack(x).data.ndim > 1:
        mosaicplot(x, color=color, shade=shade, **par)
        return
    places, names = table_positions(x)
    counts = doubles(x)
    usual = {"ylim": (0, counts.max()), "lwd": 2, "xlab": "", "ylab": source(par)}
    scatter(places, counts, type, **usual | par | {"xaxt": "n"})
    if par.get("axes", True):
        axis(1, places, names, **for_axes(par))


@implements("eqscplot", kind="null", package="MASS")
def eqscplot(
    x: Any, y: Any = None, ratio: float = 1, tol: float = 0.04, *, type: Any = "p", **par: Any
) -> None:
    """Plot with the same scale on both axes."""
    across, up, *_ = coordinates(x, y, par)
    for name, values in (("xlim", across), ("ylim", up)):
        ends = doubles(par.get(name, extent(values)))
        par[name] = ends.mean() + (ends - ends.mean()) * (1 + tol)
    scatter(x, y, type, **par | {"asp": ratio, "xaxs": "i", "yaxs": "i"})


@implements("symbols", kind="null")
def symbols(
    x: Any,
    y: Any = None,
    *,
    circles: Any,
    inches: float = 1,
    add: bool = False,
    fg: Any = None,
    **par: Any,
) -> None:
    """Draw circles with these radii: in the units of x, or with the largest as `inches`."""
    radii = doubles(circles)
    across, up, xlab, ylab = coordinates(x, y, par)
    if not add:
        rooms = [0.1 * np.ptp(extent(each)) if inches else radii for each in (across, up)]
        xlim, ylim = (
            extent(each - room, each + room) for each, room in zip((across, up), rooms, strict=True)
        )
        start_plot(xlim, ylim, par)
        furnish(par, xlab=xlab, ylab=ylab)
    style = only(par, "bg", "lwd") | {"col": fg, "inches": inches}
    draw("circles", style, x=across, y=up, radius=radii)
