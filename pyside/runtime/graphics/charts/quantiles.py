"""Normal quantile plots."""

from typing import Any

import numpy as np

from pyside.runtime.base.coercion import doubles
from pyside.runtime.graphics.charts.scatter import scatter
from pyside.runtime.graphics.parts.shapes import abline
from pyside.runtime.registry import implements
from pyside.runtime.stats.distributions.continuous import ppoints, qnorm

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
