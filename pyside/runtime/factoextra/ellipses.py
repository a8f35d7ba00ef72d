"""``fviz_ellipses``: the individuals in their groups, with a panel for each grouping."""

from typing import Any

import pandas as pd

from pyside.errors import PysideError
from pyside.runtime import ggplot2 as gg
from pyside.runtime.base.coercion import strings
from pyside.runtime.factoextra.points import groupings, points_of
from pyside.runtime.factoextra.results import FAMILIES, analysis_of, spectrum
from pyside.runtime.factoextra.styling import axis_titles, declare_styled, group_colours, styled
from pyside.runtime.ggplot2 import biplots
from pyside.runtime.graphics.ordination import plane


def _ellipses(
    x: Any,
    habillage: Any,
    axes: Any = None,
    add_ellipses: bool = True,
    ellipse_type: str = "confidence",
    pointsize: float = 1,
    geom: Any = ("point", "text"),
    ellipse_level: float = 0.95,
    ellipse_alpha: float = 0.1,
    repel: bool = False,
    **style: Any,
) -> Any:
    family = FAMILIES[analysis_of(x)]
    if family == "ca":
        raise PysideError("fviz_ellipses() needs individuals, from a PCA or an MCA.")
    axes = plane(axes, len(spectrum(x)))
    points, factors = points_of(x, "ind", axes + 1), groupings(x, habillage)
    if any(len(factor) != len(points) for factor in factors.values()):
        raise PysideError(f"`habillage` needs a group for each of the {len(points)} individuals.")
    data = pd.concat(
        [points.assign(facet_vars=name, Groups=strings(f)) for name, f in factors.items()],
        ignore_index=True,
    )

    by_group, look = gg.aes(color="Groups"), {"size": 4, "vjust": 0, "show_legend": False}
    # R draws the points whatever `geom` says.
    plot = gg.ggplot(data, gg.aes("x", "y")) + gg.geom_point(by_group, size=pointsize)
    if add_ellipses:
        shading = gg.aes(color="Groups", fill="Groups")
        plot += biplots.enclosure(ellipse_type, ellipse_level, shading, alpha=ellipse_alpha)
    plot += biplots.means(by_group)
    if "text" in strings(geom):
        plot += biplots.labels(repel, gg.aes(color="Groups", label="name"), **look)
    if len(factors) > 1:
        centres = data.groupby(["facet_vars", "Groups"], as_index=False)[["x", "y"]].mean()
        plot += biplots.labels(repel, gg.aes(color="Groups", label="Groups"), centres, **look)
        plot += gg.facet_wrap("facet_vars")
        style = {"legend": "none"} | style
    plot += [gg.geom_hline(yintercept=0, linetype=2), gg.geom_vline(xintercept=0, linetype=2)]
    for aesthetic in ("color", "fill"):
        plot += group_colours(style.get("palette"), aesthetic)
    titles = f"{family.upper()} factor map", *axis_titles(spectrum(x)[:, 1], axes)
    return styled(plot, {"ggtheme": gg.theme_bw} | style, *titles)


declare_styled("fviz_ellipses", _ellipses)
