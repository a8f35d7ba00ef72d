"""Sums and means of arrays, rounded as R rounds them.

R adds in order, in extended precision. Ties between totals, tests such as ``rowSums(p) == 1`` and
the printed means of centred columns all depend on that.
"""

from typing import Any

import numpy as np

from pyside.rtypes import Array

# A sum of more terms is taken in doubles, which is many times faster and off in the last digits.
EXTENDED_TERMS = 4096


def _precision(data: Array) -> type:
    if data.dtype.kind == "c":
        return complex
    return np.longdouble if data.shape[-1] <= EXTENDED_TERMS else float


def _sums(data: Array) -> Any:
    if (precision := _precision(data)) is not np.longdouble:
        return data.sum(-1, dtype=precision)
    # NumPy adds in pairs, but it subtracts in order.
    return 0 - np.subtract.reduce(data, -1, dtype=precision, initial=0)


def _means(data: Array) -> Any:
    """Return the means, corrected by the mean of what is left over."""
    means = _sums(data) / data.shape[-1]
    errors = _sums(_less(data, means)) / data.shape[-1]
    if data.ndim == 1:
        return means + errors if errors == errors else means
    return np.where(np.isnan(errors), means, means + errors)


def _less(data: Array, means: Any) -> Array:
    return np.subtract(data, means[..., None], dtype=_precision(data))  # type: ignore[no-any-return]


def _rounded(results: Any) -> Any:
    return results[()] if results.dtype.kind == "c" else np.float64(results)


@np.errstate(all="ignore")
def total(data: Array, divisor: Any = 1) -> Any:
    """Return the sums along the last axis, divided before they are rounded."""
    # Sums of whole numbers are exact as they are.
    return data.sum(-1) / divisor if data.dtype.kind in "bi" else _rounded(_sums(data) / divisor)


@np.errstate(all="ignore")
def average(data: Array) -> Any:
    """Return the means along the last axis. That of equal numbers is exactly that number."""
    return total(data, data.shape[-1]) if data.dtype.kind in "bi" else _rounded(_means(data))


@np.errstate(all="ignore")
def standard_deviation(data: Array) -> Any:
    """Return the standard deviations along the last axis. That of equal numbers is exactly 0."""
    deviations = _less(data, average(data))
    return np.sqrt(total(np.square(deviations, out=deviations), data.shape[-1] - 1))
