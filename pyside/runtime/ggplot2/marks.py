"""Record the data of a plot's layers, as ``r_reference/port/drawn_ggplot.R`` does in R."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import objects
from pyside.runtime.ggplot2.arrangements import plots_in
from pyside.runtime.graphics.drawn import add, add_groups, is_recording

LOOKS = ("color", "fill", "shape", "size", "alpha")
"""Each of these that is mapped keeps its data in a column such as ``fill_value``."""


def _paths(kind: str, data: pd.DataFrame, y: str = "y") -> None:
    for _, part in data.groupby(["PANEL", "group"], observed=True):
        add(kind, x=part["x"], y=part[y])


def _looks(d: pd.DataFrame) -> None:
    groups = []
    for look in LOOKS:
        value = d.get(f"{look}_value")
        if value is not None and value.dtype.kind == "f" and look != "shape":
            if value.nunique(dropna=False) > 1:
                add("shades", x=d.x, y=d.y, value=value)
        elif look not in ("size", "alpha"):
            groups.append(d.get(look) if value is None else value)
    add_groups(d.x, d.y, groups)


def _points(d: pd.DataFrame, _: Any) -> None:
    add("points", x=d.x, y=d.y)
    _looks(d)


def _text(d: pd.DataFrame, _: Any) -> None:
    add("text", x=d.x, y=d.y, label=d.label)
    _looks(d)


def _tiles(d: pd.DataFrame, params: Any) -> None:
    _bars(d, params)
    if "fill_value" in d and d.fill_value.dtype.kind == "f":
        add("cells", x=d.x, y=d.y, value=d.fill_value)


def _bars(d: pd.DataFrame, _: Any) -> None:
    add("bars", x0=d.xmin, y0=d.ymin, x1=d.xmax, y1=d.ymax)


def _smooth(d: pd.DataFrame, _: Any) -> None:
    for y in d.columns.intersection(["y", "ymin", "ymax"]):
        _paths("path", d, y)


def _boxes(d: pd.DataFrame, _: Any) -> None:
    add("boxes", at=d.x, low=d.ymin, lower=d.lower, median=d.middle, upper=d.upper, high=d.ymax)
    for x, outliers in zip(d.x, d.outliers, strict=True):
        add("points", x=x, y=outliers)


def _segments(d: pd.DataFrame, params: Any) -> None:
    add("arrows" if params["arrow"] else "segments", x0=d.x, y0=d.y, x1=d.xend, y1=d.yend)


def _midpoints(d: pd.DataFrame) -> pd.DataFrame:
    """Return the middle of each step of a contour, whose start and direction are arbitrary."""
    before = d.groupby(["PANEL", "group"], observed=True)[["x", "y"]].shift()
    return d.assign(x=(d.x + before.x) / 2, y=(d.y + before.y) / 2)[before.x.notna()]


# By the class of the geom; the most specific class that is listed here counts.
_RECORDERS: dict[str, Callable[[pd.DataFrame, Any], None]] = {
    "geom_blank": lambda d, _: None,
    "geom_point": _points,
    "geom_text": _text,
    "geom_tile": _tiles,
    "geom_rect": _bars,
    "geom_segment": _segments,
    "geom_path": lambda d, _: _paths("path", d),
    "geom_density": lambda d, _: _paths("path", d),
    "geom_density_2d": lambda d, _: add("isolines", x=d.x, y=d.y, value=d.level),
    "geom_polygon": lambda d, _: _paths("polygon", d),
    "geom_smooth": _smooth,
    "geom_ribbon": lambda d, _: _smooth(d.drop(columns="y", errors="ignore"), _),
    "geom_rug": lambda d, _: add("rug", at=d.filter(["x", "y"]).to_numpy().ravel()),
    "geom_errorbar": lambda d, _: add("segments", x0=d.x, y0=d.ymin, x1=d.x, y1=d.ymax),
    "geom_boxplot": _boxes,
    "geom_hline": lambda d, _: add("ablines", a=d.yintercept, b=0, v=np.nan),
    "geom_vline": lambda d, _: add("ablines", a=np.nan, b=np.nan, v=d.xintercept),
    "geom_abline": lambda d, _: add("ablines", a=d.intercept, b=d.slope, v=np.nan),
    "geom": lambda d, _: add("other", label="a layer of plotnine's own"),
}


def record(plot: Any) -> None:
    """In a proof, compute what `plot` would draw, without rendering it."""
    if is_recording():
        for each in plots_in(plot):
            _record_plot(each)


def _record_plot(plot: Any) -> None:
    built = deepcopy(plot)
    built._build()
    titles = (getattr(built.labels, name) for name in ("title", "subtitle", "caption", "x", "y"))
    names = (scale.name for scale in built.scales)
    add("titles", label=objects(text for text in (*titles, *names) if isinstance(text, str)))
    for layer in built.layers:
        classes = [each.__name__ for each in type(layer.geom).__mro__]
        data = _midpoints(layer.data) if "geom_density_2d" in classes else layer.data
        next(_RECORDERS[name] for name in classes if name in _RECORDERS)(data, layer.geom.params)
        if len(built.layout.layout) > 1 and {"x", "y"} <= set(data):
            add("panels", panel=data.PANEL.astype(int), x=data.x, y=data.y)
