"""One kind of point of an analysis, as layers of a plot."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, pack, unpack
from pyside.runtime import ggplot2 as gg
from pyside.runtime.base.building import fields_of
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.factor_codes import factor_value
from pyside.runtime.factoextra.points import chosen, groupings, places_of, points_of, rescaled
from pyside.runtime.factoextra.results import supplementary
from pyside.runtime.factoextra.styling import group_colours
from pyside.runtime.ggplot2 import biplots

_MEASURES = ("cos2", "contrib", "coord", "x", "y")
_MOST_SHAPES = 6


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
        """The names of this side's options."""
        own = (
            f"{what}_{self.name}" for what in ("geom", "col", "fill", "alpha", "shape", "select")
        )
        return " ".join([*own, *(f"col_{name.replace('.', '_')}" for name in self.extras)])


def _sort_looks(
    points: pd.DataFrame, looks: dict[str, tuple[Any, str]]
) -> tuple[pd.DataFrame, dict[str, str], dict[str, Any]]:
    """Return the points with a column for each look that varies, those columns, and the rest."""
    mapped, fixed = {}, {}
    for aesthetic, (given, title) in looks.items():
        value = unpack(given)
        if isinstance(given, str) and given in _MEASURES:
            mapped[aesthetic] = given
        elif len(value) == len(points) > 1:
            is_groups = value.is_factor or value.type in ("character", "logical")
            column = pack(factor_value(value).with_labels()) if is_groups else doubles(value)
            points, mapped[aesthetic] = points.assign(**{title: column}), title
        elif len(value) > 1:
            raise PysideError(f"{len(value)} values of {aesthetic} for {len(points)} points.")
        elif given is not None:
            fixed[aesthetic] = given
    return points, mapped, fixed


@dataclass
class Cloud:
    """One side of an analysis on its way to a plot. `stretch` scales it to fit another.

    Attributes
    ----------
    data
        The points that are shown.
    mapped, fixed
        For each aesthetic, its column of `data` or else its one value.
    """

    fit: Any
    side: Side
    axes: Array
    options: dict[str, Any]
    stretch: float = 1.0

    def __post_init__(self) -> None:
        points, self.mapped, self.fixed = _sort_looks(self.active(), self._looks())
        if (name := self.mapped.get("color")) and points[name].dtype == "category":
            has_shape = "pointshape" in self.options or self.own("shape") is not None
            if not has_shape and points[name].nunique() <= _MOST_SHAPES:
                self.mapped["shape"] = name
        self.data = chosen(points, self.own("select"))

    def own(self, what: str, default: Any = None) -> Any:
        """Return an option of this side, such as ``col_ind`` for "col"."""
        return self.options.get(f"{what}_{self.side.name}", default)

    def lists(self, option: str, name: str, default: str) -> bool:
        """Tell whether `option` lists the points `name`, as "quali" does for ``quali.sup``."""
        short = name.removesuffix(".sup") if name.startswith("qua") else name
        return not {"all", name, short}.isdisjoint(strings(self.options.get(option, default)))

    def placed(self, points: pd.DataFrame, name: str) -> pd.DataFrame:
        """Move points to where the map and the other side's scale want them."""
        points = rescaled(points, self.fit, name, self.axes, self.options.get("map", "symmetric"))
        return points.assign(x=points.x * self.stretch, y=points.y * self.stretch)

    def active(self) -> pd.DataFrame:
        """Return the points that took part in the analysis."""
        return self.placed(points_of(self.fit, self.side.name, self.axes), self.side.name)

    def extra(self, name: str) -> Any:
        """Return the coordinates of the supplementary points `name`, if there are any."""
        return supplementary(self.fit, name)

    def _looks(self) -> dict[str, tuple[Any, str]]:
        """Return what was given for each aesthetic, and the title of its legend."""
        return {
            "color": self._habillage() or (self.own("col", self.side.color), "Col."),
            "fill": (self.own("fill"), "Fill."),
            "alpha": (self.own("alpha"), "Alpha"),
            "size": (self.options.get("pointsize"), "Size"),
        }

    def _habillage(self) -> tuple[Any, str] | None:
        given = self.options.get("habillage", "none")
        if self.side.name != "ind" or (isinstance(given, str) and given == "none"):
            return None
        (name, factor), *others = groupings(self.fit, given).items()
        if others:
            raise PysideError("`habillage` takes one grouping here.", "Use fviz_ellipses().")
        return factor, name

    @property
    def grouping(self) -> str | None:
        """The column that divides the points into groups."""
        columns = (self.mapped[name] for name in ("color", "fill") if name in self.mapped)
        return next((name for name in columns if self.data[name].dtype == "category"), None)

    @property
    def geom(self) -> Array:
        """The marks that stand for each point: "point", "arrow" and "text"."""
        return strings(self.own("geom", self.options.get("geom", self.side.geom)))

    def layers(self) -> list[Any]:
        """Return all that this side adds to a plot."""
        data, name = self.data, self.side.name
        layers = []
        if not self.lists("invisible", name, "none"):
            layers += [*self._marks(data, name, self.mapped, self.fixed), *self._group_marks()]
        for extra, color in self.side.extras.items():
            coord = self.extra(extra)
            if coord is not None and not self.lists("invisible", extra, "none"):
                points = chosen(self.placed(places_of(coord, self.axes), extra), self.own("select"))
                color = self.options.get(f"col_{extra.replace('.', '_')}", color)
                layers += self._marks(points, extra, {}, {"color": color})
        lines = gg.geom_hline(yintercept=0, linetype=2), gg.geom_vline(xintercept=0, linetype=2)
        return [*layers, *lines, *self._scales()]

    def _marks(self, data: Any, name: str, mapped: dict[str, str], fixed: Any) -> list[Any]:
        geom = self.geom
        ink = {k: v for k, v in mapped.items() if k in ("color", "alpha")}
        pen = {k: v for k, v in fixed.items() if k in ("color", "alpha")}
        layers = []
        if "point" in geom:
            shape = self.options.get("pointshape", self.own("shape", self.side.shape))
            shape = None if "shape" in mapped else shape
            layers.append(gg.geom_point(gg.aes(**mapped), data, shape=shape, **fixed))
        if "arrow" in geom:
            width = self.options.get("arrowsize")
            layers.append(biplots.arrows_to("x", "y", data, ink, linewidth=width, **pen))
        # factoextra labels supplementary points whatever `label` says.
        if "text" in geom and (name in self.side.extras or self.lists("label", name, "all")):
            names = gg.aes(label="name", color=mapped.get("color"))
            look = {"size": self.options.get("labelsize", 4), "vjust": 0, "show_legend": False}
            layers.append(biplots.labels(self.options.get("repel"), names, data, **look, **pen))
        return layers

    def _group_marks(self) -> list[Any]:
        options, layers = self.options, []
        by = {"fill": self.grouping, "group": self.grouping}
        by["color"] = self.grouping if self.mapped.get("color") == self.grouping else None
        if options.get("add_ellipses"):
            kind, level = options.get("ellipse_type", "norm"), options.get("ellipse_level", 0.95)
            look = {"alpha": options.get("ellipse_alpha", 0.1), "data": self.data}
            layers.append(biplots.enclosure(kind, level, gg.aes(**by), **look))
        has_means = options.get("mean_point", "quali" not in strings(options.get("invisible")))
        if self.grouping and "point" in self.geom and has_means:
            mapping = gg.aes(**by, shape=self.mapped.get("shape"))
            layers.append(biplots.means(mapping, data=self.data))
        return layers

    def _scales(self) -> list[Any]:
        scales, gradient = [], self.options.get("gradient_cols")
        for aesthetic in ("color", "fill"):
            column = self.mapped.get(aesthetic, self.grouping if aesthetic == "fill" else None)
            if column and self.data[column].dtype == "category":
                scales.append(group_colours(self.options.get("palette"), aesthetic))
            elif column and len(unpack(gradient)) > 1:
                scales.append(getattr(gg, f"scale_{aesthetic}_gradientn")(colors=gradient))
        return [scale for scale in scales if scale is not None]


class Correlations(Cloud):
    """The variables of a multiple correspondence analysis, at their squared correlations."""

    def active(self) -> pd.DataFrame:
        return places_of(self.fit["var"]["eta2"], self.axes)

    def extra(self, name: str) -> Any:
        block = fields_of(self.fit).get(name)
        return block and (block["eta2"] if "eta2" in block else block["coord"] ** 2)
