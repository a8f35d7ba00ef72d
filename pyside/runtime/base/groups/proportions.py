"""The totals and the shares of a table."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import (
    Value,
    labels_from,
    objects,
    pack,
)
from pyside.runtime.base.arguments import (
    Named,
    as_arguments,
    match_fun,
)
from pyside.runtime.base.arrays.margins import axes_of, margin_totals, sweep
from pyside.runtime.base.coercion import is_list
from pyside.runtime.base.maths.summaries import sum_
from pyside.runtime.base.numbers import in_type_of, numeric
from pyside.runtime.base.objects.conversion import matrix_value
from pyside.runtime.base.operators.arithmetic import divide
from pyside.runtime.dispatch import r_class
from pyside.runtime.registry import implements


@implements("margin.table", "marginSums")
def margin_table(x: Any, margin: Any = None) -> Any:
    """Return the sums for each level of the dimensions `margin`, or the grand total."""
    if margin is None:
        return sum_(x)
    value = numeric(matrix_value(x), "margin.table")
    sums = margin_totals(value, axes_of(value, margin))
    kept = {"class": value.attributes["class"]} if value.classes else {}
    result = Value(sums.data, sums.type, sums.labels, kept, sums.data.ndim == 1)
    return pack(in_type_of(value, result))


@implements("prop.table", "proportions", kind="same")
def prop_table(x: Any, margin: Any = None) -> Any:
    """Return each cell's share of the whole, or of its row (margin 1) or column (2)."""
    if margin is None:
        return divide(x, sum_(x))
    return sweep(x, margin, margin_table(x, margin), divide)


@implements("addmargins")
def addmargins(a: Any, margin: Any = None, fun: Any = None, quiet: Any = False) -> Any:
    """Add a total, or other summaries given as a named list, along the dimensions `margin`."""
    value = numeric(a, "addmargins")
    if value.dim is None:
        raise PysideError("addmargins needs a table or an array.")
    axes = range(len(value.dim)) if margin is None else axes_of(value, margin)
    if fun is not None and len(axes) > 1 and not quiet:
        print("Margins computed over dimensions\nin the following order:")
        for number, axis in enumerate(axes, 1):
            print(f"{number}: {value.titles[axis] or ''}")
    result = value.with_data(value.data.astype(float), "double").with_attributes({})
    for axis, summaries in zip(axes, _summaries_by_axis(fun, len(axes)), strict=True):
        result = _with_margins(result, axis, summaries)
    kept = {"class": objects(["table", *r_class(result)])} if "table" in value.classes else {}
    return pack(result.with_attributes(kept))


def _summaries_by_axis(fun: Any, count: int) -> list[list[Named]]:
    """A list as long as the margins has an entry for each, which may be a list itself."""
    if fun is None or callable(fun):
        fun = {"Sum": sum_} if fun is None else {fun.__name__.removesuffix("_"): fun}
    given = as_arguments(fun)
    by_axis = [[entry] for entry in given] if len(given) == count else [given] * count
    return [
        as_arguments(own[0].value) if len(own) == 1 and is_list(own[0].value) else own
        for own in by_axis
    ]


def _with_margins(table: Value, axis: int, summaries: list[Named]) -> Value:
    data, labels = table.data, list(table.dimnames)
    added = [np.apply_along_axis(match_fun(function), axis, data) for _, function in summaries]
    old = [""] * data.shape[axis] if (side := labels[axis]) is None else side.tolist()
    labels[axis] = labels_from([*old, *(name for name, _ in summaries)], table.titles[axis])
    data = np.concatenate([data, np.stack(added, axis)], axis)
    return table.with_data(data).with_labels(*labels)
