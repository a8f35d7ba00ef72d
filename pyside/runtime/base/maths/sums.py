"""Sums and means of arrays, rounded as R rounds them.

R adds in extended precision, so its sum of a few decimals is the nearest double, whatever their
order. Ties between totals, and tests such as ``rowSums(p) == 1``, depend on that.
"""

from typing import Any

import numpy as np

from pyside.rtypes import Array

# A sum of more terms is rounded even in R. It is taken in doubles, many times faster.
_EXTENDED_TERMS = 4096


def _terms(data: Array, axis: int | None) -> int:
    return data.size if axis is None else int(data.shape[axis])


@np.errstate(all="ignore")
def total(data: Array, axis: int | None = None, divisor: Any = 1) -> Any:
    """Return the sums along `axis`, divided before they are rounded."""
    if data.dtype.kind != "f":
        return data.sum(axis) / divisor
    precision = np.longdouble if _terms(data, axis) <= _EXTENDED_TERMS else float
    return np.float64(np.add.reduce(data, axis, dtype=precision) / divisor)


@np.errstate(all="ignore")
def average(data: Array, axis: int | None = None) -> Any:
    """Return the means along `axis`. That of equal numbers is exactly that number."""
    terms = _terms(data, axis)
    means = total(data, axis, terms)
    if terms <= _EXTENDED_TERMS or data.dtype.kind != "f":
        return means
    errors = total(_less(data, means, axis), axis, terms)
    return np.where(np.isfinite(errors), means + errors, means)[()]


@np.errstate(all="ignore")
def standard_deviation(data: Array, axis: int | None = None) -> Any:
    """Return the standard deviations along `axis`. That of equal numbers is exactly 0."""
    deviations = _less(data, average(data, axis), axis)
    return np.sqrt(total(np.square(deviations, out=deviations), axis, _terms(data, axis) - 1))


def _less(data: Array, means: Any, axis: int | None) -> Array:
    return np.asarray(data - (means if axis is None else np.expand_dims(means, axis)))
