"""Contingency tables."""

from collections.abc import Sequence
from math import prod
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
    as_arguments,
    choice,
    dots,
    source_texts,
    symbol_or_blank,
)
from pyside.runtime.base.coercion import doubles, integer, is_list, strings
from pyside.runtime.base.dataframes.grids import table_labels
from pyside.runtime.base.factor_codes import (
    cell_numbers,
    factor_value,
    make_factor,
    with_na_level,
)
from pyside.runtime.base.indexing.extraction import from_array
from pyside.runtime.base.models.formulas import terms
from pyside.runtime.base.models.model_frames import model_frame
from pyside.runtime.base.numbers import in_type_of
from pyside.runtime.base.vectors.combining import concatenated
from pyside.runtime.base.vectors.factors import factor
from pyside.runtime.registry import implements


def _totals(cells: Array, weights: Array | None, count: int) -> Array:
    if weights is None:
        return np.bincount(cells, minlength=count)
    # In extended precision, as ``sum`` adds.
    sums = np.zeros(count, np.longdouble)
    np.add.at(sums, cells, weights.astype(np.longdouble))
    return sums.astype(float)


def _counted(factors: list[Value], titles: Sequence[str], weights: Array | None = None) -> Value:
    cells = cell_numbers(factors, len(factors[0]))
    shape = tuple(len(part.levels) for part in factors)
    counts = _totals(cells + 1, weights, prod(shape) + 1)[1:].reshape(shape, order="F")
    labels = tuple(labels_from(f.levels, title) for f, title in zip(factors, titles, strict=True))
    type = unpack(counts).type
    return Value(counts, type, labels, {"class": "table"}, len(shape) == 1)


def _categories(x: Any, use_na: str) -> Value:
    """Return the factor whose levels are counted: NA and NaN are among them only if asked for."""
    value = unpack(x)
    if use_na != "no":
        groups = factor_value(value)
        return with_na_level(groups) if use_na == "always" or groups.missing.any() else groups
    if value.type == "double":
        value = value.with_data(np.where(value.missing, np.nan, value.data))
    return factor_value(value)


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
    if len(arguments) == 1 and is_list(arguments[0].value):
        arguments, arg_names = as_arguments(arguments[0].value), ()
    if not arguments:
        raise PysideError("nothing to tabulate.")
    titles: list[Any] = [
        name or symbol_or_blank(text)
        for (name, _), text in zip(arguments, source_texts(arguments, arg_names), strict=True)
    ]
    use_na = choice(use_na, ["no", "ifany", "always"])
    if exclude is not ... and use_na == "no" and not unpack(exclude).missing.any():
        use_na = "ifany"
    factors = [_categories(value, use_na) for _, value in arguments]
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
    result = result if weights is None else in_type_of(weights, result)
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
    labels = tuple(table_labels(value))
    return pack(Value(value.data, value.type, labels, {"class": "table"}, value.data.ndim == 1))
