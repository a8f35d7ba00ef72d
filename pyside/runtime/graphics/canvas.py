"""The current panel: starting one, choosing its limits as R does, and putting marks on it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, unpack
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.graphics import devices, drawn
from pyside.runtime.graphics.colours import hex_colours
from pyside.runtime.graphics.scene import LINE, Box, Mark, Pair, Panel
from pyside.runtime.registry import implements

Par: TypeAlias = Mapping[str, Any]
"""The graphical parameters of one call."""

_COLOURS = ("col", "bg", "border", "fill")
_INHERITED = ("col", "lty", "lwd", "pch", "font", "srt", "xpd")
_DASHES = ("blank", "solid", "dashed", "dotted", "dotdash", "longdash", "twodash")


def given(par: Par) -> dict[str, Any]:
    """Drop the parameters that are NULL, which asks for the default."""
    return {name: value for name, value in par.items() if value is not None}


def only(par: Par, *names: str) -> dict[str, Any]:
    return {name: par[name] for name in names if par.get(name) is not None}


def setting(par: Par, name: str) -> Any:
    """Return a parameter of the call, or else of the device."""
    value = par.get(name)
    return devices.current().par[name] if value is None else value


def number(x: Any) -> float:
    """Return the first element, which is all that R reads of many arguments."""
    return float(numbers(x)[0])


def numbers(x: Any) -> Array:
    return np.array(x, dtype=float) if isinstance(x, tuple) else doubles(x)


def line_height() -> float:
    """Return the inches that a line of the margins takes."""
    return LINE * number(devices.current().par["cex"])


def inner_region() -> Box:
    """Return the page without its outer margins."""
    device = devices.current()
    bottom, left, top, right = numbers(device.par["oma"]) * line_height()
    return left, device.size[0] - right, bottom, device.size[1] - top


def figure_region() -> Box:
    """Return the cells of the layout that the current figure has."""
    device = devices.current()
    left, right, bottom, top = inner_region()
    across = left + (right - left) * np.cumsum([0, *device.widths]) / device.widths.sum()
    down = top - (top - bottom) * np.cumsum([0, *device.heights]) / device.heights.sum()
    rows, columns = np.nonzero(device.cells == device.figure)
    return across[columns.min()], across[columns.max() + 1], down[rows.max() + 1], down[rows.min()]


def plot_region(square: bool = False) -> Box:
    """Return the current figure without its margins."""
    par = devices.current().par
    left, right, bottom, top = figure_region()
    below, before, above, after = numbers(par["mar"]) * line_height()
    width, height = right - left - before - after, top - bottom - below - above
    if min(width, height) <= 0:
        raise PysideError("figure margins too large.", "Use a larger device, or a smaller mar.")
    if square or par["pty"] == "s":
        spare_x, spare_y = max(width - height, 0) / 2, max(height - width, 0) / 2
        before, after = before + spare_x, after + spare_x
        below, above = below + spare_y, above + spare_y
    return left + before, right - after, bottom + below, top - above


def new_panel(square: bool = False) -> Panel:
    """Move on to the next figure, unless ``par(new = TRUE)`` asks to stay."""
    device = devices.current()
    is_blank = not device.pages or device.pages[-1].figure is not None
    if is_blank or not device.par["new"]:
        device.figure = 1 if is_blank else device.figure % int(device.cells.max()) + 1
        if device.figure == 1:
            device.turn_page()
    device.par["new"] = False
    return add_panel(plot_region(square))


def add_panel(region: Box) -> Panel:
    """Start other coordinates on the same page."""
    devices.current().pages[-1].panels.append(Panel(region))
    return panel()


@contextmanager
def aside(region: Box) -> Iterator[None]:
    """Inside, draw on another part of the page, in coordinates from 0 to 1."""
    panel()
    panels = devices.current().pages[-1].panels
    panels.append(Panel(region, (0, 1), (0, 1)))
    try:
        yield
    finally:
        panels.insert(0, panels.pop())


def panel() -> Panel:
    """Return the panel that is drawn on."""
    pages = devices.current().pages
    if not pages or not pages[-1].panels:
        raise PysideError("plot.new has not been called yet.", "Start a plot before adding to it.")
    return pages[-1].panels[-1]


@implements("plot.new", "frame", kind="null")
def plot_new() -> None:
    """Start an empty plot."""
    new_panel()


def extent(*values: Any) -> Pair:
    """Return the range of the finite values."""
    joined = np.concatenate([np.ravel(each) for each in values]).astype(float)
    finite = joined[np.isfinite(joined)]
    return (finite.min(), finite.max()) if len(finite) else (np.nan, np.nan)


def _limits(name: str, limits: Any, is_log: bool) -> Array:
    ends = numbers(limits)
    if len(ends) != 2 or not np.isfinite(ends).all() or (is_log and ends.min() <= 0):
        raise PysideError(
            f"need finite '{name}' values.",
            "Give two numbers, above 0 for a logarithmic axis, or data that are not all missing.",
        )
    ends = np.log10(ends) if is_log else ends
    if np.ptp(ends) <= 16 * np.finfo(float).eps * abs(ends).max():
        return np.asarray(ends + np.array([-1, 1]) * (0.4 * abs(ends[0]) or 1))
    return ends


@implements("plot.window", kind="null")
def plot_window(xlim: Any, ylim: Any, log: str = "", asp: Any = None, **par: Any) -> None:
    """Set the coordinates: the limits, widened to the ratio `asp` and then by 4% at each end."""
    here = panel()
    limits = np.array([_limits("xlim", xlim, "x" in log), _limits("ylim", ylim, "y" in log)])
    spans = limits[:, 1] - limits[:, 0]
    if asp is not None and not log and number(asp) > 0:
        per_inch = abs(spans) * [1, number(asp)] / here.size
        spans = spans * per_inch.max() / per_inch
    spans = spans * [1.08 if setting(par, name) == "r" else 1 for name in ("xaxs", "yaxs")]
    ends = limits.mean(axis=1, keepdims=True) + np.outer(spans, [-0.5, 0.5])
    here.log = log
    here.xlim, here.ylim = (
        tuple(10**each if axis in log else each) for axis, each in zip("xy", ends, strict=True)
    )


def _resolved(name: str, value: Any) -> Any:
    if name in _COLOURS:
        return hex_colours(value)
    if name in ("lwd", "font"):
        return np.nan_to_num(doubles(value))
    if name in ("pch", "lty"):
        is_text = unpack(value).type == "character"
        codes = strings(value).tolist() if is_text else np.nan_to_num(doubles(value), nan=-1)
        if name == "pch" or is_text:
            return list(codes)
        return [_DASHES[(int(code) - 1) % 6 + 1 if code > 0 else 0] for code in codes]
    return value


def pen(par: Par) -> dict[str, Any]:
    """Settle the style of a mark now, since the palette and the device's parameters may change."""
    device = devices.current()
    present = {name: value for name, value in given(par).items() if np.size(value)}
    style = {name: device.par[name] for name in _INHERITED} | present
    cex = np.nan_to_num(doubles(present.get("cex", 1.0))) * number(device.par["cex"])
    return {name: _resolved(name, value) for name, value in style.items()} | {"cex": cex}


def decorate(kind: str, par: Par, **columns: Any) -> None:
    """Draw what shows no data: a frame, a guide, a title."""
    panel().marks.append(Mark(kind, drawn.recycled(columns), pen(par)))


def draw(kind: str, par: Par, **columns: Any) -> None:
    """Draw data. What a port's proof compares is the very columns that are rendered."""
    decorate(kind, par, **columns)
    drawn.add(kind, **columns)
    if kind == "points" or (kind in ("text", "labels") and np.size(columns["label"])):
        style = panel().marks[-1].style
        names = ("col", "pch", "bg") if kind == "points" else ("col",)
        drawn.add_groups(columns["x"], columns["y"], [style.get(name) for name in names])
