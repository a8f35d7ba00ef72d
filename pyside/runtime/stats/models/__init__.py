"""Linear and generalised linear models."""

from pyside.runtime.stats.models import analysis_of_variance, generalised, prediction, summaries  # noqa: F401
