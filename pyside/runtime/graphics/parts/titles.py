"""Text in the margins."""

from contextlib import nullcontext
from typing import Any

import numpy as np

from pyside.errors import warn
from pyside.rtypes import RList
from pyside.runtime.base.building import fields_of
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.graphics import canvas, devices, drawn
from pyside.runtime.graphics.arguments import number, only, title_text
from pyside.runtime.graphics.canvas import setting
from pyside.runtime.graphics.marks import decorate
from pyside.runtime.graphics.parts.axes import lettering_of
from pyside.runtime.registry import implements


@implements("mtext", kind="null")
def mtext(
    text: Any,
    side: Any = 3,
    line: Any = 0,
    outer: Any = False,
    at: Any = None,
    adj: Any = None,
    **par: Any,
) -> None:
    """Write in a margin, `line` lines out from the plot or from all the page's figures."""
    scale = number(setting({}, "cex"))
    # Unlike any other function's, this one's `cex` is not relative to the device's.
    style = {**par, "cex": doubles(par.get("cex", 1.0)) / scale, "las": setting(par, "las")}
    places = {"side": side, "line": line, "at": at, "adj": adj}
    columns = {name: np.nan if value is None else doubles(value) for name, value in places.items()}
    style["line_height"] = canvas.line_height()
    with canvas.aside(canvas.inner_region()) if outer else nullcontext():
        decorate("margin", style, label=strings(text), **columns)
    drawn.add("titles", label=strings(text))


@implements("title", kind="null")
def title(
    main: Any = None,
    sub: Any = None,
    xlab: Any = None,
    ylab: Any = None,
    line: Any = None,
    outer: Any = False,
    **par: Any,
) -> None:
    """Add a title, a subtitle and the titles of the axes."""
    if any(page.figure for page in devices.current().pages[-1:]):
        warn("title() cannot write on a ggplot, so it is left out. Use labs().")
        return
    below = number(setting(par, "mgp"))
    above = doubles(setting({}, "oma" if outer else "mar"))[2] / 2 - 0.4
    for text, part, side, usual in (
        (main, "main", 3, above),
        (sub, "sub", 1, below + 1),
        (xlab, "lab", 1, below),
        (ylab, "lab", 2, below),
    ):
        style = lettering_of(part, par)
        if isinstance(text, RList):  # list("A title", cex = 2)
            text, style = text[0], style | only(fields_of(text), *style)
        if words := title_text(text):
            style["cex"] = number(style["cex"]) * number(setting({}, "cex"))
            usual -= 0.5 * words.count("\n") * (part == "main")
            place = usual if line is None else line
            mtext(words, side, place, outer, adj=setting(par, "adj"), las=0, **style)
