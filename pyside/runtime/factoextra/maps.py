"""factoextra's maps: one kind of point on two axes, or both kinds in a biplot."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Array
from pyside.runtime import ggplot2 as gg
from pyside.runtime.base import arguments
from pyside.runtime.base.coercion import doubles, integers, strings
from pyside.runtime.base.objects.conversion import as_matrix
from pyside.runtime.factoextra.clouds import Cloud, Correlations, Side
from pyside.runtime.factoextra.points import places_of, points_of
from pyside.runtime.factoextra.results import analysis_of, spectrum
from pyside.runtime.factoextra.styling import STYLE, axis_titles, styled
from pyside.runtime.ggplot2 import biplots
from pyside.runtime.ggplot2.declaring import declare
from pyside.runtime.graphics.ordination import plane
from pyside.runtime.registry import implements

_SHARED = f"""x axes geom label invisible repel habillage add_ellipses ellipse_level ellipse_type
ellipse_alpha mean_point labelsize pointsize pointshape arrowsize gradient_cols col_circle
{STYLE}"""
_ARROW_REACH = 0.7


_SIDES = {
    "pca": (
        Side("ind", "Individuals", "black", extras={"ind.sup": "blue"}),
        Side("var", "Variables", "black", geom=("arrow", "text")),
    ),
    "ca": (
        Side("row", "Row points", "blue", extras={"row.sup": "darkblue"}),
        Side("col", "Column points", "red", 17, extras={"col.sup": "darkred"}),
    ),
    "mca": (
        Side("ind", "Individuals", "blue", extras={"ind.sup": "darkblue"}),
        Side("var", "Variable categories", "red", 17, extras={"quali.sup": "darkgreen"}),
    ),
}


_CORRELATIONS = Side(
    "var", "Variables", "red", 17, extras={"quanti.sup": "blue", "quali.sup": "darkgreen"}
)


def _plot(clouds: list[Cloud], title: str, options: dict[str, Any]) -> Any:
    first = clouds[0]
    plot = gg.ggplot(first.data, gg.aes("x", "y"))
    plot += [layer for cloud in clouds for layer in cloud.layers()]
    x, y = axis_titles(spectrum(first.fit)[:, 1], first.axes - 1)
    return styled(plot, options, title, x, y)


def _plane(fit: Any, family: str, axes: Any) -> Array:
    analysis_of(fit, family)
    return plane(axes, len(spectrum(fit))) + 1


def _is_standardised(fit: Any) -> bool:
    if analysis_of(fit) == "PCA":
        return bool(fit["call"]["scale.unit"])
    return len(set(doubles(fit["scale"]))) > 1


def _single(family: str, side: Side, x: Any, axes: Any = None, **options: Any) -> Any:
    cloud = Cloud(x, side, _plane(x, family, axes), options)
    plot = _plot([cloud], f"{side.title} - {family.upper()}", options)
    if (family, side.name) == ("pca", "var") and _is_standardised(x):
        ring, color = (
            pd.DataFrame(biplots.circle(), columns=["x", "y"]),
            options.get("col_circle", "grey70"),
        )
        plot = plot + gg.geom_path(data=ring, color=color) + gg.coord_fixed()
    return plot


def _mca_variables(x: Any, choice: str = "var.cat", axes: Any = None, **options: Any) -> Any:
    """Map the categories, or else each variable's squared correlations with the axes."""
    if arguments.choice(choice, ("var.cat", "mca.cor", "var")) == "var.cat":
        return _single("mca", _SIDES["mca"][1], x, axes, **options)
    cloud = Correlations(x, _CORRELATIONS, _plane(x, "mca", axes), options)
    return _plot([cloud], "Variables - MCA", options)


def _biplot(family: str, x: Any, axes: Any = None, arrows: Any = None, **options: Any) -> Any:
    axes, (rows, columns) = _plane(x, family, axes), _SIDES[family]
    for side, has_arrows in zip((rows, columns), doubles(arrows), strict=False):
        if has_arrows:
            geom = strings(options.get(f"geom_{side.name}", options.get("geom", side.geom)))
            options[f"geom_{side.name}"] = np.where(geom == "point", "arrow", geom)
    # Groups, and what is drawn round them, belong to the rows.
    own = options | {"add_ellipses": False}
    stretch = 1.0
    if family == "pca":
        own = {"col_var": "steelblue", "geom_var": columns.geom} | own
        spans = [
            np.ptp(points_of(x, side, axes)[["x", "y"]].to_numpy(), axis=0)
            for side in ("ind", "var")
        ]
        stretch = _ARROW_REACH * float(np.min(spans[0] / spans[1]))
    clouds = [Cloud(x, rows, axes, options), Cloud(x, columns, axes, own, stretch)]
    return _plot(clouds, f"{family.upper()} - Biplot", options)


@implements("fviz_add", package="factoextra")
def fviz_add(
    ggp: Any,
    df: Any,
    axes: Any = None,
    geom: Any = "point",
    color: Any = "blue",
    addlabel: bool = True,
    labelsize: float = 4,
    pointsize: float = 2,
    shape: Any = 19,
    linetype: Any = "dashed",
    repel: bool = False,
) -> Any:
    """Add the rows of a table of coordinates to a map, as points or as arrows."""
    points = places_of(as_matrix(df), np.array([1, 2]) if axes is None else integers(axes))
    look = {"color": color, "inherit_aes": False}
    if "point" in strings(geom):
        layers = [gg.geom_point(gg.aes("x", "y"), points, shape=shape, size=pointsize, **look)]
    else:
        layers = [biplots.arrows_to("x", "y", points, linetype=linetype, **look)]
    if addlabel:
        names = gg.aes("x", "y", label="name")
        layers.append(biplots.labels(repel, names, points, size=labelsize, vjust=0, **look))
    return ggp + layers


def _declare_maps(family: str, first: Side, second: Side) -> None:
    shared = f"{_SHARED} map" if family == "ca" else _SHARED
    # The map of one side takes the other side's options too, and ignores them, as R's does.
    for side, other in ((first, second), (second, first)):
        name, draw = f"fviz_{family}_{side.name}", partial(_single, family, side)
        parameters = f"{shared} {side.parameters} {other.parameters}"
        if name == "fviz_mca_var":
            parameters = f"{shared} choice {side.parameters} col_quanti_sup {other.parameters}"
            draw = partial(_mca_variables)
        declare(name, parameters, draw, "factoextra")
    both = f"{shared} {first.parameters} {second.parameters} {'' if family == 'pca' else 'arrows'}"
    for name in (f"fviz_{family}", f"fviz_{family}_biplot"):
        declare(name, both, partial(_biplot, family), "factoextra")


for _family, _sides in _SIDES.items():
    _declare_maps(_family, *_sides)
