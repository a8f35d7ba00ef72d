"""GGally's ``ggpairs``. It is drawn as base graphics are, which is far quicker than by facets."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, columns_of, objects
from pyside.runtime.base.arguments import ALL
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.dispatch import method
from pyside.runtime.ggplot2.declaring import plotnine
from pyside.runtime.ggplot2.mappings import evaluated
from pyside.runtime.graphics import canvas
from pyside.runtime.graphics.charts.pair_summaries import (
    density_curves,
    summary_matrix,
    write_in_cell,
)
from pyside.runtime.graphics.grids import grid_of
from pyside.runtime.graphics.marks import draw
from pyside.runtime.graphics.palettes import rainbow
from pyside.runtime.multivariate.association import pairwise_correlations
from pyside.runtime.registry import implements
from pyside.runtime.text.visibility import invisible

__all__ = ["ggpairs"]


@dataclass(frozen=True)
class PlotMatrix:
    """The columns to plot, and the group of each row. ``+`` takes a title or a theme."""

    R_CLASS: ClassVar = ("ggmatrix", "gg")
    data: pd.DataFrame
    groups: "pd.Categorical[Any]"
    title: Any

    def __add__(self, other: Any) -> "PlotMatrix":
        p9 = plotnine()
        if isinstance(other, p9.labs):
            return replace(self, title=other.title or self.title)
        if other is None or isinstance(other, (p9.theme, p9.scales.scale_discrete.scale_discrete)):
            return self
        raise PysideError("Only titles, themes and colour scales can be added to ggpairs().")


@implements("ggpairs", package="GGally")
def ggpairs(data: Any, mapping: Any = None, columns: Any = None, title: Any = None) -> PlotMatrix:
    """Plot each column against every other, with densities and correlations for each group."""
    table = as_data_frame(data)
    if mapping is not None and not isinstance(mapping, dict):
        mapping, columns = None, mapping
    groups = pd.Categorical([""] * len(table))
    if "color" in (mapping or ()):
        frame, names = evaluated(table, {"color": mapping["color"]})
        groups = pd.Categorical(frame[names["color"]])
    chosen = table if columns is None else take(table, ALL, columns, drop=False)
    return PlotMatrix(chosen, groups, title)


@method("plot", "ggmatrix")
@method("print", "ggmatrix")
def _show(x: PlotMatrix) -> Any:
    table, names = grid_of(x.data).values, list(x.groups.categories)
    is_number = [not (c.is_factor or c.type == "character") for c in columns_of(x.data)]
    members = [x.groups == name for name in names]
    inks = np.atleast_1d(rainbow(len(names), 0.7, 0.8) if len(names) > 1 else "black")
    looks = {"col": np.append(inks, "grey")[x.groups.codes], "pch": 20}
    numbers, place = table[:, is_number], np.cumsum(is_number) - 1
    parts = [
        pairwise_correlations(numbers[rows]) for rows in (slice(None), *members) if any(is_number)
    ]

    def lower(across: Array, up: Array) -> None:
        draw("points", looks, x=across, y=up)

    def diagonal(at: int, values: Array) -> None:
        if not is_number[at]:
            levels, counts = np.unique(values, return_counts=True)
            canvas.panel().ylim = (0, 1.5 * counts.max())
            draw("bars", {"fill": "grey"}, x0=levels - 0.3, y0=0.0, x1=levels + 0.3, y1=counts)
            return
        for curve, ink in zip(
            density_curves([values[rows] for rows in members]), inks, strict=True
        ):
            if curve:
                draw("path", {"col": ink}, x=curve["x"], y=curve["y"])

    def upper(row: int, column: int) -> None:
        if not (is_number[row] and is_number[column]):
            lower(table[:, column], table[:, row])
            return
        pair = place[row], place[column]
        titles = ["Corr", *names] if len(names) > 1 else ["Corr"]
        lines = [f"{title}: {r[pair]:.3f}" for title, r in zip(titles, parts, strict=False)]
        heights = np.linspace(1, 0, len(lines) + 2)[1:-1]
        write_in_cell(objects(lines), heights, col=np.append("black", inks))

    summary_matrix(x.data, looks | {"main": x.title}, lower, diagonal, upper)
    return invisible(x)
