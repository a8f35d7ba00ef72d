"""ggpubr's ``ggarrange``, for ggplots."""

from typing import Any

from pyside.runtime.ggplot2.arrangements import in_grid
from pyside.runtime.registry import implements


@implements("ggarrange", package="ggpubr")
def ggarrange(
    *args: Any, plotlist: Any = None, ncol: Any = None, nrow: Any = None, labels: Any = None
) -> Any:
    """Put several plots on one page, row by row."""
    return in_grid("ggarrange", args, plotlist, nrow, ncol, labels)
