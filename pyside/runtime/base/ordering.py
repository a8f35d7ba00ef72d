"""The positions that put unpacked values in R's order."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, is_frame, unpack
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.collation import text_ranks

# NumPy sorts integers of 16 bits by radix. Checking that keys fit pays only on long ones.
_RADIX_RANGE = 2**16
_RADIX_LENGTH = 1000


def sort_key(x: Any) -> Array:
    """Return doubles that sort as the elements of `x` do, with `nan` for NA."""
    value = unpack(x)
    if value.type == "list":
        raise PysideError(
            f"a {'data frame' if is_frame(x) else 'list'} cannot be sorted as a whole.",
            "Sort by a column, as in d[order(d$x), ].",
        )
    if value.type == "complex":
        ranks = np.unique(value.flat, return_inverse=True)[1]
        return np.where(np.isnan(value.flat), np.nan, ranks)
    return text_ranks(value.flat) if value.type == "character" else doubles(value)


def stable_order(key: Array) -> Array:
    """Return the positions that sort doubles, with ties in their first order and `nan` last."""
    looks_whole = len(key) > _RADIX_LENGTH and (key[:100] == np.rint(key[:100])).all()
    if looks_whole and np.isfinite(key).all() and np.ptp(key) < _RADIX_RANGE:
        short = (key - key.min()).astype(np.uint16)
        if (short + key.min() == key).all():
            return np.argsort(short, kind="stable")
    # NumPy's unstable sort is several times faster, and where nothing ties it is the same.
    order = np.argsort(key)
    ordered = key[order]
    if (rising := ordered[1:] > ordered[:-1]).all():
        return order
    groups = np.append(0, np.cumsum(rising | (np.isnan(ordered[1:]) > np.isnan(ordered[:-1]))))
    return np.asarray(np.sort(groups * len(key) + order) % len(key))


def ordering(keys: list[Array], na_last: Any = True) -> Array:
    """Return the positions that sort by each key in turn. NA for `na_last` leaves NA out."""
    if len({len(key) for key in keys}) > 1:
        raise PysideError("the keys to order by differ in length.")
    placement = doubles(na_last)[0]
    order = None
    for key in reversed(keys):
        order = stable_order(key) if order is None else order[stable_order(key[order])]
        if placement != 1 and (missing := int(np.isnan(key).sum())):
            present = ~np.isnan(key[order])
            order = np.roll(order, missing) if placement == 0 else order[present]
    return np.arange(0) if order is None else order
