"""The psych package's components. `psych_screening` has its checks of data."""

from pyside.runtime.psych import biplots  # noqa: F401
from pyside.runtime.psych.loading_plots import fa_plot
from pyside.runtime.psych.parallel import fa_parallel, scree, vss_scree
from pyside.runtime.psych.principal import principal

__all__ = ["fa_parallel", "fa_plot", "principal", "scree", "vss_scree"]
