"""Splitting data by factors, and putting them together again."""

from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from pyside.rtypes import Array, Formula, Value, is_frame, labels_from, objects, pack, unpack
from pyside.runtime.base.arguments import ALL
from pyside.runtime.base.arrays.binding import rbind
from pyside.runtime.base.dataframes.parts import rows_at
from pyside.runtime.base.elements import elements_at, packed_parts
from pyside.runtime.base.factor_codes import crossed, factors_in, members
from pyside.runtime.base.indexing.assignment import put
from pyside.runtime.base.models.model_frames import model_frame
from pyside.runtime.base.recycling import recycled
from pyside.runtime.base.vectors.combining import concatenated
from pyside.runtime.collector import collector_paused
from pyside.runtime.registry import implements


def parts_at(x: Any, groups: list[Array]) -> list[Any]:
    """Return the elements, or the rows of a data frame, in groups that do not overlap."""
    if not is_frame(x):
        return packed_parts(unpack(x), groups)
    # pandas slices rows several times faster than it picks them.
    together = rows_at(x, np.concatenate([np.arange(0), *groups]))
    ends = accumulate(map(len, groups), initial=0)
    with collector_paused():
        return [together.iloc[start:end] for start, end in pairwise(ends)]


def count_observations(x: Any) -> int:
    """Return the number of elements, or of the rows of a data frame."""
    return len(x) if is_frame(x) else len(unpack(x))


@implements("split", kind="list")
def split(x: Any, f: Any, drop: Any = False, *, sep: str = ".") -> Any:
    """Return a list of the elements, or rows, that belong to each level of `f`."""
    if isinstance(f, Formula):
        f = model_frame(f, x, na_action=None)
    factor = crossed(factors_in(f), sep)
    groups = members(factor.with_data(recycled(factor, count_observations(x))))
    kept = [i for i, group in enumerate(groups) if len(group) or not drop]
    parts = objects(parts_at(x, [groups[i] for i in kept]))
    return pack(Value(parts, "list", (labels_from(factor.levels[kept]),)))


@implements("unsplit")
def unsplit(value: Any, f: Any) -> Any:
    """Put the vectors that `split` made back in their first order."""
    factor = crossed(factors_in(f))
    places = np.full(len(factor), -1)
    sources = np.concatenate(members(factor))
    places[sources] = np.arange(len(sources))
    parts = unpack(value).data
    if is_frame(parts[0]):
        return rows_at(rbind(*parts), places)
    return pack(elements_at(concatenated([unpack(part) for part in parts]), places))


@implements("split<-", kind="same")
def set_split(x: Any, f: Any, value: Any) -> Any:
    """Return `x` with the elements, or rows, of each level of `f` replaced."""
    groups, rest = members(crossed(factors_in(f))), (ALL,) * is_frame(x)
    for group, part in zip(groups, recycled(unpack(value), len(groups)), strict=True):
        x = put(x, group + 1, *rest, value=part)
    return x
