"""R's colours, symbols, line types and alignments in plotnine's terms."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from pyside.rtypes import is_frame, unpack
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.ggplot2.declaring import plotnine
from pyside.runtime.graphics.colours import hex_colours
from pyside.runtime.graphics.settings import words

POINTS_PER_MM = 72.27 / 25.4

# By R's `pch`, from 0 to 25. plotnine fills its own markers, so the open ones are letters.
_MARKERS = [
    *(f"${letter}$" for letter in "□○△"),
    *"+x",
    *(f"${letter}$" for letter in "◇▽⊠✳⟐⊕✡⊞⊗◬"),
    *"so^Do.osD^v",
]
_SHAPE_WORDS = {"circle": "o", "square": "s", "diamond": "D", "triangle": "^", "plus": "+"}
BREWER_TYPES: dict[str, Literal["qual", "div", "seq"]] = {
    **dict.fromkeys(words("Accent Dark2 Paired Pastel1 Pastel2 Set1 Set2 Set3"), "qual"),
    **dict.fromkeys(words("BrBG PiYG PRGn PuOr RdBu RdGy RdYlBu RdYlGn Spectral"), "div"),
    **dict.fromkeys(words("Blues BuGn BuPu GnBu Greens Greys Oranges OrRd PuBu PuBuGn"), "seq"),
    **dict.fromkeys(words("PuRd Purples RdPu Reds YlGn YlGnBu YlOrBr YlOrRd"), "seq"),
}
"""ColorBrewer's palettes: qualitative, diverging or sequential."""
_LINES = {"blank": "none", "solid": "solid", "dashed": "dashed", "dotted": "dotted"}
_LINES |= {"dotdash": "dashdot", "longdash": "dashed", "twodash": "dashdot"}


def python_value(x: Any) -> Any:
    """Return an R vector as one Python value or a list of them, and anything else as it is."""
    value = unpack(x)
    if is_frame(x) or value.type not in ("logical", "integer", "double", "character"):
        return x
    items = (strings(value) if value.is_factor else value.flat).tolist()
    return items[0] if len(items) == 1 else items


def colour_list(x: Any) -> list[str]:
    """Return R's colours as hexadecimal text."""
    return list(hex_colours(x))


def _shapes(x: Any) -> list[str]:
    if unpack(x).type == "character":
        return [_SHAPE_WORDS.get(str(word).split(" ")[0], "o") for word in strings(x)]
    return ["" if n != n else _MARKERS[int(n) % len(_MARKERS)] for n in doubles(x)]


def _line_types(x: Any) -> list[str]:
    kinds = list(_LINES)
    named = (kinds[int(t) % 7] if t and t.isdigit() and len(t) == 1 else t for t in strings(x))
    return [_LINES.get(word, "dashed") for word in named]


CONVERTERS: dict[str, Callable[[Any], list[Any]]] = {
    **dict.fromkeys(("color", "fill", "outlier_color", "low", "mid", "high"), colour_list),
    **dict.fromkeys(("shape", "outlier_shape"), _shapes),
    "linetype": _line_types,
}


def converted(options: dict[str, Any]) -> dict[str, Any]:
    """Convert the values of options, and drop those that are NULL."""
    result = {}
    for name, value in options.items():
        if value is not None:
            items = CONVERTERS[name](value) if name in CONVERTERS else python_value(value)
            is_single = isinstance(items, list) and len(items) == 1
            result[name] = items[0] if is_single else items
    return result


def from_plotnine(name: str, **options: Any) -> Any:
    """Call one of plotnine's functions with R's values."""
    return getattr(plotnine(), name)(**converted(options))


def with_alignments(options: dict[str, Any]) -> dict[str, Any]:
    """Replace `hjust` and `vjust` with the nearest of plotnine's three alignments."""
    options = dict(options)
    sides = {
        "hjust": ("ha", ("left", "center", "right")),
        "vjust": ("va", ("bottom", "center", "top")),
    }
    for r_name, (name, alignments) in sides.items():
        given = options.pop(r_name, None)
        if isinstance(given, int | float):
            options[name] = alignments[int(np.digitize(given, [0.25, 0.75]))]
        elif isinstance(given, str) and given in alignments:
            options[name] = given
    return options


def label_text(x: Any) -> str:
    """Return a title as one text, which is empty for NULL."""
    return str(next(iter(strings(x)), None) or "")
