"""dplyr's functions of vectors, for use inside its verbs."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Array, Value, pack, unpack
from pyside.runtime.base.elements import elements_at
from pyside.runtime.base.operators.comparison import greater_equal, less_equal
from pyside.runtime.base.operators.logic import and_, not_
from pyside.runtime.base.vectors.combining import concatenated
from pyside.runtime.base.vectors.sets import row_codes
from pyside.runtime.registry import implements
from pyside.runtime.tibble.grouping import rank_key
from pyside.runtime.tibble.masks import as_column, current, recycled


@implements("n", kind="scalar", package="dplyr")
def n() -> int:
    """Return the number of rows in the current group."""
    return current("n").size


@implements("desc", package="dplyr")
def desc(x: Any) -> Any:
    """Return numbers that sort in the opposite order."""
    return -rank_key(unpack(x))


def _ranks(x: Any, ties: Any) -> Any:
    return pack(Value(pd.Series(rank_key(unpack(x))).rank(method=ties).to_numpy(), "integer"))


@implements("row_number", package="dplyr")
def row_number(x: Any = None) -> Any:
    """Number the rows of the current group, or rank `x` with ties in their order."""
    return np.arange(1, n() + 1) if x is None else _ranks(x, "first")


@implements("min_rank", package="dplyr")
def min_rank(x: Any) -> Any:
    """Rank `x`; ties share the lowest of their ranks."""
    return _ranks(x, "min")


@implements("dense_rank", package="dplyr")
def dense_rank(x: Any) -> Any:
    """Rank `x`, leaving no gaps after ties."""
    return _ranks(x, "dense")


@implements("n_distinct", kind="scalar", package="dplyr")
def n_distinct(*args: Any, na_rm: bool = False) -> int:
    """Count the distinct values, or combinations of values."""
    columns = [as_column(arg, "n_distinct") for arg in args]
    missing = np.any([column.missing for column in columns], axis=0)
    return len(np.unique(row_codes(columns)[~(missing & bool(na_rm))]))


def _at(x: Any, chosen: Array, default: Any = None) -> Any:
    value = as_column(x, "x")
    chosen = np.where((chosen >= 0) & (chosen < len(value)), chosen, len(value))
    return pack(elements_at(concatenated([value, unpack(default)]), chosen))


@implements("nth", package="dplyr")
def nth(x: Any, n: int, *, default: Any = None) -> Any:
    """Return the element at `n`, counted from the end if it is negative."""
    return _at(x, np.array([int(n) - 1 if n > 0 else len(unpack(x)) + int(n)]), default)


@implements("first", package="dplyr")
def first(x: Any, *, default: Any = None) -> Any:
    """Return the first element."""
    return nth(x, 1, default=default)


@implements("last", package="dplyr")
def last(x: Any, *, default: Any = None) -> Any:
    """Return the last element."""
    return nth(x, -1, default=default)


@implements("lag", package="dplyr")
def lag(x: Any, n: int = 1, default: Any = None) -> Any:
    """Return the value `n` places earlier."""
    return _at(x, np.arange(len(unpack(x))) - int(n), default)


@implements("lead", package="dplyr")
def lead(x: Any, n: int = 1, default: Any = None) -> Any:
    """Return the value `n` places later."""
    return lag(x, -n, default)


@implements("between", package="dplyr")
def between(x: Any, left: Any, right: Any) -> Any:
    """Tell whether `x` lies from `left` to `right`."""
    return and_(greater_equal(x, left), less_equal(x, right))


@implements("case_when", package="dplyr")
def case_when(*args: tuple[Any, Any], default: Any = None) -> Any:
    """Take each element from the first ``(condition, value)`` pair whose condition is true."""
    pairs = [*args, *[(True, default)] * (default is not None)]
    cases = [[as_column(side, "case") for side in pair] for pair in pairs]
    # A bare NA goes with any type, and is what an element gets anyway.
    is_blank = [value.type == "logical" and value.missing.all() for _, value in cases]
    size = next((len(side) for case in cases for side in case if len(side) != 1), 1)
    values: list[Value] = []
    chosen, is_open = np.full(size, size * len(cases)), np.ones(size, dtype=bool)
    for (condition, value), blank in zip(cases, is_blank, strict=True):
        hit = is_open & (recycled(condition, size, "the condition").flat == 1)
        is_open &= ~hit
        if not blank or all(is_blank):
            chosen[hit] = len(values) * size + np.flatnonzero(hit)
            values.append(recycled(value, size, "the value"))
    return pack(elements_at(concatenated(values), chosen))


@implements("if_else", package="dplyr")
def if_else(condition: Any, true: Any, false: Any, missing: Any = None) -> Any:
    """Take each element from `true` or `false`, or from `missing` where the condition is NA."""
    return case_when((condition, true), (not_(condition), false), default=missing)


@implements("coalesce", package="dplyr")
def coalesce(*args: Any) -> Any:
    """Take each element from the first vector in which it is not NA."""
    return case_when(*((~unpack(arg).missing, arg) for arg in args))
