"""dplyr's functions of vectors, for use inside its verbs."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, columns_of, is_frame, pack, unpack
from pyside.runtime.base.elements import element, elements_at
from pyside.runtime.base.operators.comparison import equal, greater_equal, less_equal
from pyside.runtime.base.operators.logic import and_, not_
from pyside.runtime.base.vectors.sets import row_codes
from pyside.runtime.registry import implements
from pyside.runtime.tibble.combining import stacked, with_filler
from pyside.runtime.tibble.grouping import rank_key
from pyside.runtime.tibble.masks import as_column, common_size, current, recycled


@implements("n", kind="scalar", package="dplyr")
def n() -> int:
    """Return the number of rows in the current group."""
    return current("n").size


@implements("desc", package="dplyr")
def desc(x: Any) -> Any:
    """Return numbers that sort in the opposite order."""
    value = unpack(x)
    return pack(Value(-rank_key(value), "double" if value.type == "double" else "integer"))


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
    columns = [c for x in args for c in (columns_of(x) if is_frame(x) else [as_column(x, "x")])]
    codes = row_codes(columns)
    if na_rm:
        codes = codes[~np.any([column.missing for column in columns], axis=0)]
    return len(pd.unique(codes))


def _at(x: Any, chosen: Array, default: Any = None) -> Any:
    value = as_column(x, "x")
    chosen = np.where((chosen >= 0) & (chosen < len(value)), chosen, len(value))
    return pack(elements_at(with_filler(value, unpack(default)), chosen))


@implements("nth", package="dplyr")
def nth(x: Any, n: int, *, default: Any = None) -> Any:
    """Return the element at `n`, counted from the end if it is negative."""
    value = unpack(x)
    position = int(n) - 1 if n > 0 else len(value) + int(n)
    if 0 <= position < len(value) and not is_frame(x):
        return element(value, position)
    return _at(x, np.array([position]), default)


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
    size = common_size(side for case in cases for side in case)
    values = stacked([value for _, value in cases])
    chosen, start = np.full(size, len(values)), 0
    for condition, value in cases:
        if len(value) not in (1, size):
            raise PysideError(f"A value must have {size} elements or 1, not {len(value)}.")
        holds = recycled(condition, size, "the condition").flat == 1
        rows = np.flatnonzero(holds & (chosen == len(values)))
        chosen[rows] = start if len(value) == 1 else start + rows
        start += len(value)
    return pack(elements_at(values, chosen))


@implements("if_else", package="dplyr")
def if_else(condition: Any, true: Any, false: Any, missing: Any = None) -> Any:
    """Take each element from `true` or `false`, or from `missing` where the condition is NA."""
    return case_when((condition, true), (not_(condition), false), default=missing)


@implements("coalesce", package="dplyr")
def coalesce(*args: Any) -> Any:
    """Take each element from the first vector in which it is not NA."""
    return case_when(*((~unpack(arg).missing, arg) for arg in args))


@implements("na_if", package="dplyr")
def na_if(x: Any, y: Any) -> Any:
    """Return `x` with NA where it equals `y`."""
    value = as_column(x, "x")
    is_equal = recycled(unpack(equal(value, y)), len(value), "y").flat == 1
    return pack(elements_at(value, np.where(is_equal, -1, np.arange(len(value)))))
