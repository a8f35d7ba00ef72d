"""gridExtra's ``grid.arrange``, for ggplots."""

import math
from copy import deepcopy
from functools import partial
from typing import Any

from pyside.errors import PysideError
from pyside.runtime.ggplot2.declaring import extensions, plotnine
from pyside.runtime.ggplot2.marks import record
from pyside.runtime.graphics import devices
from pyside.runtime.graphics.scene import Pair
from pyside.runtime.registry import implements


@implements("grid.arrange", kind="null", package="gridExtra")
def grid_arrange(
    *args: Any, grobs: Any = (), nrow: int | None = None, ncol: int | None = None
) -> None:
    """Draw several plots on one page, row by row."""
    plots = [*args, *(grobs.values() if isinstance(grobs, dict) else grobs)]
    if not plots or not all(isinstance(plot, extensions().Plot) for plot in plots):
        raise PysideError("grid.arrange() is supported for ggplots only.")
    across = int(ncol or math.ceil(len(plots) / (nrow or math.ceil(math.sqrt(len(plots))))))
    for plot in plots:
        record(plot)
    settled = [plot.settled() for plot in plots]
    devices.add_figure(partial(_figure, settled, across, devices.current().size))


def _figure(plots: list[Any], across: int, size: Pair) -> Any:
    from plotnine.composition import Beside, Stack, plot_spacer

    cells = [*plots, *(plot_spacer() for _ in range(-len(plots) % across))]
    cells = [deepcopy(cell) + plotnine().theme(figure_size=size) for cell in cells]
    return Stack([Beside(cells[at : at + across]) for at in range(0, len(cells), across)]).draw()
