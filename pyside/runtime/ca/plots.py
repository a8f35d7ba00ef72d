"""The maps of the ca package."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, labels_from, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import matrix
from pyside.runtime.base.coercion import doubles, integers, strings
from pyside.runtime.dispatch import method, r_class
from pyside.runtime.graphics.canvas import draw, extent, number
from pyside.runtime.graphics.coordinates import grid_of, numbered
from pyside.runtime.graphics.margins import furnish, start_plot

# For rows and for columns: the powers of the singular values and of the masses that scale them.
_MAPS = {
    "symmetric": ((1, 0), (1, 0)),
    "rowprincipal": ((1, 0), (0, 0)),
    "colprincipal": ((0, 0), (1, 0)),
    "symbiplot": ((0.5, 0), (0.5, 0)),
    "rowgab": ((1, 0), (0, 1)),
    "colgab": ((0, 1), (1, 0)),
    "rowgreen": ((1, 0), (0, 0.5)),
    "colgreen": ((0, 0.5), (1, 0)),
}


def _both(x: Any, usual: tuple[Any, ...]) -> Array:
    """Return a setting for the rows and for the columns."""
    return np.resize(np.array(usual) if x is None else unpack(x).flat, len(usual))


def _names(x: Any, side: str, collabels: Any) -> Array:
    if side == "col" and "mjca" in r_class(x):
        part = choice(collabels, ("both", "level", "factor"))
        factors, levels = strings(x["factors"]).reshape(2, -1)
        return {"level": levels, "factor": factors}.get(part, strings(x["levelnames"]))
    given = x[f"{side}names"]
    return np.array(numbered(len(x[f"{side}coord"])), object) if given is None else strings(given)


def _axis_title(x: Any, axis: int) -> str:
    inertias = doubles(x["sv"]) ** 2
    shares = doubles(x["inertia.e"]) if "mjca" in r_class(x) else inertias / inertias.sum()
    return f"Dimension {axis + 1} ({round(100 * shares[axis], 1):g}%)"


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
    """Draw rows and columns on equal scales, and return their coordinates."""
    is_multiple = "mjca" in r_class(x)
    axes = np.array([0, 1]) if dim is None else integers(dim) - 1
    if len(axes) != 2 or axes.min() < 0 or axes.max() >= np.shape(x["colcoord"])[1]:
        raise PysideError(f"The map needs two of the fit's {np.shape(x['colcoord'])[1]} axes.")
    wanted = _both(what, ("none" if is_multiple else "all", "all"))
    powers = _MAPS[choice(map, tuple(_MAPS))]
    titles = [f"Dim{axis + 1}" for axis in axes]
    clouds, result = [], {}
    for side, name in enumerate(("row", "col")):
        masses = doubles(x[f"{name}mass"])
        places = grid_of(x[f"{name}coord"])[0][:, axes] * doubles(x["sv"])[axes] ** powers[side][0]
        places = places * masses[:, None] ** powers[side][1]
        extra = np.isin(np.arange(1, len(places) + 1), doubles(getattr(x, f"{name}sup", None)))
        kept = {"all": extra | True, "active": ~extra, "passive": extra, "none": extra & False}
        shown = kept[choice(wanted[side], tuple(kept))]
        names = _names(x, name, collabels)[shown]
        clouds.append((places[shown], names, extra[shown], masses[shown]))
        result[f"{name}s"] = matrix(places[shown], names, titles)
        if not shown.any():
            result[f"{name}s"] = matrix(np.full((1, 2), np.nan), labels_from([None]), titles)

    everything = np.vstack([cloud[0] for cloud in clouds])
    xlim, ylim = (np.array(extent(values)) for values in everything.T)
    start_plot(xlim + np.ptp(xlim) * np.array([0, 0.1]), ylim, par | {"asp": 1})
    furnish(par, xlab=_axis_title(x, axes[0]), ylab=_axis_title(x, axes[1]))
    draw(
        "ablines",
        {"lty": "dotted"},
        a=np.array([0, np.nan]),
        b=np.array([0, np.nan]),
        v=np.array([np.nan, 0]),
    )
    colours = _both(col, ("black" if is_multiple else "blue", "red"))
    inks = colours if col_lab is None and is_multiple else _both(col_lab, ("blue", "red"))
    symbols, size = _both(pch, (16, 1, 17, 24)), number(par.get("cex", 1))
    for side, (places, names, extra, masses) in enumerate(clouds):
        across, up = places.T
        style, labelling = {"col": colours[[side]]}, _both(labels, (2, 2))[side]
        if _both(arrows, (False, False))[side]:
            draw("arrows", style, x0=0.0, y0=0.0, x1=across, y1=up)
        elif labelling != 1:
            sizes = (
                0.5 + np.nan_to_num(masses) ** (1 / 3) if _both(mass, (False, False))[side] else 1
            )
            draw("points", style | {"pch": symbols[2 * side + extra], "cex": sizes}, x=across, y=up)
        if labelling:
            draw("labels", {"col": inks[[side]], "cex": 0.9 * size}, x=across, y=up, label=names)
    return result
