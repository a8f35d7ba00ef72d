"""Order and ranks."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Value, pack, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.elements import gather_labels, untitled
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.objects.shapes import length
from pyside.runtime.base.ordering import ordering, sort_key, stable_order
from pyside.runtime.base.recycling import recycled
from pyside.runtime.registry import implements


def _by_code_point(x: Any) -> Any:
    value = unpack(x)
    if value.type != "character":
        return x
    return np.where(value.missing, np.nan, pd.factorize(value.flat, sort=True)[0])


@implements("order", kind="vector")
def order(*args: Any, na_last: Any = True, decreasing: Any = False, method: Any = None) -> Any:
    """Return the positions, from 1, that sort the arguments. Ties keep their order.

    The method "radix" puts text in the order of its code points; otherwise methods are alike.
    """
    if choice(method, ["auto", "shell", "radix"]) == "radix":
        args = tuple(_by_code_point(x) for x in args)
    downward = recycled(unpack(decreasing), len(args))
    keys = [-sort_key(x) if down else sort_key(x) for x, down in zip(args, downward, strict=True)]
    return pack(Value(ordering(keys, na_last) + 1, "integer"))


@implements("sort.list", kind="vector")
def sort_list(x: Any, *, na_last: Any = True, decreasing: Any = False) -> Any:
    """Return the positions, from 1, that sort `x`."""
    return order(x, na_last=na_last, decreasing=decreasing)


@implements("sort")
def sort(
    x: Any,
    decreasing: Any = False,
    na_last: Any = np.nan,
    index_return: Any = False,
    *,
    method: Any = None,
) -> Any:
    """Return the elements in order, by default without NA."""
    if type(x) is np.ndarray and x.dtype.kind in "if" and x.size > 1 and not index_return:
        ordered = np.sort(x, axis=None)
        if ordered[-1] == ordered[-1]:
            return ordered[::-1] if decreasing else ordered
    if index_return and np.isnan(doubles(na_last)).all():
        # R counts the positions among the elements that are left.
        x = take(x, ~np.isnan(sort_key(x)))
    positions = order(x, na_last=na_last, decreasing=decreasing, method=method)
    return {"x": take(x, positions), "ix": positions} if index_return else take(x, positions)


@implements("is.unsorted", kind="scalar")
def is_unsorted(x: Any, *, strictly: Any = False) -> Any:
    """Return whether any element is less than the one before."""
    key = sort_key(x)
    if len(key) > 1 and np.isnan(key).any():
        return pd.NA
    return bool((key[1:] <= key[:-1] if strictly else key[1:] < key[:-1]).any())


@implements("rank", kind="vector")
def rank(x: Any, na_last: Any = True, ties_method: Any = "average") -> Any:
    """Return the rank of each element. NA comes last, or stays NA if `na_last` is "keep"."""
    ties = choice(ties_method, ["average", "first", "last", "max", "min"])
    key, names = sort_key(x), unpack(x).names
    missing = np.isnan(key)
    present = key[~missing]
    rising = stable_order(present)
    ordered = present[rising]
    low, high, first = np.empty((3, len(present)))
    low[rising] = np.searchsorted(ordered, ordered) + 1
    high[rising] = np.searchsorted(ordered, ordered, "right")
    first[rising] = np.arange(1, len(present) + 1)
    by_method = {"average": (low + high) / 2, "min": low, "max": high, "last": low + high - first}
    ranks = np.full(len(key), np.nan)
    ranks[~missing] = by_method.get(ties, first)
    placement = None if isinstance(na_last, str) else doubles(na_last)[0]
    if placement in (0, 1):
        ranks += 0 if placement else missing.sum()
        ranks[missing] = np.arange(1, missing.sum() + 1) + (len(present) if placement else 0)
    elif placement is not None:
        ranks, names = ranks[~missing], gather_labels(names, np.flatnonzero(~missing))
    return pack(Value(ranks, "double" if ties == "average" else "integer", untitled([names])))


@implements("rev")
def rev(x: Any) -> Any:
    """Return the elements in reverse order."""
    return take(x, np.arange(length(x), 0, -1)) if length(x) else x
