"""The psych package's checks of data that come before a PCA. `psych` has the analyses."""

from pyside.runtime.psych_screening.adequacy import cortest_bartlett, kmo, tr
from pyside.runtime.psych_screening.correlations import corr_test
from pyside.runtime.psych_screening.description import describe

__all__ = ["corr_test", "cortest_bartlett", "describe", "kmo", "tr"]
