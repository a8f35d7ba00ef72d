"""factoextra's plots of a partition, and of how many clusters to choose."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, pack, unpack
from pyside.runtime import ggplot2 as gg
from pyside.runtime.base.arguments import ALL, choice
from pyside.runtime.base.building import fields_of
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.dataframes.making import data_frame
from pyside.runtime.base.factor_codes import factor_value
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.base.objects.conversion import as_matrix
from pyside.runtime.base.vectors.factors import factor
from pyside.runtime.cluster import sorted_widths, widths_from
from pyside.runtime.dispatch import r_class
from pyside.runtime.factoextra.styling import axis_titles, declare_styled, group_colours, styled
from pyside.runtime.ggplot2 import biplots
from pyside.runtime.graphics.arguments import given
from pyside.runtime.graphics.grids import grid_of
from pyside.runtime.graphics.ordination import percentages, plane, scores_of
from pyside.runtime.multivariate.prcomp import prcomp
from pyside.runtime.multivariate.scaling import scale
from pyside.runtime.multivariate.values import finite_matrix
from pyside.runtime.printing.values import print_
from pyside.runtime.registry import implements

_POINTS_PER_MM = 3
"""`labelsize` is in points here, and in millimetres in factoextra's other maps."""
_DISTANCES_AT_ONCE = 1 << 20


def _flattened(table: Any, axes: Any) -> tuple[Array, list[str]]:
    """Return the rows in a plane, as they are or on two principal axes, and its titles."""
    grid = grid_of(table)
    if grid.values.shape[1] < 2:
        raise PysideError("fviz_cluster() needs at least two columns.")
    if grid.values.shape[1] == 2:
        return grid.values, list(grid.column_names("V"))
    fit = prcomp(table, center=False)
    scores = scores_of(fit).values
    chosen = plane(axes, scores.shape[1])
    return scores[:, chosen], axis_titles(percentages(fit["sdev"]), chosen)


def _cluster_map(
    object: Any,
    data: Any = None,
    choose_vars: Any = None,
    stand: bool = True,
    axes: Any = None,
    geom: Any = ("point", "text"),
    repel: bool = False,
    show_clust_cent: bool = True,
    ellipse: bool = True,
    ellipse_type: str = "convex",
    ellipse_level: float = 0.95,
    ellipse_alpha: float = 0.2,
    shape: Any = None,
    pointsize: float = 1.5,
    labelsize: float = 12,
    **style: Any,
) -> Any:
    fields = fields_of(object) if unpack(object).type == "list" else {}
    data = fields.get("data", data)
    if data is None or "cluster" not in fields:
        raise PysideError(
            "fviz_cluster() needs a partition and its data.",
            "Pass a result of kmeans() and `data`, or list(data = , cluster = ).",
        )
    table = as_matrix(data if choose_vars is None else take(data, ALL, choose_vars, drop=False))
    places, (xlab, ylab) = _flattened(scale(table) if stand else table, axes)
    clusters = pack(factor_value(fields["cluster"]).with_labels())
    if len(clusters) != len(places):
        raise PysideError(f"fviz_cluster(): {len(clusters)} memberships for {len(places)} rows.")
    points = pd.DataFrame(places, columns=["x", "y"])
    points = points.assign(name=grid_of(table).row_names(), cluster=clusters)

    plot = gg.ggplot(points, gg.aes("x", "y"))
    marks = gg.aes(color="cluster", shape="cluster" if shape is None else None)
    if "point" in strings(geom):
        plot += gg.geom_point(marks, shape=shape, size=pointsize)
    if ellipse:
        shading = gg.aes(color="cluster", fill="cluster")
        plot += biplots.enclosure(ellipse_type, ellipse_level, shading, alpha=ellipse_alpha)
    if show_clust_cent:
        plot += biplots.means(marks)
    if "text" in strings(geom):
        look = {"size": labelsize / _POINTS_PER_MM, "vjust": 0, "show_legend": False}
        plot += biplots.labels(repel, gg.aes(color="cluster", label="name"), **look)
    for aesthetic in ("color", "fill"):
        plot += group_colours(style.get("palette"), aesthetic)
    return styled(plot, {"ggtheme": gg.theme_grey} | style, "Cluster plot", xlab, ylab)


declare_styled("fviz_cluster", _cluster_map)


def _within_squares(points: Array, members: Array) -> float:
    centred = points - pd.DataFrame(points).groupby(members).transform("mean").to_numpy()
    return float(np.sum(centred**2))


def _mean_silhouette(points: Array, members: Array) -> float:
    """Return how much nearer the rows are to their own cluster than to the next, on average."""
    from scipy.spatial.distance import cdist

    indicators = np.eye(members.max() + 1)[members]
    blocks = np.array_split(points, 1 + len(points) ** 2 // _DISTANCES_AT_ONCE)
    totals = np.vstack([cdist(block, points) @ indicators for block in blocks])
    return float(np.mean(widths_from(totals, members)[1]))


def _silhouettes(
    sil_obj: Any, label: bool = False, print_summary: bool = True, **style: Any
) -> Any:
    if r_class(sil_obj) != ("silhouette",):
        raise PysideError("fviz_silhouette() is supported for the result of silhouette().")
    rows = sorted_widths(sil_obj)
    names, mean = strings(rows.index.to_numpy()), rows["sil_width"].mean()
    rows = rows.assign(
        name=pd.Categorical(names, names), cluster=factor(rows["cluster"].to_numpy())
    )
    if print_summary:
        sizes, means = (
            rows.groupby("cluster", observed=True)["sil_width"].agg(["size", "mean"]).T.values
        )
        summary = {"size": sizes.astype(int), "ave.sil.width": round_(means, 2)}
        print_(data_frame(cluster=rows["cluster"].unique(), **summary))
    plot = gg.ggplot(rows, gg.aes("name", "sil_width", color="cluster", fill="cluster"))
    plot += [gg.geom_col(), gg.geom_hline(yintercept=mean, linetype="dashed", color="red")]
    for aesthetic in ("color", "fill"):
        plot += group_colours(style.get("palette"), aesthetic)
    title = f"Clusters silhouette plot\nAverage silhouette width: {strings(round_(mean, 2))[0]}"
    plot = styled(plot, {"ggtheme": gg.theme_grey} | style, title, "", "Silhouette width Si")
    return plot + (None if label else gg.scale_x_discrete(breaks=None))


declare_styled("fviz_silhouette", _silhouettes)


@implements("fviz_nbclust", package="factoextra")
def fviz_nbclust(
    x: Any,
    funcluster: Callable[..., Any],
    method: Any = None,
    *,
    k_max: int = 10,
    linecolor: Any = "steelblue",
    nstart: Any = None,
    iter_max: Any = None,
) -> Any:
    """Plot the mean silhouette, or the sum of squares within clusters, for 1 to `k_max` of them."""
    points = finite_matrix(x, "fviz_nbclust").data
    is_wss = choice(method, ("silhouette", "wss")) == "wss"
    options = given({"nstart": nstart, "iter_max": iter_max})

    def score(count: int) -> float:
        if count == 1 and not is_wss:
            return 0.0
        members = pd.factorize(doubles(funcluster(x, count, **options)["cluster"]))[0]
        return _within_squares(points, members) if is_wss else _mean_silhouette(points, members)

    scores = [score(count) for count in range(1, int(k_max) + 1)]
    counts = strings(np.arange(1, len(scores) + 1))
    data = pd.DataFrame({"clusters": pd.Categorical(counts, counts), "y": scores})
    plot = gg.ggplot(data, gg.aes("clusters", "y", group=1))
    plot += [gg.geom_line(color=linecolor), gg.geom_point(color=linecolor)]
    if not is_wss:
        plot += gg.geom_vline(xintercept=np.argmax(scores) + 1, linetype=2, color=linecolor)
    measure = "Total Within Sum of Square" if is_wss else "Average silhouette width"
    style = {"ggtheme": gg.theme_classic}
    return styled(plot, style, "Optimal number of clusters", "Number of clusters k", measure)
