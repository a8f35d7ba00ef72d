"""R's plotting symbols."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, IdentityTransform

from pyside.report.plots.text import font_families
from pyside.rtypes import Array
from pyside.runtime.graphics.rendering.crowds import CROWD, in_batches, look_codes, members_of
from pyside.runtime.graphics.rendering.styles import (
    FONT,
    STROKE,
    each,
    fills,
    is_clipped,
    nth,
    one_if_alike,
    one_or_each,
    rgba,
    strokes,
)
from pyside.runtime.graphics.scene import Mark

_WIDTH = 5.8
"""In points, at R's size of 1."""

# R's symbols 0 to 25, each made of one or two of matplotlib's.
_SYMBOLS = (
    *("s", "o", "^", "+", "x", "D", "v", "sx", "+x", "D+", "o+", "^v", "s+", "ox", "s^"),
    *("s", "o", "^", "D", "o", "o", "o", "s", "D", "^", "v"),
)
_SCALES = {"^": 1.25, "v": 1.25, "+": 1.4}
_FEW_LOOKS = 32


class Symbol(NamedTuple):
    """An outline in points, the part of the style that fills it, and whether it has an edge."""

    outline: Path
    inside: str | None
    has_edge: bool = True


def _letter(letter: str) -> Symbol | None:
    if letter == ".":
        return Symbol(
            Path.unit_rectangle().transformed(Affine2D().translate(-0.5, -0.5)), "col", False
        )
    if not letter.strip():
        return None
    outline: Path = TextPath((0, 0), letter, FONT, FontProperties(family=font_families()))
    middle = outline.get_extents().get_points().mean(axis=0)
    return Symbol(outline.transformed(Affine2D().translate(*-middle)), "col", False)


@cache
def symbol(pch: int | str | None) -> Symbol | None:
    """Return what R draws for `pch`, if anything."""
    if isinstance(pch, str):
        return _letter(pch[:1])
    if pch is not None and pch > 32:
        return _letter(chr(pch))
    if pch is None or not 0 <= pch < len(_SYMBOLS):
        return None
    markers = [MarkerStyle(part) for part in _SYMBOLS[pch]]
    outline = Path.make_compound_path(
        *(m.get_path().transformed(m.get_transform()) for m in markers)
    )
    width = _WIDTH * _SCALES.get(_SYMBOLS[pch][0], 1) * (0.7 if pch in (18, 20) else 1)
    inside = "bg" if pch > 20 else "col" if pch >= 15 else None
    return Symbol(outline.transformed(Affine2D().scale(width)), inside)


def add_points(ax: Axes, places: Array, outline: Path, **looks: Any) -> None:
    """Draw `outline`, which is in points, at each place."""
    symbols = PathCollection([outline], offsets=places, offset_transform=ax.transData, **looks)
    symbols.set_transform(IdentityTransform())
    ax.add_collection(symbols, autolim=False)


def part_of(look: Array, members: Array) -> Array:
    """Return the look of some of the points: one value if they share it, or one for each."""
    return look if len(look) == 1 else one_if_alike(look[members])


def groups_to_draw(symbols: Array, *looks: Array) -> list[Array]:
    """Split points by their symbol and, where that makes a crowd quick to draw, by their looks.

    A look has one value for all points, or one for each.
    """
    codes = look_codes(symbols, *(look for look in looks if len(look) > 1))
    is_worth = len(codes) > CROWD and codes.max() < _FEW_LOOKS
    return members_of(in_batches(codes) if is_worth else look_codes(symbols))


def points(ax: Axes, mark: Mark) -> None:
    places = np.column_stack([mark.data["x"], mark.data["y"]])
    symbols, looks = (
        each(mark, "pch"),
        {name: one_or_each(mark, name) for name in ("col", "bg", "cex")},
    )
    for members in groups_to_draw(symbols, *looks.values()):
        if (found := symbol(symbols[members[0]])) is None:
            continue
        own = {name: part_of(values, members) for name, values in looks.items()}
        shared: dict[str, Any] = {"sizes": own["cex"] ** 2, "clip_on": is_clipped(mark)}
        if mark.style.get("gaps"):
            # A white disc breaks the line around each point.
            disc = Path.circle(radius=_WIDTH)
            add_points(ax, places[members], disc, facecolors="white", linewidths=0, **shared)
        add_points(
            ax,
            places[members],
            found.outline,
            facecolors=rgba(own[found.inside]) if found.inside else [(0, 0, 0, 0)],
            edgecolors=rgba(own["col"]),
            linewidths=STROKE * nth(mark, "lwd") * found.has_edge,
            **shared,
        )


def circles(ax: Axes, mark: Mark) -> None:
    """Draw circles, of which the largest has a radius of `inches`, or else in the units of x."""
    across, up, radii = mark.data.values()
    if mark.style["inches"]:
        inches = mark.style["inches"] * radii / np.nanmax(radii)
    else:
        inches = radii * ax.bbox.width / ax.figure.dpi / np.ptp(ax.get_xlim())
    looks = strokes(mark) | {"facecolors": fills(mark, "bg"), "sizes": (72 * inches) ** 2}
    add_points(ax, np.column_stack([across, up]), Path.unit_circle(), **looks)
