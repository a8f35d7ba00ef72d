"""R's random numbers, linear algebra, distances, clustering, tests and linear models."""

from pyside.runtime.registry import exports
from pyside.runtime.stats import (  # noqa: F401
    analysis_of_variance,
    clustering,
    correlation_tests,
    densities,
    diagnostics,
    distances,
    distributions,
    draws,
    factor_analysis,
    families,
    generalised_models,
    householder,
    hypothesis_tests,
    linear_algebra,
    linear_models,
    model_summaries,
    other_distributions,
    sample_tests,
    sampling,
    scatter,
    smoothing,
    time_series,
)
from pyside.runtime.stats.stream import random_state

_functions = exports(__name__)
globals().update(_functions)
__all__ = ["random_state", *_functions]
