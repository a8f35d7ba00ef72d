"""A matrix as a surface over x and y: ``image`` and ``contour``."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, RList
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.vectors.intervals import pretty
from pyside.runtime.dispatch import method
from pyside.runtime.graphics import canvas, drawn
from pyside.runtime.graphics.arguments import only
from pyside.runtime.graphics.canvas import extent, start_plot
from pyside.runtime.graphics.grids import grid_of
from pyside.runtime.graphics.marks import decorate, draw
from pyside.runtime.graphics.parts.frames import furnish
from pyside.runtime.registry import implements

# R's default, from hcl.colors(12, "YlOrRd", rev = TRUE).
_WARM = (
    *("#FFFFC8", "#FFF4B7", "#FBE49A", "#F8D074", "#F7BA3C", "#F5A100"),
    *("#F28400", "#ED6200", "#E13C00", "#C32200", "#A20706", "#7D0025"),
)


def _surface(x: Any, y: Any, z: Any) -> tuple[Array, Array, Array]:
    """Return increasing places across and up, and the matrix, which may be the first argument."""
    if z is None:
        x, y, z = (x["x"], x["y"], x["z"]) if isinstance(x, dict | RList) else (None, y, x)
    values = grid_of(z).values.copy()
    across, up = (
        np.linspace(0, 1, count) if places is None else doubles(places).copy()
        for places, count in zip((x, y), values.shape, strict=True)
    )
    if not ((np.diff(across) > 0).all() and (np.diff(up) > 0).all()):
        raise PysideError("increasing 'x' and 'y' values expected.")
    return across, up, values


def _record_cells(across: Array, up: Array, values: Array) -> None:
    drawn.add("cells", x=across.repeat(len(up)), y=np.tile(up, len(across)), value=values.ravel())


def _edges(places: Array, count: int) -> Array:
    """Return the borders of `count` cells, from these or from their middles."""
    if len(places) == count + 1:
        return places
    if len(places) != count:
        raise PysideError(
            f"image() needs {count} or {count + 1} places for a side, not {len(places)}."
        )
    if count == 1:
        return canvas.widened(places)
    halves = np.diff(places) / 2
    return np.hstack([places[0] - halves[0], places[:-1] + halves, places[-1] + halves[-1]])


@implements("image", kind="null")
def image(
    x: Any = None,
    y: Any = None,
    z: Any = None,
    *,
    zlim: Any = None,
    col: Any = None,
    add: bool = False,
    **par: Any,
) -> None:
    """Colour a cell for each element. The matrix's rows run across, and its columns upwards."""
    across, up, values = _surface(x, y, z)
    across, up = _edges(across, values.shape[0]), _edges(up, values.shape[1])
    if not add:
        start_plot(extent(across), extent(up), {"xaxs": "i", "yaxs": "i"} | par)
    shades = {
        "fill": _WARM if col is None else col,
        "range": extent(values) if zlim is None else doubles(zlim),
    }
    decorate("raster", shades | {"across": across, "up": up, "values": values})
    _record_cells((across[:-1] + across[1:]) / 2, (up[:-1] + up[1:]) / 2, values)
    if not add:
        furnish(par)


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
    across, up, values = _surface(x, y, z)
    if min(values.shape) < 2 or values.shape != (len(across), len(up)):
        raise PysideError(
            "contour() needs at least 2 rows and 2 columns, with a place for each.",
            "Give an x for each row of z, and a y for each column.",
        )
    if levels is None:
        levels = pretty(doubles(extent(values) if zlim is None else zlim), nlevels)
    if not add:
        start_plot(extent(across), extent(up), par)
        furnish(par)
    surface = {"across": across, "up": up, "values": values, "labelled": drawlabels}
    draw(
        "contours",
        only(par, "col", "lty", "lwd") | surface | {"cex": labcex},
        height=doubles(levels),
    )
    _record_cells(across, up, values)
