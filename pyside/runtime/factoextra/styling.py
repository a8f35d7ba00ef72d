"""The titles, theme and colours that every ``fviz_*`` function takes."""

from collections.abc import Callable
from inspect import signature
from typing import Any

from pyside.rtypes import Array, unpack
from pyside.runtime import ggplot2 as gg
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.ggplot2.declaring import declare
from pyside.runtime.ggplot2.looks import BREWER_TYPES
from pyside.runtime.ggplot2.scales import scale
from pyside.runtime.ggplot2.themes import theme_or_minimal

STYLE = "title main subtitle xlab ylab xlim ylim ggtheme legend legend_title palette"


def declare_styled(name: str, draw: Callable[..., Any]) -> None:
    """Register an ``fviz_*`` function that takes `STYLE` after the parameters of `draw`."""
    own = (p.name for p in signature(draw).parameters.values() if p.kind is not p.VAR_KEYWORD)
    declare(name, f"{' '.join(own)} {STYLE}", draw, "factoextra")


def styled(plot: Any, options: dict[str, Any], title: str, x: str, y: str) -> Any:
    """Give `plot` its theme and titles, where the caller's own come first."""
    title = options.get("title", options.get("main", title))
    plot += theme_or_minimal(options.get("ggtheme"))
    plot += gg.labs(title=title, x=options.get("xlab") or x, y=options.get("ylab") or y)
    if "subtitle" in options:
        plot += gg.labs(subtitle=options["subtitle"])
    if "legend" in options:
        plot += gg.theme(legend_position=options["legend"])
    if (name := options.get("legend_title")) is not None:
        plot += gg.labs(
            **name if isinstance(name, dict) else dict.fromkeys(("color", "fill", "shape"), name)
        )
    if options.keys() & {"xlim", "ylim"}:
        plot += gg.coord_cartesian(xlim=options.get("xlim"), ylim=options.get("ylim"))
    return plot + None


def axis_titles(shares: Array, axes: Array) -> list[str]:
    """Title `axes`, which count from 0, with their percentages of the variance."""
    texts = strings(round_(shares[axes], 1))
    return [f"Dim{axis + 1} ({text}%)" for axis, text in zip(axes, texts, strict=True)]


def group_colours(palette: Any, aesthetic: str) -> Any:
    """Return the scale for a vector of colours or a palette's name, if there is one."""
    if len(unpack(palette)) > 1:
        return scale(aesthetic, "manual", values=palette)
    return scale(aesthetic, "brewer", palette=palette) if palette in BREWER_TYPES else None
