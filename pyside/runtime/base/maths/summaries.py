"""Functions that reduce all their elements to one value or a few."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.rtypes import Value, pack, unpack
from pyside.runtime.base.arguments import dots
from pyside.runtime.base.coercion import NAN, convert, doubles
from pyside.runtime.base.elements import element_attributes
from pyside.runtime.base.numbers import is_doubles, numeric, total, whole_numbers
from pyside.runtime.base.objects.conversion import matrix_value
from pyside.runtime.base.vectors.combining import concatenated
from pyside.runtime.registry import implements


def without_names(x: Any) -> Any:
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
    if len(args) == 1 and not na_rm and is_doubles(data := without_names(args[0])):
        return total(data)
    pool = numeric(pooled(args, na_rm), "sum")
    return in_type_of(total(pool.data), pool)


@implements("prod", kind="scalar")
def prod(*args: Any, na_rm: Any = False) -> Any:
    """Return the product of all the elements."""
    with np.errstate(all="ignore"):
        return np.float64(numeric(pooled(args, na_rm), "prod").data.prod(dtype=np.longdouble))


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


@implements("mean", kind="scalar")
def mean(x: Any, trim: float = 0, na_rm: Any = False) -> Any:
    """Return the mean, without the share `trim` of the elements at each end."""
    if not trim and not na_rm and is_doubles(data := without_names(x)):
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
