"""Several plots on one page, as patchwork's operators and ``grid.arrange`` put them."""

import math
import operator
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, replace
from string import ascii_lowercase, ascii_uppercase
from typing import Any, ClassVar

from pyside.errors import PysideError
from pyside.runtime.base.coercion import strings
from pyside.runtime.dispatch import method
from pyside.runtime.ggplot2.declaring import extensions, plotnine
from pyside.runtime.graphics.scene import Pair

# patchwork keeps this many plots in one row, and fills a square with more.
_LONGEST_ROW = 3


@dataclass(frozen=True)
class Arrangement:
    """Plots, or smaller arrangements, in a grid that is filled row by row."""

    R_CLASS: ClassVar = ("patchwork", "ggplot", "gg")
    parts: tuple[Any, ...]
    across: int
    symbol: str = ""
    """The operator that made it, which adds to it where another would nest it."""

    def __add__(self, other: Any) -> "Arrangement":
        """Add a plot to the grid, or anything else to the last plot."""
        if is_plot(other):
            return joined("+", self, other)
        return replace(self, parts=(*self.parts[:-1], self.parts[-1] + other))

    def settled(self) -> "Arrangement":
        """Return a copy that is safe from later changes to variables."""
        return _each_plot(self, lambda plot: plot.settled())  # type: ignore[no-any-return]


def is_plot(x: Any) -> bool:
    """Tell a whole plot, or an arrangement, from a layer or a theme."""
    return isinstance(x, Arrangement | extensions().Plot)


def plots_in(x: Any) -> list[Any]:
    """List the single plots in an arrangement, or the one that `x` is."""
    if isinstance(x, Arrangement):
        return [plot for part in x.parts for plot in plots_in(part)]
    return [x]


def unseeded_jitters(x: Any) -> list[Any]:
    """List the positions for which R draws a seed each time that it lays out `x`."""
    positions = (layer.position for plot in plots_in(x) for layer in plot.layers)
    return [position for position in positions if not getattr(position, "is_seeded", True)]


def _each_plot(x: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(x, Arrangement):
        return replace(x, parts=tuple(_each_plot(part, change) for part in x.parts))
    return change(x)


def joined(symbol: str, left: Any, right: Any) -> Arrangement:
    """Put `right` below `left` for ``/``, beside it for ``|``, and in the next cell for ``+``."""
    if not is_plot(right):
        raise PysideError(f"{symbol} after a ggplot is supported only before another ggplot.")
    goes_on = isinstance(left, Arrangement) and left.symbol == symbol
    parts = (*left.parts, right) if goes_on else (left, right)
    is_row = symbol == "|" or len(parts) <= _LONGEST_ROW
    across = 1 if symbol == "/" else len(parts) if is_row else math.ceil(math.sqrt(len(parts)))
    extensions().Plot.latest = arrangement = Arrangement(parts, across, symbol)
    return arrangement


def in_grid(caller: str, parts: Any, more: Any, nrow: Any, ncol: Any, labels: Any = None) -> Any:
    """Arrange `parts`, and those in the list `more`, row by row. `labels` go in their corners."""
    plots = [*parts, *(more.values() if isinstance(more, dict) else more or ())]
    if not plots or not all(map(is_plot, plots)):
        raise PysideError(f"{caller}() is supported for ggplots only.")
    if nrow and ncol and nrow * ncol < len(plots):
        raise PysideError(f"{caller}(): {len(plots)} plots do not fit on one page.", "Add a row.")
    # The others lay out their plots when they are called, and some more than once.
    if caller != "grid.arrange" and any(map(unseeded_jitters, plots)):
        raise PysideError(
            f"{caller}() of jittered points needs a seed.", "Use position_jitter(seed = 1)."
        )
    texts = list(strings(labels))
    tags = {"AUTO": ascii_uppercase, "auto": ascii_lowercase}.get("".join(texts), texts)
    for at, tag in enumerate(tags[: len(plots)]):
        plots[at] = plots[at] + plotnine().labs(tag=tag)
    across = ncol or math.ceil(len(plots) / nrow if nrow else math.sqrt(len(plots)))
    return Arrangement(tuple(plots), int(across))


method("+", "ggplot")(operator.add)


@method("/", "ggplot")
def _above(x: Any, y: Any) -> Arrangement:
    return joined("/", x, y)


@method("|", "ggplot")
def _beside(x: Any, y: Any) -> Arrangement:
    return joined("|", x, y)


@method("&", "ggplot")
def _added_to_all(x: Any, y: Any) -> Any:
    extensions().Plot.latest = changed = _each_plot(x, lambda plot: plot + y)
    return changed


def figure(x: Any, size: Pair) -> Any:
    """Render a plot or an arrangement."""
    return _composed(x, plotnine().theme(figure_size=size)).draw()


def _composed(x: Any, theme: Any) -> Any:
    from plotnine.composition import Beside, Stack, plot_spacer

    if not isinstance(x, Arrangement):
        plot = deepcopy(x)
        plot += theme
        return plot
    spacers = (plot_spacer() for _ in range(-len(x.parts) % x.across))
    cells = [_composed(cell, theme) for cell in (*x.parts, *spacers)]
    return Stack([Beside(cells[at : at + x.across]) for at in range(0, len(cells), x.across)])
