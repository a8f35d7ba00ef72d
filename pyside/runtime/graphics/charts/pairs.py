"""``pairs``: each variable against every other."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Formula
from pyside.runtime.base.arguments import MISSING
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.models.model_frames import model_frame
from pyside.runtime.dispatch import method
from pyside.runtime.graphics import canvas, devices, generics
from pyside.runtime.graphics.arguments import Par, only, title_text
from pyside.runtime.graphics.canvas import extent, start_plot
from pyside.runtime.graphics.coordinates import on_scale
from pyside.runtime.graphics.grids import grid_of
from pyside.runtime.graphics.marks import draw
from pyside.runtime.graphics.parameters import layout
from pyside.runtime.graphics.parts.axes import axis, for_axes
from pyside.runtime.graphics.parts.frames import box
from pyside.runtime.graphics.parts.shapes import SERIES_LOOKS
from pyside.runtime.graphics.parts.titles import mtext


@method("pairs", "formula")
def _formula(
    x: Formula,
    data: Any = None,
    *,
    subset: Any = None,
    labels: Any = None,
    panel: Any = generics.points,
    lower_panel: Any = MISSING,
    upper_panel: Any = MISSING,
    **par: Any,
) -> None:
    frame = model_frame(x, data, subset, None)
    _pairs(frame, labels, panel, lower_panel=lower_panel, upper_panel=upper_panel, **par)


@method("pairs", "default")
def _pairs(
    x: Any,
    labels: Any = None,
    panel: Any = generics.points,
    *,
    lower_panel: Any = MISSING,
    upper_panel: Any = MISSING,
    diag_panel: Any = None,
    cex_labels: Any = None,
    gap: float = 1,
    type: Any = None,
    **par: Any,
) -> None:
    grid = grid_of(x)
    table, titles = grid.values, grid.column_names("var ") if labels is None else strings(labels)
    looks = only(par | {"type": type}, *SERIES_LOOKS, "type")
    for row, column in matrix_cells(table, par | {"gap": gap}):
        across, up = table[:, column], table[:, row]
        chosen = lower_panel if row > column else upper_panel
        if row != column and chosen is None:
            continue
        frame_cell(row, column, table.shape[1], for_axes(par))
        if row != column:
            (panel if chosen is MISSING else chosen)(across, up, **looks)
            continue
        if diag_panel is not None:
            diag_panel(across, **looks)
        fitting = np.clip(0.9 * canvas.panel().size[0] / (canvas.room_for(titles) or 1), 0.8, 2)
        size = fitting if cex_labels is None else cex_labels
        _name_cell(titles[row], 0.5 + (diag_panel is not None) / 3, size, par.get("log") or "")


def matrix_cells(table: Array, par: Par) -> Iterator[tuple[int, int]]:
    """Start a panel for each pair of columns in turn, and yield its row and column."""
    count = table.shape[1]
    if count < 2:
        raise PysideError("A scatterplot matrix needs at least two columns.")
    across, up = ([extent(values) for values in on_scale(table, axis, par).T] for axis in "xy")
    main, device = title_text(par.get("main")), devices.current()
    before = dict(device.par), device.cells, device.widths, device.heights
    layout(np.arange(1, count**2 + 1).reshape(count, count))
    outer = par.get("oma", (4, 4, 6 if main else 4, 4))
    device.par |= {"mar": np.full(4, par.get("gap", 1) / 2), "oma": outer}
    try:
        for row, column in product(range(count), repeat=2):
            start_plot(across[column], up[row], only(par, "xlim", "ylim", "log"))
            yield row, column
        if main:
            mtext(main, 3, 3, outer=True, font=2, cex=par.get("cex_main", 1.2))
    finally:
        device.par, device.cells, device.widths, device.heights = before
        device.figure = int(device.cells.max())


def frame_cell(row: int, column: int, count: int, looks: dict[str, Any]) -> None:
    """Frame a cell. Scales take turns between opposite edges, so that they do not collide."""
    box()
    last = count - 1
    edges = (
        row == last and column % 2 == 0,
        column == 0 and row % 2 == 1,
        row == 0 and column % 2 == 1,
        column == last and row % 2 == 0,
    )
    for side in np.flatnonzero(edges) + 1:
        axis(side, **looks)


def _name_cell(name: str, height: float, cex: Any, log: str) -> None:
    """Write a variable's name across its cell, at a share of the height."""
    limits = [(1, 10) if axis in log else (0, 1) for axis in "xy"]
    canvas.add_panel(canvas.panel().region, *limits).log = log
    across, up = 10**0.5 if "x" in log else 0.5, 10**height if "y" in log else height
    draw("text", {"cex": cex}, x=across, y=up, label=name)
