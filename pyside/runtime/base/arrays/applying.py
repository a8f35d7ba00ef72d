"""``apply``: a function of each row, column or slice of an array."""

from collections.abc import Callable, Iterable
from functools import partial
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, DeferredSeries, Labels, RType, Value, objects, pack, unpack
from pyside.runtime.base.arguments import bound, match_fun
from pyside.runtime.base.arrays.margins import axes_of, margin_totals
from pyside.runtime.base.coercion import is_list, plain
from pyside.runtime.base.elements import untitled
from pyside.runtime.base.maths.extremes import max_, min_
from pyside.runtime.base.maths.quantiles import median, medians
from pyside.runtime.base.maths.summaries import mean, sd, sum_
from pyside.runtime.base.maths.sums import average, standard_deviation
from pyside.runtime.base.numbers import in_type_of, without_names
from pyside.runtime.base.objects.conversion import matrix_value
from pyside.runtime.base.vectors.combining import bare_vector, concatenated
from pyside.runtime.base.vectors.searching import which_max, which_min
from pyside.runtime.registry import implements

# What common functions give for every row at once, if each has several numbers and no NA.
_BY_ROW: dict[Callable[..., Any], Callable[[Array], Array]] = {
    max_: partial(np.max, axis=1),
    min_: partial(np.min, axis=1),
    mean: average,
    sd: standard_deviation,
    median: medians,
    which_max: lambda rows: rows.argmax(axis=1) + 1,
    which_min: lambda rows: rows.argmin(axis=1) + 1,
}


@implements("apply")
def apply(
    x: Any,
    margin: Any,
    fun: Any,
    *args: Any,
    simplify: Any = True,
    labelled: bool = True,
    **named: Any,
) -> Any:
    """Return `fun` of each row (margin 1) or column (2). Longer results become COLUMNS.

    Unless `labelled`, only the first call gets names, and its result's names serve for all. That
    is several times faster, and right if `fun` does no more than arithmetic and summaries.
    """
    value = matrix_value(x)
    if value.dim is None:
        raise PysideError(
            "apply needs a matrix, an array or a data frame: dim(X) must have a positive length.",
            "For a vector or a list, use sapply.",
        )
    axes = axes_of(value, margin)
    others = [axis for axis in range(len(value.dim)) if axis not in axes]
    shape, inner_shape = ([value.dim[axis] for axis in side] for side in (axes, others))
    slices = value.data.transpose(axes[::-1] + others).reshape(prod(shape), *(inner_shape or [1]))
    results = None
    if simplify and not args and named.keys() <= {"na_rm"}:
        results = _all_at_once(Value(slices, value.type), match_fun(fun), named.get("na_rm"))
    if results is None:
        function = bound(fun, args, named, "newX[, i]")
        labels = _labels_along(value, others)
        results = _each_in_turn(function, slices, value.type, labels, labelled, bool(simplify))
    return pack(_arranged(results, value, axes, others))


def _labels_along(value: Value, axes: list[int]) -> tuple[Labels, ...]:
    labels = tuple(value.dimnames[axis] for axis in axes)
    return untitled(labels) if len(axes) == 1 else labels


def _all_at_once(slices: Value, fun: Any, na_rm: Any) -> Value | None:
    """Return a common summary of every slice without a call for each, if `fun` is one."""
    if slices.data.dtype.kind not in "bif" or len(slices) <= len(slices.data):
        return None
    rows = slices.data.reshape(len(slices.data), -1, order="F")
    slices = slices.with_data(rows)
    if fun is sum_:
        return in_type_of(slices, margin_totals(slices, [0], na_rm))
    if slices.missing.any():
        return margin_totals(slices, [0], na_rm, mean=True) if fun is mean else None
    if fun not in _BY_ROW or (fun is median and slices.type == "logical"):
        return None
    results = unpack(_BY_ROW[fun](rows))
    picks_one = fun in (max_, min_) or (fun is median and rows.shape[1] % 2 == 1)
    return in_type_of(slices, results) if picks_one else results


def _each_in_turn(
    function: Callable[..., Any],
    slices: Array,
    r_type: RType,
    labels: tuple[Labels, ...],
    labelled: bool,
    simplify: bool,
) -> Value:
    """Return the results as a vector or a list; longer ones as the columns of a matrix."""
    results = [*map(function, _packed(slices[:1], r_type, labels))]
    # A list of results would show each one's own names.
    alike = not labelled and simplify and not any(map(is_list, results))
    later = map(function, _packed(slices[1:], r_type, () if alike else labels))
    # Unpacked at once, since a Series for each row would take many times the memory of its data.
    results += (unpack(result) if type(result) is pd.Series else result for result in later)
    if simplify and (simple := _simplified(results, alike)) is not None:
        return simple
    packed = (pack(unpack(r)) if isinstance(r, Value | DeferredSeries) else r for r in results)
    return Value(objects(packed), "list")


def _packed(slices: Array, type: RType, labels: tuple[Labels, ...]) -> Iterable[Any]:
    if type == "double" and slices[:1].size > 1:
        if all(side is None for side in labels):
            return slices
        if len(labels) == 1:
            return (DeferredSeries(part, labels[0]) for part in slices)
    return (pack(Value(part, type, labels)) for part in slices)


def _simplified(results: list[Any], named_alike: bool) -> Value | None:
    if not results:
        return Value(np.empty(0), "double")
    if (vector := bare_vector([*map(without_names, results)])) is not None:
        return vector
    parts = [unpack(result) for result in results]
    if len(set(map(len, parts))) > 1 or any(part.type == "list" for part in parts):
        return None
    whole = plain(concatenated(parts))
    if len(parts[0]) <= 1:
        return whole
    names = parts[0].names
    if names is not None and not named_alike:
        agreed = all(part.names is not None and names.equals(part.names) for part in parts)
        names = names if agreed else None
    return Value(whole.data.reshape((-1, len(parts)), order="F"), whole.type, (names, None))


def _arranged(results: Value, source: Value, axes: list[int], others: list[int]) -> Value:
    """Give the results the shape and the labels of the margins that they came from."""
    shape = [source.data.shape[axis] for axis in axes]
    if results.type == "NULL" or len(results) < prod(shape):
        return results
    if results.data.ndim == 1:
        data = results.data.reshape(shape, order="F")
        return Value(data, results.type, _labels_along(source, axes))
    names = results.labels[0]
    if names is not None:
        titled = len(others) == 1 and any(source.titles[axis] is not None for axis in axes)
        names = names.rename(source.titles[others[0]] if titled else None)
    labels = (names, *(source.dimnames[axis] for axis in axes))
    return Value(results.data.reshape((-1, *shape), order="F"), results.type, labels)
