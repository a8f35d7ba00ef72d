"""The clouds on one of FactoMineR's maps, and its two ways of drawing them."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, unpack
from pyside.runtime.base.building import characters
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.graphics import drawn
from pyside.runtime.graphics.arguments import Par, only
from pyside.runtime.graphics.canvas import extent, start_plot
from pyside.runtime.graphics.grids import grid_of
from pyside.runtime.graphics.marks import decorate, draw
from pyside.runtime.graphics.palettes import color_ramp_palette
from pyside.runtime.graphics.parts.frames import furnish
from pyside.runtime.graphics.parts.legends import legend
from pyside.runtime.graphics.parts.shapes import abline, arrows

_GUIDE = {"lty": "dashed"}
_MOST_NAMED = 20
_SHADES = 100


class Layer(NamedTuple):
    """Points of one sort. A name is empty where a selection has left its point out."""

    places: Array
    names: Array
    colour: Any
    is_labelled: bool
    pch: int = 20
    groups: "pd.Series[Any] | None" = None


def layer_of(coord: Any, axes: Array, colour: Any, is_labelled: bool) -> Layer:
    """Make a layer of the rows of a table of coordinates."""
    grid = grid_of(coord)
    return Layer(grid.values[:, axes], grid.row_names(), colour, is_labelled)


def selected(layer: Layer, part: Any, axes: Array, eigenvalues: Array, rule: Any) -> Layer:
    """Keep the labels named or numbered, or the best by a rule such as ``"cos2 0.8"``."""
    measure, _, amount = str(strings(rule)[0]).partition(" ")
    if unpack(rule).type != "character":
        kept = np.isin(np.arange(1, len(layer.names) + 1), doubles(rule))
    elif measure not in ("cos2", "contrib", "coord", "dist"):
        kept = np.isin(layer.names, strings(rule))
    elif measure not in part:
        kept = np.zeros(len(layer.names), dtype=bool)
    else:
        if not amount.strip().replace(".", "", 1).isdecimal():
            raise PysideError(f'The selection "{rule}" needs a number, as in "{measure} 5".')
        values = np.asarray(part[measure])
        scores = values if measure == "dist" else values[:, axes].sum(axis=1)
        if measure == "contrib":
            scores = values[:, axes] @ eigenvalues
        elif measure == "coord":
            scores = (values[:, axes] ** 2).max(axis=1)
        ranks = np.argsort(-scores, kind="stable").argsort()
        kept = scores > float(amount) if float(amount) < 1 else ranks < int(float(amount))
    return layer._replace(names=np.where(kept, layer.names, ""))


def _start(layers: list[Layer], around: Array, par: Par) -> None:
    everything = np.vstack([around, *(layer.places for layer in layers)])
    xlim, ylim = (1.1 * np.array(extent(values)) for values in everything.T)
    start_plot(xlim, ylim, {**par, "asp": 1})
    furnish({"las": 1, **par})


def _label(layer: Layer, colour: Any, par: Par) -> None:
    if layer.is_labelled:
        across, up = layer.places.T
        decorate("labels", only(par, "cex") | {"col": colour}, x=across, y=up, label=layer.names)
        drawn.add("labels", x=across, y=up, label=layer.names)


def _key(levels: "pd.Index[Any]", title: str) -> None:
    # R's is ggplot2's legend, which a proof does not compare.
    with drawn.paused():
        legend(
            "topleft", characters(levels), col=np.arange(1, len(levels) + 1), pch=20, title=title
        )


def _habillage(across: Array, up: Array, by: "pd.Series[Any]") -> Any:
    """Return each point's colour: one for each category, or from blue to red for numbers."""
    if by.dtype.kind in "fi":
        values = by.to_numpy(dtype=float)
        drawn.add("shades", x=across, y=up, value=values)
        steps = np.nan_to_num(np.interp(values, extent(values), (0, _SHADES - 1))).astype(int)
        return color_ramp_palette(characters(["blue", "red"]))(_SHADES)[steps]
    groups = pd.Categorical(by)
    codes, levels = groups.codes.astype(int), groups.categories
    drawn.add_groups(across, up, [codes])
    if len(levels) <= _MOST_NAMED:
        _key(levels, str(by.name))
    return codes + 1


def draw_map(layers: list[Layer], par: Par) -> None:
    """Draw points around the origin."""
    _start(layers, np.zeros((1, 2)), par)
    abline(h=0, v=0, **_GUIDE)
    for layer in layers:
        across, up = layer.places.T
        colour = layer.colour if layer.groups is None else _habillage(across, up, layer.groups)
        decorate("points", {"col": colour, "pch": layer.pch}, x=across, y=up)
        drawn.add("points", x=across, y=up)
        _label(layer, colour, par)


def draw_circle(layers: list[Layer], par: Par) -> None:
    """Draw arrows in the unit circle."""
    turn, diameter = np.linspace(0, 2 * np.pi, 100), np.array([-1.0, 0, 1])
    _start(layers, np.array([[-1, -1], [1, 1]]), par)
    draw("path", {}, x=np.cos(turn), y=np.sin(turn))
    draw("path", _GUIDE, x=diameter, y=0.0)
    draw("path", _GUIDE, x=0.0, y=diameter)
    for layer in layers:
        across, up = layer.places.T
        arrows(0, 0, across, up, length=0.1, col=layer.colour)
        _label(layer, layer.colour, par)
