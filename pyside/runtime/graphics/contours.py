"""``contour``: the lines along which a surface has one height."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, RList
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.vectors.intervals import pretty
from pyside.runtime.dispatch import method
from pyside.runtime.graphics import canvas, drawn
from pyside.runtime.graphics.canvas import decorate, extent, only
from pyside.runtime.graphics.coordinates import grid_of
from pyside.runtime.graphics.margins import furnish, start_plot


def _places(given: Any, count: int) -> Array:
    places = np.linspace(0, 1, count) if given is None else doubles(given)
    if len(places) != count or not (np.diff(places) > 0).all():
        raise PysideError(
            f"contour() needs {count} increasing places for a side.",
            "Give an x for each row of z, and a y for each column.",
        )
    return places


@method("contour", "default")
def _contour(
    x: Any,
    y: Any = None,
    z: Any = None,
    nlevels: int = 10,
    levels: Any = None,
    *,
    zlim: Any = None,
    labcex: float = 0.6,
    drawlabels: bool = True,
    add: bool = False,
    **par: Any,
) -> None:
    if z is None:
        x, y, z = (x["x"], x["y"], x["z"]) if isinstance(x, dict | RList) else (None, y, x)
    values = grid_of(z)[0]
    if min(values.shape) < 2:
        raise PysideError("contour() needs at least 2 rows and 2 columns.")
    across, up = _places(x, values.shape[0]), _places(y, values.shape[1])
    if levels is None:
        levels = pretty(canvas.numbers(extent(values) if zlim is None else zlim), nlevels)
    if not add:
        start_plot(extent(across), extent(up), par)
        furnish(par)
    surface = {"across": across, "up": up, "values": values, "labelled": drawlabels}
    style = only(par, "col", "lty", "lwd") | surface | {"cex": labcex}
    decorate("contours", style, height=doubles(levels))
    drawn.add("contours", height=doubles(levels))
    i, j = np.indices(values.shape).reshape(2, -1)
    drawn.add("cells", x=across[i], y=up[j], value=values[i, j])
