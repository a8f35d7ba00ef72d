"""Cleveland's robust locally weighted line through a scatterplot."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array
from pyside.runtime.base.coercion import doubles
from pyside.runtime.graphics.canvas import draw, only
from pyside.runtime.graphics.coordinates import coordinates
from pyside.runtime.registry import implements


def _anchors(x: Array, delta: float) -> list[int]:
    """Choose where to fit: each time the last point within `delta`, or else the next."""
    chosen = [0]
    while (here := x[chosen[-1]]) < x[-1]:
        beyond, out_of_reach = np.searchsorted(x, [here, here + delta], "right")
        chosen.append(max(beyond, out_of_reach - 1))
    return chosen


def _local_fit(x: Array, y: Array, at: int, count: int, trust: Array) -> float:
    distances = abs(x - x[at])
    radius = np.partition(distances, count - 1)[count - 1]
    shares = distances / radius if radius else np.sign(distances)
    weights = trust * np.where(shares <= 0.001, 1, (shares <= 0.999) * (1 - shares**3) ** 3)
    if weights.sum() <= 0:
        return float(y[at])
    weights /= weights.sum()
    centred = x - weights @ x
    spread = weights @ centred**2
    if np.sqrt(spread) > 0.001 * np.ptp(x):
        weights *= 1 + centred[at] * centred / spread
    return float(weights @ y)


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
        shares = errors / limit
        trust = np.where(shares <= 0.001, 1, (shares <= 0.999) * (1 - shares**2) ** 2)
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
