"""Very many points or labels, drawn by stamping each distinct shape wherever it stands."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist, allow_rasterization
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, IdentityTransform

from pyside.report.plots.text import font_families
from pyside.rtypes import Array, unpack
from pyside.runtime.base.vectors.sets import row_codes

CROWD = 500
"""From this many shapes in one call."""

_BATCHES = 16
_DESCENT = 0.24
"""The share of a line's height that lies below its letters' feet."""


def look_codes(*looks: Array) -> Array:
    """Number the distinct combinations of looks from 0, in the order in which they first come."""
    return row_codes([unpack(look) for look in looks])


def members_of(codes: Array) -> list[Array]:
    """Return the positions that have each code."""
    order = np.argsort(codes, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(codes[order])) + 1)


def in_batches(codes: Array) -> Array:
    """Split each code by stretches of the data, so that no group is drawn over all the others."""
    batches = np.arange(len(codes)) * _BATCHES // len(codes)
    return look_codes(batches, codes) if codes.any() else codes


@cache
def _glyph(letter: str, weight: Any, style: Any) -> tuple[Path | None, float]:
    """Return a letter's outline and its advance, at a size of 1."""
    font = FontProperties(family=font_families(), style=style, weight=weight, size=1)
    letter = " " if letter.isspace() else letter
    # Between two bars, since the width of a text ends with its ink.
    between, bars = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{letter}|", "||")
    )
    vertices, codes = text_to_path.get_text_path(font, letter)
    outline = Path(np.divide(vertices, text_to_path.FONT_SCALE), codes) if len(codes) else None
    return outline, between - bars


class LabelCrowd(Artist):
    """Labels of one line each, set letter by letter without kerning.

    Parameters
    ----------
    places : (n, 2)
        In the coordinates of the data.
    labels, sizes : (n,)
    colours : (n, 4)
    adj : (n, 2)
        The share of a label's width and height that lies before its place.
    shifts : (n, 2)
        In points.
    """

    zorder = 3

    def __init__(
        self,
        places: Array,
        labels: Array,
        colours: Array,
        sizes: Array,
        adj: Array,
        shifts: Array | float = 0,
        angle: float = 0,
        weight: str = "normal",
        style: str = "normal",
    ) -> None:
        super().__init__()
        self.set_in_layout(False)
        lengths = np.fromiter(map(len, labels), dtype=np.intp)
        owners = np.arange(len(labels)).repeat(lengths)
        letters, alphabet = pd.factorize(np.frombuffer("".join(labels).encode("utf-32-le"), "<u4"))
        glyphs = [_glyph(chr(code), weight, style) for code in alphabet]
        advances = np.array([advance for _, advance in glyphs])[letters]
        widths = np.bincount(owners, advances, len(labels))
        # With all labels end to end on one line, as complex numbers, which a product turns.
        anchors = widths.cumsum() - (1 - adj[:, 0]) * widths + 1j * (adj[:, 1] - _DESCENT)
        along = (advances.cumsum() - advances - anchors[owners]) * sizes[owners]
        turned = along * np.exp(1j * np.radians(angle))

        self._places, self._owners, self._angle = places, owners, angle
        self._offsets = np.column_stack([turned.real, turned.imag])
        self._offsets += np.broadcast_to(shifts, places.shape)[owners]
        looks = look_codes(in_batches(look_codes(*colours.T)), np.round(2 * sizes))
        self._stamps = [
            (outline, sizes[owners[members[0]]], tuple(colours[owners[members[0]]]), members)
            for members in members_of(looks[owners] * len(alphabet) + letters)
            if (outline := glyphs[letters[members[0]]][0]) is not None
        ]

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: RendererBase) -> None:
        pixels = float(np.asarray(renderer.points_to_pixels(1.0)))
        corners = (
            self.get_transform().transform(self._places)[self._owners] + pixels * self._offsets
        )
        pen = renderer.new_gc()
        pen.set_linewidth(0)
        pen.set_snap(False)
        if self.get_clip_on():
            pen.set_clip_rectangle(self.get_clip_box())
        for outline, size, ink, members in self._stamps:
            shape = Affine2D().scale(pixels * size).rotate_deg(self._angle)
            pen.set_foreground(ink, isRGBA=True)
            renderer.draw_markers(
                pen, outline, shape, Path(corners[members]), IdentityTransform(), ink
            )
        pen.restore()
