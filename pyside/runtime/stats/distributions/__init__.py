"""Densities, tail probabilities and quantiles, from SciPy."""

from pyside.runtime.stats.distributions import continuous, discrete  # noqa: F401
