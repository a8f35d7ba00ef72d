"""Names and dimnames."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Labels, Value, is_frame, labels_from, pack, pack_dimnames, unpack
from pyside.runtime.base.building import characters
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.dataframes.parts import (
    as_row_index,
    column_labels,
    over_matrix_parts,
    row_labels,
)
from pyside.runtime.base.elements import gather
from pyside.runtime.base.objects.shapes import count_columns, count_rows, length
from pyside.runtime.registry import implements


@implements("names")
def names(x: Any) -> Any:
    """Return the names of the elements, or of a data frame's columns."""
    if is_frame(x):
        return colnames(x)
    value = unpack(x)
    return value.attributes.get("names") if value.names is None else characters(value.names)


@implements("names<-", kind="same")
def set_names(x: Any, value: Any) -> Any:
    """Return `x` with other names; too few are padded with NA."""
    count, given = length(x), strings(value)
    if is_frame(x) and len(given) < count:
        given = over_matrix_parts(x, given)
    if len(given) > count:
        raise PysideError(f"there are {len(given)} names for {count} elements.")
    padded = gather(Value(given, "character"), np.arange(count))
    if is_frame(x):
        return x.set_axis(labels_from([""] * count if value is None else padded), axis=1)
    old = unpack(x)
    if old.data.ndim > 1:
        # They do not label the columns, as is often hoped, but stand beside the dimnames.
        others = {name: entry for name, entry in old.attributes.items() if name != "names"}
        return pack(old.with_attributes(others if value is None else others | {"names": padded}))
    title = None if old.names is None or not old.one_dimensional else old.names.name
    return pack(old.with_labels(None if value is None else labels_from(padded).rename(title)))


@implements("setNames", kind="same")
def with_names(object: Any = None, nm: Any = None) -> Any:
    """Return `object` with the names `nm`; by default, the names name themselves."""
    return set_names(nm if object is None else object, nm)


@implements("unname", kind="same")
def unname(obj: Any) -> Any:
    """Return `obj` without names or dimnames."""
    return set_names(obj, None) if is_frame(obj) else pack(unpack(obj).with_labels())


def _labels(x: Any) -> tuple[Labels, ...]:
    if is_frame(x):
        return row_labels(x), column_labels(x)
    value = unpack(x)
    return value.labels if value.dim is not None and value.has_labels else ()


@implements("dimnames")
def dimnames(x: Any) -> Any:
    """Return a list of the labels of each dimension."""
    labels = _labels(x)
    return pack_dimnames(labels) if labels else None


@implements("rownames", "row.names")
def rownames(x: Any, do_null: Any = True, prefix: str = "row") -> Any:
    """Return the labels of the rows. If there are none and not `do_null`, number them."""
    return _labels_along(x, 0, None if do_null else prefix)


@implements("colnames")
def colnames(x: Any, do_null: Any = True, prefix: str = "col") -> Any:
    """Return the labels of the columns. If there are none and not `do_null`, number them."""
    if is_frame(x):
        return characters(column_labels(x))
    return _labels_along(x, 1, None if do_null else prefix)


def _labels_along(x: Any, axis: int, prefix: str | None) -> Any:
    labels = (*_labels(x), None, None)[axis]
    if labels is None and prefix is not None:
        count = count_columns(x) if axis else count_rows(x)
        return characters([f"{prefix}{number + 1}" for number in range(count)])
    return characters(labels)


def _side(given: Any, extent: int, axis: int, title: Any) -> Labels:
    labels = strings(given)
    if len(labels) not in (0, extent):
        raise PysideError(
            f"length of 'dimnames' [{axis + 1}] not equal to array extent: "
            f"{len(labels)} names for {extent}."
        )
    return labels_from(labels, title) if len(labels) else None


def with_dimnames(value: Value, given: Any) -> Value:
    """Return an array labelled by a list of text vectors."""
    sides = unpack(given)
    if given is None:
        return value.with_labels()
    if value.dim is None or sides.type != "list" or len(sides) > len(value.dim):
        raise PysideError("'dimnames' has to be a list with one entry for each dimension.")
    labels: list[Labels] = [None] * len(value.dim)
    for axis, side in enumerate(sides.data):
        title = None if sides.names is None else sides.names[axis]
        labels[axis] = _side(side, value.dim[axis], axis, title)
    return value.with_labels(*labels)


@implements("dimnames<-", kind="same")
def set_dimnames(x: Any, value: Any) -> Any:
    """Return `x` with other labels on every dimension."""
    if is_frame(x):
        rows, columns = unpack(value).data
        return set_names(set_rownames(x, rows), columns)
    return pack(with_dimnames(unpack(x), value))


def _relabelled(x: Any, axis: int, given: Any) -> Any:
    value = unpack(x)
    if value.dim is None or axis >= len(value.dim):
        if given is None:
            return x
        raise PysideError(
            f"attempt to set {('row', 'col')[axis]}names on an object with too few dimensions.",
            "For a vector, set names.",
        )
    labels = list(value.dimnames)
    old = labels[axis]
    labels[axis] = _side(given, value.dim[axis], axis, None if old is None else old.name)
    return pack(value.with_labels(*labels))


@implements("rownames<-", "row.names<-", kind="same")
def set_rownames(x: Any, value: Any) -> Any:
    """Return `x` with other row names."""
    if is_frame(x):
        return x.set_axis(as_row_index(value, len(x)), axis=0)
    return _relabelled(x, 0, value)


@implements("colnames<-", kind="same")
def set_colnames(x: Any, value: Any) -> Any:
    """Return `x` with other column names."""
    return set_names(x, value) if is_frame(x) else _relabelled(x, 1, value)


@implements("labels")
def labels_(object: Any) -> Any:
    """Return the labels of a distance matrix, the dimnames of an array, or a vector's names."""
    value = unpack(object)
    if "dist" in value.classes:
        return value.attributes.get("Labels")
    if is_frame(object) or value.dim is not None:
        sides = _labels(object) or value.dimnames
        extents = object.shape if is_frame(object) else value.data.shape
        return pack_dimnames(tuple(map(numbered_if_absent, sides, extents)))
    if value.classes:
        raise PysideError(f'labels() is not supported for the class "{value.classes[0]}".')
    return characters(numbered_if_absent(value.names, len(value)))


def numbered_if_absent(side: Labels, extent: int) -> "pd.Index[Any]":
    """Return the labels of an axis, or 1, 2, ... as text if it has none."""
    return labels_from(map(str, range(1, extent + 1))) if side is None else side
