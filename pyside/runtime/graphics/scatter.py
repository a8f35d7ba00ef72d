"""``plot`` for numbers, formulas, frames, factors, tables and functions, and its relatives."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Formula, unpack
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.groups.tables import table
from pyside.runtime.dispatch import method
from pyside.runtime.graphics import canvas, generics
from pyside.runtime.graphics.canvas import draw, extent, given, only
from pyside.runtime.graphics.coordinates import (
    columns,
    coordinates,
    formula_frame,
    grid_of,
    source,
    table_positions,
)
from pyside.runtime.graphics.margins import axis, date_axis, for_axes, furnish, start_plot
from pyside.runtime.graphics.mosaics import mosaicplot
from pyside.runtime.graphics.shapes import draw_series
from pyside.runtime.registry import implements
from pyside.runtime.text.numbers import format_numbers

_SERIES = ("col", "bg", "pch", "cex", "lty", "lwd")


@method("plot", "default")
def scatter(x: Any, y: Any = None, type: Any = "p", **par: Any) -> None:
    across, up, xlab, ylab = coordinates(x, y, par)
    start_plot(extent(across), extent(up), par)
    draw_series(across, up, type, only(par, *_SERIES, "xpd"))
    if y is not None and "Date" in unpack(x).classes:
        date_axis(par)
        par["xaxt"] = "n"
    furnish(par, xlab=xlab, ylab=ylab)


@method("plot", "formula")
def _formula(
    x: Formula, data: Any = None, *, y: Any = None, subset: Any = None, type: Any = None, **par: Any
) -> Any:
    frame, par = formula_frame(x, y if data is None else data, subset, par)
    par |= given({"type": type})
    if x.text.lstrip().startswith("~"):
        return _frame(frame, **par)
    (response, *terms), (ylab, *xlabs) = columns(frame), frame.columns
    for term, xlab in zip(terms, xlabs, strict=True):
        generics.plot(term, response, **{"xlab": xlab, "ylab": ylab} | par)
    return None


@method("plot", "data.frame")
def _frame(x: Any, *, type: Any = None, **par: Any) -> Any:
    par |= given({"type": type})
    if x.shape[1] > 2:
        return generics.pairs(x, **par)
    if x.shape[1] == 2:
        coded = grid_of(x)[0].T
        values = (c if unpack(c).is_factor else n for c, n in zip(columns(x), coded, strict=True))
        return generics.plot(*values, **{"xlab": x.columns[0], "ylab": x.columns[1]} | par)
    (column,) = columns(x)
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


@method("plot", "density")
def _density(x: Any, *, type: Any = "l", zero_line: bool = True, **par: Any) -> None:
    width = format_numbers(np.array([x["bw"]]), 4)[0]
    titles = {"main": source(par), "xlab": f"N = {x['n']}   Bandwidth = {width}", "ylab": "Density"}
    scatter(x["x"], x["y"], type, **titles | par)
    if zero_line:
        draw("ablines", {"col": "gray", "lwd": 0.25}, a=0.0, b=0.0, v=np.nan)


@method("plot", "function")
@implements("curve", kind="list", visible=False)
def curve(
    function: Callable[[Any], Any],
    from_: Any = None,
    to: Any = None,
    n: int = 101,
    add: bool = False,
    type: Any = "l",
    **par: Any,
) -> Any:
    """Draw a function at `n` equal steps, and return the places."""
    usual = canvas.numbers(par.get("xlim", (0, 1)))
    if add and "xlim" not in par:
        low, high = canvas.panel().xlim
        usual = np.array([low, high]) + np.array([1, -1]) * (high - low) / 27
    across = np.linspace(
        usual[0] if from_ is None else from_, usual[1] if to is None else to, int(n)
    )
    up = doubles(function(across))
    if add:
        draw_series(across, up, type, only(par, *_SERIES))
    else:
        scatter(across, up, type, **{"xlab": "x", "ylab": source(par)} | par)
    return {"x": across, "y": up}


@implements("eqscplot", kind="null", package="MASS")
def eqscplot(
    x: Any, y: Any = None, ratio: float = 1, tol: float = 0.04, *, type: Any = "p", **par: Any
) -> None:
    """Plot with the same scale on both axes."""
    across, up, *_ = coordinates(x, y, par)
    for name, values in (("xlim", across), ("ylim", up)):
        ends = canvas.numbers(par.get(name, extent(values)))
        par[name] = ends.mean() + (ends - ends.mean()) * (1 + tol)
    scatter(x, y, type, **par | {"asp": ratio, "xaxs": "i", "yaxs": "i"})


@implements("matplot", kind="null")
def matplot(
    x: Any = None, y: Any = None, type: Any = "p", *, add: bool = False, **par: Any
) -> None:
    """Plot each column of `y` against the matching column of `x`."""
    titles = {"xlab": source(par), "ylab": source(par, 1)}
    if x is None or y is None:
        x, y, titles = None, x if y is None else y, {"ylab": source(par)}
    up = grid_of(y)[0]
    across = np.arange(1.0, len(up) + 1)[:, None] if x is None else grid_of(x)[0]
    if len(across) != len(up):
        raise PysideError(
            f"'x' and 'y' must have the same number of rows: {len(across)}, {len(up)}."
        )
    if not add:
        start_plot(extent(across), extent(up), par)
        furnish(par, (1, 2), True, **titles)
    digits = np.array(list("1234567890abcdefghijklmnopqrstuvwxyz"), dtype=object)
    looks = {"lty": np.arange(1, 6), "col": np.arange(1, 7), "pch": digits} | only(par, *_SERIES)
    each = {name: unpack(value).flat for name, value in looks.items()}
    if isinstance(looks["pch"], str):
        each["pch"] = np.array(list(looks["pch"]), dtype=object)
    types = "".join(text if len(strings(type)) == 1 else text[0] for text in strings(type))
    for j in range(max(across.shape[1], up.shape[1])):
        style = {name: values[[j % len(values)]] for name, values in each.items()}
        series = across[:, j % across.shape[1]], up[:, j % up.shape[1]]
        draw_series(*series, types[j % len(types)], style)


@implements("matpoints", kind="null")
def matpoints(x: Any, y: Any = None, type: Any = "p", **par: Any) -> None:
    """Add the points of each column."""
    matplot(x, y, type, add=True, **par)


@implements("matlines", kind="null")
def matlines(x: Any, y: Any = None, type: Any = "l", **par: Any) -> None:
    """Add a line for each column."""
    matplot(x, y, type, add=True, **par)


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


@implements("qqnorm", kind="list", visible=False)
def qqnorm(y: Any, *, plot_it: bool = True, **par: Any) -> Any:
    """Plot a sample against the quantiles of the normal distribution."""
    from scipy.special import ndtri

    sample = doubles(y)
    count, ranks = np.sum(~np.isnan(sample)), sample.argsort(kind="stable").argsort() + 1
    shift = 3 / 8 if count <= 10 else 1 / 2
    normal = np.where(np.isnan(sample), np.nan, ndtri((ranks - shift) / (count + 1 - 2 * shift)))
    titles = {
        "main": "Normal Q-Q Plot",
        "xlab": "Theoretical Quantiles",
        "ylab": "Sample Quantiles",
    }
    if plot_it:
        scatter(normal, sample, **titles | par)
    return {"x": normal, "y": y}


@implements("qqline", kind="null")
def qqline(y: Any, **par: Any) -> None:
    """Add the line through the quartiles to a normal Q-Q plot."""
    from scipy.special import ndtri

    low, high = np.nanquantile(doubles(y), [0.25, 0.75])
    draw("ablines", par, a=(low + high) / 2, b=(high - low) / (2 * ndtri(0.75)), v=np.nan)
