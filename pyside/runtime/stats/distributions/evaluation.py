"""SciPy's functions, called by R's rules for recycling, labels and missing values."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyside.errors import warn
from pyside.rtypes import Array, pack
from pyside.runtime.base.coercion import NAN, doubles
from pyside.runtime.base.numbers import numeric
from pyside.runtime.base.recycling import recycled


def elementwise(function: Callable[..., Array], *arguments: Any) -> Any:
    """Recycle the arguments; the first of the longest gives the result its shape and labels."""
    values = [numeric(argument, "a distribution function") for argument in arguments]
    if not all(map(len, values)):
        return np.empty(0)
    model = max(values, key=len)
    flat = [doubles(v if len(v) == 1 else recycled(v, len(model))) for v in values]
    with np.errstate(all="ignore"):
        result = function(*flat)
    if (undefined := np.isnan(result)).any():
        undefined &= ~np.isnan(np.broadcast_arrays(*flat)).any(axis=0)
        if undefined.any():
            warn("NaNs produced")
            result = np.where(undefined, NAN, result)
    return pack(model.with_data(result.reshape(model.data.shape, order="F"), "double"))


def law(name: str) -> Any:
    """Return a distribution of `scipy.stats`."""
    from scipy import stats

    return getattr(stats, name)


def tail(name: str, lower_tail: bool) -> Callable[..., Array]:
    """Return the function that gives one tail of a distribution of `scipy.stats`."""
    function: Callable[..., Array] = law(name).cdf if lower_tail else law(name).sf
    return function
