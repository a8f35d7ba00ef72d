"""Factors: integer codes into sorted levels."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, is_frame, objects, pack, unpack
from pyside.runtime.base.arguments import as_arguments, bound, dots
from pyside.runtime.base.building import characters
from pyside.runtime.base.coercion import doubles, integer, strings
from pyside.runtime.base.dataframes.columnwise import each_column
from pyside.runtime.base.elements import packed_parts
from pyside.runtime.base.factor_codes import (
    codes_of,
    crossed,
    factor_value,
    factors_in,
    is_ordered,
    make_factor,
    members,
    with_levels,
    without_unused_levels,
)
from pyside.runtime.base.objects.shapes import count_rows
from pyside.runtime.base.ordering import ordering
from pyside.runtime.registry import implements


@implements("factor", kind="factor")
def factor(
    x: Any = None, levels: Any = None, labels: Any = None, exclude: Any = ..., ordered: Any = None
) -> Any:
    """Make a factor, by default with the sorted distinct values as its levels."""
    value = without_unused_levels(factor_value(x))
    if exclude is not ... and None not in strings(exclude) and value.missing.any():
        raise PysideError("NA as a level is not supported.", 'Replace NA with text, such as "NA".')
    if levels is not None or exclude is not ...:
        wanted = value.levels if levels is None else strings(levels)
        excluded = strings(None if exclude is ... else exclude)
        wanted = wanted[~pd.isna(wanted) & ~np.isin(wanted, excluded)]
        if len(set(wanted)) < len(wanted):
            raise PysideError("a factor's levels have to be distinct.")
        value = with_levels(value, wanted)
    names = value.levels if labels is None else _level_labels(strings(labels), len(value.levels))
    ordered = is_ordered(value) if ordered is None else ordered
    return pack(make_factor(codes_of(value), names, ordered, value))


def _level_labels(labels: Array, count: int) -> Array:
    if len(labels) == count:
        return labels
    if len(labels) != 1:
        raise PysideError(f"invalid 'labels': there are {len(labels)} for {count} levels.")
    return objects(f"{labels[0]}{number + 1}" for number in range(count))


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
    return characters(value.levels) if "levels" in value.attributes else None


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
        return pack(make_factor(codes, objects(name for name, _ in groups), is_ordered(old), old))
    if len(names := strings(value)) < len(old.levels):
        raise PysideError(f"number of levels differs: {len(names)} names for {len(old.levels)}.")
    return pack(make_factor(codes_of(old), names, is_ordered(old), old))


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
    numbered = dict(enumerate(value.levels, 1))
    first = ref if isinstance(ref, str) else numbered.get(integer(ref))
    if first not in value.levels:
        raise PysideError(f"'{ref}' must be an existing level of a factor.")
    return pack(with_levels(value, objects([first, *value.levels[value.levels != first]])))


@implements("reorder", kind="factor")
def reorder(x: Any, X: Any, fun: Any = "mean", *, decreasing: Any = False) -> Any:
    """Put the levels in the order of `fun` of `X` within each."""
    groups, data, function = factor_value(x), unpack(X), bound(fun, (), {})
    scores = [function(p) if count_rows(p) else np.nan for p in packed_parts(data, members(groups))]
    order = ordering([doubles(scores) * (-1 if decreasing else 1)])
    return pack(with_levels(groups, groups.levels[order]))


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
    return pack(
        make_factor(
            np.resize(codes, len(codes) if length is None else integer(length)), names, ordered
        )
    )
