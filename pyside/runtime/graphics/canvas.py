"""The current panel: where it stands on the page, and its limits as R chooses them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.linalg.arrays import EPSILON
from pyside.rtypes import Array
from pyside.runtime.base.coercion import doubles
from pyside.runtime.graphics import devices
from pyside.runtime.graphics.arguments import Par, number, only
from pyside.runtime.graphics.scene import LINE, Box, Pair, Panel
from pyside.runtime.registry import implements
from pyside.runtime.text.widths import widest

PADDED = 1.08
"""R widens an axis by 4% at each end."""
_LETTER_WIDTH = 0.45
"""That of an average letter, in lines."""


def setting(par: Par, name: str) -> Any:
    """Return a parameter of the call, or else of the device."""
    value = par.get(name)
    return devices.current().par[name] if value is None else value


def line_height() -> float:
    """Return the inches that a line of the margins takes."""
    return LINE * number(devices.current().par["cex"])


def room_for(texts: Iterable[Any]) -> float:
    """Estimate the inches that the widest of some texts takes."""
    return _LETTER_WIDTH * line_height() * widest(map(str, texts))


def inner_region() -> Box:
    """Return the page without its outer margins."""
    device = devices.current()
    bottom, left, top, right = doubles(device.par["oma"]) * line_height()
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
    below, before, above, after = doubles(par["mar"]) * line_height()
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


def add_panel(region: Box, xlim: Pair = (-0.04, 1.04), ylim: Pair = (-0.04, 1.04)) -> Panel:
    """Start other coordinates on the same page."""
    devices.current().pages[-1].panels.append(Panel(region, xlim, ylim))
    return panel()


@contextmanager
def aside(region: Box) -> Iterator[None]:
    """Inside, draw on another part of the page, in coordinates from 0 to 1."""
    panel()
    add_panel(region, (0, 1), (0, 1))
    panels = devices.current().pages[-1].panels
    try:
        yield
    finally:
        # The last panel is the one that is drawn on.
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


def widened(ends: Array) -> Array:
    """Return the range that R gives to a single value."""
    return np.asarray(ends + np.array([-1, 1]) * (0.4 * abs(ends[0]) or 1))


def _limits(name: str, limits: Any, is_log: bool) -> Array:
    ends = doubles(limits)
    if len(ends) != 2 or not np.isfinite(ends).all() or (is_log and ends.min() <= 0):
        raise PysideError(
            f"need finite '{name}' values.",
            "Give two numbers, above 0 for a logarithmic axis, or data that are not all missing.",
        )
    ends = np.log10(ends) if is_log else ends
    return widened(ends) if np.ptp(ends) <= 16 * EPSILON * abs(ends).max() else ends


@implements("plot.window", kind="null")
def plot_window(xlim: Any, ylim: Any, log: str = "", asp: Any = None, **par: Any) -> None:
    """Set the coordinates: the limits, widened to the ratio `asp` and then by 4% at each end."""
    here = panel()
    limits = np.array([_limits("xlim", xlim, "x" in log), _limits("ylim", ylim, "y" in log)])
    spans = limits[:, 1] - limits[:, 0]
    if asp is not None and not log and number(asp) > 0:
        per_inch = abs(spans) * [1, number(asp)] / here.size
        spans = spans * per_inch.max() / per_inch
    spans = spans * [PADDED if setting(par, name) == "r" else 1 for name in ("xaxs", "yaxs")]
    ends = limits.mean(axis=1, keepdims=True) + np.outer(spans, [-0.5, 0.5])
    here.log = log
    here.xlim, here.ylim = (
        tuple(10**each if axis in log else each) for axis, each in zip("xy", ends, strict=True)
    )


def start_plot(xlim: Any, ylim: Any, par: Par, square: bool = False) -> None:
    """Begin a plot with these limits, unless the call has its own."""
    new_panel(square)
    window = {"xlim": xlim, "ylim": ylim}
    plot_window(**window | only(par, "xlim", "ylim", "log", "asp", "xaxs", "yaxs"))
