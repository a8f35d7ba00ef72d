"""The biplot of R's ggbiplot package."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Array, pack
from pyside.runtime import ggplot2 as gg
from pyside.runtime.base.coercion import integers, strings
from pyside.runtime.dispatch import r_class
from pyside.runtime.ggplot2 import outlines
from pyside.runtime.ggplot2.components import Components
from pyside.runtime.registry import implements
from pyside.runtime.tibble.masks import as_column

_ARROW_COLOUR = "darkred"


def _ellipse(level: float, points: Array) -> Array:
    if len(points) <= 2:
        return points[:0]
    shape = np.linalg.cholesky(np.cov(points.T)).T
    return np.asarray(points.mean(axis=0) + outlines.radius(level) * outlines.circle() @ shape)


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
    pca, at = Components.of(pcobj, integers(choices)), integers(choices) - 1
    obs_scale = 1 - scale if obs_scale is None else obs_scale
    scores = pca.scores[:, at] * pca.sdev[at] ** (obs_scale - 1)
    if not pc_biplot:
        scores = scores / np.sqrt(len(scores) - (r_class(pcobj)[0] == "prcomp"))
    reach = outlines.radius(circle_prob) * np.prod((scores**2).mean(axis=0)) ** 0.25
    tips = pca.loadings * pca.sdev[: len(pca.axes)] ** (scale if var_scale is None else var_scale)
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
        plot += outlines.outline(
            partial(_ellipse, ellipse_prob), "path", gg.aes(group="groups", **by)
        )
    if var_axes:
        if circle:
            plot += gg.geom_path(data=table(reach * outlines.circle()), color="grey60")
        arrows = table(tips, varname=pca.variables)
        ends = gg.aes(0, 0, xend="xvar", yend="yvar")
        plot += gg.geom_segment(ends, arrows, color=_ARROW_COLOUR, arrow=gg.arrow(length=0.08))
        plot += gg.geom_text_repel(
            gg.aes(label="varname"), arrows, color=_ARROW_COLOUR, size=varname_size
        )
    prefix = "standardized " * (obs_scale == 0)
    x, y = (f"{prefix}PC{axis + 1} ({pca.percentages[axis]:.1f}% explained var.)" for axis in at)
    return plot + gg.labs(x=x, y=y)
