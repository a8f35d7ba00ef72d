"""Cleveland's robust locally weighted line through a scatterplot."""

from bisect import bisect_left
from functools import reduce
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array
from pyside.runtime.base.coercion import doubles
from pyside.runtime.graphics.arguments import only
from pyside.runtime.graphics.coordinates import coordinates
from pyside.runtime.graphics.marks import draw
from pyside.runtime.registry import implements


def _anchors(x: Array, delta: float) -> list[int]:
    """Choose where to fit: each time the last point within `delta`, or else the next."""
    chosen = [0]
    while (here := x[chosen[-1]]) < x[-1]:
        beyond, out_of_reach = np.searchsorted(x, [here, here + delta], "right")
        chosen.append(max(beyond, out_of_reach - 1))
    return chosen


def _taper(shares: Array, power: int) -> Array:
    """Return the bisquare (2) or the tricube (3) weights, which R rounds off at both ends."""
    # By products, since NumPy's cube is many times slower.
    rest = 1 - reduce(np.multiply, [shares] * power)
    weights: Array = reduce(np.multiply, [rest] * power)
    weights[shares <= 0.001], weights[shares > 0.999] = 1, 0
    return weights


def _dot(a: Array, b: Array) -> float:
    # Not `@`, whose threads take longer to wake than the sum does.
    return float(np.einsum("i,i", a, b))


def _local_fit(x: Array, y: Array, at: int, count: int, trust: Array) -> float:
    """Fit a line to the `count` nearest of the sorted `x`, and return its height at ``x[at]``."""
    here, last_start = x[at], len(x) - count
    # The neighbours are a run, which moves right for as long as that brings its ends nearer.
    start = bisect_left(range(last_start), True, key=lambda i: here - x[i] <= x[i + count] - here)
    radius = max(here - x[start], x[start + count - 1] - here)
    near = slice(start, max(start + count, x.searchsorted(here, "right")))
    offsets = x[near] - here
    weights = trust[near] * _taper(abs(offsets) / (radius or 1), 3)
    if (total := float(weights.sum())) <= 0:
        return float(y[at])
    centre, level = _dot(weights, offsets) / total, _dot(weights, y[near]) / total
    offsets -= centre
    moments = weights * offsets
    spread = _dot(moments, offsets)
    if np.sqrt(spread / total) <= 0.001 * (x[-1] - x[0]):
        return level
    return level - centre * _dot(moments, y[near] - level) / spread


@implements("lowess", kind="list")
def lowess(
    x: Any, y: Any = None, f: float = 2 / 3, iter: int = 3, delta: float | None = None
) -> dict[str, Array]:
    """Fit a line to the nearest share `f` of the points, `iter` more times without outliers."""
    across, up = coordinates(x, y)[:2]
    if not len(across) or not np.isfinite(across + up).all():
        raise PysideError("lowess() needs finite numbers.", "Drop the missing values first.")
    order = np.argsort(across, kind="stable")
    across, up, trust = across[order], up[order], np.ones(len(order))
    count = min(max(int(f * len(up) + 1e-7), 2), len(up))
    anchors = _anchors(across, 0.01 * np.ptp(across) if delta is None else delta)
    for _ in range(int(iter) + 1):
        heights = [_local_fit(across, up, at, count, trust) for at in anchors]
        fitted = np.interp(across, across[anchors], heights)
        errors = abs(up - fitted)
        if (limit := 6 * np.median(errors)) <= 1e-7 * errors.mean():
            break
        trust = _taper(errors / limit, 2)
    return {"x": across, "y": fitted}


@implements("panel.smooth", kind="null")
def panel_smooth(
    x: Any, y: Any, *, col_smooth: Any = 2, span: float = 2 / 3, iter: int = 3, **par: Any
) -> None:
    """Add points, and their `lowess` line."""
    across, up = doubles(x), doubles(y)
    draw("points", only(par, "col", "bg", "pch", "cex"), x=across, y=up)
    if (known := np.isfinite(across + up)).any():
        line = lowess(across[known], up[known], span, iter)
        draw("path", only(par, "lty", "lwd") | {"col": col_smooth}, **line)
