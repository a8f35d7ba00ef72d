"""The largest and the smallest."""

from functools import reduce
from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.rtypes import NA_CHARACTER, Value, is_frame, pack, unpack
from pyside.runtime.base.coercion import NAN, common_type, is_nan
from pyside.runtime.base.collation import text_ranks
from pyside.runtime.base.dataframes.columnwise import like_frame
from pyside.runtime.base.maths.summaries import one_like, pooled
from pyside.runtime.base.numbers import NUMBERS, is_doubles, numeric, whole_numbers, without_names
from pyside.runtime.base.objects.conversion import as_matrix, matrix_value
from pyside.runtime.base.recycling import recycled
from pyside.runtime.base.vectors.combining import concatenated, unlist
from pyside.runtime.registry import implements


def _extreme(r_name: str, args: tuple[Any, ...], na_rm: Any) -> Any:
    largest = r_name == "max"
    if len(args) == 1 and is_doubles(data := without_names(args[0])):
        data = data.ravel("K")
        found = data[data.argmax() if largest else data.argmin()]
        if found == found:
            return found
    pool = pooled(args, na_rm)
    if pool.type == "list" or (pool.is_factor and "ordered" not in pool.classes):
        numeric(pool, r_name)
    if not len(pool) and pool.type == "character":
        warn(f"no non-missing arguments to {r_name}; returning NA")
        return NA_CHARACTER
    if not len(pool):
        warn(f"no non-missing arguments to {r_name}; returning {'-Inf' if largest else 'Inf'}")
        return np.float64(-np.inf if largest else np.inf)
    keys = text_ranks(pool.data) if pool.type == "character" else pool.data
    position = keys.argmax() if largest else keys.argmin()
    if pool.type == "character":
        return pack(pool.with_data(pool.data[[position]]))
    if keys[position] != keys[position]:
        return one_like(pool, NAN if is_nan(keys[pool.missing]).all() else np.nan)
    return one_like(pool, keys[position])


def _are_numbers(args: tuple[Any, ...]) -> bool:
    """Return whether these are two bare numbers of one type, neither of them missing."""
    if len(args) != 2:
        return False
    x, y = args
    return type(x) is type(y) and type(x) in NUMBERS and x == x and y == y


@implements("max")
def max_(*args: Any, na_rm: Any = False) -> Any:
    """Return the largest of all the elements."""
    return max(args) if _are_numbers(args) else _extreme("max", args, na_rm)


@implements("min")
def min_(*args: Any, na_rm: Any = False) -> Any:
    """Return the smallest of all the elements."""
    return min(args) if _are_numbers(args) else _extreme("min", args, na_rm)


@implements("range")
def range_(*args: Any, na_rm: Any = False, finite: Any = False) -> Any:
    """Return the smallest and the largest of all the elements."""
    pool = pooled(args, na_rm or finite)
    if pool.type == "list":
        pool = pooled((unlist(pool, use_names=False),), na_rm or finite)
    if finite:
        pool = pool.with_data(pool.data[np.isfinite(pool.data)])
    return pack(concatenated([unpack(min_(pool)), unpack(max_(pool))]))


def _parallel(pick: np.ufunc, args: tuple[Any, ...]) -> Any:
    if is_frame(args[0]):
        if not all(is_frame(arg) and arg.shape == args[0].shape for arg in args):
            raise PysideError(
                "pmin and pmax of a data frame need data frames of one size.",
                "Use as.matrix first: R fills such a result with NA.",
            )
        return like_frame(args[0], unpack(_parallel(pick, (as_matrix(args[0]), *args[1:]))).data)
    parts = [numeric(matrix_value(arg), "pmin and pmax") for arg in args]
    length = max(map(len, parts)) if all(map(len, parts)) else 0
    columns = (part.flat if len(part) == 1 else recycled(part, length) for part in parts)
    data = reduce(pick, columns).astype(float, copy=False)
    model = parts[0] if len(parts[0]) == length else Value(data, "double")
    result = model.with_data(data.reshape(model.data.shape, order="F"), "double")
    whole = common_type(part.type for part in parts) != "double"
    return pack(whole_numbers(result, result.data) if whole else result)


@implements("pmax")
def pmax(*args: Any, na_rm: Any = False) -> Any:
    """Return the largest of the arguments at each position."""
    return _parallel(np.fmax if na_rm else np.maximum, args)


@implements("pmin")
def pmin(*args: Any, na_rm: Any = False) -> Any:
    """Return the smallest of the arguments at each position."""
    return _parallel(np.fmin if na_rm else np.minimum, args)
