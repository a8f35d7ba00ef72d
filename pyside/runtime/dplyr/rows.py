"""The verbs that choose and order rows."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, unpack
from pyside.runtime.base.arguments import dots
from pyside.runtime.base.indexing.subscripts import positions
from pyside.runtime.base.vectors.combining import c
from pyside.runtime.base.vectors.sorting import ordering
from pyside.runtime.dplyr.columns import select
from pyside.runtime.dplyr.groups import Group, Split
from pyside.runtime.dplyr.summaries import computed_keys
from pyside.runtime.registry import implements
from pyside.runtime.tibble.frames import columns_by_name, with_rows
from pyside.runtime.tibble.grouping import column, group_names, group_rows, rank_key
from pyside.runtime.tibble.masks import recycled


@implements("filter", kind="same", package="dplyr")
def filter_(data: pd.DataFrame, /, *args: Any, by: Any = None) -> pd.DataFrame:
    """Keep the rows for which every condition is true, which NA is not."""
    keep = np.ones(len(data), dtype=bool)
    for group in Split.of(data, by).groups:
        for condition in args:
            truths = group.vector(condition, "the condition")
            if truths.type != "logical":
                raise PysideError(f"filter() needs TRUE or FALSE, not {truths.type} values.")
            keep[group.rows] &= truths.flat == 1
    return with_rows(data, np.flatnonzero(keep))


@implements("arrange", kind="same", package="dplyr")
def arrange(data: pd.DataFrame, /, *args: Any, by_group: bool = False) -> pd.DataFrame:
    """Sort the rows by columns or functions of them. Ties keep their order, and NA comes last."""
    whole = Group(columns_by_name(data), np.arange(len(data)), ())
    keys = []
    for key in (*(group_names(data) if by_group else ()), *args):
        found = {key: column(data, key)} if isinstance(key, str) else whole.results("", key)
        keys += [rank_key(recycled(value, len(data), "the key")) for value in found.values()]
    return with_rows(data, ordering(keys) if keys else whole.rows)


@implements("distinct", kind="same", package="dplyr")
def distinct(
    data: pd.DataFrame, /, *args: Any, keep_all: bool = False, **named: Any
) -> pd.DataFrame:
    """Keep the first of the rows that agree in the columns given, or in all."""
    data, keys = computed_keys(data, dots(args, named))
    keys = (
        list(dict.fromkeys([*(g for g in group_names(data) if g not in keys), *keys]))
        if keys
        else list(data.columns)
    )
    firsts = with_rows(data, [rows[0] for rows in group_rows(data, keys, sort=False)])
    return firsts if keep_all else select(firsts, keys)


def _sliced(data: pd.DataFrame, by: Any, choose: Callable[[Group], Array]) -> pd.DataFrame:
    groups = Split.of(data, by).groups
    return with_rows(data, np.concatenate([group.rows[choose(group)] for group in groups]))


@implements("slice", kind="same", package="dplyr")
def slice_(data: pd.DataFrame, /, *args: Any, by: Any = None) -> pd.DataFrame:
    """Keep rows by their numbers from 1 within each group. Negative numbers leave rows out."""

    def choose(group: Group) -> Array:
        chosen = positions(c(*map(group.evaluate, args)), group.size, None)
        return np.asarray(chosen[(chosen >= 0) & (chosen < group.size)])

    return _sliced(data, by, choose)


def _how_many(size: int, n: float | None, prop: float | None) -> int:
    wanted = prop * size if prop is not None else 1 if n is None else n
    return int(np.clip(size + np.ceil(wanted) if wanted < 0 else wanted, 0, size))


@implements("slice_head", kind="same", package="dplyr")
def slice_head(
    data: pd.DataFrame, *, n: float | None = None, prop: float | None = None, by: Any = None
) -> pd.DataFrame:
    """Keep the first rows of each group."""
    return _sliced(data, by, lambda group: np.arange(_how_many(group.size, n, prop)))


@implements("slice_tail", kind="same", package="dplyr")
def slice_tail(
    data: pd.DataFrame, *, n: float | None = None, prop: float | None = None, by: Any = None
) -> pd.DataFrame:
    """Keep the last rows of each group."""
    return _sliced(data, by, lambda g: np.arange(g.size - _how_many(g.size, n, prop), g.size))


def _extremes(r_name: str, sign: int) -> Callable[..., pd.DataFrame]:
    def verb(
        data: pd.DataFrame,
        order_by: Any,
        *,
        n: float | None = None,
        prop: float | None = None,
        by: Any = None,
        with_ties: bool = True,
    ) -> pd.DataFrame:
        def choose(group: Group) -> Array:
            key = sign * rank_key(group.vector(order_by, "order_by"))
            order, count = ordering([key]), _how_many(group.size, n, prop)
            if with_ties and count:
                count = int(np.searchsorted(key[order], key[order[count - 1]], side="right"))
            return order[:count]

        return _sliced(data, by, choose)

    verb.__name__ = verb.__qualname__ = r_name
    verb.__doc__ = f"Keep the rows of each group where `order_by` is nearest its {r_name[-3:]}."
    return implements(r_name, kind="same", package="dplyr")(verb)


slice_min = _extremes("slice_min", 1)
slice_max = _extremes("slice_max", -1)


@implements("top_n", kind="same", package="dplyr")
def top_n(x: pd.DataFrame, n: float, wt: Any = None) -> pd.DataFrame:
    """Keep the rows with the `n` highest `wt`, or the lowest if `n` is negative, in their order."""

    def is_top(group: Group) -> Any:
        weights = unpack(group[x.columns[-1]] if wt is None else group.evaluate(wt))
        ranks = pd.Series(rank_key(weights)).rank(method="min", ascending=n < 0)
        return ranks.to_numpy() <= abs(n)

    return filter_(x, is_top)
