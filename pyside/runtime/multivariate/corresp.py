"""MASS's `corresp`, with its print method."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.methods.checks import require_size
from pyside.methods.conventions.geometry import check_counts, correspondence_axes
from pyside.methods.conventions.tables import numeric_frame
from pyside.rtypes import Array, Formula, Labels, RList, Value, labels_from, pack, unpack
from pyside.runtime.base.building import matrix, record, vector
from pyside.runtime.base.coercion import integer
from pyside.runtime.base.groups.tables import table, xtabs
from pyside.runtime.dispatch import method
from pyside.runtime.io.console import cat
from pyside.runtime.multivariate.orientation import Orient, oriented
from pyside.runtime.multivariate.values import numbers
from pyside.runtime.printing.values import print_
from pyside.runtime.registry import implements
from pyside.runtime.text.numbers import format_numbers


@implements("corresp", kind="list", package="MASS")
def corresp(
    x: Any, y: Any = None, nf: Any = None, *, data: Any = None, orient: Orient = None
) -> Any:
    """Score rows and columns so that they correlate most, with LAPACK's signs.

    `x` is a table of counts, a factor to tabulate against `y`, or a formula of two factors. As in
    R, a second argument without a name is `nf`, `y` or `data`, whichever goes with `x`.
    """
    if isinstance(x, Formula):
        x = pack(unpack(xtabs(x, y if data is None else data)).with_attributes({"class": "table"}))
    elif isinstance(x, pd.Categorical):
        x = table(x=x, y=y)
    elif nf is None:
        nf = y
    counts = _labelled(numbers(x, "corresp"))
    rows, columns = counts.dimnames
    cells = numeric_frame(pd.DataFrame(counts.data, rows, columns))
    require_size(cells.shape, 2, 2, "corresp()")
    check_counts(cells)
    if (cells.to_numpy() % 1).any():
        warn("corresp(): some cells are not whole numbers.")
    count = 1 if nf is None else integer(nf)
    # As in R, the count may include the last axis, which is null and has arbitrary scores.
    if not 1 <= count <= min(cells.shape):
        raise PysideError(
            f"corresp(): nf is {count}.", f"Ask for 1 to {min(cells.shape) - 1} axes."
        )
    # `quant3` refuses null axes, which scripts do ask for, so this takes the route of `ca`.
    axes = correspondence_axes(cells.to_numpy(), count, min(cells.shape) - 1, "lapack")

    def scores(standard: Array, names: Labels) -> Any:
        return vector(standard[:, 0], names) if count == 1 else matrix(standard, names)

    fields = {
        "cor": vector(axes.kept),
        "rscore": scores(axes.rows, rows),
        "cscore": scores(axes.columns, columns),
        "Freq": pack(counts),
    }
    return oriented(record(fields, "correspondence"), orient)


def _labelled(counts: Value) -> Value:
    """Give a table the names, and the names of its sides, that MASS makes up for it."""
    if not counts.has_labels:
        made_up = (
            labels_from((f"{title[0]} {number + 1}" for number in range(size)), title)
            for title, size in zip(("Row", "Col"), counts.data.shape, strict=True)
        )
        return counts.with_labels(*made_up)
    if any(title is not None for title in counts.titles):
        return counts
    titled = zip(counts.labels, ("Row", "Column"), strict=True)
    return counts.with_labels(
        *(None if side is None else side.rename(title) for side, title in titled)
    )


@method("print", "correspondence")
def _print_correspondence(x: RList, digits: int | None = None) -> RList:
    cat("First canonical correlation(s):", *format_numbers(np.ravel(x.cor), digits), "\n")
    sides = unpack(x.Freq).dimnames
    for side, default, scores in zip(sides, ("Row", "Column"), (x.rscore, x.cscore), strict=True):
        cat("\n", default if side is None else side.name or "", "scores:\n")
        print_(scores)
    return x
