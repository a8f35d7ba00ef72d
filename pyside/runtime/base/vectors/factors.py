"""Factors: integer codes into sorted levels."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Value, is_frame, objects, pack, unpack
from pyside.runtime.base.arguments import as_arguments, bound, dots
from pyside.runtime.base.building import texts
from pyside.runtime.base.coercion import doubles, integer, strings
from pyside.runtime.base.dataframes.columnwise import each_column
from pyside.runtime.base.elements import elements_at
from pyside.runtime.base.factor_codes import (
    codes_of,
    crossed,
    has_order,
    make_factor,
    members,
    with_levels,
    without_unused_levels,
)
from pyside.runtime.base.vectors.sorting import ordering, sort_key
from pyside.runtime.registry import implements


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


@implements("factor", kind="factor")
def factor(
    x: Any = None, levels: Any = None, labels: Any = None, exclude: Any = ..., ordered: Any = None
) -> Any:
    """Make a factor, by default with the sorted distinct values as its levels."""
    value = factor_value(x)
    if exclude is not ... and not unpack(exclude).missing.any() and value.missing.any():
        raise PysideError("NA as a level is not supported.", 'Replace NA with text, such as "NA".')
    wanted = without_unused_levels(value).levels if levels is None else strings(levels)
    wanted = wanted[~pd.isna(wanted) & ~np.isin(wanted, [] if exclude is ... else strings(exclude))]
    if len(set(wanted)) < len(wanted):
        raise PysideError("a factor's levels have to be distinct.")
    names = wanted if labels is None else strings(labels)
    if len(names) != len(wanted):
        if len(names) != 1:
            raise PysideError(f"invalid 'labels': there are {len(names)} for {len(wanted)} levels.")
        names = objects(f"{names[0]}{number + 1}" for number in range(len(wanted)))
    codes = codes_of(with_levels(value, wanted))
    return pack(make_factor(codes, names, has_order(value) if ordered is None else ordered, value))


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
        return pack(make_factor(codes, objects(name for name, _ in groups), has_order(old), old))
    if len(names := strings(value)) < len(old.levels):
        raise PysideError(f"number of levels differs: {len(names)} names for {len(old.levels)}.")
    return pack(make_factor(codes_of(old), names, has_order(old), old))


@implements("droplevels", kind="same")
def droplevels(x: Any) -> Any:
    """Return a factor, or a data frame's factors, without the levels that do not occur."""
    if is_frame(x):
        return each_column(
            lambda column: without_unused_levels(column) if column.is_factor else column, x
        )
    return factor(x)


@implements("relevel", kind="factor")
def relevel(x: Any, ref: Any) -> Any:
    """Move one level to the front."""
    value = unpack(x)
    first = ref if isinstance(ref, str) else value.levels[integer(ref) - 1]
    if first not in value.levels:
        raise PysideError(f"'{first}' must be an existing level of a factor.")
    return pack(with_levels(value, objects([first, *value.levels[value.levels != first]])))


@implements("reorder", kind="factor")
def reorder(x: Any, X: Any, fun: Any = "mean", *, decreasing: Any = False) -> Any:
    """Put the levels in the order of `fun` of `X` within each."""
    groups, data, function = factor_value(x), unpack(X), bound(fun, (), {})
    scores = [function(pack(elements_at(data, m))) if len(m) else np.nan for m in members(groups)]
    order = ordering([doubles(scores) * (-1 if decreasing else 1)])
    return pack(with_levels(groups, groups.levels[order]))


def factors_in(x: Any) -> list[Value]:
    """Return a grouping, which is one vector or a list of them, as factors."""
    value = unpack(x)
    return [factor_value(part) for part in (value.data if value.type == "list" else [value])]


@implements("interaction", kind="factor")
def interaction(*args: Any, drop: Any = False, sep: str = ".") -> Any:
    """Return the factor of the combinations of the arguments' levels."""
    result = crossed([part for _, arg in dots(args, {}) for part in factors_in(arg)], sep)
    return pack(without_unused_levels(result) if drop else result)


@implements("gl", kind="factor")
def gl(n: Any, k: Any, length: Any = None, labels: Any = None, ordered: Any = False) -> Any:
    """Make a factor of `n` levels, each repeated `k` times."""
    codes = np.repeat(np.arange(integer(n)), integer(k))
    names = strings(range(1, integer(n) + 1) if labels is None else labels)
    return pack(make_factor(np.resize(codes, integer(length or len(codes))), names, ordered))
