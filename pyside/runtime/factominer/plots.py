"""FactoMineR's maps. As in R, a map is a value that is drawn when it is printed."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Array, RList
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import fields_of, record
from pyside.runtime.base.coercion import doubles, integers, strings
from pyside.runtime.dispatch import METHODS, method, r_class
from pyside.runtime.factominer.layers import Layer, draw_circle, draw_map, layer_of, selected
from pyside.runtime.graphics.generics import call
from pyside.runtime.graphics.ordination import plane
from pyside.runtime.registry import described, implements

_CIRCLE_TITLE = "Supplementary quantitative variables"


def _axes(x: Any, axes: Any) -> Array:
    return plane(axes, int(x["call"]["ncp"]))


def _titles(x: Any, axes: Array, title: Any, usual: str, par: dict[str, Any]) -> dict[str, Any]:
    shares = np.asarray(x["eig"])[axes, 1]
    xlab, ylab = (
        f"Dim {axis + 1} ({share:.2f}%)" for axis, share in zip(axes, shares, strict=True)
    )
    return {"main": usual if title is None else title, "xlab": xlab, "ylab": ylab} | par


def _layers(
    x: Any, axes: Array, colours: dict[str, Any], label: Any, invisible: Any
) -> dict[str, Layer]:
    """Return the parts of the result that are to be seen, by the names that R's options use."""
    fields, hidden = fields_of(x), set(strings(invisible))
    labelled = set(strings("all" if label is None else label))
    layers = {}
    for name, colour in colours.items():
        option = "quali" if name == "quali.sup" and "PCA" in r_class(x) else name
        if name in fields and option not in hidden:
            layers[name] = layer_of(
                fields[name]["coord"], axes, colour, bool(labelled & {"all", option})
            )
    return layers


def _select(
    x: Any, axes: Array, layers: dict[str, Layer], names: tuple[str, ...], rule: Any
) -> None:
    for name in layers.keys() & names if rule is not None else ():
        layers[name] = selected(layers[name], x[name], axes, np.asarray(x["eig"])[axes, 0], rule)


def _grouped(x: Any, axes: Array, layers: dict[str, Layer], habillage: Any) -> None:
    """Colour the individuals by a column of the data, or points by quality or contribution."""
    if habillage is None:
        return
    table, name, is_mca = x["call"]["X"], strings(habillage)[0], "MCA" in r_class(x)
    if name in ("cos2", "contrib"):
        weights = np.asarray(x["eig"])[axes, 0]
        weights = weights / weights.sum() if name == "contrib" else np.ones(2)
        for part, layer in layers.items():
            if name in x[part] and (is_mca or part != "quali.sup"):
                measure = np.asarray(x[part][name])[:, axes] @ weights
                layers[part] = layer._replace(groups=pd.Series(measure))
    elif name in table.columns or name.isdecimal():
        at = table.columns.get_loc(name) if name in table.columns else int(name) - 1
        extra = integers(fields_of(x["call"]).get("ind.sup")) - 1
        column = table.iloc[:, at]
        parts = {"ind": column.drop(table.index[extra]), "ind.sup": column.iloc[extra]}
        for part in parts.keys() & layers.keys():
            layers[part] = layers[part]._replace(groups=parts[part])
        if is_mca:
            _join_individuals(layers)
            _without_variable(x, layers, table.drop(table.index[extra]), at)


def _join_individuals(layers: dict[str, Layer]) -> None:
    """Draw the supplementary individuals among the others."""
    if {"ind", "ind.sup"} <= layers.keys():
        pair = layers["ind"], layers.pop("ind.sup")
        layers["ind"] = layers["ind"]._replace(
            places=np.vstack([each.places for each in pair]),
            names=np.concatenate([each.names for each in pair]),
            groups=pd.concat([each.groups for each in pair]),
        )


def _without_variable(x: Any, layers: dict[str, Layer], table: pd.DataFrame, at: int) -> None:
    """Leave out the categories that the colours stand for, and the supplementary ones."""
    layers.pop("quali.sup", None)
    if layer := layers.get("var"):
        active = integers(x["call"]["quali"]) - 1
        owners = np.repeat(active, table.iloc[:, active].nunique(dropna=False))
        has_mass = doubles(x["call"]["marge.col"]) > 0
        kept = np.resize(owners != at, len(has_mass))[has_mass]
        layers["var"] = layer._replace(places=layer.places[kept], names=layer.names[kept])


@method("plot", "PCA")
def _pca(
    x: Any,
    axes: Any = None,
    choix: Any = "ind",
    *,
    habillage: Any = None,
    col_ind: Any = "black",
    col_ind_sup: Any = "blue",
    col_quali: Any = "magenta",
    col_quanti_sup: Any = "blue",
    col_var: Any = "black",
    label: Any = None,
    invisible: Any = None,
    lim_cos2_var: float = 0,
    title: Any = None,
    select: Any = None,
    **par: Any,
) -> None:
    axes, kind = _axes(x, axes), choice(choix, ("ind", "var", "varcor"))
    if kind == "ind":
        colours = {"ind": col_ind, "ind.sup": col_ind_sup, "quali.sup": col_quali}
        layers = _layers(x, axes, colours, label, invisible)
        _select(x, axes, layers, ("ind",), select)
        _grouped(x, axes, layers, habillage)
        draw_map([*layers.values()], _titles(x, axes, title, "PCA graph of individuals", par))
        return
    layers = _layers(x, axes, {"var": col_var, "quanti.sup": col_quanti_sup}, label, invisible)
    _select(x, axes, layers, ("var", "quanti.sup"), select)
    for name in layers if kind == "varcor" else ():
        layers[name] = layers[name]._replace(places=np.asarray(x[name]["cor"])[:, axes])
    for name, layer in layers.items() if lim_cos2_var else ():
        kept = np.asarray(x[name]["cos2"])[:, axes].sum(axis=1) >= lim_cos2_var
        inks = np.resize(strings(layer.colour), len(kept))[kept]
        layers[name] = Layer(layer.places[kept], layer.names[kept], inks, layer.is_labelled)
    draw_circle([*layers.values()], _titles(x, axes, title, "PCA graph of variables", par))


@method("plot", "CA")
def _ca(
    x: Any,
    axes: Any = None,
    *,
    invisible: Any = None,
    choix: Any = "CA",
    col_row: Any = "blue",
    col_col: Any = "red",
    col_row_sup: Any = "darkblue",
    col_col_sup: Any = "darkred",
    col_quali_sup: Any = "magenta",
    col_quanti_sup: Any = "blue",
    label: Any = None,
    title: Any = None,
    select_row: Any = None,
    select_col: Any = None,
    **par: Any,
) -> None:
    axes = _axes(x, axes)
    if choice(choix, ("CA", "quanti.sup")) != "CA":
        layers = _layers(x, axes, {"quanti.sup": col_quanti_sup}, label, invisible)
        draw_circle([*layers.values()], _titles(x, axes, title, _CIRCLE_TITLE, par))
        return
    colours = {"row": col_row, "col": col_col, "row.sup": col_row_sup, "col.sup": col_col_sup}
    layers = _layers(x, axes, colours | {"quali.sup": col_quali_sup}, label, invisible)
    _select(x, axes, layers, ("row", "row.sup"), select_row)
    _select(x, axes, layers, ("col", "col.sup"), select_col)
    for name in layers.keys() & {"col", "col.sup"}:
        layers[name] = layers[name]._replace(pch=17)
    draw_map([*layers.values()], _titles(x, axes, title, "CA factor map", par))


@method("plot", "MCA")
def _mca(
    x: Any,
    axes: Any = None,
    choix: Any = "ind",
    *,
    invisible: Any = None,
    col_ind: Any = "black",
    col_var: Any = "red",
    col_quali_sup: Any = "darkgreen",
    col_ind_sup: Any = "blue",
    col_quanti_sup: Any = "blue",
    label: Any = None,
    title: Any = None,
    habillage: Any = None,
    select: Any = None,
    select_mod: Any = None,
    **par: Any,
) -> None:
    axes, kind = _axes(x, axes), choice(choix, ("ind", "var", "quanti.sup"))
    variables = {"var": col_var, "quali.sup": col_quali_sup}
    if kind == "quanti.sup":
        layers = _layers(x, axes, {"quanti.sup": col_quanti_sup}, label, invisible)
        draw_circle([*layers.values()], _titles(x, axes, title, _CIRCLE_TITLE, par))
    elif kind == "var":
        layers = _layers(x, axes, variables | {"quanti.sup": col_quanti_sup}, label, invisible)
        for name, layer in layers.items():
            squares = x[name]["coord"] ** 2 if name == "quanti.sup" else x[name]["eta2"]
            layers[name] = layer_of(squares, axes, layer.colour, layer.is_labelled)
        par = {"xlim": (0, 1), "ylim": (0, 1)} | par
        draw_map([*layers.values()], _titles(x, axes, title, "Variables representation", par))
    else:
        colours = {"ind": col_ind, "ind.sup": col_ind_sup} | variables
        layers = _layers(x, axes, colours, label, invisible)
        _select(x, axes, layers, ("ind",), select)
        _select(x, axes, layers, ("var", "quali.sup"), select_mod)
        _grouped(x, axes, layers, habillage)
        for name in layers.keys() & variables:
            layers[name] = layers[name]._replace(pch=17)
        draw_map([*layers.values()], _titles(x, axes, title, "MCA factor map", par))


def _deferred(name: str) -> Callable[..., RList]:
    def plot(x: Any, *args: Any, **par: Any) -> RList:
        return record({"draw": partial(call, METHODS["plot"][name], x, *args, **par)}, "factor_map")

    described(plot, f"plot_{name.lower()}", f"Return the map of a {name}, to print.")
    return implements(f"plot.{name}", package="FactoMineR")(plot)


plot_pca, plot_ca, plot_mca = map(_deferred, ("PCA", "CA", "MCA"))


@method("print", "factor_map")
@method("plot", "factor_map")
def _draw(x: RList) -> None:
    x["draw"]()


def default_graphs(x: Any, axes: Any) -> None:
    """Draw what ``graph = TRUE`` asks for."""
    name, fields = r_class(x)[0], fields_of(x)
    if x["call"]["ncp"] < 2:
        return
    views: list[dict[str, Any]] = [{}, {"choix": "var"}] if name == "PCA" else [{}]
    if name == "MCA":
        individuals = {"invisible": np.array(["var", "quali.sup", "quanti.sup"], dtype=object)}
        views = [{"invisible": "ind"}, individuals, {"choix": "var"}]
    if name != "PCA" and "quanti.sup" in fields:
        views.append({"choix": "quanti.sup"})
    for view in views:
        METHODS["plot"][name](x, axes, **view)
