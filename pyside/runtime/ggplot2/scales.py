"""Scales, titles, coordinates and facets."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Formula, unpack
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.vectors.combining import c
from pyside.runtime.ggplot2.declaring import declare, plotnine
from pyside.runtime.ggplot2.looks import (
    BREWER_TYPES,
    CONVERTERS,
    colour_list,
    converted,
    label_text,
)
from pyside.runtime.ggplot2.mappings import aes, term
from pyside.runtime.registry import implements

_LEGEND = "name breaks labels guide"
_COLOUR_SCALES = {
    "manual": "values",
    "discrete": "",
    "continuous": "low high",
    "gradient": "low high",
    "gradient2": "low mid high midpoint",
    "gradientn": "colors",
    "brewer": "palette direction",
    "grey": "start end",
    "viridis_c": "",
    "viridis_d": "",
    "identity": "",
}
_IN_PLOTNINE = {"viridis_c": "cmap", "viridis_d": "cmap_d"}


def _limits(x: Any) -> Any:
    if unpack(x).type == "character":
        return list(strings(x))
    return tuple(None if np.isnan(end) else end for end in doubles(x).tolist())


def _by_name(given: Any, items: list[Any]) -> Any:
    names = unpack(given).names
    return items if names is None else dict(zip(names, items, strict=True))


def scale(aesthetic: str, kind: str, **given: Any) -> Any:
    """Make one of plotnine's scales from R's arguments."""
    options = converted(given)
    if "name" in given:
        options["name"] = label_text(given["name"])
    if "values" in options:
        values = given["values"]
        options["values"] = _by_name(values, list(CONVERTERS.get(aesthetic, doubles)(values)))
    if "labels" in options and not callable(given["labels"]):
        options["labels"] = _by_name(given["labels"], list(strings(given["labels"])))
    if "breaks" in given and not callable(given["breaks"]):
        options["breaks"] = np.atleast_1d(options.get("breaks", [])).tolist()
    if "colors" in options:
        options["colors"] = colour_list(given["colors"])
    if "limits" in options:
        options["limits"] = _limits(given["limits"])
    if options.pop("guide", None) in ("none", False):
        options["guide"] = None
    if kind == "continuous" and options.keys() & {"low", "high"}:
        kind = "gradient"
    if kind == "brewer":
        options["type"] = BREWER_TYPES.get(options.get("palette", ""), "seq")
    return getattr(plotnine(), f"scale_{aesthetic}_{_IN_PLOTNINE.get(kind, kind)}")(**options)


def _declare_scale(aesthetic: str, kind: str, own: str) -> None:
    declare(f"scale_{aesthetic}_{kind}", f"{_LEGEND} {own}", partial(scale, aesthetic, kind))


for _aesthetic in ("color", "fill"):
    for _kind, _own in _COLOUR_SCALES.items():
        _declare_scale(_aesthetic, _kind, _own)
for _aesthetic in ("shape", "linetype", "size", "alpha"):
    _declare_scale(_aesthetic, "manual", "values")
for _aesthetic in ("x", "y"):
    for _kind in ("continuous", "discrete", "log10", "sqrt", "reverse"):
        _declare_scale(_aesthetic, _kind, "limits expand")


@implements("xlim", package="ggplot2")
def xlim(*args: Any) -> Any:
    """Limit the x axis, dropping what lies outside."""
    return plotnine().xlim(_limits(c(*args)))


@implements("ylim", package="ggplot2")
def ylim(*args: Any) -> Any:
    """Limit the y axis, dropping what lies outside."""
    return plotnine().ylim(_limits(c(*args)))


def _lims(**limits: Any) -> Any:
    return [{"x": xlim, "y": ylim}[name](ends) for name, ends in limits.items()]


def _expand_limits(**places: Any) -> Any:
    return [
        plotnine().geom_blank(aes(**{name: term(name, at)}), pd.DataFrame(), inherit_aes=False)
        for name, at in places.items()
    ]


declare("lims", "x y", _lims)
declare("expand_limits", "x y", _expand_limits)


def _labs(**titles: Any) -> Any:
    return plotnine().labs(**{name: label_text(title) for name, title in titles.items()})


labs = declare("labs", "title subtitle caption x y color fill shape size alpha linetype", _labs)
declare("xlab", "label", lambda label=None: _labs(x=label))
declare("ylab", "label", lambda label=None: _labs(y=label))
declare("ggtitle", "label subtitle", lambda label=None, **more: _labs(title=label, **more))


def _coordinates(name: str, **options: Any) -> Any:
    limits = {k: _limits(v) for k, v in options.items() if k.endswith("lim") and v is not None}
    return getattr(plotnine(), name)(**converted(options) | limits)


for _name, _own in {"cartesian": "", "flip": "", "fixed": "ratio", "equal": "ratio"}.items():
    declare(f"coord_{_name}", f"{_own} xlim ylim expand", partial(_coordinates, f"coord_{_name}"))


def _sides(facets: Any) -> list[list[str]]:
    """Return the columns' names on each side of a formula, or in a vector of names."""
    text = facets.text if isinstance(facets, Formula) else "+".join(strings(facets))
    sides = [[name.strip(" `") for name in side.split("+")] for side in text.split("~")]
    return [[name for name in side if name not in ("", ".")] for side in sides]


@implements("facet_wrap", package="ggplot2")
def facet_wrap(
    facets: Any, nrow: int | None = None, ncol: int | None = None, scales: str = "fixed"
) -> Any:
    """Draw a panel for each combination of the columns named."""
    names = [name for side in _sides(facets) for name in side]
    return plotnine().facet_wrap(names, nrow=nrow, ncol=ncol, scales=scales)


@implements("facet_grid", package="ggplot2")
def facet_grid(rows: Any = None, cols: Any = None, scales: str = "fixed") -> Any:
    """Draw a grid of panels, by a formula of columns or by their names."""
    sides = _sides(rows)
    down, across = sides if len(sides) == 2 else (sides[0], _sides(cols)[0])
    return plotnine().facet_grid(down or None, across or None, scales=scales)
