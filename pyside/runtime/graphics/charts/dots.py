"""``dotchart``."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import unpack
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.graphics.arguments import only
from pyside.runtime.graphics.canvas import extent, start_plot
from pyside.runtime.graphics.marks import draw
from pyside.runtime.graphics.parts.axes import axis
from pyside.runtime.graphics.parts.frames import furnish
from pyside.runtime.graphics.parts.shapes import abline
from pyside.runtime.registry import implements


@implements("dotchart", kind="null")
def dotchart(x: Any, labels: Any = None, *, color: Any = None, **par: Any) -> None:
    """Draw each value of a vector on a line of its own."""
    if unpack(x).data.ndim > 1:
        raise PysideError("dotchart() of a matrix is not supported.", "Draw one column at a time.")
    values = doubles(x)
    rows = np.arange(1.0, len(values) + 1)
    start_plot(extent(values), (0, len(values) + 1), par | {"yaxs": "i"})
    abline(h=rows, col="gray", lty="dotted")
    draw("points", {"col": color} | only(par, "pch", "bg", "cex"), x=values, y=rows)
    names = unpack(x).names if labels is None else labels
    if names is not None:
        axis(2, rows, strings(names), False, las=1, cex_axis=par.get("cex"))
    furnish(par, (1,))
