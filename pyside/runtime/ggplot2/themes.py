"""Themes, legends and arrowheads: how a plot looks."""

from functools import partial
from typing import Any

from pyside.runtime.base.coercion import doubles
from pyside.runtime.ggplot2.declaring import declare, plotnine
from pyside.runtime.ggplot2.looks import converted, from_plotnine, label_text, with_alignments
from pyside.runtime.registry import implements

_THEMES = "gray grey bw linedraw light dark minimal classic void"
_ELEMENTS = """text line rect title aspect_ratio axis_line axis_line_x axis_line_y axis_text
axis_text_x axis_text_y axis_ticks axis_ticks_x axis_ticks_y axis_title axis_title_x axis_title_y
legend_background legend_direction legend_key legend_position legend_text legend_title
panel_background panel_border panel_grid panel_grid_major panel_grid_major_x panel_grid_major_y
panel_grid_minor panel_grid_minor_x panel_grid_minor_y plot_background plot_caption plot_subtitle
plot_title strip_background strip_text strip_text_x strip_text_y"""
# By the first two letters of grid's units. "npc" and the rest depend on the page, and are guesses.
_PER_INCH = {"cm": 2.54, "mm": 25.4, "in": 1.0, "pt": 72.27, "po": 72.27, "pi": 6.0, "np": 0.15}
_BASE_SIZE = 11


for _name in _THEMES.split():
    declare(f"theme_{_name}", "base_size", partial(from_plotnine, f"theme_{_name}"))


def _theme(**elements: Any) -> Any:
    options = converted(elements)
    place = options.get("legend_position", "right")
    if isinstance(place, list):
        options["legend_position"] = tuple(place)
    elif place not in ("left", "right", "top", "bottom"):
        # ggplot2 draws no legend for a word that it does not know, such as "None".
        options["legend_position"] = "inside" if place == "inside" else "none"
    return plotnine().theme(**options)


def _text(face: str = "", **options: Any) -> Any:
    options = with_alignments(converted(options))
    if face:
        options["weight"] = "bold" if "bold" in str(face) else "normal"
        options["style"] = "italic" if "italic" in str(face) else "normal"
    return plotnine().element_text(**options)


def _stroked(name: str, linewidth: Any = None, **options: Any) -> Any:
    return from_plotnine(name, **{"size": linewidth} | options)


declare("theme", _ELEMENTS, _theme)
declare("element_blank", "", partial(from_plotnine, "element_blank"))
declare("element_text", "face color size hjust vjust angle", _text)
declare("element_line", "color linewidth linetype size", partial(_stroked, "element_line"))
declare("element_rect", "fill color linewidth linetype size", partial(_stroked, "element_rect"))


def theme_or_minimal(given: Any) -> Any:
    """Return the theme for an add-on package's `ggtheme`, which may be a theme's function."""
    theme = given or plotnine().theme_minimal
    return theme() if callable(theme) else theme


@implements("theme_set", package="ggplot2", visible=False)
def theme_set(new: Any) -> Any:
    """Make `new` the theme of later plots, and return the one before."""
    return plotnine().theme_set(new)


@implements("rel", package="ggplot2")
def rel(x: float) -> float:
    """Return a size of text that is `x` times the usual."""
    return x * _BASE_SIZE


@implements("unit", package="ggplot2")
def unit(x: Any, units: str) -> Any:
    """Return a length in inches."""
    return doubles(x) / _PER_INCH.get(units[:2], 5.0)


@implements("arrow", package="ggplot2")
def arrow(angle: float = 30, length: Any = 0.25, ends: str = "last", type: str = "open") -> Any:
    """Describe an arrowhead, `length` inches long."""
    return plotnine().arrow(angle=angle, length=float(doubles(length)[0]), ends=ends, type=type)


def _guide(name: str, **options: Any) -> Any:
    title = {"title": label_text(options.pop("title"))} if "title" in options else {}
    return from_plotnine(name, **options, **title)


def _guides(**guides: Any) -> Any:
    is_off = {name: guide in ("none", False, None) for name, guide in guides.items()}
    return plotnine().guides(**{k: "none" if is_off[k] else guide for k, guide in guides.items()})


declare("guides", "color fill shape size alpha linetype", _guides)
declare("guide_legend", "title nrow ncol reverse", partial(_guide, "guide_legend"))
declare("guide_colorbar", "title reverse", partial(_guide, "guide_colorbar"))
