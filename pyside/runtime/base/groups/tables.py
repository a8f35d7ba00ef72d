"""Contingency tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import (
    Array,
    Formula,
    Value,
    columns_of,
    is_frame,
    labels_from,
    objects,
    pack,
    unpack,
)
from pyside.runtime.base.arguments import (
    Named,
    as_arguments,
    bound,
    choice,
    dots,
    source_texts,
    symbol_or_blank,
)
from pyside.runtime.base.arrays.margins import axes_of, margin_totals, sweep
from pyside.runtime.base.coercion import doubles, integer, strings
from pyside.runtime.base.dataframes.making import default_labels
from pyside.runtime.base.factor_codes import cell_numbers, codes_of, make_factor
from pyside.runtime.base.indexing.extraction import from_array
from pyside.runtime.base.maths.summaries import sum_
from pyside.runtime.base.models.formulas import model_frame, terms
from pyside.runtime.base.numbers import numeric, whole_numbers
from pyside.runtime.base.objects.conversion import matrix_value
from pyside.runtime.base.operators.arithmetic import divide
from pyside.runtime.base.vectors.combining import concatenated
from pyside.runtime.base.vectors.factors import factor, factor_value
from pyside.runtime.dispatch import r_class
from pyside.runtime.registry import implements


def _counted(factors: list[Value], titles: Sequence[str], weights: Array | None = None) -> Value:
    cells = cell_numbers(factors, len(factors[0]))
    shape = tuple(len(part.levels) for part in factors)
    counts = np.bincount(cells + 1, weights, int(np.prod(shape)) + 1)[1:].reshape(shape, order="F")
    labels = tuple(labels_from(f.levels, title) for f, title in zip(factors, titles, strict=True))
    type = unpack(counts).type
    return Value(counts, type, labels, {"class": "table"}, len(shape) == 1)


def _with_na_level(groups: Value, use_na: str) -> Value:
    codes = codes_of(groups)
    if use_na == "no" or (use_na == "ifany" and (codes >= 0).all()):
        return groups
    levels = np.append(groups.levels, None)  # type: ignore[call-overload]
    return Value(np.where(codes < 0, len(levels), codes + 1), "integer", (), {"levels": levels})


@implements("table")
def table(
    *args: Any,
    exclude: Any = ...,
    use_na: Any = "no",
    dnn: Any = ...,
    arg_names: Sequence[str] = (),
    **named: Any,
) -> Any:
    """Count the combinations of levels.

    `arg_names` has the source text of the unnamed arguments, by which R titles the sides.
    """
    arguments = dots(args, named)
    if len(arguments) == 1 and unpack(arguments[0].value).type == "list":
        arguments, arg_names = as_arguments(arguments[0].value), ()
    if not arguments:
        raise PysideError("nothing to tabulate.")
    titles: list[Any] = [
        name or symbol_or_blank(text)
        for (name, _), text in zip(arguments, source_texts(arguments, arg_names), strict=True)
    ]
    factors = [factor_value(value) for _, value in arguments]
    use_na = choice(use_na, ["no", "ifany", "always"])
    if exclude is not ... and use_na == "no" and not unpack(exclude).missing.any():
        use_na = "ifany"
    factors = [_with_na_level(part, use_na) for part in factors]
    if dnn is not ...:
        titles = [None] * len(factors) if dnn is None else strings(dnn).tolist()
    result = _counted(factors, titles)
    if exclude is ... or exclude is None:
        return pack(result)
    kept = [np.array([level not in strings(exclude) for level in f.levels], bool) for f in factors]
    return pack(from_array(result, kept, drop=False))


@implements("xtabs")
def xtabs(
    formula: Any, data: Any = None, subset: Any = None, *, drop_unused_levels: Any = False
) -> Any:
    """Count the combinations of the right-hand side's levels, or sum the left-hand side."""
    if not isinstance(formula, Formula):
        formula, data = Formula("~ ."), formula
    parsed, frame = terms(formula, data), model_frame(formula, data, subset, None)
    columns = columns_of(frame)
    width = len(columns) - len(parsed.variables)
    weights, titles = concatenated(columns[:width]) if width else None, parsed.variables
    factors = [factor_value(factor(c) if drop_unused_levels else c) for c in columns[width:]]
    if width > 1:
        # The columns on the left-hand side become one more dimension.
        origins = np.repeat(np.arange(width), len(frame))
        factors = [part.with_data(np.tile(part.data, width)) for part in factors]
        names = (name.removeprefix(f"{parsed.response}.") for name in frame.columns[:width])
        factors, titles = [*factors, make_factor(origins, objects(names))], [*titles, ""]
    result = _counted(factors, titles, None if weights is None else doubles(weights))
    if weights is not None and weights.type != "double":
        result = whole_numbers(result, result.data)
    return pack(result.with_attributes({"class": objects(["xtabs", "table"])}))


@implements("tabulate", kind="vector")
def tabulate(bin: Any, nbins: Any = None) -> Any:
    """Count how often each of 1, 2, ... occurs."""
    numbers = doubles(bin)
    numbers = numbers[numbers >= 1].astype(int)
    count = numbers.max(initial=1) if nbins is None else integer(nbins)
    return pack(Value(np.bincount(numbers, minlength=count + 1)[1 : count + 1], "integer"))


@implements("as.table")
def as_table(x: Any) -> Any:
    """Return an array as a table; sides without labels get A, B, C..."""
    if is_frame(x):
        raise PysideError("cannot coerce a data frame to a table.", "Use as.matrix first.")
    value = unpack(x)
    if "table" in value.classes:
        return x
    sides = zip(value.dimnames, value.data.shape, strict=True)
    labels = tuple(default_labels(extent) if side is None else side for side, extent in sides)
    return pack(Value(value.data, value.type, labels, {"class": "table"}, value.data.ndim == 1))


@implements("margin.table", "marginSums")
def margin_table(x: Any, margin: Any = None) -> Any:
    """Return the sums for each level of the dimensions `margin`, or the grand total."""
    if margin is None:
        return sum_(x)
    value = numeric(matrix_value(x), "margin.table")
    sums = margin_totals(value, axes_of(value, margin))
    kept = {"class": value.attributes["class"]} if value.classes else {}
    result = Value(sums.data, sums.type, sums.labels, kept, sums.data.ndim == 1)
    return pack(result if value.type == "double" else whole_numbers(result, result.data))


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
            print(f"{number}: {getattr(value.dimnames[axis], 'name', None) or ''}")
    data, labels = value.data.astype(float), list(value.dimnames)
    for step, axis in enumerate(axes):
        own = [summaries[step]] if len(summaries) == len(axes) > 1 else summaries
        if len(own) == 1 and unpack(own[0].value).type == "list":
            own = as_arguments(own[0].value)
        side = labels[axis]
        old = [""] * data.shape[axis] if side is None else list(side)
        labels[axis] = labels_from([*old, *(name for name, _ in own)], getattr(side, "name", None))
        added = [np.apply_along_axis(bound(f, (), {}), axis, data) for _, f in own]
        data = np.concatenate([data, *(np.expand_dims(extra, axis) for extra in added)], axis)
    classes = objects(["table", *r_class(Value(data, "double", one_dimensional=True))])
    kept = {"class": classes} if "table" in value.classes else {}
    return pack(Value(data, "double", tuple(labels), kept, data.ndim == 1))
