"""The figures of a report, on matplotlib axes.

Each function draws on `ax`, or on a new figure, and returns the axes. `lang` is "en" or "ja", and
`axes` picks the two axes of the analysis to show, counting from 1. `drawing`, `labels` and `text`
hold the parts, which work on plain coordinates.
"""

from pyside.report.plots.maps import (
    biplot,
    category_map,
    correlation_circle,
    joint_map,
    sample_map,
)
from pyside.report.plots.overviews import reordered_table, scree

__all__ = [
    "biplot",
    "category_map",
    "correlation_circle",
    "joint_map",
    "reordered_table",
    "sample_map",
    "scree",
]
