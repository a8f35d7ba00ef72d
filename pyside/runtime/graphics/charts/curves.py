"""Plots of functions and of estimated densities."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array
from pyside.runtime.base.coercion import doubles
from pyside.runtime.dispatch import method
from pyside.runtime.graphics import canvas
from pyside.runtime.graphics.arguments import number, only, source
from pyside.runtime.graphics.canvas import setting
from pyside.runtime.graphics.charts.scatter import scatter
from pyside.runtime.graphics.parts.shapes import SERIES_LOOKS, abline, draw_series
from pyside.runtime.registry import implements
from pyside.runtime.text.numbers import number_text


def _span(add: bool, is_log: bool) -> Array:
    """Return the limits that the current plot was given, or those of a new one."""
    if not add:
        return np.array([0.0, 1.0])
    ends = np.array(canvas.panel().xlim)
    ends = np.log10(ends) if is_log else ends
    if setting({}, "xaxs") == "r":
        ends = ends.mean() + (ends - ends.mean()) / canvas.PADDED
    return 10**ends if is_log else ends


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
    """Draw a function at `n` equal steps along the axis, and return the places."""
    is_log = "x" in (par.get("log") or (canvas.panel().log if add else ""))
    low, high = _span(add, is_log) if par.get("xlim") is None else doubles(par["xlim"])
    low, high = low if from_ is None else number(from_), high if to is None else number(to)
    if is_log and min(low, high) <= 0:
        raise PysideError("curve(): 'from' and 'to' must be above 0 on a logarithmic axis.")
    across = np.geomspace(low, high, int(n)) if is_log else np.linspace(low, high, int(n))
    up = doubles(function(across))
    if add:
        draw_series(across, up, type, only(par, *SERIES_LOOKS))
    else:
        scatter(across, up, type, **{"xlab": "x", "ylab": source(par)} | par)
    return {"x": across, "y": up}


@method("plot", "density")
def _density(x: Any, *, type: Any = "l", zero_line: bool = True, **par: Any) -> None:
    width = number_text(x["bw"], 4)
    titles = {"main": source(par), "xlab": f"N = {x['n']}   Bandwidth = {width}", "ylab": "Density"}
    scatter(x["x"], x["y"], type, **titles | par)
    if zero_line:
        abline(h=0, col="gray", lwd=0.25)
