"""Apply functions to several columns: ``across``, and the older ``_if``, ``_at`` and ``_all``."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Value, columns_of, pack, pack_frame, unpack
from pyside.runtime.base.arguments import bound
from pyside.runtime.base.operators.logic import and_, or_
from pyside.runtime.dplyr.columns import mutate, select
from pyside.runtime.dplyr.groups import Group
from pyside.runtime.dplyr.selection import everything, selected, where
from pyside.runtime.dplyr.summaries import summarise
from pyside.runtime.registry import described, implements
from pyside.runtime.tibble.masks import as_column, common_size, current, recycled


def _chosen(cols: Any) -> dict[str, Any]:
    columns = current("across")
    table = columns.split.others if isinstance(columns, Group) else columns.table
    names = selected(table, everything() if cols is None else cols)
    return {new: columns[old] for old, new in names.items()}


def _functions(fns: Any) -> dict[str, Any]:
    if isinstance(fns, list):
        return {str(number): function for number, function in enumerate(fns, 1)}
    return fns if isinstance(fns, dict) else {"1": (lambda x: x) if fns is None else fns}


class Across:
    """``across`` as a whole argument of a verb: set up once, and with no table for each group."""

    def __init__(
        self, cols: Any = None, fns: Any = None, *args: Any, names: str | None = None, **named: Any
    ) -> None:
        pattern = names or ("{.col}_{.fn}" if isinstance(fns, list | dict) else "{.col}")
        self._cols, self._pattern = cols, pattern.replace("{.", "{")
        self._functions = {label: bound(f, args, named) for label, f in _functions(fns).items()}

    def __call__(self, _: Any = None) -> dict[str, Value]:
        """Return the new columns for the group that the verb is looking at."""
        results = {
            self._pattern.format(col=name, fn=label): as_column(function(column), name)
            for name, column in _chosen(self._cols).items()
            for label, function in self._functions.items()
        }
        size = common_size(results.values())
        return {name: recycled(result, size, name) for name, result in results.items()}


@implements("across", "pick", package="dplyr")
def across(
    cols: Any = None, fns: Any = None, *args: Any, names: str | None = None, **named: Any
) -> pd.DataFrame:
    """Apply a function, or a list of them, to each column selected."""
    results = Across(cols, fns, *args, names=names, **named)()
    return pack_frame(list(results.values()), results)


@implements("if_any", package="dplyr")
def if_any(cols: Any, fns: Any = None) -> Any:
    """Tell for each row whether the test holds in any of the columns."""
    return reduce(or_, map(pack, columns_of(across(cols, fns))), False)


@implements("if_all", package="dplyr")
def if_all(cols: Any, fns: Any = None) -> Any:
    """Tell for each row whether the test holds in all of the columns."""
    return reduce(and_, map(pack, columns_of(across(cols, fns))), True)


@implements("vars", package="dplyr")
def vars_(*args: Any) -> list[Any]:
    """Gather selections."""
    return list(args)


@implements("select_if", kind="same", package="dplyr")
def select_if(tbl: pd.DataFrame, predicate: Any) -> pd.DataFrame:
    """Keep the columns that pass a test."""
    return select(tbl, _passing(predicate))


def _passing(predicate: Any) -> Any:
    """Select by a test of each column, or by a truth value for each."""
    return where(predicate) if callable(predicate) else np.flatnonzero(unpack(predicate).flat) + 1


def _applied(cols: Any, funs: Any, args: Any, named: dict[str, Any]) -> Callable[..., Any]:
    """Like ``across``, but function by function, and one column takes only the functions' names."""
    functions = {label: bound(each, args, named) for label, each in _functions(funs).items()}
    prefix = "" if isinstance(funs, dict) else "fn"

    def compute(_: Any) -> dict[str, Any]:
        chosen = _chosen(cols)
        pattern = "{fn}" if len(chosen) == 1 else "{col}_{fn}"
        pattern = "{col}" if prefix and len(functions) == 1 else pattern
        return {
            pattern.format(col=name, fn=prefix + label): function(column)
            for label, function in functions.items()
            for name, column in chosen.items()
        }

    return compute


def _register(verb: Callable[..., pd.DataFrame], *spellings: str) -> None:
    def if_(tbl: pd.DataFrame, predicate: Any, funs: Any, *args: Any, **named: Any) -> Any:
        return at(tbl, _passing(predicate), funs, *args, **named)

    def at(tbl: pd.DataFrame, vars: Any, funs: Any, *args: Any, **named: Any) -> Any:
        return verb(tbl, _applied(vars, funs, args, named))

    def all_(tbl: pd.DataFrame, funs: Any, *args: Any, **named: Any) -> Any:
        return at(tbl, None, funs, *args, **named)

    forms: dict[str, Callable[..., Any]] = {"if": if_, "at": at, "all": all_}
    for suffix, function in forms.items():
        described(
            function,
            f"{spellings[0]}_{suffix}",
            f"`{spellings[0]}` several columns with the same functions.",
        )
        implements(*(f"{name}_{suffix}" for name in spellings), kind="same", package="dplyr")(
            function
        )


_register(mutate, "mutate")
_register(summarise, "summarise", "summarize")
