"""Box plots, on Tukey's hinges."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Formula, unpack
from pyside.runtime.base.building import characters, vector
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.groups.splitting import split
from pyside.runtime.base.maths.quantiles import fivenum
from pyside.runtime.base.models.formulas import model_frame
from pyside.runtime.base.vectors.combining import c
from pyside.runtime.dispatch import method
from pyside.runtime.graphics.canvas import draw, extent, only
from pyside.runtime.graphics.coordinates import columns, grid_of, names_or, numbered
from pyside.runtime.graphics.margins import axis, for_axes, furnish, start_plot
from pyside.runtime.graphics.shapes import filled
from pyside.runtime.registry import implements

LEVELS = ("low", "lower", "median", "upper", "high")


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


def _groups(
    x: Any, more: tuple[Any, ...], par: dict[str, Any], data: Any, subset: Any
) -> tuple[list[Any], Any]:
    if isinstance(x, Formula):
        frame = model_frame(x, more[0] if more else data, subset)
        response, *factors = columns(frame)
        par["titles"] = (" : ".join(frame.columns[1:]), frame.columns[0])
        x = split(response, factors if len(factors) > 1 else factors[0])
    value = unpack(x)
    if value.type == "list":
        return columns(x), value.names
    if value.data.ndim == 2:
        table, _, names = grid_of(x)
        return list(table.T), names
    return [x, *more], None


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
    groups, found = _groups(x, more, par, data, subset)
    if any(unpack(group).type == "character" for group in groups):
        raise PysideError("boxplot() needs numbers, not text.", "Leave out the columns of text.")
    labels = names_or(found, numbered(len(groups))) if names is None else list(strings(names))
    summaries = [boxplot_stats(group, range) for group in groups]
    stats = np.column_stack([summary["stats"] for summary in summaries])
    outs = [doubles(summary["out"]) for summary in summaries]
    out, owners = np.concatenate(outs), np.repeat(np.arange(len(outs)), [len(o) for o in outs])
    if plot:
        places = np.arange(1.0, len(groups) + 1) if at is None else doubles(at)
        order = slice(None, None, -1 if horizontal else 1)
        if not add:
            # R's xlim is that of the groups, whichever way the boxes lie.
            along = par.pop("xlim", (places.min() - 0.5, places.max() + 0.5))
            xlim, ylim = (along, par.pop("ylim", extent(stats, out if outline else [])))[order]
            start_plot(xlim, ylim, par)
        width = boxwex * (0.5 if len(groups) == 1 else min(np.diff(np.sort(places)).min(), 1))
        style = filled(col, border, only(par, "lwd")) | {"width": width, "horizontal": horizontal}
        draw("boxes", style, at=places, **dict(zip(LEVELS, stats, strict=True)))
        if outline:
            across, up = (places[owners], out)[order]
            draw("points", only(par, "pch", "cex"), x=across, y=up)
        if len(groups) > 1 and par.get("axes", True):
            axis(2 if horizontal else 1, places, characters(labels), **for_axes(par))
        xlab, ylab = par.get("titles", (None, None))[order]
        furnish(par, (1 if horizontal else 2,), xlab=xlab, ylab=ylab)
    return {
        "stats": stats,
        "n": vector([float(summary["n"]) for summary in summaries]),
        "conf": np.column_stack([summary["conf"] for summary in summaries]),
        "out": c(*(summary["out"] for summary in summaries)),
        "group": vector(owners + 1.0),
        "names": characters(labels),
    }
