"""psych's ``fa.plot``: the variables at their loadings."""

from typing import Any

import numpy as np

from pyside.rtypes import unpack
from pyside.runtime.base.building import characters
from pyside.runtime.base.coercion import strings
from pyside.runtime.graphics import abline, pairs, plot, points, text
from pyside.runtime.graphics.arguments import given
from pyside.runtime.graphics.grids import grid_of
from pyside.runtime.registry import implements

_COLOURS = np.array(["black", "blue", "red", "gray"])
_FIRST_SYMBOL = 19


@implements("fa.plot", kind="null", package="psych")
def fa_plot(
    ic_results: Any,
    *,
    cut: float = 0,
    labels: Any = None,
    title: Any = "Principal Component Analysis",
    xlim: Any = None,
    ylim: Any = None,
    cex: Any = None,
) -> None:
    """Plot each pair of components, with the variables marked by the one they load on most.

    Those with no loading of at least `cut` in size form a group of their own.
    """
    loadings = ic_results["loadings"] if unpack(ic_results).type == "list" else ic_results
    grid = grid_of(loadings)
    sizes, count = abs(grid.values), grid.values.shape[1]
    groups = np.where(sizes.max(axis=1) < cut, count, sizes.argmax(axis=1))
    colours = characters(_COLOURS[groups % len(_COLOURS)])
    marks = {"pch": _FIRST_SYMBOL + groups, "col": colours, "bg": colours}
    names = strings(np.arange(1, len(groups) + 1) if labels is None else labels)
    frame = given({"main": title, "xlim": xlim, "ylim": ylim})

    def panel(x: Any, y: Any) -> None:
        points(x, y, **marks)
        if labels is not None:
            text(x, y, characters(names), pos=1, col=colours, cex=cex)

    if count > 2:
        pairs(loadings, panel=panel, **frame)
        return
    plot(loadings, **marks, **frame)
    abline(h=0, v=0)
    text(loadings, labels=characters(names), pos=1, cex=cex)
