"""The scatterplot3d package: points in a box, seen in an oblique projection."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, RList
from pyside.runtime.base.building import record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.vectors.intervals import pretty
from pyside.runtime.graphics import canvas, drawn
from pyside.runtime.graphics.arguments import Par, given, only, repeated, source
from pyside.runtime.graphics.canvas import extent, start_plot
from pyside.runtime.graphics.colours import rgb
from pyside.runtime.graphics.grids import Grid, grid_of
from pyside.runtime.graphics.marks import decorate
from pyside.runtime.graphics.parameters import par as set_par
from pyside.runtime.graphics.parts.axes import numerals
from pyside.runtime.graphics.parts.frames import furnish
from pyside.runtime.graphics.parts.shapes import SERIES_LOOKS, draw_series, segments
from pyside.runtime.graphics.parts.titles import mtext
from pyside.runtime.registry import implements
from pyside.runtime.text.visibility import invisible

__all__ = ["scatterplot3d"]

_MARGINS = (5.1, 3.1, 4.1, 3.1)
_TICK_LENGTH = 0.1
"""In steps from one tick to the next."""


@dataclass(frozen=True)
class _View:
    """The ticks of x, y and z, and where one step along y leads on the page."""

    ticks: list[Array]
    depth: Array

    def project(self, places: Array) -> Array:
        """Turn rows of x, y and z into the plot's coordinates, counted in steps of the ticks."""
        steps = (places - [0, self.ticks[1][0], 0]) / [at[1] - at[0] for at in self.ticks]
        return np.asarray(steps[:, [0, 2]] + steps[:, [1]] * self.depth)

    def at(self, *coordinates: Any) -> Array:
        """Project places whose x, y and z are recycled."""
        return self.project(np.column_stack(np.broadcast_arrays(*coordinates)))

    def xyz_convert(self, x: Any, y: Any = None, z: Any = None) -> dict[str, Any]:
        across, up = self.project(_read(x, y, z).values).T
        return {"x": vector(across), "y": vector(up)}

    def stems(self, places: Array, par: Par) -> None:
        """Draw a line from each place down to the floor."""
        (across, up), feet = self.project(places).T, self.at(*places.T[:2], self.ticks[2][0])
        segments(across, up, across, feet[:, 1], **only(par, "col", "lty", "lwd"))

    def points3d(self, x: Any, y: Any = None, z: Any = None, type: Any = "p", **par: Any) -> Any:
        places = _read(x, y, z).values
        if type == "h":
            self.stems(places, par)
        across, up = self.project(places).T
        draw_series(across, up, "p" if type == "h" else type, only(par, *SERIES_LOOKS))
        return invisible(None)


def _unsupported(*_: Any, **__: Any) -> None:
    raise PysideError(
        "Of scatterplot3d()'s result, only xyz.convert() and points3d() are supported.",
        "Draw the rest with xyz.convert(), or port with --keep-r.",
    )


def _read(x: Any, y: Any, z: Any) -> Grid:
    """Read three vectors, or the first three columns of a table."""
    if y is None and (table := grid_of(x)).values.shape[1] >= 3:
        return table._replace(values=table.values[:, :3])
    columns = [doubles(each) for each in (x, y, z)]
    if len(set(map(len, columns))) > 1:
        raise PysideError("scatterplot3d() needs x, y and z of one length, or three columns.")
    return Grid(np.column_stack(columns), None, None)


def _within(places: Array, limits: list[Array]) -> Array:
    """Return the rows that are known and lie within the limits, of which any may be empty."""
    is_shown = np.isfinite(places).all(axis=1)
    for values, ends in zip(places.T, limits, strict=True):
        if len(ends):
            is_shown &= (values >= ends.min()) & (values <= ends.max())
    if not is_shown.any():
        raise PysideError("scatterplot3d() has no points within the limits.")
    return np.flatnonzero(is_shown)


def _ticks(values: Array, limits: Array) -> Array:
    ends = np.array(extent(values, limits))
    return doubles(pretty(ends if ends[0] < ends[1] else canvas.widened(ends)))


def _strokes(starts: Array, ends: Array, style: Par) -> None:
    decorate("segments", style, x0=starts[:, 0], y0=starts[:, 1], x1=ends[:, 0], y1=ends[:, 1])


def _draw_floor(view: _View) -> None:
    x, y, z = view.ticks
    _strokes(view.at(x, y[0], z[0]), view.at(x, y[-1], z[0]), {"col": "grey"})
    _strokes(view.at(x[0], y, z[0]), view.at(x[-1], y, z[0]), {"col": "grey"})


def _draw_axes(view: _View, titles: list[Any], par: Par) -> None:
    """Put x in front, and y and z on the sides where the box leaves them room."""
    x, y, z = view.ticks
    y_side, z_side = (4, 2) if view.depth[0] >= 0 else (2, 4)
    y_edge, z_edge = (x[-1], x[0]) if y_side == 4 else (x[0], x[-1])
    for side, ticks, places, title in (
        (1, x, view.at(x, y[0], z[0]), titles[0]),
        (y_side, y, view.at(y_edge, y, z[0]), titles[1]),
        (z_side, z, view.at(z_edge, y[0], z), titles[2]),
    ):
        tips = places + _TICK_LENGTH * np.array((0, -1) if side == 1 else (side - 3, 0))
        ink = {"col": par.get("col_axis"), "xpd": True}
        _strokes(np.vstack([places, places[:1]]), np.vstack([tips, places[-1:]]), ink)
        across, up = tips.T
        decorate(
            "text", {"pos": side, "cex": 0.8, "xpd": True}, x=across, y=up, label=numerals(ticks)
        )
        mtext(title, side, 2, at=places[:, 1 - side % 2].mean())


def _draw_box(corners: Array, par: Par) -> None:
    # Two corners share an edge if their numbers differ in one bit.
    edges = np.array([(i, i | bit) for i in range(8) for bit in (1, 2, 4) if not i & bit])
    _strokes(corners[edges[:, 0]], corners[edges[:, 1]], {"col": par.get("col_axis")})


@implements("scatterplot3d", kind="list", package="scatterplot3d", visible=False)
def scatterplot3d(
    x: Any,
    y: Any = None,
    z: Any = None,
    color: Any = None,
    pch: Any = None,
    *,
    zlim: Any = None,
    zlab: Any = None,
    scale_y: float = 1,
    angle: float = 40,
    axis: bool = True,
    grid: bool = True,
    box: bool = True,
    type: Any = "p",
    highlight_3d: bool = False,
    cex_symbols: Any = 1,
    **par: Any,
) -> RList:
    """Draw the points from back to front. The result converts and adds further points."""
    if not 0 <= angle <= 180:
        raise PysideError(f"scatterplot3d() supports an angle from 0 to 180, not {angle:g}.")
    table = _read(x, y, z)
    places = table.values
    limits = [doubles(ends) for ends in (par.get("xlim"), par.get("ylim"), zlim)]
    shown = _within(places, limits)
    ticks = [_ticks(values, ends) for values, ends in zip(places[shown].T, limits, strict=True)]
    view = _View(ticks, scale_y * np.array([1 - angle / 90, 1 - abs(1 - angle / 90)]))

    corners = view.project(np.array(list(product(*(at[[0, -1]] for at in ticks)))))
    # As in R, the margins stay changed, and the result tells what they were.
    before = set_par(mar=_MARGINS)
    start_plot(extent(corners[:, 0]), extent(corners[:, 1]), {})
    furnish(only(par, "main", "sub"), (), framed=False)
    if grid:
        _draw_floor(view)
    if axis:
        usual = [source(par, at) for at in range(3)] if table.columns is None else table.columns
        own = par.get("xlab"), par.get("ylab"), zlab
        _draw_axes(
            view, [usual[at] if title is None else title for at, title in enumerate(own)], par
        )
    if axis and box:
        _draw_box(corners, par)

    if type in ("p", "h"):
        shown = shown[np.argsort(places[shown, 1], kind="stable")[::-1]]
    looks = given({"col": color, "pch": pch, "bg": par.get("bg"), "cex": cex_symbols})
    looks = {name: repeated(look, len(places))[shown] for name, look in looks.items()}
    if highlight_3d:
        looks["col"] = rgb(np.linspace(0, 1, len(shown)) ** 2, 0, 0)
    if type == "h":
        # Like the box, these follow from the points, which are what a proof compares.
        with drawn.paused():
            view.stems(places[shown], looks)
    view.points3d(places[shown], type="p" if type == "h" else type, **looks)
    functions = {"xyz.convert": view.xyz_convert, "points3d": view.points3d}
    missing = dict.fromkeys(("plane3d", "box3d", "contour3d"), _unsupported)
    return record(functions | missing | {"par.mar": before})
