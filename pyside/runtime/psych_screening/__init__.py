"""The psych package's checks of data that come before a PCA. `psych` has the analyses."""

from pyside.runtime.psych_screening.adequacy import cortest_bartlett, kmo, tr
from pyside.runtime.psych_screening.description import describe

__all__ = ["cortest_bartlett", "describe", "kmo", "tr"]
