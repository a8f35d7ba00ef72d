"""The verbs that choose and order rows."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, unpack
from pyside.runtime.base.arguments import dots
from pyside.runtime.base.indexing.subscripts import positions
from pyside.runtime.base.ordering import ordering
from pyside.runtime.base.vectors.combining import c
from pyside.runtime.base.vectors.sets import row_codes
from pyside.runtime.dplyr.columns import select
from pyside.runtime.dplyr.groups import Group, Split
from pyside.runtime.dplyr.summaries import computed_keys
from pyside.runtime.registry import described, implements
from pyside.runtime.tibble.combining import stacked
from pyside.runtime.tibble.grouping import Grouping, column, first_rows, group_names, rank_key
from pyside.runtime.tibble.masks import Columns, recycled
from pyside.runtime.tibble.parts import columns_by_name, with_rows


@implements("filter", kind="same", package="dplyr")
def filter_(data: pd.DataFrame, /, *args: Any, by: Any = None) -> pd.DataFrame:
    """Keep the rows for which every condition is true, which NA is not."""
    split = Split(data, by)
    groups, keep = split.groups(), np.ones(len(data), dtype=bool)
    for condition in args:
        truths = split.in_row_order([group.per_row(condition, "the condition") for group in groups])
        if truths.type != "logical":
            raise PysideError(f"filter() needs TRUE or FALSE, not {truths.type} values.")
        keep &= truths.flat == 1
    return with_rows(data, np.flatnonzero(keep))


@implements("arrange", kind="same", package="dplyr")
def arrange(data: pd.DataFrame, /, *args: Any, by_group: bool = False) -> pd.DataFrame:
    """Sort the rows by columns or functions of them. Ties keep their order, and NA comes last."""
    whole = Columns(columns_by_name(data), len(data))
    keys = []
    for key in (*(group_names(data) if by_group else ()), *args):
        found = {key: column(data, key)} if isinstance(key, str) else whole.results("", key)
        keys += [rank_key(recycled(value, len(data), "the key")) for value in found.values()]
    return with_rows(data, ordering(keys) if keys else np.arange(len(data)))


@implements("distinct", kind="same", package="dplyr")
def distinct(
    data: pd.DataFrame, /, *args: Any, keep_all: bool = False, **named: Any
) -> pd.DataFrame:
    """Keep the first of the rows that agree in the columns given, or in all."""
    data, keys = computed_keys(data, dots(args, named))
    keys = [*(name for name in group_names(data) if name not in keys), *keys] if keys else []
    codes = row_codes([column(data, name) for name in keys or data.columns])
    firsts = with_rows(data, first_rows(codes))
    return select(firsts, keys) if keys and not keep_all else firsts


@implements("slice", kind="same", package="dplyr")
def slice_(data: pd.DataFrame, /, *args: Any, by: Any = None) -> pd.DataFrame:
    """Keep rows by their numbers from 1 within each group. Negative numbers leave rows out."""

    def choose(group: Group) -> Array:
        chosen = positions(c(*map(group.evaluate, args)), group.size, None)
        return np.asarray(chosen[(chosen >= 0) & (chosen < group.size)])

    groups = Split(data, by).groups()
    return with_rows(data, np.concatenate([group.rows[choose(group)] for group in groups]))


def _places(grouping: Grouping, n: float | None, prop: float | None) -> tuple[Array, Array, Array]:
    """For each row in group order: its place in its group, the group's size, and the number wanted.

    A negative `n` or `prop` leaves that many out.
    """
    sizes = np.repeat(grouping.sizes, grouping.sizes)
    places = np.arange(len(sizes)) - np.repeat(grouping.starts, grouping.sizes)
    wanted = prop * sizes if prop is not None else np.full(len(sizes), 1 if n is None else n)
    return places, sizes, np.where(wanted < 0, sizes + np.ceil(wanted), np.floor(wanted))


@implements("slice_head", kind="same", package="dplyr")
def slice_head(
    data: pd.DataFrame, *, n: float | None = None, prop: float | None = None, by: Any = None
) -> pd.DataFrame:
    """Keep the first rows of each group."""
    grouping = Split(data, by).grouping
    places, _, wanted = _places(grouping, n, prop)
    return with_rows(data, grouping.order[places < wanted])


@implements("slice_tail", kind="same", package="dplyr")
def slice_tail(
    data: pd.DataFrame, *, n: float | None = None, prop: float | None = None, by: Any = None
) -> pd.DataFrame:
    """Keep the last rows of each group."""
    grouping = Split(data, by).grouping
    places, sizes, wanted = _places(grouping, n, prop)
    return with_rows(data, grouping.order[places >= sizes - wanted])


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
        split = Split(data, by)
        grouping = split.grouping
        keys = sign * rank_key(stacked([g.per_row(order_by, "order_by") for g in split.groups()]))
        order = ordering([np.repeat(grouping.starts, grouping.sizes).astype(float), keys])
        places, _, wanted = _places(grouping, n, prop)
        if with_ties:
            # A row that ties with the one before it takes that row's place.
            codes = row_codes([unpack(keys[order])])
            is_new = (places == 0) | (np.diff(codes, prepend=-1) != 0)
            places = places[np.flatnonzero(is_new)][np.cumsum(is_new) - 1]
        return with_rows(data, grouping.order[order[places < wanted]])

    described(
        verb, r_name, f"Keep the rows of each group where `order_by` is nearest its {r_name[-3:]}."
    )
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
