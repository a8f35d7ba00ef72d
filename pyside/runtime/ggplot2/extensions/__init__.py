"""The classes that extend plotnine's. Import this through `declaring.extensions`."""

from pyside.runtime.ggplot2.extensions.contours import stat_density_2d
from pyside.runtime.ggplot2.extensions.geoms import geom_point, geom_text, geom_text_repel
from pyside.runtime.ggplot2.extensions.plots import Plot
from pyside.runtime.ggplot2.extensions.positions import position_scatter
from pyside.runtime.ggplot2.extensions.statistics import (
    stat_bin,
    stat_curve,
    stat_density,
    stat_ellipse,
    stat_outline,
)

__all__ = [
    "Plot",
    "geom_point",
    "geom_text",
    "geom_text_repel",
    "position_scatter",
    "stat_bin",
    "stat_curve",
    "stat_density",
    "stat_density_2d",
    "stat_ellipse",
    "stat_outline",
]
