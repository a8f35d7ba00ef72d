"""The maps of the ca package."""

from typing import Any, NamedTuple

import numpy as np

from pyside.rtypes import Array, labels_from
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import fields_of, matrix
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.ca.coordinates import scaled_coordinates
from pyside.runtime.dispatch import method, r_class
from pyside.runtime.graphics.arguments import Par, number, repeated
from pyside.runtime.graphics.canvas import extent, start_plot
from pyside.runtime.graphics.grids import names_or_numbers
from pyside.runtime.graphics.marks import draw
from pyside.runtime.graphics.ordination import percentages, plane
from pyside.runtime.graphics.parts import shapes
from pyside.runtime.graphics.parts.frames import furnish


class _Cloud(NamedTuple):
    """The rows or the columns that a map shows."""

    places: Array
    names: Array
    is_supplementary: Array
    masses: Array


def _per_side(x: Any, usual: tuple[Any, ...]) -> Array:
    """Return a setting for the rows and for the columns."""
    return np.array(usual) if x is None else repeated(x, len(usual))


def _names(x: Any, side: str, collabels: Any) -> Array:
    if side == "col" and "mjca" in r_class(x):
        part = choice(collabels, ("both", "level", "factor"))
        factors, levels = strings(x["factors"]).reshape(2, -1)
        return {"level": levels, "factor": factors}.get(part, strings(x["levelnames"]))
    return names_or_numbers(x[f"{side}names"], len(x[f"{side}coord"]))


def _cloud(x: Any, side: str, axes: Array, map: str, what: Any, collabels: Any) -> _Cloud:
    masses, places = doubles(x[f"{side}mass"]), scaled_coordinates(x, side, axes, map)
    is_extra = np.isin(np.arange(1, len(places) + 1), doubles(fields_of(x).get(f"{side}sup")))
    wanted = choice(what, ("all", "active", "passive", "none"))
    shown = np.where(is_extra, wanted in ("all", "passive"), wanted in ("all", "active"))
    return _Cloud(places[shown], _names(x, side, collabels)[shown], is_extra[shown], masses[shown])


def _start(x: Any, axes: Array, clouds: list[_Cloud], par: Par) -> None:
    across, up = np.vstack([cloud.places for cloud in clouds]).T
    (left, right), ylim = extent(across), extent(up)
    # With room on the right for the last label.
    start_plot((left, right + 0.1 * (right - left)), ylim, {**par, "asp": 1})
    shares = 100 * doubles(x["inertia.e"]) if "mjca" in r_class(x) else percentages(x["sv"])
    xlab, ylab = (f"Dimension {axis + 1} ({round(shares[axis], 1):g}%)" for axis in axes)
    furnish(par, xlab=xlab, ylab=ylab)
    shapes.abline(h=0, v=0, lty="dotted")


def _coordinates(cloud: _Cloud, axes: Array) -> Any:
    titles = [f"Dim{axis + 1}" for axis in axes]
    if len(cloud.places):
        return matrix(cloud.places, cloud.names, titles)
    return matrix(np.full((1, 2), np.nan), labels_from([None]), titles)


@method("plot", "ca", "mjca")
def _map(
    x: Any,
    dim: Any = None,
    map: str = "symmetric",
    *,
    what: Any = None,
    mass: Any = None,
    col: Any = None,
    pch: Any = None,
    labels: Any = None,
    collabels: Any = None,
    arrows: Any = None,
    col_lab: Any = None,
    **par: Any,
) -> dict[str, Any]:
    """Draw rows and columns on equal scales, and return their coordinates.

    For each side, `labels` is 0 for symbols, 1 for names and 2 for both.
    """
    is_multiple, axes = "mjca" in r_class(x), plane(dim, np.shape(x["colcoord"])[1])
    rows, columns = (
        _cloud(x, side, axes, map, wanted, collabels)
        for side, wanted in zip(
            ("row", "col"), _per_side(what, ("none" if is_multiple else "all", "all")), strict=True
        )
    )
    _start(x, axes, [rows, columns], par)
    colours = _per_side(col, ("black" if is_multiple else "blue", "red"))
    inks = colours if col_lab is None and is_multiple else _per_side(col_lab, ("blue", "red"))
    symbols, size = _per_side(pch, (16, 1, 17, 24)), 0.9 * number(par.get("cex", 1))
    has_arrows, has_masses = _per_side(arrows, (False, False)), _per_side(mass, (False, False))
    for side, (cloud, labelling) in enumerate(
        zip((rows, columns), _per_side(labels, (2, 2)), strict=True)
    ):
        (across, up), colour = cloud.places.T, colours[[side]]
        if has_arrows[side]:
            shapes.arrows(0, 0, across, up, length=0.1, col=colour)
        elif labelling != 1:
            sizes = 0.5 + np.nan_to_num(cloud.masses) ** (1 / 3) if has_masses[side] else 1
            style = {"col": colour, "pch": symbols[2 * side + cloud.is_supplementary], "cex": sizes}
            draw("points", style, x=across, y=up)
        if labelling:
            draw("labels", {"col": inks[[side]], "cex": size}, x=across, y=up, label=cloud.names)
    return {"rows": _coordinates(rows, axes), "cols": _coordinates(columns, axes)}
