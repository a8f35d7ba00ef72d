"""``apply``: a function of each row, column or slice of an array."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Labels, RType, Value, objects, pack, unpack
from pyside.runtime.base.arguments import bound, match_fun
from pyside.runtime.base.arrays.margins import axes_of, margin_totals
from pyside.runtime.base.coercion import plain
from pyside.runtime.base.elements import untitled
from pyside.runtime.base.maths import extremes, summaries
from pyside.runtime.base.numbers import whole_numbers
from pyside.runtime.base.objects.conversion import matrix_value
from pyside.runtime.base.vectors.combining import bare_numbers, concatenated
from pyside.runtime.registry import implements


def _all_at_once(value: Value, axes: list[int], fun: Any, na_rm: Any) -> Value | None:
    """Return ``apply`` of a common summary without a call for each row, if `fun` is one."""
    if value.data.dtype.kind not in "bif" or not len(value) or len(axes) == value.data.ndim:
        return None
    others = tuple(axis for axis in range(value.data.ndim) if axis not in axes)
    if fun in (summaries.sum_, summaries.mean):
        result = margin_totals(value, axes, na_rm, mean=fun is summaries.mean)
    elif fun in (extremes.max_, extremes.min_, summaries.sd) and len(axes) == 1:
        if value.missing.any() or len(value) == len(value.data.swapaxes(0, axes[0])):
            return None
        if fun is summaries.sd:
            data = value.data.std(others, ddof=1)
        else:
            data = (np.max if fun is extremes.max_ else np.min)(value.data, others)
        result = Value(data.astype(float), "double", (value.dimnames[axes[0]],))
    else:
        return None
    whole = value.type != "double" and fun not in (summaries.mean, summaries.sd)
    return whole_numbers(result, result.data) if whole else result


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
    outer_labels = tuple(value.dimnames[axis] for axis in axes)
    if simplify and not args and named.keys() <= {"na_rm"}:
        quick = _all_at_once(value, axes, match_fun(fun), named.get("na_rm"))
        if quick is not None:
            return pack(quick.with_labels(*untitled(outer_labels)) if len(axes) == 1 else quick)
    others = [axis for axis in range(len(value.dim)) if axis not in axes]
    inner_labels = tuple(value.dimnames[axis] for axis in others)
    if len(others) == 1:
        inner_labels = untitled(inner_labels)
    function, shape = bound(fun, args, named, "newX[, i]"), tuple(value.dim[k] for k in axes)
    slices = value.data.transpose(axes[::-1] + others)
    slices = slices.reshape(int(np.prod(shape)), *(slices.shape[len(axes) :] or (1,)))
    results = [*map(function, _packed(slices[:1], value.type, inner_labels))]
    # A list of results would show each one's own names.
    alike = not labelled and simplify and all(unpack(first).type != "list" for first in results)
    results += map(function, _packed(slices[1:], value.type, () if alike else inner_labels))
    titles = [None if (side := value.dimnames[k]) is None else side.name for k in others]
    return pack(_arranged(objects(results), shape, outer_labels, titles, bool(simplify), alike))


def _packed(slices: Array, type: RType, labels: tuple[Labels, ...]) -> Iterable[Any]:
    if type == "double" and slices[:1].size > 1 and all(side is None for side in labels):
        return slices
    return (pack(Value(part, type, labels)) for part in slices)


def _arranged(
    results: Any,
    shape: tuple[int, ...],
    labels: tuple[Labels, ...],
    titles: list[Any],
    simplify: bool,
    named_alike: bool,
) -> Value:
    numbers = bare_numbers(Value(results, "list")) if simplify else None
    if numbers is not None:
        labels = untitled(labels) if len(shape) == 1 else labels
        return Value(numbers.data.reshape(shape, order="F"), numbers.type, labels)
    parts = [unpack(result) for result in results]
    lengths = set(map(len, parts))
    as_list = not simplify or len(lengths) > 1 or any(part.type == "list" for part in parts)
    if as_list or lengths == {1}:
        whole = Value(results, "list") if as_list else plain(concatenated(parts))
        labels = untitled(labels) if len(shape) == 1 else labels
        return Value(whole.data.reshape(shape, order="F"), whole.type, labels)
    whole = plain(concatenated(parts))
    if not len(whole):
        return whole
    names = parts[0].names
    others = () if named_alike else (part.names for part in parts)
    if names is not None and all(other is not None and names.equals(other) for other in others):
        titled = any(side is not None and side.name is not None for side in labels)
        names = names.rename(titles[0] if len(titles) == 1 and titled else None)
    else:
        names = None
    return Value(whole.data.reshape((-1, *shape), order="F"), whole.type, (names, *labels))
