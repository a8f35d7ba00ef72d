"""Hypothesis tests."""

from pyside.runtime.stats.inference import chi_squared, correlation, variances  # noqa: F401
