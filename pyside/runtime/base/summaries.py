"""Functions that reduce all their elements to one value or a few."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, RType, Value, is_frame, pack, unpack
from pyside.runtime.base.arguments import dots
from pyside.runtime.base.arithmetic import NUMBERS, is_doubles, numeric, whole_numbers
from pyside.runtime.base.coercion import NAN, common_type, convert, doubles, is_nan
from pyside.runtime.base.collation import text_ranks
from pyside.runtime.base.combining import concatenated, unlist
from pyside.runtime.base.conversion import as_matrix, matrix_value
from pyside.runtime.base.recycling import like_frame, recycled
from pyside.runtime.base.subscripts import element_attributes
from pyside.runtime.registry import implements

# Up to this length a sum is R's to the last bit. Longer ones are pairwise: as accurate, and faster.
_EXTENDED_LENGTH = 4096


@np.errstate(all="ignore")
def total(data: Array, axis: int | None = None, divisor: Any = 1) -> Any:
    """Return sums, or means, accumulated in extended precision as R's are."""
    if data.dtype.kind != "f":
        return data.sum(axis) / divisor
    precision = np.longdouble if data.size <= _EXTENDED_LENGTH else float
    return np.float64(np.add.reduce(data, axis, dtype=precision) / divisor)


def _bare(x: Any) -> Any:
    """Return a vector without its names, which no summary keeps; anything else as it is."""
    return x.values if type(x) is pd.Series and not x.attrs else x


def pooled(args: tuple[Any, ...], na_rm: Any) -> Value:
    """Return the elements of all the arguments as one vector, in no particular order."""
    parts = [matrix_value(value) for _, value in dots(args, {})]
    if len(parts) == 1:
        pool = Value(parts[0].data.ravel("K"), parts[0].type, (), element_attributes(parts[0]))
    else:
        pool = concatenated(parts)
    return pool.with_data(pool.data[~pool.missing]) if na_rm else pool


def in_type_of(number: Any, like: Value) -> Any:
    """Return a result in the type of the data that it came from."""
    data = np.array([number])
    if like.type == "complex":
        return complex(number)
    result = Value(data.astype(float), "double", (), element_attributes(like))
    return pack(result if like.type == "double" else whole_numbers(result, result.data))


@implements("sum", kind="scalar")
def sum_(*args: Any, na_rm: Any = False) -> Any:
    """Return the sum of all the elements."""
    if len(args) == 1 and not na_rm and is_doubles(data := _bare(args[0])):
        return total(data)
    pool = numeric(pooled(args, na_rm), "sum")
    return in_type_of(total(pool.data), pool)


@implements("prod", kind="scalar")
def prod(*args: Any, na_rm: Any = False) -> Any:
    """Return the product of all the elements."""
    with np.errstate(all="ignore"):
        return np.float64(numeric(pooled(args, na_rm), "prod").data.prod(dtype=np.longdouble))


def _extreme(r_name: str, args: tuple[Any, ...], na_rm: Any) -> Any:
    largest = r_name == "max"
    if len(args) == 1 and is_doubles(data := _bare(args[0])):
        data = data.ravel("K")
        found = data[data.argmax() if largest else data.argmin()]
        if found == found:
            return found
    pool = pooled(args, na_rm)
    if pool.type == "list" or (pool.is_factor and "ordered" not in pool.classes):
        numeric(pool, r_name)
    if not len(pool):
        warn(f"no non-missing arguments to {r_name}; returning {'-Inf' if largest else 'Inf'}")
        return np.float64(-np.inf if largest else np.inf)
    keys = text_ranks(pool.data) if pool.type == "character" else pool.data
    position = keys.argmax() if largest else keys.argmin()
    if pool.type == "character":
        return pack(pool.with_data(pool.data[[position]]))
    if keys[position] != keys[position]:
        return in_type_of(NAN if is_nan(keys[pool.missing]).all() else np.nan, pool)
    return in_type_of(keys[position], pool)


@implements("max")
def max_(*args: Any, na_rm: Any = False) -> Any:
    """Return the largest of all the elements."""
    if len(args) == 2 and type(args[0]) is type(args[1]) in NUMBERS and args[0] - args[1] < np.inf:
        return max(args)
    return _extreme("max", args, na_rm)


@implements("min")
def min_(*args: Any, na_rm: Any = False) -> Any:
    """Return the smallest of all the elements."""
    if len(args) == 2 and type(args[0]) is type(args[1]) in NUMBERS and args[0] - args[1] < np.inf:
        return min(args)
    return _extreme("min", args, na_rm)


@implements("range")
def range_(*args: Any, na_rm: Any = False, finite: Any = False) -> Any:
    """Return the smallest and the largest of all the elements."""
    pool = pooled(args, na_rm or finite)
    if pool.type == "list":
        pool = pooled((unlist(pool, use_names=False),), na_rm or finite)
    if finite:
        pool = pool.with_data(pool.data[np.isfinite(pool.data)])
    ends = concatenated([unpack(min_(pool)), unpack(max_(pool))])
    if ends.type != "logical":
        return pack(ends)
    type: RType = "character" if pool.type == "character" else "integer"
    return pack(Value(convert(ends, type), type))


def _any_is(wanted: bool, r_name: str, args: tuple[Any, ...], na_rm: Any) -> Any:
    flags = convert(numeric(pooled(args, na_rm), r_name), "logical")
    if (flags == wanted).any():
        return wanted
    return pd.NA if flags.dtype.kind == "f" and np.isnan(flags).any() else not wanted


@implements("any", kind="scalar")
def any_(*args: Any, na_rm: Any = False) -> Any:
    """Return whether any element is true; NA if that depends on a missing one."""
    return _any_is(True, "any", args, na_rm)


@implements("all", kind="scalar")
def all_(*args: Any, na_rm: Any = False) -> Any:
    """Return whether every element is true; NA if that depends on a missing one."""
    return _any_is(False, "all", args, na_rm)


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
    data = pick.reduce([recycled(part, length).astype(float) for part in parts])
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


@implements("mean", kind="scalar")
def mean(x: Any, trim: float = 0, na_rm: Any = False) -> Any:
    """Return the mean, without the share `trim` of the elements at each end."""
    if not trim and not na_rm and is_doubles(data := _bare(x)):
        return total(data, divisor=data.size)
    if (value := unpack(x)).data.dtype.kind == "O" or value.is_factor or x is None:
        warn("argument is not numeric or logical: returning NA")
        return np.float64(np.nan)
    pool = pooled((value,), na_rm)
    data = pool.data
    if trim > 0 and not pool.missing.any():
        cut = min(int(len(data) * trim), (len(data) - 1) // 2)
        data = np.sort(data)[cut : len(data) - cut]
    if not len(data):
        return np.float64(NAN)
    result = total(data, divisor=len(data))
    return in_type_of(result, pool) if pool.attributes else result


@implements("weighted.mean", kind="scalar")
def weighted_mean(x: Any, w: Any = None, *, na_rm: Any = False) -> Any:
    """Return the mean under the weights `w`."""
    if w is None:
        return mean(x, na_rm=na_rm)
    data, weights = doubles(matrix_value(x)), doubles(matrix_value(w))
    if len(data) != len(weights):
        raise PysideError(f"there are {len(data)} values but {len(weights)} weights.")
    kept = (weights != 0) & ~(np.isnan(data) & bool(na_rm))
    return total(data[kept] * weights[kept], divisor=total(weights[kept]))


@implements("sd", kind="scalar")
def sd(x: Any, na_rm: Any = False) -> Any:
    """Return the standard deviation of all the elements, with the divisor n - 1."""
    value = unpack(x)
    data = doubles(pooled((numeric(value, "sd") if value.is_factor else value,), na_rm))
    if len(data) < 2:
        return np.float64(np.nan)
    with np.errstate(all="ignore"):
        deviations = data - total(data, divisor=len(data))
        return np.sqrt(total(np.square(deviations, out=deviations), divisor=len(data) - 1))
