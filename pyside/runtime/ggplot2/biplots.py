"""The layers that the packages which draw ordinations with ggplot2 have in common."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from pyside.rtypes import Array
from pyside.runtime.base.arguments import choice
from pyside.runtime.ggplot2.declaring import extensions
from pyside.runtime.ggplot2.layers import layer
from pyside.runtime.ggplot2.mappings import aes
from pyside.runtime.ggplot2.themes import arrow
from pyside.runtime.graphics.geometry import ellipse, hull

_HEAD_LENGTH = 0.08
"""In inches."""


def arrows_to(x: str, y: str, data: Any, mapped: Mapping[str, str] = {}, **looks: Any) -> Any:
    """Make a layer of arrows from the origin to the places in the columns `x` and `y`."""
    ends = aes(0, 0, xend=x, yend=y, **mapped)
    return layer("geom_segment", ends, data, arrow=arrow(length=_HEAD_LENGTH), **looks)


def labels(repel: Any, mapping: Any, data: Any = None, **looks: Any) -> Any:
    """Make a layer of labels that either keep clear of each other or stand at their places."""
    return layer("geom_text_repel" if repel else "geom_text", mapping, data, **looks)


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
    return np.asarray(points[hull(points)])


def _confidence_ellipse(level: float, points: Array) -> Array:
    """Return the region in which the group's mean is thought to lie."""
    if len(points) < 2:
        return points[:0]
    errors = points.std(axis=0, ddof=1) / np.sqrt(len(points))
    return ellipse(points.mean(axis=0), radius(level) * errors, np.corrcoef(points.T)[0, 1], 100)


def enclosure(kind: str, level: float, mapping: Any, **options: Any) -> Any:
    """Make a layer that shades an ellipse or the convex hull of each group."""
    kind = choice(kind, ("convex", "confidence", "t", "norm", "euclid"))
    if kind in ("convex", "confidence"):
        shape = _hull if kind == "convex" else partial(_confidence_ellipse, level)
        return outline(shape, "polygon", mapping, **options)
    return layer("stat_ellipse", mapping, geom="polygon", type=kind, level=level, **options)


def means(mapping: Any, **looks: Any) -> Any:
    """Make a layer with a large point at the mean of each group."""
    return outline(lambda points: points.mean(axis=0), "point", mapping, size=4, **looks)
