"""Building the R values that functions return, from plain arrays and labels."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pyside.rtypes import Labels, RList, RType, Value, labels_from, objects, pack

_TYPES: dict[str, RType] = {"b": "logical", "i": "integer", "c": "complex", "O": "character"}

NO_CALL: Mapping[str, None] = {"call": None}
"""Keeps the place of R's record of the call, which a port does not have, among a fit's names."""


def text_labels(labels: Iterable[Any]) -> "pd.Index[Any]":
    """Return labels of any type as R's names, which are text."""
    if isinstance(labels, pd.Index) and labels.dtype == object:
        return labels.rename(None)
    return labels_from(map(str, labels))


def axis_names(labels: Iterable[Any] | None) -> Labels:
    """Return the names along one axis, which a `RangeIndex` leaves without any."""
    return None if labels is None or isinstance(labels, pd.RangeIndex) else text_labels(labels)


def vector(data: ArrayLike, names: Iterable[Any] | None = None) -> Any:
    """Build an R vector."""
    array, labels = np.atleast_1d(data), axis_names(names)
    r_type = _TYPES.get(array.dtype.kind, "double")
    return pack(Value(array, r_type, () if labels is None else (labels,)))


def characters(items: Iterable[Any] | None) -> Any:
    """Build an R character vector, in which `None` is NA; or NULL."""
    if items is None:
        return None
    is_text = isinstance(items, pd.Index | np.ndarray) and items.dtype.kind == "O"
    texts = np.asarray(items) if is_text else objects(x if x is None else str(x) for x in items)
    return pack(Value(texts, "character"))


def matrix(
    data: ArrayLike,
    rows: Iterable[Any] | None = None,
    columns: Iterable[Any] | None = None,
    attributes: Mapping[str, Any] | None = None,
) -> Any:
    """Build an R matrix."""
    array, labels = np.asarray(data), (axis_names(rows), axis_names(columns))
    r_type = _TYPES.get(array.dtype.kind, "double")
    return pack(Value(array, r_type, labels, dict(attributes or {})))


def record(fields: Mapping[str, Any], *classes: str, omitted: tuple[str, ...] = ()) -> RList:
    """Build a list with a class. `omitted` names the fields that R's has and this one lacks."""
    attributes = {"class": characters(classes)} if classes else {}
    attributes |= {"omitted": omitted} if omitted else {}
    return RList(list(fields.values()), list(fields), attributes)


def fields_of(result: Any) -> dict[str, Any]:
    """Return the elements of a list by name."""
    if isinstance(result, RList):
        return dict(zip(result.element_names or (), result.elements, strict=False))
    return dict(result)
