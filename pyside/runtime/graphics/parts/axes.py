"""Axes, and the guides that follow their ticks."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, unpack
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.graphics import canvas, drawn
from pyside.runtime.graphics.arguments import Par, number, only
from pyside.runtime.graphics.canvas import setting
from pyside.runtime.graphics.marks import decorate, draw
from pyside.runtime.graphics.scene import Pair
from pyside.runtime.registry import implements
from pyside.runtime.text.numbers import format_numbers


def for_axes(par: Par) -> dict[str, Any]:
    """Return those of a plot's parameters that it hands on to its axes."""
    return only(par, "xaxt", "yaxt", "las", "mgp", "cex_axis", "col_axis", "font_axis")


def lettering_of(part: str, par: Par) -> dict[str, Any]:
    """Return the look of the text of "axis", "lab", "main" or "sub"."""
    return {name: setting(par, f"{name}_{part}") for name in ("cex", "col", "font")}


def _limits(side: int) -> Pair:
    return canvas.panel().xlim if side % 2 else canvas.panel().ylim


def _ticks(side: int) -> Array:
    low, high = sorted(_limits(side))
    if "xy"[1 - side % 2] in canvas.panel().log:
        powers = 10.0 ** np.arange(np.floor(np.log10(low)), np.log10(high) + 1)
        ticks = np.outer(powers, [1] if high / low > 1000 else [1, 2, 5]).ravel()
        if len(ticks := ticks[(ticks >= low) & (ticks <= high)]) > 2:
            return ticks
    # A round step that gives about five intervals. R's axes lean less to large steps than pretty().
    cell = (high - low) / 5
    power = 10.0 ** np.floor(np.log10(cell))
    step = power * (1, 2, 5, 10)[int(np.searchsorted([14 / 9, 28 / 9, 70 / 9], cell / power))]
    return np.asarray(
        step * np.arange(np.ceil(low / step - 1e-10), np.floor(high / step + 1e-10) + 1)
    )


def numerals(ticks: Array) -> list[str]:
    """Write the numbers of an axis, all with the same decimals."""
    # Adding zero drops the sign of a zero.
    return [text.strip() for text in format_numbers(ticks + 0.0)]


def _style(side: int, par: Par) -> dict[str, Any]:
    return lettering_of("axis", par) | {"side": side, "tick": True, "las": setting(par, "las")}


@implements("axis", kind="vector", visible=False)
def axis(
    side: Any,
    at: Any = None,
    labels: Any = True,
    tick: Any = True,
    line: Any = None,
    pos: Any = None,
    **par: Any,
) -> Any:
    """Add an axis below (1), left (2), above (3) or right (4), and return where its ticks are."""
    side = int(number(side))
    places = _ticks(side) if at is None else doubles(at)
    if setting(par, "xaxt" if side % 2 else "yaxt") == "n":
        return np.sort(places)
    style = _style(side, par) | {"tick": tick, "line": line, "pos": pos, "border": par.get("col")}
    if labels is None or unpack(labels).type == "logical":
        is_numbered = labels is not None and number(labels) == 1
        decorate("ticks", style | {"numbered": is_numbered}, at=places)
    elif len(texts := strings(labels)) == len(places):
        draw("ticks", style, at=places, label=texts)
    else:
        raise PysideError(f"'at' and 'labels' lengths differ, {len(places)} != {len(texts)}.")
    return np.sort(places)


def date_axis(par: Par) -> None:
    """Add a lower axis on which days since 1970 read as dates."""
    if par.get("axes", True) and setting(par, "xaxt") != "n":
        days = np.unique(np.round(_ticks(1)))
        names = days.astype("datetime64[D]").astype(str).astype(object)
        decorate("ticks", _style(1, par), at=days, label=names)


@implements("rug", kind="null")
def rug(x: Any, ticksize: float = 0.03, side: Any = 1, lwd: Any = 0.5, col: Any = None) -> None:
    """Mark each value on an edge of the plot."""
    side, at = int(number(side)), doubles(x)
    edge, far_edge = _limits(side + 1)[:: -1 if side > 2 else 1]
    tip = edge + ticksize * (far_edge - edge)
    x0, y0, x1, y1 = (at, edge, at, tip) if side % 2 else (edge, at, tip, at)
    decorate("segments", {"lwd": lwd, "col": col}, x0=x0, y0=y0, x1=x1, y1=y1)
    drawn.add("rug", at=at)


def _guides(side: int, count: Any) -> Array:
    if count is None:
        return _ticks(side)
    return np.linspace(*_limits(side), int(np.nan_to_num(number(count))) + 1)[1:-1]


@implements("grid", kind="null")
def grid(
    nx: Any = None, ny: Any = "nx", col: Any = "lightgray", lty: Any = "dotted", **par: Any
) -> None:
    """Add guides at the ticks, or between `nx` by `ny` equal cells."""
    style = {**par, "col": col, "lty": lty}
    decorate("ablines", style, a=np.nan, b=np.nan, v=_guides(1, nx))
    decorate("ablines", style, a=_guides(2, nx if isinstance(ny, str) else ny), b=0.0, v=np.nan)
