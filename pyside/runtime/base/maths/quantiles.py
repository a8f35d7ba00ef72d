"""Summaries that depend on the order of the elements."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.linalg.arrays import EPSILON
from pyside.rtypes import Array, Labels, Value, labels_from, pack, unpack
from pyside.runtime.base.coercion import doubles, integer
from pyside.runtime.base.elements import elements_at
from pyside.runtime.base.maths.summaries import one_like, pooled
from pyside.runtime.base.maths.sums import total
from pyside.runtime.base.numbers import numeric
from pyside.runtime.base.vectors.sorting import sort
from pyside.runtime.registry import implements


def medians(data: Array) -> Any:
    """Return the medians along the last axis, of numbers that are not missing."""
    middle = [(data.shape[-1] - 1) // 2, data.shape[-1] // 2]
    return total(np.partition(data, middle)[..., middle], 2)


@implements("median", kind="scalar")
def median(x: Any, na_rm: Any = False) -> Any:
    """Return the middle element, or the mean of the middle two."""
    pool = pooled((numeric(x, "median"),), na_rm)
    if not len(pool) or pool.missing.any():
        return one_like(pool, np.nan)
    middle = medians(pool.data)
    return one_like(pool, middle) if len(pool) % 2 or pool.attributes else middle


@implements("mad", kind="scalar")
def mad(x: Any, center: Any = None, constant: float = 1.4826, na_rm: Any = False) -> Any:
    """Return the median absolute deviation, scaled to estimate a normal standard deviation."""
    data = doubles(pooled((x,), na_rm))
    return constant * median(np.abs(data - (median(data) if center is None else center)))


# From this many on, R gives all their labels the same number of decimals.
_MANY_QUANTILES = 100
# Hyndman and Fan's continuous types: quantile p is at position a + p (n + 1 - a - b).
_PLOTTING_POSITIONS = {
    4: (0, 1),
    5: (1 / 2, 1 / 2),
    6: (0, 0),
    7: (1, 1),
    8: (1 / 3, 1 / 3),
    9: (3 / 8, 3 / 8),
}


def _quantiles(data: Array, probs: Array, type: int) -> Array:
    count, fuzz = len(data), 0 if type == 7 else 4 * EPSILON
    if type in _PLOTTING_POSITIONS:
        a, b = _PLOTTING_POSITIONS[type]
        position = a + probs * (count + 1 - a - b)
    else:
        position = count * probs - (type == 3) / 2
    below = np.floor(position + fuzz if type > 3 else position * (1 + fuzz))
    if type == 3:
        weight = np.where(position == below, below % 2, 1)
    elif type < 3:
        weight = np.where(position > below, 1, (type - 1) / 2)
    else:
        weight = np.where(np.abs(position - below) < fuzz, 0, position - below)
    places = np.clip([below - 1, below], 0, count - 1).astype(int)
    low, high = np.partition(data, np.unique(places))[places]
    with np.errstate(invalid="ignore"):
        between = (1 - weight) * low + weight * high
    return np.asarray(np.select([(weight == 0) | (low == high), weight == 1], [low, high], between))


def _percentages(shares: Array) -> Labels:
    from pyside.runtime.text.numbers import format_numbers

    if len(shares) < _MANY_QUANTILES:
        return labels_from(f"{100 * share:.7g}%" for share in shares)
    return labels_from(f"{text.strip()}%" for text in format_numbers(100 * shares, 7))


@implements("quantile", kind="vector")
def quantile(
    x: Any,
    probs: Any = (0, 0.25, 0.5, 0.75, 1),
    na_rm: Any = False,
    names: Any = True,
    type: Any = 7,
) -> Any:
    """Return sample quantiles, by any of R's nine types."""
    pool, shares = numeric(pooled((x,), na_rm), "quantile"), doubles(probs)
    if pool.missing.any():
        raise PysideError("missing values and NaN's not allowed in quantile.", "Set na.rm to TRUE.")
    if not (np.abs(shares - 0.5) <= 0.5 + 100 * EPSILON).all() or type not in range(1, 10):
        raise PysideError("quantile needs 'probs' from 0 to 1, and a 'type' from 1 to 9.")
    data = doubles(pool) if len(pool) else np.array([np.nan])
    found = _quantiles(data, shares.clip(0, 1), integer(type))
    labels = _percentages(shares) if names else None
    return pack(Value(found, "double", (labels,), pool.attributes))


@implements("IQR", kind="scalar")
def iqr(x: Any, na_rm: Any = False, type: Any = 7) -> Any:
    """Return the distance between the quartiles."""
    low, high = quantile(x, (0.25, 0.75), na_rm, False, type)
    return high - low


@implements("fivenum", kind="vector")
def fivenum(x: Any, na_rm: Any = True) -> Any:
    """Return Tukey's minimum, lower hinge, median, upper hinge and maximum."""
    value = numeric(x, "fivenum")
    if value.missing.all() or (value.missing.any() and not na_rm):
        return np.full(5, np.nan)
    ordered = unpack(sort(x))
    last, hinge = len(ordered) - 1, (len(ordered) + 3) // 2 / 2 - 1
    places = np.array([0, hinge, last / 2, last - hinge, last])
    low, high = (elements_at(ordered, side(places).astype(int)) for side in (np.floor, np.ceil))
    return pack(low.with_data((doubles(low) + doubles(high)) / 2, "double"))
