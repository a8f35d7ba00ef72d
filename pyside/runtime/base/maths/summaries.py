"""Functions that reduce all their elements to one value or a few."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, Value, pack, unpack
from pyside.runtime.base.arguments import dots
from pyside.runtime.base.coercion import NAN, convert, doubles
from pyside.runtime.base.elements import element_attributes
from pyside.runtime.base.maths.sums import EXTENDED_TERMS, average, standard_deviation, total
from pyside.runtime.base.numbers import in_type_of, is_doubles, numeric, without_names
from pyside.runtime.base.objects.conversion import matrix_value
from pyside.runtime.base.vectors.combining import concatenated
from pyside.runtime.registry import implements


def _in_order(data: Array) -> Array:
    """Flatten down the columns if the order shows in a sum; otherwise without a copy."""
    return data.ravel("F" if data.size <= EXTENDED_TERMS else "K")


def pooled(args: tuple[Any, ...], na_rm: Any) -> Value:
    """Return the elements of all the arguments as one vector, a large matrix's in any order."""
    parts = [matrix_value(value) for _, value in dots(args, {})]
    if len(parts) == 1:
        pool = Value(_in_order(parts[0].data), parts[0].type, (), element_attributes(parts[0]))
    else:
        pool = concatenated(parts)
    return pool.with_data(pool.data[~pool.missing]) if na_rm else pool


def one_like(pool: Value, number: Any) -> Any:
    """Return a summary in the type and the class of the elements that it came from."""
    if pool.type == "complex":
        return complex(number)
    result = Value(np.array([number], dtype=float), "double", (), element_attributes(pool))
    return pack(in_type_of(pool, result))


@implements("sum", kind="scalar")
def sum_(*args: Any, na_rm: Any = False) -> Any:
    """Return the sum of all the elements."""
    if len(args) == 1 and not na_rm and is_doubles(data := without_names(args[0])):
        return total(_in_order(data))
    pool = numeric(pooled(args, na_rm), "sum")
    return one_like(pool, total(pool.data))


@implements("prod", kind="scalar")
def prod(*args: Any, na_rm: Any = False) -> Any:
    """Return the product of all the elements."""
    data = numeric(pooled(args, na_rm), "prod").data
    with np.errstate(all="ignore"):
        return data.prod() if data.dtype.kind == "c" else np.float64(data.prod(dtype=np.longdouble))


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
        return average(_in_order(data))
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
    result = average(data)
    return one_like(pool, result) if pool.attributes else result


@implements("weighted.mean", kind="scalar")
def weighted_mean(x: Any, w: Any = None, *, na_rm: Any = False) -> Any:
    """Return the mean under the weights `w`."""
    if w is None:
        return mean(x, na_rm=na_rm)
    data, weights = doubles(matrix_value(x)), doubles(matrix_value(w))
    if len(data) != len(weights):
        raise PysideError(f"there are {len(data)} values but {len(weights)} weights.")
    kept = (weights != 0) & ~(np.isnan(data) & bool(na_rm))
    with np.errstate(all="ignore"):
        return total(data[kept] * weights[kept]) / total(weights[kept])


@implements("sd", kind="scalar")
def sd(x: Any, na_rm: Any = False) -> Any:
    """Return the standard deviation of all the elements, with the divisor n - 1."""
    if not na_rm and is_doubles(data := without_names(x)):
        return standard_deviation(_in_order(data))
    value = unpack(x)
    data = doubles(pooled((numeric(value, "sd") if value.is_factor else value,), na_rm))
    return standard_deviation(data) if len(data) > 1 else np.float64(np.nan)
