"""``legend``."""

from typing import Any

import numpy as np

from pyside.runtime.base.arguments import choice
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.graphics.arguments import number, title_text
from pyside.runtime.graphics.canvas import setting
from pyside.runtime.graphics.colours import hex_colours
from pyside.runtime.graphics.coordinates import coordinates
from pyside.runtime.graphics.marks import draw
from pyside.runtime.registry import implements

_CORNERS = (
    *("bottomright", "bottom", "bottomleft", "left", "topleft"),
    *("top", "topright", "right", "center"),
)


@implements("legend", kind="null")
def legend(
    x: Any,
    y: Any = None,
    legend: Any = None,
    fill: Any = None,
    col: Any = None,
    border: Any = "black",
    lty: Any = None,
    lwd: Any = None,
    pch: Any = None,
    *,
    bty: str = "o",
    bg: Any = None,
    pt_bg: Any = None,
    cex: Any = 1,
    pt_cex: Any = None,
    xjust: float = 0,
    yjust: float = 1,
    text_col: Any = "black",
    ncol: Any = 1,
    horiz: bool = False,
    title: Any = None,
    inset: Any = 0,
    xpd: Any = None,
) -> None:
    """Add a legend, in a corner given by name or with its top left corner at a place."""
    if legend is None:
        y, legend = None, y
    texts = strings(legend)
    if isinstance(x, str):
        place: dict[str, Any] = {
            "corner": choice(x, _CORNERS),
            "inset": np.resize(doubles(inset), 2),
        }
    else:
        across, up, *_ = coordinates(x, y)
        place = {"place": (across.min(), up.max()), "just": (xjust, yjust)}
    keys = {"fill": fill, "col": col, "border": border, "lty": lty, "lwd": lwd, "pch": pch}
    style = keys | {
        "bg": pt_bg,
        "cex": cex,
        "framed": bty != "n",
        "title": title_text(title),
        "has_lines": lty is not None or lwd is not None,
        "has_points": pch is not None,
        "point_cex": doubles(cex if pt_cex is None else pt_cex) * number(setting({}, "cex")),
        "paper": hex_colours("white" if bg is None else bg)[0],
        "ink": hex_colours(text_col),
        "columns": len(texts) if horiz else int(number(ncol)),
    }
    draw("legend", style | place, entry=np.arange(1, len(texts) + 1), label=texts)
