"""``mosaicplot``: a table as areas."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Formula, is_frame, unpack
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.groups.tables import xtabs
from pyside.runtime.base.objects.conversion import as_matrix
from pyside.runtime.graphics import drawn
from pyside.runtime.graphics.arguments import repeated, source
from pyside.runtime.graphics.canvas import start_plot
from pyside.runtime.graphics.grids import names_or_numbers
from pyside.runtime.graphics.marks import decorate, filled
from pyside.runtime.graphics.palettes import gray_colors
from pyside.runtime.graphics.parts.frames import furnish
from pyside.runtime.registry import implements
from pyside.runtime.stats.inference.independence import expected_counts

_GAP = 0.02
# For Pearson residuals below -4, below -2, between, above 2 and above 4.
_SHADES = np.array(["#FF0000", "#FF8080", "white", "#8080FF", "#0000FF"], dtype=object)


def _tiles(counts: Array) -> Array:
    """Cut the unit square across, then down, and so on. Return each cell's start and size."""
    tiles = np.array([[0.0, 0.0], [1.0, 1.0]])
    for depth, levels in enumerate(counts.shape):
        totals = counts.sum(axis=tuple(range(depth + 1, counts.ndim)))
        wholes = totals.sum(axis=-1, keepdims=True)
        gap = min(_GAP / (1 + depth // 2), 0.2 / levels)
        shares = totals / np.where(wholes > 0, wholes, 1) * (1 - gap * (levels - 1))
        starts = np.cumsum(shares + gap, axis=-1) - shares - gap
        tiles = np.repeat(tiles[..., None], levels, axis=-1)
        tiles[0, depth % 2] += starts * tiles[1, depth % 2]
        tiles[1, depth % 2] *= shares
    return tiles


def _residuals(counts: Array) -> Array:
    """Return Pearson's residuals from the independence of all variables."""
    expected = expected_counts(counts)
    return np.asarray((counts - expected) / np.sqrt(np.where(expected > 0, expected, 1)))


def _fills(counts: Array, color: Any, shade: bool) -> Array:
    """Return a colour for each level of the last variable or, if shaded, for each cell."""
    if shade:
        return np.asarray(_SHADES[np.digitize(_residuals(counts), [-4, -2, 2, 4])].ravel())
    if color is True:
        color = gray_colors(counts.shape[-1])
    return repeated("grey" if color is None or color is False else color, counts.shape[-1])


def _name_levels(depth: int, names: Array, tiles: Array, cex: Any) -> None:
    """Write a variable's levels along the first row or column of tiles that has them all."""
    starts, sizes = (part[(0,) * depth].reshape(len(names), -1) for part in tiles[:, depth % 2])
    middles = (starts.min(axis=1) + (starts + sizes).max(axis=1)) / 2
    edge = -0.025 if depth < 2 else 1.025
    across, up = (edge, middles) if depth % 2 else (middles, edge)
    decorate(
        "text", {"cex": cex, "srt": 90 * (depth % 2), "xpd": True}, x=across, y=up, label=names
    )
    drawn.add("ticks", at=np.arange(1, len(names) + 1), label=names)


@implements("mosaicplot", kind="null")
def mosaicplot(
    x: Any,
    *,
    data: Any = None,
    color: Any = None,
    shade: bool = False,
    border: Any = None,
    **par: Any,
) -> None:
    """Draw a table as tiles whose areas follow its counts."""
    if isinstance(x, Formula):
        x = xtabs(x, data)
    value = unpack(as_matrix(x) if is_frame(x) else x)
    counts = doubles(value).reshape(value.data.shape, order="F")
    if not (counts >= 0).all() or not counts.sum():
        raise PysideError("mosaicplot() needs counts, none of them negative or missing.")
    tiles = _tiles(counts)
    (left, top), (width, height) = tiles.reshape(2, 2, -1)
    start_plot((0, 1), (1, 0), {})
    style = filled(_fills(counts, par.get("col", color), shade), border, {})
    decorate("bars", style, x0=left, y0=top, x1=left + width, y1=top + height)
    drawn.add("tiles", cell=np.arange(1, counts.size + 1), count=counts.ravel(order="F"))
    for depth, labels in enumerate(value.dimnames):
        names = names_or_numbers(labels, counts.shape[depth])
        _name_levels(depth, names, tiles, par.get("cex_axis", 0.66))
    xlab, ylab, *_ = *value.titles, None
    furnish(par, (), framed=False, main=source(par), xlab=xlab, ylab=ylab)
