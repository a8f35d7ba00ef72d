"""R's random numbers, distributions, clustering, tests and linear models."""

from pyside.runtime.registry import exports
from pyside.runtime.stats import (  # noqa: F401  (importing a module registers its functions)
    clustering,
    densities,
    distributions,
    inference,
    interpolation,
    models,
    random,
    time_series,
)
from pyside.runtime.stats.random.stream import random_state

_functions = exports(__name__)
globals().update(_functions)
__all__ = ["random_state", *_functions]
