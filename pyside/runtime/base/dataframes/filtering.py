"""Keeping the rows that are complete, or that meet a condition."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, RArray, Value, is_frame, pack, unpack
from pyside.runtime.base.arguments import ALL
from pyside.runtime.base.coercion import convert, is_list, strings
from pyside.runtime.base.dataframes.parts import row_index
from pyside.runtime.base.elements import gather_labels
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.objects.attributes import set_attr
from pyside.runtime.base.objects.missing import missing_cells
from pyside.runtime.base.objects.shapes import shape_of
from pyside.runtime.registry import implements


def incomplete_rows(x: Any) -> Array:
    """Return which rows hold an NA."""
    if is_frame(x):
        return np.asarray(x.isna().to_numpy().any(axis=1))
    value = unpack(x)
    if value.type == "list" and value.dim is None:
        return np.asarray(np.any([incomplete_rows(part) for part in value.data], axis=0))
    return np.asarray(missing_cells(value).any(axis=tuple(range(1, value.data.ndim))))


@implements("complete.cases", kind="vector")
def complete_cases(*args: Any) -> Any:
    """Return which rows hold no NA in any argument."""
    return pack(Value(~np.any([incomplete_rows(arg) for arg in args], axis=0), "logical"))


@implements("na.omit", kind="same")
def na_omit(object: Any) -> Any:
    """Return the rows, or elements, without NA. The attribute ``na.action`` lists the others."""
    return _complete(object, "omit")


@implements("na.exclude", kind="same")
def na_exclude(object: Any) -> Any:
    """Return what `na_omit` does, marked so that a model pads its results with NA."""
    return _complete(object, "exclude")


@implements("na.pass", kind="same")
def na_pass(object: Any) -> Any:
    """Return `object` with its NA."""
    return object


def _complete(object: Any, action: str) -> Any:
    if is_list(object) and not is_frame(object):
        return object
    gone = incomplete_rows(object)
    if not gone.any():
        return object
    if is_frame(object):
        frame = take(object, ~gone, ALL, drop=False)
        # Not a Series, which pandas would fail to compare when it joins data frames.
        attributes = {"names": strings(row_index(object)[gone]), "class": action}
        frame.attrs["na.action"] = RArray(np.flatnonzero(gone) + 1, attributes)
        return frame
    value = unpack(object)
    kept = take(value, ~gone, *[ALL] * (value.data.ndim - 1), drop=False)
    places = pd.unique(np.flatnonzero(value.missing.ravel(order="F")) % len(gone))
    omitted = unpack(places + (1 if value.data.ndim == 1 else 1.0))
    omitted = omitted.with_labels(gather_labels(value.dimnames[0], places))
    return set_attr(kept, "na.action", pack(omitted.with_attributes({"class": action})))


@implements("na.fail", kind="same")
def na_fail(object: Any) -> Any:
    """Return `object` if it holds no NA."""
    if incomplete_rows(object).any():
        raise PysideError("missing values in object.", "Remove them with na.omit.")
    return object


@implements("subset")
def subset(x: Any, subset: Any = ALL, select: Any = ALL, drop: Any = False) -> Any:
    """Return the rows for which `subset` is true (NA counts as false), and the columns `select`."""
    if subset is not ALL:
        condition = unpack(subset)
        if condition.type != "logical":
            raise PysideError(f"'subset' must be logical, not {condition.type}.")
        subset = convert(condition, "logical").ravel(order="F") == 1
    if len(shape_of(x) or ()) == 2:
        return take(x, subset, select, drop=drop)
    return take(x, subset)
