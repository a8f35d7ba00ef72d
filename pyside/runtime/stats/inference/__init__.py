"""Hypothesis tests."""

from pyside.runtime.stats.inference import (  # noqa: F401
    adjustment,
    chi_squared,
    correlation,
    exact,
    independence,
    locations,
    normality,
    variances,
)
