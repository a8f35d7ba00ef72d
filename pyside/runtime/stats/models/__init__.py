"""Linear and generalised linear models, and linear discriminants."""

from pyside.runtime.stats.models import analysis_of_variance, discriminants, generalised, summaries  # noqa: F401
