"""Pies and dot charts."""

from itertools import pairwise
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import unpack
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.graphics.canvas import decorate, draw, extent, only
from pyside.runtime.graphics.coordinates import names_or, numbered
from pyside.runtime.graphics.margins import axis, furnish, start_plot
from pyside.runtime.graphics.shapes import filled
from pyside.runtime.registry import implements

_PASTELS = ["white", "lightblue", "mistyrose", "lightcyan", "lavender", "cornsilk"]


@implements("pie", kind="null")
def pie(
    x: Any,
    labels: Any = None,
    *,
    radius: float = 0.8,
    clockwise: bool = False,
    init_angle: float | None = None,
    col: Any = None,
    border: Any = None,
    **par: Any,
) -> None:
    """Draw a pie chart."""
    sizes = doubles(x)
    if not (sizes >= 0).all() or not sizes.sum():
        raise PysideError("pie(): 'x' values must be positive.")
    names = names_or(unpack(x).names, numbered(len(sizes))) if labels is None else strings(labels)
    first = np.radians(90 * clockwise if init_angle is None else init_angle)
    turns = first + (-2 if clockwise else 2) * np.pi * np.cumsum([0, *sizes]) / sizes.sum()
    start_plot((-1, 1), (-1, 1), {"asp": 1})
    fills = unpack(np.array(_PASTELS, dtype=object) if col is None else col).flat
    for number, (start, end) in enumerate(pairwise(turns)):
        rim = np.append(radius * np.exp(1j * np.linspace(start, end, 100)), 0)
        decorate(
            "polygon", filled(fills[[number % len(fills)]], border, {}), x=rim.real, y=rim.imag
        )
    # Where its label stands tells how large each slice is.
    middles = (1.1 * radius * np.exp(0.5j * (turns[1:] + turns[:-1])))[: len(names)]
    for place, name in zip(middles, names, strict=False):
        style = only(par, "cex", "font") | {"xpd": True, "adj": (float(place.real < 0), 0.5)}
        draw("text", style, x=place.real, y=place.imag, label=np.array([name], dtype=object))
    furnish(par, (), framed=False)


@implements("dotchart", kind="null")
def dotchart(x: Any, labels: Any = None, *, color: Any = None, **par: Any) -> None:
    """Draw each value of a vector on a line of its own."""
    if unpack(x).data.ndim > 1:
        raise PysideError("dotchart() of a matrix is not supported.", "Draw one column at a time.")
    values = doubles(x)
    rows = np.arange(1.0, len(values) + 1)
    start_plot(extent(values), (0, len(values) + 1), par | {"yaxs": "i"})
    draw("ablines", {"col": "gray", "lty": "dotted"}, a=rows, b=0.0, v=np.nan)
    draw("points", {"col": color} | only(par, "pch", "bg", "cex"), x=values, y=rows)
    names = unpack(x).names if labels is None else strings(labels)
    if names is not None:
        axis(2, rows, np.array(names, dtype=object), False, las=1, cex_axis=par.get("cex"))
    furnish(par, (1,))
