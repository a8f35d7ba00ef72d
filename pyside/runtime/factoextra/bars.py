"""factoextra's bar charts: the scree plot, contributions and qualities."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pyside.runtime import ggplot2 as gg
from pyside.runtime.base import arguments
from pyside.runtime.base.coercion import doubles, integers, strings
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.factoextra.points import points_of
from pyside.runtime.factoextra.results import FAMILIES, NOUNS, SIDES, analysis_of, spectrum
from pyside.runtime.factoextra.styling import declare_styled, styled


def _scree(
    x: Any,
    choice: str = "variance",
    geom: Any = ("bar", "line"),
    barfill: Any = "steelblue",
    barcolor: Any = "steelblue",
    linecolor: Any = "black",
    ncp: int = 10,
    addlabels: bool = False,
    hjust: float = 0,
    bar_width: float | None = None,
    **style: Any,
) -> Any:
    is_share = arguments.choice(choice, ("variance", "eigenvalue")) == "variance"
    heights = spectrum(x)[: int(ncp), int(is_share)]
    axes = [str(number) for number in range(1, len(heights) + 1)]
    data = pd.DataFrame({"dim": pd.Categorical(axes, axes), "eig": heights})
    plot = gg.ggplot(data, gg.aes("dim", "eig", group=1))
    if "bar" in strings(geom):
        plot += gg.geom_col(fill=barfill, color=barcolor, width=bar_width)
    if "line" in strings(geom):
        plot += [gg.geom_line(color=linecolor), gg.geom_point(color=linecolor)]
    if addlabels:
        labels = strings(round_(heights, 1)) + "%" * is_share
        plot += gg.geom_text(label=labels, vjust=0, hjust=hjust)
    y = "Percentage of explained variances" if is_share else "Eigenvalue"
    return styled(plot, style, "Scree plot", "Dimensions", y)


def _ranking(
    measure: str,
    x: Any,
    choice: str | None = None,
    axes: Any = 1,
    fill: Any = "steelblue",
    color: Any = "steelblue",
    sort_val: str = "desc",
    top: float = np.inf,
    xtickslab_rt: float = 45,
    **style: Any,
) -> Any:
    side = arguments.choice(choice, SIDES[FAMILIES[analysis_of(x)]])
    points = points_of(x, side, integers(axes))[["name", measure]]
    order = arguments.choice(sort_val, ("desc", "asc", "none"))
    data = points.nlargest(int(top), measure) if top < len(points) else points
    if order != "none":
        data = data.sort_values(measure, ascending=order == "asc", kind="stable")
    data = data.assign(name=pd.Categorical(data["name"], data["name"].unique()))
    plot = gg.ggplot(data, gg.aes("name", measure)) + gg.geom_col(fill=fill, color=color, width=0.7)
    title, y = "Cos2", "Cos2 - Quality of representation"
    if measure == "contrib":
        # What each would contribute if all were alike.
        plot += gg.geom_hline(yintercept=100 / len(points), color="red", linetype="dashed")
        title, y = "Contribution", "Contributions (%)"
    title += f" of {NOUNS[side]} to Dim-{'-'.join(strings(doubles(axes)))}"
    slanted = gg.element_text(angle=xtickslab_rt, hjust=1 if xtickslab_rt else 0.5)
    return styled(plot, style, title, "", y) + gg.theme(axis_text_x=slanted)


declare_styled("fviz_eig", _scree)
declare_styled("fviz_screeplot", _scree)
declare_styled("fviz_contrib", partial(_ranking, "contrib"))
declare_styled("fviz_cos2", partial(_ranking, "cos2"))
