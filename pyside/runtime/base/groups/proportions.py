"""The totals and the shares of a table."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import (
    Value,
    labels_from,
    objects,
    pack,
    unpack,
)
from pyside.runtime.base.arguments import (
    Named,
    as_arguments,
    bound,
)
from pyside.runtime.base.arrays.margins import axes_of, margin_totals, sweep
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
    if callable(fun):
        fun = {fun.__name__.removesuffix("_"): fun}
    summaries = [Named("Sum", sum_)] if fun is None else as_arguments(fun)
    axes = range(len(value.dim)) if margin is None else axes_of(value, margin)
    if fun is not None and len(axes) > 1 and not quiet:
        print("Margins computed over dimensions\nin the following order:")
        for number, axis in enumerate(axes, 1):
            print(f"{number}: {value.titles[axis] or ''}")
    data, labels = value.data.astype(float), list(value.dimnames)
    for step, axis in enumerate(axes):
        own = [summaries[step]] if len(summaries) == len(axes) > 1 else summaries
        if len(own) == 1 and unpack(own[0].value).type == "list":
            own = as_arguments(own[0].value)
        side = labels[axis]
        old = [""] * data.shape[axis] if side is None else list(side)
        labels[axis] = labels_from([*old, *(name for name, _ in own)], value.titles[axis])
        added = [np.apply_along_axis(bound(f, (), {}), axis, data) for _, f in own]
        data = np.concatenate([data, *(np.expand_dims(extra, axis) for extra in added)], axis)
    classes = objects(["table", *r_class(Value(data, "double", one_dimensional=True))])
    kept = {"class": classes} if "table" in value.classes else {}
    return pack(Value(data, "double", tuple(labels), kept, data.ndim == 1))
