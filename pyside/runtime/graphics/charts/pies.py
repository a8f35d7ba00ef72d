"""``pie``."""

from itertools import pairwise
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import objects, unpack
from pyside.runtime.base.coercion import doubles
from pyside.runtime.graphics.arguments import only, repeated
from pyside.runtime.graphics.canvas import start_plot
from pyside.runtime.graphics.grids import names_or_numbers
from pyside.runtime.graphics.marks import decorate, draw, filled
from pyside.runtime.graphics.parts.frames import furnish
from pyside.runtime.registry import implements

_PASTELS = ["white", "lightblue", "mistyrose", "lightcyan", "lavender", "cornsilk"]


@implements("pie", kind="null")
def pie(
    x: Any,
    labels: Any = None,
    *,
    radius: float = 0.8,
    clockwise: bool = False,
    init_angle: float | None = None,
    col: Any = None,
    border: Any = None,
    **par: Any,
) -> None:
    """Draw a pie chart."""
    sizes = doubles(x)
    if not (sizes >= 0).all() or not sizes.sum():
        raise PysideError("pie(): 'x' values must be positive.")
    names = names_or_numbers(unpack(x).names if labels is None else labels, len(sizes))
    first = np.radians(90 * clockwise if init_angle is None else init_angle)
    turns = first + (-2 if clockwise else 2) * np.pi * np.cumsum([0, *sizes]) / sizes.sum()
    start_plot((-1, 1), (-1, 1), {"asp": 1})
    fills = repeated(objects(_PASTELS) if col is None else col, len(sizes))
    for index, (start, end) in enumerate(pairwise(turns)):
        rim = np.append(radius * np.exp(1j * np.linspace(start, end, 100)), 0)
        decorate("polygon", filled(fills[[index]], border, {}), x=rim.real, y=rim.imag)
    # Where its label stands tells how large each slice is.
    middles = (1.1 * radius * np.exp(0.5j * (turns[1:] + turns[:-1])))[: len(names)]
    for place, name in zip(middles, names, strict=False):
        style = only(par, "cex", "font") | {"xpd": True, "adj": (float(place.real < 0), 0.5)}
        draw("text", style, x=place.real, y=place.imag, label=objects([name]))
    furnish(par, (), framed=False)
