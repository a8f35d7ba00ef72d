"""The psych package: `principal`, and the checks of data that come before it."""

from pyside.runtime.psych import biplots  # noqa: F401
from pyside.runtime.psych.description import describe
from pyside.runtime.psych.loading_plots import fa_plot
from pyside.runtime.psych.parallel import fa_parallel
from pyside.runtime.psych.principal import principal
from pyside.runtime.psych.screening import cortest_bartlett, kmo, tr

__all__ = ["cortest_bartlett", "describe", "fa_parallel", "fa_plot", "kmo", "principal", "tr"]
