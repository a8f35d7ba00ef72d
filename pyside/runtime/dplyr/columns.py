"""The verbs that choose, rename and compute columns."""

from typing import Any

import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import labels_from, objects, pack
from pyside.runtime.base.arguments import bound, choice, dots
from pyside.runtime.base.coercion import strings
from pyside.runtime.dplyr.groups import Split, results_by_name
from pyside.runtime.dplyr.selection import everything, selected
from pyside.runtime.registry import implements
from pyside.runtime.tibble.grouping import as_grouped, group_names
from pyside.runtime.tibble.masks import recycled
from pyside.runtime.tibble.parts import columns_by_name, with_columns


def renamed(data: pd.DataFrame, names: dict[str, str]) -> pd.DataFrame:
    """Return the columns that are the keys of `names`, called by its values."""
    table = columns_by_name(data)
    if len(set(names.values())) < len(names):
        raise PysideError(f"Column names must be distinct: {', '.join(names.values())}.")
    frame = with_columns(data, {new: table[old] for old, new in names.items()})
    groups = group_names(data)
    return as_grouped(frame, [names[name] for name in groups]) if groups else frame


@implements("select", kind="same", package="dplyr")
def select(data: pd.DataFrame, /, *args: Any, **named: Any) -> pd.DataFrame:
    """Keep the columns selected, and those that the table is grouped by."""
    chosen = selected(columns_by_name(data), dots(args, named))
    return renamed(data, {name: name for name in group_names(data) if name not in chosen} | chosen)


@implements("rename", kind="same", package="dplyr")
def rename(data: pd.DataFrame, /, *args: Any, **named: Any) -> pd.DataFrame:
    """Rename columns, as ``new="old"``."""
    return select(data, everything(), *args, **named)


@implements("rename_with", kind="same", package="dplyr")
def rename_with(
    data: pd.DataFrame, fn: Any, cols: Any = None, *args: Any, **named: Any
) -> pd.DataFrame:
    """Rename the columns selected with a function of their names."""
    old = list(selected(columns_by_name(data), everything() if cols is None else cols))
    new = strings(bound(fn, args, named)(objects(old)))
    return rename(data, **dict(zip(new, old, strict=True)))


@implements("relocate", kind="same", package="dplyr")
def relocate(
    data: pd.DataFrame, /, *args: Any, before: Any = None, after: Any = None, **named: Any
) -> pd.DataFrame:
    """Move the columns selected to the front, or `before` or `after` others."""
    table = columns_by_name(data)
    moved, names, cut = selected(table, dots(args, named)), list(table), 0
    if before is not None:
        cut = min(map(names.index, selected(table, before)))
    elif after is not None:
        cut = max(map(names.index, selected(table, after))) + 1
    left, right = ({n: n for n in side if n not in moved} for side in (names[:cut], names[cut:]))
    return renamed(data, left | moved | right)


@implements("pull", package="dplyr")
def pull(data: pd.DataFrame, var: Any = -1, name: Any = None) -> Any:
    """Return one column as a vector. A negative number counts from the right."""
    table = columns_by_name(data)
    if isinstance(var, int | float) and var < 0:
        var += len(table) + 1
    value = table[next(iter(selected(table, var)))]
    names = () if name is None else (labels_from(strings(pull(data, name))),)
    return pack(value.with_labels(*names))


@implements("mutate", kind="same", package="dplyr")
def mutate(
    data: pd.DataFrame,
    /,
    *args: Any,
    by: Any = None,
    keep: str = "all",
    before: Any = None,
    after: Any = None,
    **named: Any,
) -> pd.DataFrame:
    """Add or replace columns, group by group. Each sees those before it; `None` removes one."""
    split = Split(data, by)
    groups, old, made = split.groups(), dict(split.table), list[str]()
    for given, expression in dots(args, named):
        for name, parts in results_by_name(groups, given, expression).items():
            if parts[0].type == "NULL":
                split.put(name, parts[0])
            else:
                parts = [recycled(p, g.size, name) for p, g in zip(parts, groups, strict=True)]
                split.put(name, split.in_row_order(parts))
                made.append(name)
    wanted = {*split.keys, *made}
    order = {
        "all": [*old, *made],
        "none": [name for name in (*old, *made) if name in wanted],
        "transmute": [*(key for key in split.keys if key not in made), *made],
    }
    kept = [name for name in order[choice(keep, list(order))] if name in split.table]
    result = with_columns(data, {name: split.table[name] for name in kept})
    if before is None and after is None:
        return result
    new = [name for name in result.columns if name not in old]
    return relocate(result, new, before=before, after=after)


@implements("transmute", kind="same", package="dplyr")
def transmute(data: pd.DataFrame, /, *args: Any, **named: Any) -> pd.DataFrame:
    """Compute columns and keep only those, in the order given."""
    return mutate(data, *dots(args, named), keep="transmute")
