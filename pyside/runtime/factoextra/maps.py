"""factoextra's maps: one kind of point on two axes, or both kinds in a biplot."""

from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, pack, unpack
from pyside.runtime import ggplot2 as gg
from pyside.runtime.base.coercion import doubles, integers, strings
from pyside.runtime.base.factors import factor_value
from pyside.runtime.base.rounding import round_
from pyside.runtime.factoextra.points import chosen, located, points_of, rescaled
from pyside.runtime.factoextra.results import analysis_of, spectrum, supplementary
from pyside.runtime.factoextra.styling import STYLE, group_colours, styled
from pyside.runtime.ggplot2.declaring import declare
from pyside.runtime.ggplot2.outlines import circle, enclosure, outline
from pyside.runtime.multivariate.values import fields_of, positions

_SHARED = f"""x axes geom label invisible repel habillage add_ellipses ellipse_level ellipse_type
ellipse_alpha mean_point labelsize pointsize pointshape arrowsize gradient_cols col_circle
{STYLE}"""
_MEASURES = ("cos2", "contrib", "coord", "x", "y")
_ARROW_REACH = 0.7


@dataclass(frozen=True)
class Side:
    """One kind of point, its usual look, and its supplementary points with their colour."""

    name: str
    title: str
    color: str
    shape: int = 19
    geom: tuple[str, ...] = ("point", "text")
    extras: dict[str, str] = field(default_factory=dict)

    @property
    def parameters(self) -> str:
        own = (
            f"{what}_{self.name}" for what in ("geom", "col", "fill", "alpha", "shape", "select")
        )
        return " ".join([*own, *(f"col_{name.replace('.', '_')}" for name in self.extras)])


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


@dataclass
class Cloud:
    """One side of an analysis on its way to a plot. `stretch` scales it to fit another."""

    fit: Any
    side: Side
    axes: Array
    options: dict[str, Any]
    stretch: float = 1.0
    mapped: dict[str, str] = field(default_factory=dict)
    fixed: dict[str, Any] = field(default_factory=dict)

    def own(self, what: str, default: Any = None) -> Any:
        return self.options.get(f"{what}_{self.side.name}", default)

    def names(self, option: str, name: str, default: str) -> bool:
        return bool(
            {"all", name, name.removesuffix(".sup") * (name[:4] == "qual")}
            & {*strings(self.options.get(option, default))}
        )

    def placed(self, points: pd.DataFrame, name: str) -> pd.DataFrame:
        points = rescaled(points, self.fit, name, self.axes, self.options.get("map", "symmetric"))
        return points.assign(x=points.x * self.stretch, y=points.y * self.stretch)

    @cached_property
    def data(self) -> pd.DataFrame:
        """The points that are shown, with a column for each look that varies among them."""
        points = self.placed(points_of(self.fit, self.side.name, self.axes), self.side.name)
        looks = {
            "color": (self.own("col", self.side.color), "Col."),
            "fill": (self.own("fill"), "Fill."),
            "alpha": (self.own("alpha"), "Alpha"),
            "size": (self.options.get("pointsize"), "Size"),
        }
        if (groups := self._habillage()) is not None:
            looks["color"] = groups
        for aesthetic, (given, title) in looks.items():
            value = unpack(given)
            if isinstance(given, str) and given in _MEASURES:
                self.mapped[aesthetic] = given
            elif len(value) == len(points) > 1:
                is_groups = value.is_factor or value.type in ("character", "logical")
                points[title] = (
                    pack(factor_value(value).with_labels()) if is_groups else doubles(value)
                )
                self.mapped[aesthetic] = title
            elif len(value) > 1:
                raise PysideError(f"{len(value)} values of {aesthetic} for {len(points)} points.")
            elif given is not None:
                self.fixed[aesthetic] = given
        return chosen(points, self.own("select"))

    def _habillage(self) -> tuple[Any, str] | None:
        given = self.options.get("habillage", "none")
        if self.side.name != "ind" or (isinstance(given, str) and given == "none"):
            return None
        if len(unpack(given)) > 1:
            return factor_value(given), "Groups"
        if not analysis_of(self.fit).isupper():
            raise PysideError("`habillage` needs a group for each individual.")
        call = fields_of(self.fit["call"])
        table = call["X"].drop(index=call["X"].index[integers(call.get("ind.sup")) - 1])
        name = table.columns[positions(given, table.columns, "habillage")[0]]
        return factor_value(
            table[name].to_numpy() if table[name].dtype != "category" else table[name].array
        ), name

    @property
    def grouping(self) -> str | None:
        """The column that divides the points into groups."""
        columns = (self.mapped[name] for name in ("color", "fill") if name in self.mapped)
        return next((name for name in columns if self.data[name].dtype == "category"), None)

    def layers(self) -> list[Any]:
        data, name = self.data, self.side.name
        layers = []
        if not self.names("invisible", name, "none"):
            layers += [*self._marks(data, name, self.mapped, self.fixed), *self._group_marks()]
        for extra, color in self.side.extras.items():
            coord = supplementary(self.fit, extra)
            if coord is not None and not self.names("invisible", extra, "none"):
                points = chosen(self.placed(located(coord, self.axes), extra), self.own("select"))
                color = self.options.get(f"col_{extra.replace('.', '_')}", color)
                layers += self._marks(points, extra, {}, {"color": color})
        lines = gg.geom_hline(yintercept=0, linetype=2), gg.geom_vline(xintercept=0, linetype=2)
        return [*layers, *lines, *self._scales()]

    def _marks(self, data: Any, name: str, mapped: dict[str, str], fixed: Any) -> list[Any]:
        geom = strings(self.own("geom", self.options.get("geom", self.side.geom)))
        ink = {k: v for k, v in mapped.items() if k in ("color", "alpha")}
        pen = {k: v for k, v in fixed.items() if k in ("color", "alpha")} | {"data": data}
        layers = []
        if "point" in geom:
            shape = self.options.get("pointshape", self.own("shape", self.side.shape))
            layers.append(gg.geom_point(gg.aes(**mapped), data, shape=shape, **fixed))
        if "arrow" in geom:
            head, width = gg.arrow(length=0.08), self.options.get("arrowsize")
            ends = gg.aes(0, 0, xend="x", yend="y", **ink)
            layers.append(gg.geom_segment(ends, arrow=head, linewidth=width, **pen))
        if "text" in geom and self.names("label", name, "all"):
            write = (
                gg.geom_text_repel if self.options.get("repel") else partial(gg.geom_text, vjust=0)
            )
            size = self.options.get("labelsize", 4)
            layers.append(write(gg.aes(label="name", **ink), size=size, show_legend=False, **pen))
        return layers

    def _group_marks(self) -> list[Any]:
        options, layers = self.options, []
        by = dict.fromkeys(("color", "fill"), self.grouping)
        if options.get("add_ellipses"):
            kind, level = options.get("ellipse_type", "norm"), options.get("ellipse_level", 0.95)
            look = {"alpha": options.get("ellipse_alpha", 0.1), "data": self.data}
            layers.append(enclosure(kind, level, gg.aes(**by), **look))
        if self.grouping and options.get("mean_point", True):
            centre = partial(np.mean, axis=0)
            layers.append(outline(centre, "point", gg.aes(**by), data=self.data, size=4))
        return layers

    def _scales(self) -> list[Any]:
        scales, gradient = [], self.options.get("gradient_cols")
        for aesthetic in ("color", "fill"):
            column = self.mapped.get(aesthetic, self.grouping)
            if column and self.data[column].dtype == "category":
                scales.append(group_colours(self.options.get("palette"), aesthetic))
            elif column and len(unpack(gradient)) > 1:
                scales.append(getattr(gg, f"scale_{aesthetic}_gradientn")(colors=gradient))
        return [scale for scale in scales if scale is not None]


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


for _family, _pair in _SIDES.items():
    _shared = _SHARED + " map" * (_family != "pca")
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
