"""Bar charts."""

from inspect import signature
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Formula, is_frame, unpack
from pyside.runtime.base.building import fields_of, vector
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.groups.tables import xtabs
from pyside.runtime.base.models.formulas import terms
from pyside.runtime.dispatch import method
from pyside.runtime.graphics.arguments import Par, given, number, only, repeated
from pyside.runtime.graphics.canvas import extent, start_plot
from pyside.runtime.graphics.grids import grid_of
from pyside.runtime.graphics.marks import draw, filled
from pyside.runtime.graphics.palettes import gray_colors
from pyside.runtime.graphics.parts.axes import axis, for_axes
from pyside.runtime.graphics.parts.frames import furnish
from pyside.runtime.graphics.parts.legends import legend


@method("barplot", "formula")
def _formula(
    x: Formula,
    data: Any = None,
    *,
    beside: bool = False,
    horiz: bool = False,
    names_arg: Any = None,
    legend_text: Any = None,
    **par: Any,
) -> Any:
    """Draw the response for each level of the last variable, split by the first of two."""
    parsed = terms(x, data)
    titles = [parsed.variables[-1], parsed.response][:: -1 if horiz else 1]
    par = dict(zip(("xlab", "ylab"), titles, strict=True)) | par
    heights = xtabs(x, data)
    return bars(
        heights, names_arg=names_arg, legend_text=legend_text, beside=beside, horiz=horiz, **par
    )


def _slots(shape: tuple[int, ...], width: Any, space: Any, beside: bool) -> tuple[Array, Array]:
    """Return the left and the right edge of each bar, or of each stack."""
    gaps, (rows, columns) = doubles(space), shape
    if beside and len(gaps) == 2:
        # The gap within a group, and that between groups.
        gaps = np.append(gaps[1], np.full(rows - 1, gaps[0]))
    widths = np.resize(doubles(width), rows * columns if beside else columns)
    right = np.cumsum(np.resize(gaps, len(widths)) * doubles(width).mean() + widths)
    return right - widths, right


def _levels(table: Array, floor: float, offset: Any, beside: bool) -> tuple[Array, Array]:
    """Return the bottom and the top of the bar of each cell, down the columns."""
    stacks = table.reshape(1, -1, order="F") if beside else table
    levels = np.vstack([np.full(stacks.shape[1], floor), stacks.cumsum(axis=0)])
    levels += np.resize(doubles(offset), stacks.shape[1])
    return levels[:-1].ravel(order="F"), levels[1:].ravel(order="F")


@method("barplot", "default")
def bars(
    height: Any,
    width: Any = 1,
    space: Any = None,
    names_arg: Any = None,
    legend_text: Any = None,
    beside: bool = False,
    horiz: bool = False,
    *,
    col: Any = None,
    border: Any = None,
    axisnames: bool = True,
    cex_names: Any = None,
    plot: bool = True,
    offset: Any = 0,
    add: bool = False,
    args_legend: Any = None,
    **par: Any,
) -> Any:
    """Draw a vector as bars, or a matrix's columns as stacks or groups; return the middles."""
    if is_frame(height):
        raise PysideError("'height' must be a vector or a matrix.", "Use as.matrix() on the frame.")
    table, rows, columns = grid_of(height)
    is_vector = unpack(height).data.ndim == 1
    if space is None:
        space = (0, 1) if beside and not is_vector else 0.2
    beside = beside or is_vector
    left, right = _slots(table.shape, width, space, beside)
    middles = (left + right) / 2
    result = middles.reshape(table.shape, order="F") if beside else vector(middles)
    if not plot:
        return result

    value_axis, value_side, name_side = ("x", 1, 2) if horiz else ("y", 2, 1)
    is_log, floor = value_axis in (par.get("log") or ""), 0.0
    if is_log:
        floor = number(given(par).get(f"{value_axis}lim", 0.9 * np.nanmin(table)))
    low, high = _levels(table, floor, offset, beside)
    if not add:
        # The bars stand a hair above the edge.
        base = doubles(offset).min()
        along, reach = (
            extent(left, right),
            extent(high, low if is_log else base - 0.01 * (high - base)),
        )
        xlim, ylim = (reach, along) if horiz else (along, reach)
        start_plot(xlim, ylim, {f"{value_axis}axs": "i"} | par)
    if col is None:
        col = "grey" if is_vector else gray_colors(len(table))
    if not beside:
        left, right, col = (
            left.repeat(len(table)),
            right.repeat(len(table)),
            repeated(col, len(table)),
        )
    x0, y0, x1, y1 = (low, left, high, right) if horiz else (left, low, right, high)
    style = filled(col, border, {"xpd": True} | only(par, "xpd", "lwd"))
    draw("bars", style, x0=x0, y0=y0, x1=x1, y1=y1)

    names = (rows if is_vector else columns) if names_arg is None else names_arg
    if axisnames and names is not None:
        _name_bars(name_side, result, strings(names), par | given({"cex_axis": cex_names}))
    if unpack(legend_text).type == "logical":
        legend_text = rows if legend_text else None
    if legend_text is not None:
        _key(strings(legend_text), col, bool(horiz) == bool(beside), args_legend)
    furnish(par, (value_side,), framed=False)
    return result


def _name_bars(side: int, middles: Any, names: Array, par: Par) -> None:
    """Write a name under each bar or, if there are fewer, under each group."""
    places = doubles(middles)
    if len(names) != len(places):
        places = np.atleast_2d(middles).mean(axis=0)
    if len(names) != len(places):
        raise PysideError(f"incorrect number of names: {len(names)} for {np.size(middles)} bars.")
    axis(side, places, names, False, **for_axes(par))


def _key(texts: Array, col: Any, backwards: bool, options: Any) -> None:
    """Add the legend of a bar chart, in the order in which the bars are seen."""
    order = slice(None, None, -1 if backwards else 1)
    entries = {"legend": texts[order], "fill": repeated(col, len(texts))[order]}
    usual: dict[str, Any] = {"x": "topright", "inset": 0.02, "xjust": 1} | entries
    own = {name.replace(".", "_"): value for name, value in fields_of(options or {}).items()}
    legend(**usual | only(own, *signature(legend).parameters))
