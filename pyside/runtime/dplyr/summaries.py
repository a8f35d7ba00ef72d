"""Group a table, and reduce each group to a row."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Value, unpack
from pyside.runtime.base.arguments import Named, choice, dots
from pyside.runtime.base.building import characters
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.elements import elements_at
from pyside.runtime.base.maths.summaries import sum_
from pyside.runtime.base.ordering import ordering
from pyside.runtime.dplyr.groups import Split, results_by_name
from pyside.runtime.registry import implements
from pyside.runtime.tibble.combining import stacked
from pyside.runtime.tibble.grouping import as_grouped, column, group_names
from pyside.runtime.tibble.masks import Columns, recycled
from pyside.runtime.tibble.parts import columns_by_name, rebuilt, with_columns, with_rows


def computed_keys(data: pd.DataFrame, keys: Sequence[Named]) -> tuple[pd.DataFrame, list[str]]:
    """Add the keys that are not columns yet, whatever the groups, and name them all."""
    names: list[str] = []
    for name, key in keys:
        if isinstance(key, str) and not name:
            made = {key: column(data, key)}
        else:
            table = columns_by_name(data)
            made = Columns(table, len(data)).results(name, key)
            table |= {new: recycled(value, len(data), new) for new, value in made.items()}
            data = with_columns(data, table)
        names += made
    return data, list(dict.fromkeys(names))


@implements("group_by", package="dplyr")
def group_by(data: pd.DataFrame, /, *args: Any, add: bool = False, **named: Any) -> pd.DataFrame:
    """Return a tibble whose verbs work group by group."""
    before = group_names(data) if add else []
    data, keys = computed_keys(data, dots(args, named))
    return as_grouped(data, list(dict.fromkeys([*before, *keys])))


@implements("ungroup", kind="frame", package="dplyr")
def ungroup(x: pd.DataFrame) -> pd.DataFrame:
    """Forget the groups."""
    return as_grouped(x, []) if group_names(x) else x


@implements("group_vars", kind="vector", package="dplyr")
def group_vars(x: pd.DataFrame) -> Any:
    """Return the names of the columns that group the table."""
    return characters(group_names(x))


def _key_columns(split: Split) -> dict[str, Value]:
    """Return the keys, with one row for each group."""
    return {key: elements_at(split.table[key], split.grouping.firsts) for key in split.keys}


@implements("summarise", "summarize", kind="same", package="dplyr")
def summarise(
    data: pd.DataFrame, /, *args: Any, by: Any = None, groups: str = "drop_last", **named: Any
) -> pd.DataFrame:
    """Reduce each group to one row. The result stays grouped by all but the last key."""
    split = Split(data, by)
    table = _key_columns(split)
    each_group, height = split.groups(), len(split.grouping.sizes)
    for given, expression in dots(args, named):
        for name, parts in results_by_name(each_group, given, expression).items():
            if wrong := [len(part) for part in parts if len(part) != 1]:
                raise PysideError(f"summarise(): `{name}` must have 1 value, not {wrong[0]}.")
            split.put(name, stacked(parts))
            split.summaries.add(name)
            table[name] = elements_at(split.table[name], np.arange(height))
    result, keys = rebuilt(data, table), group_names(data)
    kept = {"drop_last": keys[:-1], "drop": [], "keep": keys}
    return as_grouped(result, kept[choice(groups, list(kept))]) if keys else result


@implements("count", kind="same", package="dplyr")
def count(
    x: pd.DataFrame,
    /,
    *args: Any,
    wt: Any = None,
    sort: bool = False,
    name: str | None = None,
    **named: Any,
) -> pd.DataFrame:
    """Count the rows, or add up `wt`, for each combination of the columns given."""
    grouped = group_by(x, *dots(args, named), add=True)
    if name is None:
        name = "n"
        while name in group_names(grouped):
            name += "n"
    if wt is None:
        split = Split(grouped)
        table = _key_columns(split) | {name: unpack(split.grouping.sizes)}
    else:
        total = Named(name, lambda group: sum_(group.evaluate(wt), na_rm=True))
        table = columns_by_name(summarise(grouped, total))
    counts = rebuilt(x, table)
    return with_rows(counts, ordering([-doubles(column(counts, name))])) if sort else counts


@implements("tally", kind="same", package="dplyr")
def tally(
    x: pd.DataFrame, wt: Any = None, sort: bool = False, name: str | None = None
) -> pd.DataFrame:
    """Count the rows of each group."""
    counts, keys = count(x, wt=wt, sort=sort, name=name), group_names(x)
    return as_grouped(counts, keys[:-1]) if keys else counts
