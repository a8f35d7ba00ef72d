"""A sample's distribution function, interpolation, and noise that parts tied values."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyside.rtypes import pack
from pyside.runtime.base.building import vector
from pyside.runtime.base.coercion import doubles, integer
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.base.numbers import numeric
from pyside.runtime.base.operators.arithmetic import add
from pyside.runtime.base.vectors.sequences import seq
from pyside.runtime.registry import implements
from pyside.runtime.stats.random.continuous import runif


@implements("ecdf")
def ecdf(x: Any) -> Callable[[Any], Any]:
    """Return the function that gives the share of `x` at or below a value."""
    data = np.sort(doubles(numeric(x, "ecdf")))
    data = data[~np.isnan(data)]

    def share(v: Any) -> Any:
        points = doubles(v)
        counts = np.searchsorted(data, points, "right")
        return vector(np.where(np.isnan(points), np.nan, counts / len(data)))

    return share


@implements("approx", kind="list")
def approx(x: Any, y: Any, xout: Any = None, *, n: Any = 50, rule: int = 1) -> dict[str, Any]:
    """Interpolate linearly. Outside `x` the result is NA, or the nearest value by rule 2."""
    across, up = doubles(x), doubles(y)
    known = ~np.isnan(across + up)
    knots, places = np.unique(across[known], return_inverse=True)
    heights = np.bincount(places, up[known]) / np.bincount(places)
    if xout is None:
        xout = seq(knots[0], knots[-1], length_out=n)
    outside = None if integer(rule) == 2 else np.nan
    return {"x": xout, "y": vector(np.interp(doubles(xout), knots, heights, outside, outside))}


@implements("jitter")
def jitter(x: Any, factor: float = 1, amount: float | None = None) -> Any:
    """Add uniform noise, by default up to a fifth of the smallest gap between values."""
    value = numeric(x, "jitter")
    data = doubles(value)[np.isfinite(doubles(value))]
    extent = np.ptp(data) or abs(data[0]) or 1
    if amount is None:
        distinct = np.unique(round_(data, 3 - np.floor(np.log10(extent))))
        gap = np.diff(distinct).min() if len(distinct) > 1 else (distinct[0] or extent) / 10
        amount = factor / 5 * abs(gap)
    reach = amount or factor * extent / 50
    return add(pack(value), runif(len(value), -reach, reach))
