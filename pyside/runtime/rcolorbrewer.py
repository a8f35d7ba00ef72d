"""RColorBrewer's palettes, by Cynthia Brewer, of which matplotlib and mizani have copies."""

from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.runtime.base.building import characters
from pyside.runtime.ggplot2.declaring import plotnine
from pyside.runtime.graphics.colours import hex_colours, rgb
from pyside.runtime.graphics.settings import words
from pyside.runtime.registry import implements

__all__ = ["brewer_pal"]

# The other palettes have colours of their own for each length, which matplotlib lacks.
_QUALITATIVE = ("Accent", "Dark2", "Paired", "Pastel1", "Pastel2", "Set1", "Set2", "Set3")
_DIVERGING = words("BrBG PiYG PRGn PuOr RdBu RdGy RdYlBu RdYlGn Spectral")
_SEQUENTIAL = words(
    "Blues BuGn BuPu GnBu Greens Greys Oranges OrRd PuBu PuBuGn PuRd Purples RdPu Reds "
    "YlGn YlGnBu YlOrBr YlOrRd"
)


@implements("brewer.pal", kind="vector", package="RColorBrewer")
def brewer_pal(n: Any, name: str) -> Any:
    """Return `n` colours of a palette, or as near to `n` as it has."""
    if name in _QUALITATIVE:
        from matplotlib import colormaps

        palette = colormaps[name]
        return rgb(palette(np.arange(_count(n, name, palette.N))))
    plotnine()  # mizani comes with it.
    from mizani.palettes import brewer_pal as ordered

    if name not in (*_DIVERGING, *_SEQUENTIAL):
        raise PysideError(f'brewer.pal(): there is no palette "{name}".')
    is_diverging = name in _DIVERGING
    shades = ordered("div" if is_diverging else "seq", name)
    codes = shades(_count(n, name, 11 if is_diverging else 9))
    return characters(hex_colours(characters(codes)))


def _count(n: Any, name: str, most: int) -> int:
    count = int(np.clip(n, 3, most))
    if count != n:
        warn(f"brewer.pal(): {name} has 3 to {most} colours; returning {count}.")
    return count
