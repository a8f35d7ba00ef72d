"""Geoms, statistics and positions."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Formula
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.ggplot2.declaring import declare, extensions, plotnine
from pyside.runtime.ggplot2.looks import POINTS_PER_MM, converted, from_plotnine, with_alignments
from pyside.runtime.ggplot2.mappings import term
from pyside.runtime.registry import implements

_COMMON = "mapping data stat position na_rm show_legend inherit_aes color alpha group size"
_LINE = "linetype linewidth"
_AREA = f"fill {_LINE}"
_TEXT = "x y label angle hjust vjust nudge_x nudge_y"
_PLACES = ("x", "y", "xend", "yend", "xmin", "xmax", "ymin", "ymax", "label", "group")
_BINS = "bins binwidth center boundary breaks closed"
_SMOOTH = f"{_AREA} method formula se level span n fullrange"
_LAYERS = {
    "geom_blank": "",
    "geom_point": "x y fill shape stroke",
    "geom_jitter": "x y fill shape stroke width height",
    "geom_text": _TEXT,
    "geom_label": f"{_TEXT} fill",
    "geom_line": f"{_LINE} arrow",
    "geom_path": f"{_LINE} arrow",
    "geom_step": _LINE,
    "geom_segment": f"x y xend yend {_LINE} arrow",
    "geom_hline": f"yintercept {_LINE}",
    "geom_vline": f"xintercept {_LINE}",
    "geom_abline": f"slope intercept {_LINE}",
    "geom_polygon": _AREA,
    "geom_rect": f"xmin xmax ymin ymax {_AREA}",
    "geom_ribbon": _AREA,
    "geom_rug": f"{_LINE} sides",
    "geom_tile": _AREA,
    "geom_raster": "fill",
    "geom_bar": f"{_AREA} width",
    "geom_col": f"{_AREA} width",
    "geom_errorbar": f"{_LINE} width",
    "geom_histogram": f"{_AREA} {_BINS}",
    "geom_density": f"{_AREA} adjust",
    **dict.fromkeys(("geom_density_2d", "geom_density2d"), f"{_LINE} adjust n"),
    "geom_boxplot": f"{_AREA} width coef outlier_color outlier_shape outlier_size",
    "geom_smooth": _SMOOTH,
    "stat_smooth": _SMOOTH,
    "stat_ellipse": f"{_AREA} geom type level segments",
}
_DRAWN_AS = {
    "geom_jitter": "geom_point",
    "geom_raster": "geom_tile",
    "geom_label_repel": "geom_text_repel",
    "geom_density2d": "geom_density_2d",
}
_TEXT_MM = 3.88
_GAM_ROWS = 1000


def layer(name: str, mapping: Any = None, data: Any = None, **options: Any) -> Any:
    """Make one of plotnine's layers from R's arguments."""
    p9 = plotnine()
    if mapping is not None and not isinstance(mapping, p9.aes):
        raise PysideError(f"{name}(): `mapping` must come from aes().", "Pass a table as `data`.")
    # As mappings, these are recycled and written as R does it.
    places = {n: term(n, options.pop(n)) for n in _PLACES if options.get(n) is not None}
    options = with_alignments(converted(options))
    if "linewidth" in options:
        options["size"] = options.pop("linewidth")
    if options.get("show_legend") not in (True, False):
        options.pop("show_legend", None)
    options = _as_in_ggplot2(name, mapping, options)
    if options.get("position") == "jitter":
        options["position"] = position_jitter()
    if mapping is not None or places:
        options["mapping"] = p9.aes(**{**(mapping or {}), **places})
    if data is not None:
        options["data"] = as_data_frame(data)
    name = _DRAWN_AS.get(name, name)
    return (getattr(extensions(), name, None) or getattr(p9, name))(**options)


def _as_in_ggplot2(name: str, mapping: Any, options: dict[str, Any]) -> dict[str, Any]:
    """Return the options with ggplot2's defaults and units, where plotnine's are others."""
    match name:
        case "geom_text" | "geom_label" | "geom_text_repel" | "geom_label_repel":
            if "size" in options or "size" not in (mapping or ()):
                return options | {"size": np.multiply(options.get("size", _TEXT_MM), POINTS_PER_MM)}
        case "geom_jitter":
            amounts = [options.pop(side, None) for side in ("width", "height")]
            return {"position": position_jitter(*amounts)} | options
        case "geom_histogram":
            return {"bins": 30, "stat": extensions().stat_bin} | options
        case "geom_density":
            return options | {"stat": extensions().stat_density}
        case "geom_density_2d" | "geom_density2d":
            return options | {"stat": extensions().stat_density_2d}
        case "geom_smooth" | "stat_smooth":
            method = _smoother(options.get("method", "auto"), options.pop("formula", None))
            return options | {"method": method}
        case "geom_abline" if mapping is None:
            return {"slope": 1, "intercept": 0} | options
    return options


def _smoother(method: Any, formula: Any) -> Any:
    name = getattr(method, "__name__", method)
    text = formula.text if isinstance(formula, Formula) else formula or "y~x"
    if name not in ("lm", "loess", "auto") or text.replace(" ", "") != "y~x":
        raise PysideError("Smoothing is supported for the methods lm and loess, of y ~ x.")
    return _loess_if_small if name == "auto" else name


def _loess_if_small(data: pd.DataFrame, at: Any, params: Any) -> Any:
    from plotnine.stats.smoothers import loess

    if len(data) >= _GAM_ROWS:
        raise PysideError(
            f"From {_GAM_ROWS} points on, ggplot2 smooths with mgcv::gam, which is not supported.",
            'Pass method = "loess" or "lm".',
        )
    return loess(data, at, params)


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    name: declare(name, f"{_COMMON} {own}", partial(layer, name)) for name, own in _LAYERS.items()
}
for _name in ("geom_text_repel", "geom_label_repel"):
    declare(_name, f"{_COMMON} label", partial(layer, _name), package="ggrepel")


def _function(
    fun: Any, xlim: Any = None, n: int = 101, args: Any = (), mapping: Any = None, **options: Any
) -> Any:
    named = args if isinstance(args, dict) else {}

    def curve(span: Any) -> pd.DataFrame:
        low, high = span if xlim is None else doubles(xlim)
        x = np.linspace(low, high, int(n))
        return pd.DataFrame({"x": x, "y": doubles(fun(x, *(() if named else args), **named))})

    return layer("geom_path", mapping, stat=extensions().stat_curve, curve=curve, **options)


for _name in ("stat_function", "geom_function"):
    declare(_name, f"mapping data fun xlim n args color alpha size {_LINE}", _function)


def _annotate(geom: str, **options: Any) -> Any:
    if f"geom_{geom}" not in _LAYERS:
        raise PysideError(f'annotate() does not support the geom "{geom}".')
    fixed = {"data": pd.DataFrame(), "inherit_aes": False, "show_legend": False}
    return _FUNCTIONS[f"geom_{geom}"](**fixed, **options)


declare(
    "annotate",
    f"geom {' '.join(_PLACES)} color alpha size shape angle hjust vjust arrow {_AREA}",
    _annotate,
)


@implements("position_jitter", package="ggplot2")
def position_jitter(width: Any = None, height: Any = None, seed: Any = pd.NA) -> Any:
    """Move each mark at random, by the amounts that R would draw."""
    if seed is None:
        raise PysideError("position_jitter() is not supported with seed = NULL.", "Leave it out.")
    return extensions().position_scatter(width, height, seed)


_POSITIONS = {"dodge": "width", "stack": "vjust reverse", "fill": "vjust reverse", "nudge": "x y"}
for _name, _parameters in _POSITIONS.items():
    declare(f"position_{_name}", _parameters, partial(from_plotnine, f"position_{_name}"))
