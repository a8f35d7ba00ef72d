"""Box plots, on Tukey's hinges."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Formula, Labels, unpack
from pyside.runtime.base.building import characters, vector
from pyside.runtime.base.coercion import doubles, integers
from pyside.runtime.base.groups.splitting import split
from pyside.runtime.base.maths.quantiles import fivenum
from pyside.runtime.base.vectors.combining import c
from pyside.runtime.dispatch import method
from pyside.runtime.graphics.arguments import only
from pyside.runtime.graphics.canvas import extent, start_plot
from pyside.runtime.graphics.coordinates import formula_frame
from pyside.runtime.graphics.grids import columns_in, grid_of, names_or_numbers
from pyside.runtime.graphics.marks import draw, filled
from pyside.runtime.graphics.parts.axes import axis, for_axes
from pyside.runtime.graphics.parts.frames import furnish
from pyside.runtime.registry import implements

_LEVELS = ("low", "lower", "median", "upper", "high")


@implements("boxplot.stats", kind="list")
def boxplot_stats(x: Any, coef: float = 1.5) -> dict[str, Any]:
    """Return the whiskers, hinges and median, the notch, and the values beyond the whiskers."""
    values, names = doubles(x), unpack(x).names
    count = int((~np.isnan(values)).sum())
    stats = doubles(fivenum(values)).copy() if count else np.full(5, np.nan)
    spread = stats[3] - stats[1]
    is_out = (coef > 0) & (
        (values < stats[1] - coef * spread) | (values > stats[3] + coef * spread)
    )
    if is_out.any():
        stats[[0, 4]] = extent(values[~is_out])
    notch = stats[2] + np.array([-1.58, 1.58]) * spread / np.sqrt(count or np.nan)
    out = vector(values[is_out], None if names is None else names[is_out])
    return {"stats": stats, "n": count, "conf": notch, "out": out}


def _groups(x: Any, more: tuple[Any, ...]) -> tuple[list[Any], Labels]:
    value = unpack(x)
    if value.type == "list":
        return columns_in(x), value.names
    if value.data.ndim == 2:
        table, _, names = grid_of(x)
        return list(table.T), names
    return [x, *more], None


def _summary(groups: list[Any], names: Array, coef: float) -> dict[str, Any]:
    """Return what R's ``boxplot`` does."""
    if any(unpack(group).type == "character" for group in groups):
        raise PysideError("boxplot() needs numbers, not text.", "Leave out the columns of text.")
    boxes = [boxplot_stats(group, coef) for group in groups]
    outliers = [len(unpack(box["out"])) for box in boxes]
    return {
        "stats": np.column_stack([box["stats"] for box in boxes]),
        "n": vector([float(box["n"]) for box in boxes]),
        "conf": np.column_stack([box["conf"] for box in boxes]),
        "out": c(*(box["out"] for box in boxes)),
        "group": vector(np.arange(1.0, len(boxes) + 1).repeat(outliers)),
        "names": characters(names),
    }


@method("boxplot", "default")
def _boxplot(
    x: Any,
    *more: Any,
    data: Any = None,
    subset: Any = None,
    range: float = 1.5,
    outline: bool = True,
    names: Any = None,
    plot: bool = True,
    border: Any = None,
    col: Any = "lightgray",
    boxwex: float = 0.8,
    horizontal: bool = False,
    add: bool = False,
    at: Any = None,
    **par: Any,
) -> dict[str, Any]:
    titles: tuple[Any, ...] = None, None
    if isinstance(x, Formula):
        frame, _ = formula_frame(x, more[0] if more else data, subset, {})
        response, *factors = columns_in(frame)
        titles = " : ".join(frame.columns[1:]), frame.columns[0]
        x = split(response, factors if len(factors) > 1 else factors[0])
    groups, found = _groups(x, more)
    result = _summary(
        groups, names_or_numbers(found if names is None else names, len(groups)), range
    )
    if not plot:
        return result

    places = np.arange(1.0, len(groups) + 1) if at is None else doubles(at)
    order = slice(None, None, -1 if horizontal else 1)
    stats, outliers = result["stats"], doubles(result["out"])
    if not add:
        # R's xlim is that of the groups, whichever way the boxes lie.
        along = par.pop("xlim", (places.min() - 0.5, places.max() + 0.5))
        xlim, ylim = (along, par.pop("ylim", extent(stats, outliers if outline else [])))[order]
        start_plot(xlim, ylim, par)
    width = boxwex * (0.5 if len(groups) == 1 else min(np.diff(np.sort(places)).min(), 1))
    style = filled(col, border, only(par, "lwd")) | {"width": width, "horizontal": horizontal}
    draw("boxes", style, at=places, **dict(zip(_LEVELS, stats, strict=True)))
    if outline:
        across, up = (places[integers(result["group"]) - 1], outliers)[order]
        draw("points", only(par, "pch", "cex"), x=across, y=up)
    if len(groups) > 1 and par.get("axes", True):
        axis(2 if horizontal else 1, places, result["names"], **for_axes(par))
    xlab, ylab = titles[order]
    furnish(par, (1 if horizontal else 2,), xlab=xlab, ylab=ylab)
    return result
