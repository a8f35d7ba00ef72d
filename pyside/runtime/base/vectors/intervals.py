"""Dividing a range of numbers into intervals."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, objects, pack
from pyside.runtime.base.coercion import doubles, integer, strings
from pyside.runtime.base.factor_codes import make_factor
from pyside.runtime.base.numbers import numeric
from pyside.runtime.base.vectors.sequences import packed_numbers
from pyside.runtime.registry import implements


def _equal_intervals(data: Array, count: int) -> Array:
    low, high = np.nanmin(data), np.nanmax(data)
    margin = ((high - low) or abs(low) or 1) / 1000
    if low == high:
        return np.linspace(low - margin, high + margin, count + 1)
    return np.array([low - margin, *np.linspace(low, high, count + 1)[1:-1], high + margin])


def _interval_labels(breaks: Array, right: bool, closed: bool, digits: int) -> Array:
    for precision in range(digits, max(digits, 12) + 1):
        ends = [f"{end + 0.0:.{precision}g}".replace("inf", "Inf") for end in breaks]
        if len(set(ends)) == len(ends):
            break
    ends = [" Inf" if end == "Inf" else end for end in ends]
    opening, closing = (["("] if right else ["["]), (["]"] if right else [")"])
    opening, closing = opening * (len(ends) - 1), closing * (len(ends) - 1)
    if closed:
        opening[0], closing[-1] = "[", "]"
    return objects(map("{}{},{}{}".format, opening, ends, ends[1:], closing))


@implements("cut")
def cut(
    x: Any,
    breaks: Any,
    labels: Any = None,
    include_lowest: Any = False,
    right: Any = True,
    dig_lab: Any = 3,
    ordered_result: Any = False,
) -> Any:
    """Return the interval that each number falls in, as a factor; as codes if `labels` is false."""
    value, ends = numeric(x, "cut"), np.sort(doubles(breaks))
    if "Date" in value.classes:
        raise PysideError("cut of dates is not supported.", "Cut as.numeric of them.")
    data = doubles(value)
    if len(ends) == 1 and ends[0] >= 2:
        ends = _equal_intervals(data, integer(breaks))
    ends = ends[~np.isnan(ends)]
    if len(ends) < 2 or (np.diff(ends) == 0).any():
        raise PysideError("'breaks' are not unique, or give no interval.", "Wrap them in unique.")
    codes = np.searchsorted(ends, data, "left" if right else "right") - 1
    if include_lowest:
        codes[data == ends[0]], codes[data == ends[-1]] = 0, len(ends) - 2
    codes[codes >= len(ends) - 1] = -1
    if labels is False:
        return pack(Value(np.where(codes < 0, np.nan, codes + 1), "integer"))
    if labels is None:
        labels = _interval_labels(ends, right, include_lowest, integer(dig_lab))
    if len(names := strings(labels)) != len(ends) - 1:
        raise PysideError(f"there are {len(names)} labels for {len(ends) - 1} intervals.")
    return pack(make_factor(codes, names, ordered_result))


@implements("findInterval", kind="vector")
def find_interval(x: Any, vec: Any, rightmost_closed: Any = False) -> Any:
    """Return how many of the sorted breaks `vec` are at or below each element."""
    data, breaks = doubles(x), doubles(vec)
    if np.isnan(breaks).any() or (breaks[1:] < breaks[:-1]).any():
        raise PysideError("'vec' must be sorted non-decreasingly and not contain NAs.")
    found = np.searchsorted(breaks, data, "right")
    if rightmost_closed and len(breaks):
        found -= data == breaks[-1]
    return pack(Value(np.where(np.isnan(data), np.nan, found), "integer"))


def _cell_around(number: float, count: int) -> float:
    """Return the rough step for a range that is a single number: about a tenth of a large one."""
    size = abs(number) or 1.0
    return 0.75 * min(size, 9 + size / 10) / max(count // 3, 1)


@implements("pretty", kind="vector")
def pretty(x: Any, n: Any = 5) -> Any:
    """Return about `n` + 1 round numbers, 1, 2 or 5 times a power of ten apart, that cover `x`."""
    data, count = doubles(x), integer(n)
    data = data[np.isfinite(data)]
    if not data.size:
        return data
    low, high = data.min(), data.max()
    cell = (high - low) / max(count, 1) or _cell_around(low, count)
    base = 10.0 ** np.floor(np.log10(cell))
    # R leans towards the larger unit, and towards 5 most of all.
    unit = base * (1, 2, 5, 10)[int(np.searchsorted([1.4, 2.8, 7], cell / base))]
    first, last = np.floor(low / unit + 1e-7), np.ceil(high / unit - 1e-7)
    lacking = max(count // 3 - int(last - first), 0)
    before, after = lacking // 2, lacking - lacking // 2
    if first >= 0:
        before, after = after, before
    steps = np.arange(first - before, last + after + 1)
    numbers = np.where(steps, np.linspace(steps[0] * unit, steps[-1] * unit, len(steps)), 0)
    return packed_numbers(numbers, as_integers=0 not in numbers)
