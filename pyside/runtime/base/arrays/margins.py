"""Sums, means and sweeps along the margins of an array."""

from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.rtypes import Value, pack, unpack
from pyside.runtime.base.arguments import bound
from pyside.runtime.base.coercion import integer, integers, strings
from pyside.runtime.base.elements import untitled
from pyside.runtime.base.maths.sums import total
from pyside.runtime.base.numbers import numeric
from pyside.runtime.base.objects.conversion import matrix_value
from pyside.runtime.base.recycling import recycled
from pyside.runtime.registry import implements


def axes_of(value: Value, margin: Any) -> list[int]:
    """Return the axes, from 0, that are given by number or by the names of the dimnames."""
    every = list(range(value.data.ndim))
    if unpack(margin).type == "character":
        titles = value.titles
        axes = [titles.index(name) if name in titles else -1 for name in strings(margin)]
    elif len(numbers := integers(margin)) and (numbers < 0).all():
        axes = [axis for axis in every if -axis - 1 not in numbers]
    else:
        axes = (numbers - 1).tolist()
    if not set(axes) <= set(every):
        raise PysideError(f"there is no margin {margin!r} among {len(every)} dimensions.")
    return axes


def margin_totals(value: Value, axes: list[int], na_rm: Any = False, mean: bool = False) -> Value:
    """Return the sums, or means, over all the axes but `axes`."""
    data = value.data.transpose(axes + [k for k in range(value.data.ndim) if k not in axes])
    data = data.reshape((*data.shape[: len(axes)], -1)) if data.ndim != len(axes) + 1 else data
    counts: Any = data.shape[-1]
    if na_rm and data.dtype.kind == "f":
        missing = np.isnan(data)
        data, counts = np.where(missing, 0, data), counts - missing.sum(axis=-1)
    totals = np.atleast_1d(total(data, counts if mean else 1))
    type = value.type if value.type == "complex" else "double"
    return Value(totals, type, tuple(value.dimnames[axis] for axis in axes))


def _totals(r_name: str, x: Any, na_rm: Any, dims: Any) -> Any:
    value = numeric(matrix_value(x), r_name)
    if value.data.ndim < 2:
        raise PysideError(
            f"{r_name} needs an array of at least two dimensions.",
            "Taking one row or column gives a vector, unless drop is false.",
        )
    every, split = list(range(value.data.ndim)), integer(dims)
    axes = every[:split] if r_name.startswith("row") else every[split:]
    result = margin_totals(value, axes, na_rm, r_name.endswith("Means"))
    return pack(result if len(axes) > 1 else result.with_labels(*untitled(result.labels)))


@implements("rowSums")
def row_sums(x: Any, na_rm: Any = False, dims: Any = 1) -> Any:
    """Return the sum of each row."""
    return _totals("rowSums", x, na_rm, dims)


@implements("colSums")
def col_sums(x: Any, na_rm: Any = False, dims: Any = 1) -> Any:
    """Return the sum of each column."""
    return _totals("colSums", x, na_rm, dims)


@implements("rowMeans")
def row_means(x: Any, na_rm: Any = False, dims: Any = 1) -> Any:
    """Return the mean of each row."""
    return _totals("rowMeans", x, na_rm, dims)


@implements("colMeans")
def col_means(x: Any, na_rm: Any = False, dims: Any = 1) -> Any:
    """Return the mean of each column."""
    return _totals("colMeans", x, na_rm, dims)


@implements("sweep", kind="same")
def sweep(
    x: Any, margin: Any, stats: Any, fun: Any = "-", check_margin: Any = True, **named: Any
) -> Any:
    """Combine each row or column with its own element of `stats`; by default, subtract it."""
    value = matrix_value(x)
    if value.dim is None:
        raise PysideError("sweep needs a matrix, an array or a data frame.")
    axes, given = axes_of(value, margin), matrix_value(stats)
    extents = [value.dim[axis] for axis in axes]
    count = int(np.prod(extents))
    if check_margin and (not len(given) or count % len(given)):
        warn(f"STATS has {len(given)} values, which do not recycle exactly across {count}")
    others = [axis for axis in range(len(value.dim)) if axis not in axes]
    shape = extents + [value.dim[axis] for axis in others]
    fitting = len(given) and count % len(given) == 0
    block = extents + [1] * len(others) if fitting else shape
    cells = recycled(given, int(np.prod(block))).reshape(block, order="F")
    spread = np.broadcast_to(cells, shape).transpose(np.argsort(axes + others))
    return bound(fun, (), named)(x, pack(Value(spread, given.type, (), {}, spread.ndim == 1)))
