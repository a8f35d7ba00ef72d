"""The biplot of R's ggbiplot package."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Array, pack
from pyside.runtime import ggplot2 as gg
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.dispatch import r_class
from pyside.runtime.ggplot2 import biplots
from pyside.runtime.graphics.ordination import loadings_of, percentages, plane, scores_of
from pyside.runtime.registry import implements
from pyside.runtime.tibble.masks import as_column

_ARROW_COLOUR = "darkred"


def _ellipse(level: float, points: Array) -> Array:
    if len(points) <= 2:
        return points[:0]
    shape = np.linalg.cholesky(np.cov(points.T)).T
    return np.asarray(points.mean(axis=0) + biplots.radius(level) * biplots.circle() @ shape)


@implements("ggbiplot", package="ggbiplot")
def ggbiplot(
    pcobj: Any,
    choices: Any = range(1, 3),
    scale: float = 1,
    pc_biplot: bool = True,
    obs_scale: float | None = None,
    var_scale: float | None = None,
    groups: Any = None,
    ellipse: bool = False,
    ellipse_prob: float = 0.68,
    labels: Any = None,
    labels_size: float = 3,
    alpha: float = 1,
    var_axes: bool = True,
    circle: bool = False,
    circle_prob: float = 0.69,
    varname_size: float = 3,
) -> Any:
    """Plot the scores, with the variables as arrows that reach to a circle round most of them.

    Standardised scores are multiplied by ``sdev ** obs_scale``, and loadings by
    ``sdev ** var_scale``; the two default to ``1 - scale`` and `scale`.
    """
    loadings, sdev = loadings_of(pcobj), doubles(pcobj["sdev"])
    count = loadings.values.shape[1]
    at = plane(choices, count)
    obs_scale = 1 - scale if obs_scale is None else obs_scale
    scores = scores_of(pcobj).values[:, at] * sdev[at] ** (obs_scale - 1)
    if not pc_biplot:
        scores = scores / np.sqrt(len(scores) - (r_class(pcobj)[0] == "prcomp"))
    reach = biplots.radius(circle_prob) * np.prod((scores**2).mean(axis=0)) ** 0.25
    tips = loadings.values * sdev[:count] ** (scale if var_scale is None else var_scale)
    tips = tips[:, at] * reach / np.linalg.norm(tips, axis=1).max()

    def table(points: Array, **more: Any) -> pd.DataFrame:
        return pd.DataFrame(points, columns=["xvar", "yvar"]).assign(**more)

    by = {} if groups is None else {"color": "groups"}
    data = table(scores, **{"groups": pack(as_column(groups, "groups"))} if by else {})
    plot = gg.ggplot(data, gg.aes("xvar", "yvar")) + gg.coord_equal()
    if labels is None:
        plot += gg.geom_point(gg.aes(**by), alpha=alpha)
    else:
        plot += gg.geom_text(gg.aes(**by), label=strings(labels), size=labels_size)
    if by and ellipse:
        plot += biplots.outline(
            partial(_ellipse, ellipse_prob), "path", gg.aes(group="groups", **by)
        )
    if var_axes:
        if circle:
            plot += gg.geom_path(data=table(reach * biplots.circle()), color="grey60")
        arrows = table(tips, varname=loadings.row_names())
        plot += biplots.arrows_to("xvar", "yvar", arrows, color=_ARROW_COLOUR)
        plot += gg.geom_text_repel(
            gg.aes(label="varname"), arrows, color=_ARROW_COLOUR, size=varname_size
        )
    prefix, shares = "standardized " * (obs_scale == 0), percentages(sdev)
    x, y = (f"{prefix}PC{axis + 1} ({shares[axis]:.1f}% explained var.)" for axis in at)
    return plot + gg.labs(x=x, y=y)
