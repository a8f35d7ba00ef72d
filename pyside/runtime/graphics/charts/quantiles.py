"""Normal quantile plots, and the steps of ``ecdf``."""

from typing import Any

import numpy as np

from pyside.rtypes import Array
from pyside.runtime.base.coercion import doubles
from pyside.runtime.dispatch import method
from pyside.runtime.graphics.arguments import only, source
from pyside.runtime.graphics.charts.scatter import scatter
from pyside.runtime.graphics.parts.shapes import abline, add_points, segments
from pyside.runtime.registry import implements
from pyside.runtime.stats.distributions.continuous import ppoints, qnorm

_CROWDED_STEPS = 1000
_TITLES = {"main": "Normal Q-Q Plot", "xlab": "Theoretical Quantiles", "ylab": "Sample Quantiles"}


@implements("qqnorm", kind="list", visible=False)
def qqnorm(y: Any, *, plot_it: bool = True, **par: Any) -> Any:
    """Plot a sample against the quantiles of the normal distribution."""
    sample = doubles(y)
    count, normal = int(np.sum(~np.isnan(sample))), np.full(len(sample), np.nan)
    normal[sample.argsort(kind="stable")[:count]] = qnorm(ppoints(count))
    if plot_it:
        scatter(normal, sample, **_TITLES | par)
    return {"x": normal, "y": y}


@implements("qqline", kind="null")
def qqline(y: Any, **par: Any) -> None:
    """Add the line through the quartiles to a normal Q-Q plot."""
    low, high = np.nanquantile(doubles(y), [0.25, 0.75])
    abline((low + high) / 2, (high - low) / (2 * qnorm(0.75)), **par)


def _reach(knots: Array, xlim: Any) -> tuple[Array, float]:
    """Return the limits of a step function's plot, and how far beyond them its ends run."""
    if xlim is not None:
        return doubles(xlim), np.ptp(doubles(xlim))
    room = abs(knots[0]) / 16
    if len(knots) > 1:
        room = max(0.08 * np.ptp(knots), np.median(np.diff(knots)))
    return knots[[0, -1]] + [-room, room], room


@method("lines", "ecdf")
def _steps(x: Any, *, verticals: bool = False, do_points: Any = None, **par: Any) -> None:
    (low, high), room = _reach(knots := np.unique(x.sample), par.get("xlim"))
    knots = knots[(knots >= low - room) & (knots <= high + room)]
    ends = np.r_[low - room, knots, high + room]
    heights, look = doubles(x((ends[:-1] + ends[1:]) / 2)), only(par, "col", "lty", "lwd")
    segments(ends[:-1], heights, ends[1:], heights, **look)
    if verticals:
        segments(knots, heights[:-1], knots, heights[1:], **look)
    if len(knots) < _CROWDED_STEPS if do_points is None else do_points:
        add_points(knots, x(knots), **{"pch": 19} | only(par, "col", "pch", "cex"))
    abline(h=np.array([0, 1]), col="gray70", lty=2)


@method("plot", "ecdf")
def _ecdf(
    x: Any, *, add: bool = False, verticals: bool = False, do_points: Any = None, **par: Any
) -> None:
    if not add:
        titles = {"main": source(par), "xlab": "x", "ylab": "Fn(x)"}
        scatter(_reach(np.unique(x.sample), par.get("xlim"))[0], (0, 1), "n", **titles | par)
    _steps(x, verticals=verticals, do_points=do_points, **par)
