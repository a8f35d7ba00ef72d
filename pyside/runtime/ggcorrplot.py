"""The ggcorrplot package's picture of a correlation matrix."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import labels_from
from pyside.runtime import ggplot2 as gg
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.corrplot import cells_in, cluster_order, cor_mtest
from pyside.runtime.ggplot2.scales import scale
from pyside.runtime.ggplot2.themes import theme_or_minimal
from pyside.runtime.graphics.grids import grid_of
from pyside.runtime.registry import implements

__all__ = ["cor_pmat", "ggcorrplot"]


@implements("cor_pmat", kind="matrix", package="ggcorrplot")
def cor_pmat(x: Any) -> Any:
    """Return the p-value of each pair's correlation."""
    return cor_mtest(x)["p"]


@implements("ggcorrplot", package="ggcorrplot")
def ggcorrplot(
    corr: Any,
    method: Any = None,
    type: Any = None,
    ggtheme: Any = None,
    title: Any = "",
    show_legend: bool = True,
    legend_title: Any = "Corr",
    show_diag: bool | None = None,
    colors: Any = ("blue", "white", "red"),
    outline_color: Any = "gray",
    hc_order: bool = False,
    hc_method: str = "complete",
    lab: bool = False,
    lab_col: Any = "black",
    lab_size: float = 4,
    *,
    tl_cex: float = 12,
    tl_srt: float = 45,
    digits: int = 2,
) -> Any:
    """Draw a tile or a circle for each rounded correlation. The matrix's rows run across."""
    grid = grid_of(corr)
    values = np.asarray(round_(grid.values, digits))
    sides = [labels_from(grid.row_names()), labels_from(grid.column_names())]
    if hc_order:
        order = cluster_order((1 - values) / 2, hc_method)
        values, sides = values[np.ix_(order, order)], [side[order] for side in sides]
    part = choice(type, ("full", "lower", "upper"))
    i, j = cells_in(values, part, part == "full" if show_diag is None else show_diag)
    data = pd.DataFrame({"value": values[i, j], "abs_corr": 10 * abs(values[i, j])})
    for name, side, at, known in zip(("Var1", "Var2"), sides, (i, j), grid[1:], strict=True):
        data[name] = at + 1.0 if known is None else pd.Categorical.from_codes(at, side)
    plot = gg.ggplot(data, gg.aes("Var1", "Var2", fill="value"))
    if choice(method, ("square", "circle")) == "square":
        plot += gg.geom_tile(color=outline_color)
    else:
        plot += gg.geom_point(gg.aes(size="abs_corr"), color=outline_color, shape=21)
        plot += gg.guides(size="none")
    if lab:
        plot += gg.geom_text(label=values[i, j], color=lab_col, size=lab_size)
    low, mid, high = strings(colors)
    plot += scale("fill", "gradient2", low=low, mid=mid, high=high, limits=np.array([-1.0, 1.0]))
    plot += theme_or_minimal(ggtheme)
    plot += gg.theme(
        axis_text_x=gg.element_text(angle=tl_srt, hjust=1, size=tl_cex),
        axis_text_y=gg.element_text(size=tl_cex),
        legend_position="right" if show_legend else "none",
    )
    return plot + gg.labs(title=title, x="", y="", fill=legend_title) + gg.coord_fixed()
