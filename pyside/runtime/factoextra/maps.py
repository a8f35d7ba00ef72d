"""factoextra's maps: one kind of point on two axes, or both kinds in a biplot."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array
from pyside.runtime import ggplot2 as gg
from pyside.runtime.base import arguments
from pyside.runtime.base.coercion import doubles, integers, strings
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.base.objects.conversion import as_matrix
from pyside.runtime.factoextra.clouds import Cloud, Correlations, Side
from pyside.runtime.factoextra.points import located, points_of
from pyside.runtime.factoextra.results import analysis_of, spectrum
from pyside.runtime.factoextra.styling import STYLE, styled
from pyside.runtime.ggplot2.declaring import declare
from pyside.runtime.ggplot2.outlines import circle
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
    shares = strings(round_(spectrum(first.fit)[first.axes - 1, 1], 1))
    x, y = (f"Dim{axis} ({share}%)" for axis, share in zip(first.axes, shares, strict=True))
    return styled(plot, options, title, x, y)


def _plane(fit: Any, family: str, axes: Any) -> Array:
    analysis_of(fit, family)
    numbers = np.array([1, 2]) if axes is None else integers(axes)
    if len(numbers) != 2:
        raise PysideError(f"`axes` must be two numbers, not {len(numbers)}.")
    return numbers


def _is_standardised(fit: Any) -> bool:
    if analysis_of(fit) == "PCA":
        return bool(fit["call"]["scale.unit"])
    return len(set(doubles(fit["scale"]))) > 1


def _single(family: str, side: Side, x: Any, axes: Any = None, **options: Any) -> Any:
    cloud = Cloud(x, side, _plane(x, family, axes), options)
    plot = _plot([cloud], f"{side.title} - {family.upper()}", options)
    if (family, side.name) == ("pca", "var") and _is_standardised(x):
        ring, color = (
            pd.DataFrame(circle(), columns=["x", "y"]),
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
    plane, (rows, columns) = _plane(x, family, axes), _SIDES[family]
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
            np.ptp(points_of(x, side, plane)[["x", "y"]].to_numpy(), axis=0)
            for side in ("ind", "var")
        ]
        stretch = _ARROW_REACH * float(np.min(spans[0] / spans[1]))
    clouds = [Cloud(x, rows, plane, options), Cloud(x, columns, plane, own, stretch)]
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
    points = located(as_matrix(df), np.array([1, 2]) if axes is None else integers(axes))
    look = {"data": points, "color": color, "inherit_aes": False}
    if "point" in strings(geom):
        layers = [gg.geom_point(gg.aes("x", "y"), shape=shape, size=pointsize, **look)]
    else:
        ends, head = gg.aes(0, 0, xend="x", yend="y"), gg.arrow(length=0.08)
        layers = [gg.geom_segment(ends, arrow=head, linetype=linetype, **look)]
    if addlabel:
        write = gg.geom_text_repel if repel else partial(gg.geom_text, vjust=0)
        layers.append(write(gg.aes("x", "y", label="name"), size=labelsize, **look))
    return ggp + layers


for _family, _pair in _SIDES.items():
    _shared = _SHARED + " map" * (_family == "ca")
    for _side in _pair:
        _draw = partial(_single, _family, _side)
        declare(
            f"fviz_{_family}_{_side.name}", f"{_shared} {_side.parameters}", _draw, "factoextra"
        )
    _both = f"{_shared} {_pair[0].parameters} {_pair[1].parameters}" + " arrows" * (
        _family != "pca"
    )
    for _name in (f"fviz_{_family}", f"fviz_{_family}_biplot"):
        declare(_name, _both, partial(_biplot, _family), "factoextra")
_own = f"{_SHARED} choice {_SIDES['mca'][1].parameters} col_quanti_sup"
declare("fviz_mca_var", _own, _mca_variables, "factoextra")
