"""RColorBrewer's palettes, by Cynthia Brewer, of which matplotlib and mizani have copies."""

from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.runtime.base.building import characters
from pyside.runtime.ggplot2.declaring import plotnine
from pyside.runtime.ggplot2.looks import BREWER_TYPES
from pyside.runtime.graphics.colours import hex_colours, rgb
from pyside.runtime.registry import implements

__all__ = ["brewer_pal"]

_MOST_COLOURS = {"div": 11, "seq": 9}


@implements("brewer.pal", kind="vector", package="RColorBrewer")
def brewer_pal(n: Any, name: str) -> Any:
    """Return `n` colours of a palette, or as near to `n` as it has."""
    if (kind := BREWER_TYPES.get(name)) is None:
        raise PysideError(f'brewer.pal(): there is no palette "{name}".')
    if kind == "qual":
        from matplotlib import colormaps

        palette = colormaps[name]
        return rgb(palette(np.arange(_count(n, name, palette.N))))
    # The others have colours of their own for each length, which matplotlib lacks.
    plotnine()  # mizani comes with it.
    from mizani.palettes import brewer_pal as ordered

    codes = ordered(kind, name)(_count(n, name, _MOST_COLOURS[kind]))
    return characters(hex_colours(characters(codes)))


def _count(n: Any, name: str, most: int) -> int:
    count = int(np.clip(n, 3, most))
    if count != n:
        warn(f"brewer.pal(): {name} has 3 to {most} colours; returning {count}.")
    return count
