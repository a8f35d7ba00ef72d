"""ggfortify's ``autoplot`` for a PCA."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.runtime import ggplot2 as gg
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.dispatch import method
from pyside.runtime.ggplot2 import biplots
from pyside.runtime.graphics.ordination import loadings_of, percentages, plane, scores_of

_ARROW_REACH = 0.8
autoplot = gg.autoplot
ggplot = gg.ggplot


@method("fortify", "prcomp", "princomp")
def scores_beside_data(model: Any, data: Any = None) -> pd.DataFrame:
    """Return `data`, or else the data as the PCA rebuilds them, followed by the scores."""
    scores, loadings = scores_of(model), loadings_of(model)
    if data is None:
        scale = 1 if model["scale"] is False else doubles(model["scale"])
        cells = scores.values @ loadings.values.T * scale + doubles(model["center"])
        data = pd.DataFrame(cells, columns=loadings.row_names())
    axes = scores.column_names()
    table = as_data_frame(data).drop(columns=axes, errors="ignore")
    return table.assign(**dict(zip(axes, scores.values.T, strict=True)))


@method("autoplot", "prcomp", "princomp")
def autoplot_pca(
    fit: Any,
    data: Any = None,
    scale: float = 1,
    x: int = 1,
    y: int = 2,
    variance_percentage: bool = True,
    *,
    color: Any = None,
    fill: Any = None,
    size: Any = None,
    alpha: Any = None,
    shape: Any = None,
    label: bool = False,
    label_label: Any = "rownames",
    label_color: Any = None,
    label_size: float | None = None,
    label_repel: bool = False,
    loadings: bool = False,
    loadings_color: Any = "red",
    loadings_label: bool = False,
    loadings_label_color: Any = "red",
    loadings_label_size: float | None = None,
    loadings_label_repel: bool = False,
    frame: bool = False,
    frame_type: str | None = None,
    frame_color: Any = None,
    frame_level: float = 0.95,
    frame_alpha: float = 0.2,
    xlim: Any = None,
    ylim: Any = None,
    main: Any = None,
    xlab: Any = None,
    ylab: Any = None,
) -> Any:
    """Plot the scores, with the loadings as arrows if asked. A look may name a column of `data`."""
    rows, variables, sdev = scores_of(fit), loadings_of(fit), doubles(fit["sdev"])
    at = plane((x, y), rows.values.shape[1])
    scores = rows.values[:, at] / (sdev[at] * np.sqrt(len(rows.values))) ** scale
    names = list(rows.column_names()[at])
    table = scores_beside_data(fit, data).assign(rownames=rows.row_names())
    table[names] = scores

    def looks(**given: Any) -> dict[str, Any]:
        mapped = {k: v for k, v in given.items() if isinstance(v, str) and v in table}
        return {"mapping": gg.aes(**mapped)} | {k: v for k, v in given.items() if k not in mapped}

    plot = gg.ggplot(table, gg.aes(*names))
    if shape is not False:
        plot += gg.geom_point(**looks(color=color, fill=fill, size=size, alpha=alpha, shape=shape))
    if label or shape is False:
        ink = color if label_color is None else label_color
        plot += biplots.labels(label_repel, **looks(label=label_label, color=ink, size=label_size))
    if loadings or loadings_label:
        tips = variables.values[:, at]
        tips = tips * _ARROW_REACH * np.min(np.abs(scores).max(axis=0) / np.abs(tips).max(axis=0))
        arrows = pd.DataFrame(tips, columns=names).assign(rownames=variables.row_names())
        plot += biplots.arrows_to(names[0], names[1], arrows, color=loadings_color)
        if loadings_label:
            look = {"color": loadings_label_color, "size": loadings_label_size}
            plot += biplots.labels(loadings_label_repel, gg.aes(label="rownames"), arrows, **look)
    if frame or frame_type:
        by = color if frame_color is None else frame_color
        groups = looks(color=by, fill=by)["mapping"]
        plot += biplots.enclosure(frame_type or "convex", frame_level, groups, alpha=frame_alpha)
    plot += [limit(ends) for limit, ends in ((gg.xlim, xlim), (gg.ylim, ylim)) if ends is not None]
    if variance_percentage:
        shares = strings(round_(percentages(sdev)[at], 2))
        names = [f"{name} ({share}%)" for name, share in zip(names, shares, strict=True)]
    return plot + gg.labs(title=main, x=xlab or names[0], y=ylab or names[1])
