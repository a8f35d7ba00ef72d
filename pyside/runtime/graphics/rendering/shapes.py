"""The marks that stand in a panel's own coordinates."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.patches import FancyArrowPatch
from matplotlib.transforms import offset_copy
from rich.cells import cell_len

from pyside.report.plots.labels import add_labels, keep_clear
from pyside.runtime.graphics.canvas import numbers
from pyside.runtime.graphics.rendering.styles import (
    FONT,
    STROKE,
    dashes,
    each,
    lettering,
    nth,
    stroke,
    symbol,
)
from pyside.runtime.graphics.scene import Mark

_MOST_ARRANGED = 150
# For R's `pos`: which way the text moves, and what part of it is anchored.
_SIDES = {1: (0, -1, "center", "top"), 2: (-1, 0, "right", "center")}
_SIDES |= {3: (0, 1, "center", "bottom"), 4: (1, 0, "left", "center")}


def _clipped(mark: Mark) -> bool:
    return bool(numbers(mark.style["xpd"])[0] == 0)


def _ends(mark: Mark) -> Any:
    return np.column_stack([mark.data[name] for name in ("x0", "y0", "x1", "y1")]).reshape(-1, 2, 2)


def _strokes(mark: Mark) -> dict[str, Any]:
    kinds = each(mark, "lty")
    return {
        "edgecolors": np.where(kinds == "blank", "none", each(mark, "col")),
        "linewidths": STROKE * each(mark, "lwd").astype(float),
        "linestyles": [dashes(kind) for kind in kinds],
        "clip_on": _clipped(mark),
    }


def _colours(mark: Mark, name: str, chosen: Any) -> Any:
    from_hex = pd.factorize(each(mark, name)[chosen])
    return to_rgba_array(list(from_hex[1]))[from_hex[0]]


def points(ax: Axes, mark: Mark) -> None:
    x, y = mark.data["x"], mark.data["y"]
    codes, shapes = pd.factorize(each(mark, "pch"))
    for code, pch in enumerate(shapes):
        if (found := symbol(pch)) is None:
            continue
        (outline, width, inside), chosen = found, codes == code
        sizes = (width * each(mark, "cex")[chosen].astype(float)) ** 2
        place: dict[str, Any] = {"x": x[chosen], "y": y[chosen], "clip_on": _clipped(mark)}
        if mark.style.get("gaps"):
            ax.scatter(**place, s=4 * sizes, c="white", linewidths=0)
        ax.scatter(
            **place,
            s=sizes,
            marker=outline,
            facecolors=_colours(mark, "bg" if inside == "bg" else "col", chosen)
            if inside
            else "none",
            edgecolors=_colours(mark, "col", chosen),
            linewidths=0 if inside == "letter" else STROKE * nth(mark, "lwd"),
        )


def circles(ax: Axes, mark: Mark) -> None:
    """Draw circles, of which the largest has a radius of `inches`, or else in the units of x."""
    across, up, radii = mark.data.values()
    if mark.style["inches"]:
        widths = 144 * mark.style["inches"] * radii / np.nanmax(radii)
    else:
        widths = 144 * radii * ax.bbox.width / ax.figure.dpi / np.ptp(ax.get_xlim())
    ax.scatter(across, up, widths**2, facecolors=each(mark, "bg"), **_strokes(mark))


def contours(ax: Axes, mark: Mark) -> None:
    style = mark.style
    heights, first = np.unique(mark.data["height"], return_index=True)
    lines = ax.contour(
        style["across"],
        style["up"],
        np.ma.masked_invalid(style["values"].T),
        levels=heights,
        colors=list(each(mark, "col")[first]),
        linewidths=STROKE * each(mark, "lwd")[first].astype(float),
    )
    lines.set_linestyle([dashes(kind) for kind in each(mark, "lty")[first]])
    if style.get("labelled"):
        ax.clabel(lines, fmt="%g", fontsize=FONT * nth(mark, "cex"))


def path(ax: Axes, mark: Mark) -> None:
    steps = mark.style.get("steps", "default")
    ax.plot(mark.data["x"], mark.data["y"], drawstyle=steps, clip_on=_clipped(mark), **stroke(mark))


def segments(ax: Axes, mark: Mark) -> None:
    ax.add_collection(LineCollection(_ends(mark), **_strokes(mark)))


def arrows(ax: Axes, mark: Mark) -> None:
    length, angle, code = (
        numbers(mark.style.get(name, usual))[0]
        for name, usual in (("length", 0.1), ("angle", 30), ("code", 2))
    )
    along, across = 72 * length * np.cos(np.radians(angle)), 72 * length * np.sin(np.radians(angle))
    shape = ("-", "<-", "->", "<->")[int(code) if length else 0]
    heads = shape if shape == "-" else f"{shape},head_length={along},head_width={across}"
    for index, (start, end) in enumerate(_ends(mark)):
        if np.isfinite([start, end]).all() and (start != end).any():
            looks = stroke(mark, index)
            looks.update(shrinkA=0, shrinkB=0, clip_on=_clipped(mark))
            ax.add_patch(FancyArrowPatch(tuple(start), tuple(end), arrowstyle=heads, **looks))


def bars(ax: Axes, mark: Mark) -> None:
    (x0, y0), (x1, y1) = _ends(mark).transpose(1, 2, 0)
    corners = np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)]).transpose(2, 0, 1)
    corners[np.isnan(corners).any(axis=(1, 2))] = np.nan
    ax.add_collection(
        PolyCollection(list(corners), facecolors=each(mark, "fill"), **_strokes(mark))
    )


def clusters(ax: Axes, mark: Mark) -> None:
    bottoms = np.full_like(mark.data["y1"], mark.style["bottom"])
    bars(ax, Mark("bars", mark.data | {"y0": bottoms}, mark.style))


def polygon(ax: Axes, mark: Mark) -> None:
    corners = np.column_stack([mark.data["x"], mark.data["y"]])
    pieces = np.split(corners, np.flatnonzero(np.isnan(corners).any(axis=1)))
    for index, piece in enumerate(pieces):
        looks = stroke(mark, index)
        looks |= {"edgecolor": looks.pop("color"), "facecolor": nth(mark, "fill", index)}
        ax.fill(*piece[np.isfinite(piece).all(axis=1)].T, clip_on=_clipped(mark), **looks)


def ablines(ax: Axes, mark: Mark) -> None:
    for index, (a, b, v) in enumerate(zip(*mark.data.values(), strict=True)):
        if np.isfinite(v):
            ax.axvline(v, **stroke(mark, index))
        elif np.isfinite(a) and b == 0:
            ax.axhline(a, **stroke(mark, index))
        elif np.isfinite(a):
            # On a logarithmic axis, R's line is straight in the logarithms.
            across = np.array(ax.get_xlim())
            up = a + b * (np.log10(across) if ax.get_xscale() == "log" else across)
            ax.plot(across, 10**up if ax.get_yscale() == "log" else up, **stroke(mark, index))


def text(ax: Axes, mark: Mark) -> None:
    style = mark.style
    adj = np.append(numbers(style.get("adj", 0.5)), 0.5)
    sides = np.resize(numbers(style.get("pos", 0)), len(mark.data["x"]))
    gap = 12 * numbers(style.get("offset", 0.5))[0]
    for index, (x, y, label) in enumerate(zip(*mark.data.values(), strict=True)):
        if not label or not np.isfinite([x, y]).all():
            continue
        looks = lettering(mark, index)
        if sides[index] in _SIDES:
            right, up, ha, va = _SIDES[sides[index]]
            shift = (right * gap, up * gap * 0.7)
        else:
            # Matplotlib anchors at an edge or the middle; the rest of `adj` becomes a shift.
            nearest = np.clip(np.round(2 * adj[:2]), 0, 2).astype(int)
            ha, va = (
                ("left", "center", "right")[nearest[0]],
                ("bottom", "center", "top")[nearest[1]],
            )
            rest = (nearest / 2 - adj[:2]) * looks["fontsize"] * [0.55 * cell_len(label), 0.75]
            turned = complex(*rest) * np.exp(1j * np.radians(style["srt"]))
            shift = (turned.real, turned.imag)
        looks |= {"ha": ha, "va": va, "rotation": style["srt"], "rotation_mode": "anchor"}
        place = offset_copy(ax.transData, ax.get_figure(root=True), *shift, units="points")
        ax.text(x, y, label, transform=place, clip_on=_clipped(mark), **looks)


def leaves(ax: Axes, mark: Mark) -> None:
    data = {"x": mark.data["x"], "y": mark.style["tips"], "label": mark.data["label"] + " "}
    text(ax, Mark("text", data, mark.style | {"srt": 90, "adj": (1, 0.5), "xpd": True}))


def labels(ax: Axes, mark: Mark) -> None:
    """Label places so that no two labels overlap, unless there are too many to find room for."""
    places = np.column_stack([mark.data["x"], mark.data["y"]])
    if len(places) > _MOST_ARRANGED:
        text(ax, Mark("text", mark.data, mark.style | {"pos": 3, "cex": 0.7 * mark.style["cex"]}))
        return
    keep_clear(ax, places)
    names, colours = mark.data["label"], each(mark, "col")
    for colour in dict.fromkeys(colours):
        chosen = (colours == colour) & (names != "") & np.isfinite(places).all(axis=1)
        add_labels(
            ax, places[chosen], names[chosen], color=colour, size=0.9 * FONT * nth(mark, "cex")
        )


def boxes(ax: Axes, mark: Mark) -> None:
    for index, (at, low, lower, median, upper, high) in enumerate(
        zip(*mark.data.values(), strict=True)
    ):
        line = stroke(mark, index)
        ax.bxp(
            [{"whislo": low, "q1": lower, "med": median, "q3": upper, "whishi": high}],
            [at],
            widths=mark.style["width"],
            orientation="horizontal" if mark.style["horizontal"] else "vertical",
            patch_artist=True,
            showfliers=False,
            manage_ticks=False,
            boxprops={
                "facecolor": nth(mark, "fill", index),
                "edgecolor": line["color"],
                "linewidth": line["linewidth"],
            },
            medianprops=line | {"linewidth": 3 * line["linewidth"]},
            whiskerprops=line | {"linestyle": dashes("dashed")},
            capprops=line,
        )
