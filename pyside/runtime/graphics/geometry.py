"""Shapes around a cloud of points, each as the rows of an array of shape (n, 2)."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array
from pyside.runtime.base.building import vector
from pyside.runtime.graphics.coordinates import coordinates
from pyside.runtime.registry import implements


def ellipse(centre: Array, spreads: Array, correlation: float, count: int) -> Array:
    """Return `count` points round the ellipse of a covariance, given by its sds and correlation."""
    lag = np.arccos(np.clip(correlation, -1, 1)) / 2
    angles = np.linspace(0, 2 * np.pi, count)[:, None] + [lag, -lag]
    return np.asarray(centre + spreads * np.cos(angles))


def hull(places: Array) -> Array:
    """Return the rows of `places`, from 0, that are the corners of its convex hull, clockwise."""
    from scipy.spatial import ConvexHull, QhullError

    try:
        corners = ConvexHull(places).vertices
    except (QhullError, ValueError):
        # They lie on a line, whose ends sort first and last.
        corners = np.lexsort(places.T)[[0, -1] if len(places) else []]
    # Of equal points, R names the first.
    candidates = np.flatnonzero(np.isin(places[:, 0], places[corners, 0]))
    equal = (places[candidates, None] == places[corners]).all(axis=2)
    corners = np.unique(candidates[equal.argmax(axis=0)]) if len(corners) else corners
    across, up = (places[corners] - places[corners].mean(axis=0)).T
    return np.asarray(corners[np.argsort(np.arctan2(up, -across), kind="stable")])


@implements("chull", kind="vector")
def chull(x: Any, y: Any = None) -> Any:
    """Return the numbers of the points on the convex hull, clockwise."""
    places = np.column_stack(coordinates(x, y, recycle=True)[:2])
    if not np.isfinite(places).all():
        raise PysideError("chull() needs finite coordinates.")
    return vector(hull(places) + 1)
