"""Putting marks on the current panel."""

from typing import Any

import numpy as np

from pyside.rtypes import unpack
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.graphics import canvas, devices, drawn
from pyside.runtime.graphics.arguments import Par, given, number
from pyside.runtime.graphics.colours import hex_colours
from pyside.runtime.graphics.scene import Mark

_COLOURS = ("col", "bg", "border", "fill")
_INHERITED = ("col", "lty", "lwd", "pch", "font", "srt", "xpd")
_DASHES = np.array(["blank", "solid", "dashed", "dotted", "dotdash", "longdash", "twodash"], object)


def _resolved(name: str, value: Any) -> Any:
    """Return a look that may vary from shape to shape as an array, and any other as it is."""
    if name in _COLOURS:
        return hex_colours(value)
    if name in ("lwd", "font"):
        return np.nan_to_num(doubles(value))
    if name not in ("pch", "lty"):
        return value.copy() if isinstance(value, np.ndarray) else value
    if unpack(value).type == "character":
        return strings(value).copy()
    codes = np.nan_to_num(doubles(value), nan=-1).astype(int)
    return codes if name == "pch" else _DASHES[np.where(codes > 0, (codes - 1) % 6 + 1, 0)]


def pen(par: Par) -> dict[str, Any]:
    """Settle the style of a mark now, since the palette and the device's parameters may change."""
    device = devices.current()
    present = {name: value for name, value in given(par).items() if np.size(value)}
    style = {name: device.par[name] for name in _INHERITED} | present
    cex = np.nan_to_num(doubles(present.get("cex", 1.0))) * number(device.par["cex"])
    return {name: _resolved(name, value) for name, value in style.items()} | {"cex": cex}


def filled(col: Any, border: Any, par: Par) -> dict[str, Any]:
    """Return the style of a shape, for which R's `col` is the inside."""
    return {**par, "fill": col, "col": None if border is True else border}


def decorate(kind: str, par: Par, **columns: Any) -> Mark:
    """Draw what a proof does not compare as it is drawn: a frame, a guide, a title."""
    # Copied, since the script may change its arrays before the page is rendered.
    data = {name: column.copy() for name, column in drawn.at_one_length(columns).items()}
    canvas.panel().marks.append(mark := Mark(kind, data, pen(par)))
    return mark


def draw(kind: str, par: Par, **columns: Any) -> None:
    """Draw data. What a port's proof compares is the very columns that are rendered."""
    style = decorate(kind, par, **columns).style
    drawn.add(kind, **columns)
    if kind == "points" or (kind in ("text", "labels") and np.size(columns["label"])):
        names = ("col", "pch", "bg") if kind == "points" else ("col",)
        drawn.add_groups(columns["x"], columns["y"], [style.get(name) for name in names])
