"""R's stream of random numbers, and the functions that draw from it."""

from pyside.runtime.stats.random import continuous, counts, sampling  # noqa: F401
