"""gridExtra's ``grid.arrange``, for ggplots."""

import math
from typing import Any

from pyside.runtime.ggplot2.arrangements import in_grid
from pyside.runtime.ggplot2.figures import show
from pyside.runtime.registry import implements


@implements("grid.arrange", kind="null", package="gridExtra")
def grid_arrange(
    *args: Any, grobs: Any = (), nrow: int | None = None, ncol: int | None = None
) -> None:
    """Draw several plots on one page, row by row."""
    rows = nrow or (None if ncol else math.ceil(math.sqrt(len(args) + len(grobs))))
    show(in_grid("grid.arrange", args, grobs, rows, ncol))
