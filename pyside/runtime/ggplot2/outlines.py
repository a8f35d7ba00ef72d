"""Shapes around a group of points, for the packages that draw ordinations with ggplot2."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from pyside.rtypes import Array
from pyside.runtime.base.arguments import choice
from pyside.runtime.ggplot2.declaring import extensions
from pyside.runtime.ggplot2.layers import layer
from pyside.runtime.graphics.coordinates import chull


def radius(level: float) -> float:
    """Return the radius that holds `level` of a standard normal distribution in the plane."""
    return float(np.sqrt(-2 * np.log1p(-level)))


def circle() -> Array:
    """Return 100 points that go round the unit circle and back, as factoextra and ggbiplot do."""
    angles = np.linspace(-np.pi, np.pi, 50)
    angles = np.append(angles, angles[::-1])
    return np.column_stack([np.cos(angles), np.sin(angles)])


def outline(shape: Callable[[Array], Array], geom: str, mapping: Any, **options: Any) -> Any:
    """Make a layer of `shape`, a function of each group's points."""
    return extensions().stat_outline(mapping, geom=geom, outline=shape, **options)


def _hull(points: Array) -> Array:
    return np.asarray(points[np.atleast_1d(chull(points)) - 1])


def _confidence_ellipse(level: float, points: Array) -> Array:
    """Return the region in which the group's mean is thought to lie."""
    if len(points) < 2:
        return points[:0]
    errors = points.std(axis=0, ddof=1) / np.sqrt(len(points))
    shift = np.arccos(np.corrcoef(points.T)[0, 1]) / 2
    angles = np.linspace(0, 2 * np.pi, 100)[:, None] + [shift, -shift]
    return np.asarray(points.mean(axis=0) + radius(level) * errors * np.cos(angles))


def enclosure(kind: str, level: float, mapping: Any, **options: Any) -> Any:
    """Make a layer that shades an ellipse or the convex hull of each group."""
    kind = choice(kind, ("convex", "confidence", "t", "norm", "euclid"))
    if kind in ("convex", "confidence"):
        shape = _hull if kind == "convex" else partial(_confidence_ellipse, level)
        return outline(shape, "polygon", mapping, **options)
    return layer("stat_ellipse", mapping, geom="polygon", type=kind, level=level, **options)
