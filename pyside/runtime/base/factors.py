"""Factors: integer codes into sorted levels."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, is_frame, objects, pack, unpack
from pyside.runtime.base.arguments import bound, dots
from pyside.runtime.base.arithmetic import numeric
from pyside.runtime.base.coercion import doubles, integer, strings
from pyside.runtime.base.combining import as_arguments
from pyside.runtime.base.filling import level_codes
from pyside.runtime.base.naming import texts
from pyside.runtime.base.recycling import each_column, recycled
from pyside.runtime.base.sorting import ordering, sort_key
from pyside.runtime.base.subscripts import elements_at, untitled
from pyside.runtime.registry import implements


def codes_of(value: Value) -> Array:
    """Return a factor's codes from 0, with -1 for NA."""
    return np.asarray(np.nan_to_num(value.flat).astype(np.intp) - 1)


def make_factor(codes: Array, levels: Array, ordered: Any = False, like: Any = None) -> Value:
    """Build a factor from codes from 0 (-1 for NA). Levels with the same text are merged."""
    merged, distinct = pd.factorize(levels)
    numbers = np.append(merged, -1)[codes] + 1
    data = numbers if numbers.all() else np.where(numbers == 0, np.nan, numbers)
    classes = objects(["ordered", "factor"]) if ordered else "factor"
    labels = () if like is None else untitled([like.names])
    return Value(data, "integer", labels, {"levels": objects(distinct), "class": classes})


def _with_levels(value: Value, levels: Array) -> Value:
    codes = codes_of(Value(level_codes(value.levels, levels), "integer"))
    return make_factor(np.append(codes, -1)[codes_of(value)], levels, _is_ordered(value), value)


def _is_ordered(value: Value) -> bool:
    return "ordered" in value.classes


def factor_value(x: Any) -> Value:
    """Return what ``as.factor`` does, unpacked."""
    value = unpack(x)
    if value.is_factor:
        return value
    if value.type == "list":
        raise PysideError("a list or a data frame cannot be made into a factor.", "Pass a column.")
    codes, distinct = pd.factorize(value.flat)
    found = Value(distinct, value.type, (), value.attributes)
    order = ordering([sort_key(found)])
    return make_factor(np.append(np.argsort(order), -1)[codes], strings(found)[order], like=value)


def _used(value: Value) -> Value:
    present = np.bincount(codes_of(value) + 1, minlength=len(value.levels) + 1)[1:] > 0
    return value if present.all() else _with_levels(value, value.levels[present])


@implements("factor", kind="factor")
def factor(
    x: Any = None, levels: Any = None, labels: Any = None, exclude: Any = ..., ordered: Any = None
) -> Any:
    """Make a factor, by default with the sorted distinct values as its levels."""
    value = factor_value(x)
    if exclude is not ... and not unpack(exclude).missing.any() and value.missing.any():
        raise PysideError("NA as a level is not supported.", 'Replace NA with text, such as "NA".')
    wanted = _used(value).levels if levels is None else strings(levels)
    wanted = wanted[~pd.isna(wanted) & ~np.isin(wanted, [] if exclude is ... else strings(exclude))]
    if len(set(wanted)) < len(wanted):
        raise PysideError("a factor's levels have to be distinct.")
    names = wanted if labels is None else strings(labels)
    if len(names) != len(wanted):
        if len(names) != 1:
            raise PysideError(f"invalid 'labels': there are {len(names)} for {len(wanted)} levels.")
        names = objects(f"{names[0]}{number + 1}" for number in range(len(wanted)))
    codes = codes_of(_with_levels(value, wanted))
    return pack(
        make_factor(codes, names, _is_ordered(value) if ordered is None else ordered, value)
    )


@implements("as.factor", kind="factor")
def as_factor(x: Any) -> Any:
    """Return `x` if it is a factor, with its unused levels; otherwise make one."""
    return pack(factor_value(x))


@implements("ordered", "as.ordered", kind="factor")
def ordered(x: Any, levels: Any = None, labels: Any = None) -> Any:
    """Make a factor whose levels have an order."""
    return factor(x, levels, labels, ordered=True)


@implements("levels")
def levels(x: Any) -> Any:
    """Return the levels, or NULL."""
    value = unpack(x)
    return texts(value.levels) if "levels" in value.attributes else None


@implements("nlevels", kind="scalar")
def nlevels(x: Any) -> int:
    """Return the number of levels."""
    return len(unpack(x).levels)


@implements("levels<-")
def set_levels(x: Any, value: Any) -> Any:
    """Rename the levels. Those given one name merge; a list maps new names to old ones."""
    old = unpack(x)
    if not old.is_factor:
        return pack(old.with_attributes(old.attributes | {"levels": value}))
    if unpack(value).type == "list":
        groups = as_arguments(value)
        places = {level: i for i, (_, members) in enumerate(groups) for level in strings(members)}
        codes = np.array([*(places.get(level, -1) for level in old.levels), -1])[codes_of(old)]
        return pack(make_factor(codes, objects(name for name, _ in groups), _is_ordered(old), old))
    if len(names := strings(value)) < len(old.levels):
        raise PysideError(f"number of levels differs: {len(names)} names for {len(old.levels)}.")
    return pack(make_factor(codes_of(old), names, _is_ordered(old), old))


@implements("droplevels", kind="same")
def droplevels(x: Any) -> Any:
    """Return a factor, or a data frame's factors, without the levels that do not occur."""
    if is_frame(x):
        return each_column(lambda column: _used(column) if column.is_factor else column, x)
    return factor(x)


@implements("relevel", kind="factor")
def relevel(x: Any, ref: Any) -> Any:
    """Move one level to the front."""
    value = unpack(x)
    first = ref if isinstance(ref, str) else value.levels[integer(ref) - 1]
    if first not in value.levels:
        raise PysideError(f"'{first}' must be an existing level of a factor.")
    return pack(_with_levels(value, objects([first, *value.levels[value.levels != first]])))


def members(groups: Value) -> list[Array]:
    """Return the positions that belong to each level of a factor."""
    codes = codes_of(groups) + 1
    counts = np.bincount(codes, minlength=len(groups.levels) + 1)
    # The narrowest type, because NumPy sorts short integers by radix.
    order = np.argsort(codes.astype(np.min_scalar_type(len(counts))), kind="stable")
    return np.split(order, np.cumsum(counts))[1:-1]


@implements("reorder", kind="factor")
def reorder(x: Any, X: Any, fun: Any = "mean", *, decreasing: Any = False) -> Any:
    """Put the levels in the order of `fun` of `X` within each."""
    groups, data, function = factor_value(x), unpack(X), bound(fun, (), {})
    scores = [function(pack(elements_at(data, m))) if len(m) else np.nan for m in members(groups)]
    order = ordering([doubles(scores) * (-1 if decreasing else 1)])
    return pack(_with_levels(groups, groups.levels[order]))


def crossed(factors: list[Value], separator: str = ".") -> Value:
    """Return the factor of all combinations of levels, the first factor's varying fastest."""
    length = max(map(len, factors))
    codes, names = np.zeros(length, dtype=np.intp), [""]
    for position, part in enumerate(factors):
        own = recycled(Value(codes_of(part), "integer"), length)
        codes = np.where((codes < 0) | (own < 0), -1, codes + own * len(names))
        joint = separator if position else ""
        names = [f"{name}{joint}{level}" for level in part.levels for name in names]
    return make_factor(codes, objects(names))


def factors_in(x: Any) -> list[Value]:
    """Return a grouping, which is one vector or a list of them, as factors."""
    value = unpack(x)
    return [factor_value(part) for part in (value.data if value.type == "list" else [value])]


@implements("interaction", kind="factor")
def interaction(*args: Any, drop: Any = False, sep: str = ".") -> Any:
    """Return the factor of the combinations of the arguments' levels."""
    result = crossed([part for _, arg in dots(args, {}) for part in factors_in(arg)], sep)
    return pack(_used(result) if drop else result)


@implements("gl", kind="factor")
def gl(n: Any, k: Any, length: Any = None, labels: Any = None, ordered: Any = False) -> Any:
    """Make a factor of `n` levels, each repeated `k` times."""
    codes = np.repeat(np.arange(integer(n)), integer(k))
    names = strings(range(1, integer(n) + 1) if labels is None else labels)
    return pack(make_factor(np.resize(codes, integer(length or len(codes))), names, ordered))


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
    data, ends = doubles(numeric(x, "cut")), np.sort(doubles(breaks))
    if len(ends) == 1:
        ends = _equal_intervals(data, integer(breaks))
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
