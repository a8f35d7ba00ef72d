"""``matplot``: a series of points or a line for each column of a matrix."""

from string import ascii_lowercase
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import objects
from pyside.runtime.graphics.arguments import only, repeated, source
from pyside.runtime.graphics.canvas import extent, start_plot
from pyside.runtime.graphics.coordinates import on_scale
from pyside.runtime.graphics.grids import grid_of
from pyside.runtime.graphics.parts.frames import furnish
from pyside.runtime.graphics.parts.shapes import SERIES_LOOKS, draw_series
from pyside.runtime.registry import implements

_USUAL_LOOKS: dict[str, Any] = {
    "lty": np.arange(1, 6),
    "col": np.arange(1, 7),
    "pch": f"1234567890{ascii_lowercase}",
}


@implements("matplot", kind="null")
def matplot(
    x: Any = None, y: Any = None, type: Any = "p", *, add: bool = False, **par: Any
) -> None:
    """Plot each column of `y` against the matching column of `x`."""
    titles = {"xlab": source(par), "ylab": source(par, 1)}
    if x is None or y is None:
        x, y, titles = None, x if y is None else y, {"ylab": source(par)}
    up = grid_of(y).values
    across = grid_of(np.arange(1.0, len(up) + 1) if x is None else x).values
    if len(across) != len(up):
        raise PysideError(
            f"'x' and 'y' must have the same number of rows: {len(across)}, {len(up)}."
        )
    if not add:
        start_plot(extent(on_scale(across, "x", par)), extent(on_scale(up, "y", par)), par)
        furnish(par, (1, 2), True, **titles)
    count = max(across.shape[1], up.shape[1])
    looks = _USUAL_LOOKS | only(par, *SERIES_LOOKS) | {"type": type}
    for name in ("pch", "type"):
        # One string gives a letter to each column.
        if isinstance(letters := looks[name], str):
            looks[name] = objects(letters)
    each = {name: repeated(look, count) for name, look in looks.items()}
    for j, kind in enumerate(each.pop("type")):
        style = {name: values[[j]] for name, values in each.items()}
        draw_series(across[:, j % across.shape[1]], up[:, j % up.shape[1]], kind, style)


@implements("matpoints", kind="null")
def matpoints(x: Any, y: Any = None, type: Any = "p", **par: Any) -> None:
    """Add the points of each column."""
    matplot(x, y, type, add=True, **par)


@implements("matlines", kind="null")
def matlines(x: Any, y: Any = None, type: Any = "l", **par: Any) -> None:
    """Add a line for each column."""
    matplot(x, y, type, add=True, **par)
