"""gridExtra's ``grid.arrange``, for ggplots."""

import math
from functools import partial
from typing import Any

from pyside.errors import PysideError
from pyside.runtime.ggplot2.arrangements import Arrangement, figure, is_plot
from pyside.runtime.ggplot2.marks import record
from pyside.runtime.graphics import devices
from pyside.runtime.registry import implements


@implements("grid.arrange", kind="null", package="gridExtra")
def grid_arrange(
    *args: Any, grobs: Any = (), nrow: int | None = None, ncol: int | None = None
) -> None:
    """Draw several plots on one page, row by row."""
    plots = [*args, *(grobs.values() if isinstance(grobs, dict) else grobs)]
    if not plots or not all(map(is_plot, plots)):
        raise PysideError("grid.arrange() is supported for ggplots only.")
    across = int(ncol or math.ceil(len(plots) / (nrow or math.ceil(math.sqrt(len(plots))))))
    page = Arrangement(tuple(plots), across)
    record(page)
    devices.add_figure(partial(figure, page.settled(), devices.current().size))
