"""The ellipses of ``stat_ellipse``. plotnine's own need memory for the square of the points."""

import numpy as np

from pyside.rtypes import Array
from pyside.runtime.base.arguments import choice

# The degrees of freedom, the most steps and the tolerance that MASS documents for cov.trob.
_FREEDOM, _MOST_STEPS, _TOLERANCE = 5, 25, 0.01
_FEWEST_POINTS = 4


def _fit_t(points: Array) -> tuple[Array, Array]:
    """Return the centre and the scatter of a multivariate t, by reweighting the points."""
    centre, weights = points.mean(axis=0), np.full(len(points), 1 + 2 / _FREEDOM)
    for _ in range(_MOST_STEPS):
        centred, before = points - centre, weights
        precision = np.linalg.inv(weights * centred.T @ centred / weights.sum())
        weights = (_FREEDOM + 2) / (_FREEDOM + ((centred @ precision) * centred).sum(axis=1))
        centre = weights @ points / weights.sum()
        if abs(weights - before).max() < _TOLERANCE:
            break
    return centre, weights * centred.T @ centred / len(points)


def data_ellipse(points: Array, kind: str, level: float, segments: int) -> Array:
    """Return the outline that holds `level` of a fitted "t" or "norm" distribution.

    For "euclid" it is a circle of radius `level`. Too few points have none.
    """
    kind = choice(kind, ("t", "norm", "euclid"))
    if len(points) < _FEWEST_POINTS:
        return points[:0]
    angles = np.linspace(0, 2 * np.pi, int(segments) + 1)
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    if kind == "euclid":
        return np.asarray(points.mean(axis=0) + level * ring)
    centre, scatter = _fit_t(points) if kind == "t" else (points.mean(axis=0), np.cov(points.T))
    # Twice the quantile of F on 2 and n - 1 degrees of freedom, which has this closed form.
    freedom = len(points) - 1
    squared_radius = freedom * np.expm1(-2 * np.log1p(-level) / freedom)
    return np.asarray(centre + np.sqrt(squared_radius) * ring @ np.linalg.cholesky(scatter).T)
