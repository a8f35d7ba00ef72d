"""Hypothesis tests."""

from pyside.runtime.stats.inference import (  # noqa: F401
    adjustment,
    chi_squared,
    correlation,
    independence,
    locations,
    normality,
    variances,
)
