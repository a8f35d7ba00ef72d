"""Getting and setting names, dimensions, classes and other attributes."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import (
    Labels,
    Value,
    has_automatic_rows,
    is_frame,
    labels_from,
    objects,
    pack,
    pack_dimnames,
    unpack,
)
from pyside.runtime.base.arguments import dots
from pyside.runtime.base.coercion import convert, integer, integers, strings
from pyside.runtime.base.conversion import frame_labels
from pyside.runtime.base.frame_parts import as_row_index, row_index, row_labels
from pyside.runtime.base.subscripts import elements_at, gather
from pyside.runtime.dispatch import r_class
from pyside.runtime.registry import implements


def texts(labels: Any) -> Any:
    """Return labels as a character vector, or NULL if there are none."""
    return None if labels is None else pack(Value(np.asarray(labels, dtype=object), "character"))


def shape_of(x: Any) -> tuple[int, ...] | None:
    """Return R's ``dim`` without looking at the data."""
    if isinstance(x, pd.DataFrame) or (type(x) is np.ndarray and x.ndim > 1):
        return x.shape
    return unpack(x).dim


@implements("length", kind="scalar")
def length(x: Any) -> int:
    """Return the number of elements; of columns, for a data frame."""
    if isinstance(x, np.ndarray | pd.Series | pd.DataFrame):
        return x.shape[1] if is_frame(x) else int(x.size)
    return len(x) if type(x) in (list, dict) else len(unpack(x))


@implements("length<-")
def set_length(x: Any, value: Any) -> Any:
    """Return `x` cut short, or padded with NA."""
    vector = unpack(x)
    part = elements_at(vector, np.arange(integer(value)))
    return pack(part if part.names is None else part.with_labels(part.names.fillna("")))


@implements("lengths", kind="vector")
def lengths(x: Any, use_names: Any = True) -> Any:
    """Return the length of each element."""
    value = unpack(x)
    counts = np.array([length(e) for e in convert(value, "list").flat], dtype=np.int64)
    return pack(Value(counts, "integer", (value.names if use_names else None,)))


@implements("dim")
def dim(x: Any) -> Any:
    """Return the dimensions, or NULL for a vector."""
    shape = shape_of(x)
    return None if shape is None else pack(Value(np.array(shape), "integer"))


@implements("nrow")
def nrow(x: Any) -> int | None:
    """Return the number of rows, or NULL for a vector."""
    shape = shape_of(x)
    return None if shape is None else shape[0]


@implements("ncol")
def ncol(x: Any) -> Any:
    """Return the number of columns, or NULL for a vector."""
    shape = shape_of(x)
    return None if shape is None else shape[1] if len(shape) > 1 else pd.NA


@implements("NROW", kind="scalar")
def count_rows(x: Any) -> int:
    """Return the number of rows, taking a vector as one column."""
    return (shape_of(x) or (length(x),))[0]


@implements("NCOL", kind="scalar")
def count_columns(x: Any) -> int:
    """Return the number of columns, taking a vector as one column."""
    return 0 if x is None else (*(shape_of(x) or (0,)), 1)[1]


@implements("dim<-")
def set_dim(x: Any, value: Any) -> Any:
    """Return the elements of `x` in another shape, without names."""
    old = unpack(x)
    if value is None:
        return pack(Value(old.flat, old.type, () if old.dim else old.labels, old.attributes))
    shape = integers(value)
    if shape.prod() != len(old):
        raise PysideError(f"dims [product {shape.prod()}] do not match the length [{len(old)}].")
    data = old.data.reshape(shape, order="F")
    return pack(Value(data, old.type, (), old.attributes, len(shape) == 1))


@implements("names")
def names(x: Any) -> Any:
    """Return the names of the elements, or of a data frame's columns."""
    return colnames(x) if is_frame(x) else texts(unpack(x).names)


@implements("names<-", kind="same")
def set_names(x: Any, value: Any) -> Any:
    """Return `x` with other names; too few are padded with NA."""
    count, given = length(x), strings(value)
    if len(given) > count:
        raise PysideError(f"there are {len(given)} names for {count} elements.")
    padded = gather(Value(given, "character"), np.arange(count))
    if is_frame(x):
        return x.set_axis(labels_from([""] * count if value is None else padded), axis=1)
    old = unpack(x)
    if old.data.ndim > 1:
        return pack(old)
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
        return row_labels(x), frame_labels(x)[1]
    value = unpack(x)
    return value.labels if value.dim is not None and value.has_labels else ()


@implements("dimnames")
def dimnames(x: Any) -> Any:
    """Return a list of the labels of each dimension."""
    labels = _labels(x)
    return pack_dimnames(labels) if labels else None


@implements("rownames", "row.names")
def rownames(x: Any) -> Any:
    """Return the labels of the rows."""
    return texts((*_labels(x), None)[0])


@implements("colnames")
def colnames(x: Any) -> Any:
    """Return the labels of the columns."""
    if is_frame(x):
        return texts([str(name) if name is not None else None for name in x.columns])
    return texts((*_labels(x), None, None)[1])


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


@implements("attributes")
def attributes(x: Any) -> dict[str, Any] | None:
    """Return all the attributes, as a list."""
    value = unpack(x)
    shown = {"names": names(x)} if value.dim is None else {"dim": dim(x), "dimnames": dimnames(x)}
    shown |= value.attributes
    if is_frame(x):
        rows = row_index(x)
        numbered = has_automatic_rows(x) or rows.dtype.kind == "i"
        shown["row.names"] = pack(unpack(rows)) if numbered else rownames(x)
    return {name: entry for name, entry in shown.items() if entry is not None} or None


@implements("attr")
def attr(x: Any, which: str, exact: Any = False) -> Any:
    """Return one attribute, or NULL. The start of its name will do unless `exact`."""
    present = attributes(x) or {}
    found = [which] if which in present or exact else [n for n in present if n.startswith(which)]
    return present.get(found[0]) if len(found) == 1 else None


_SETTERS = {"names": set_names, "dim": set_dim, "dimnames": set_dimnames}


@implements("attr<-")
def set_attr(x: Any, which: str, value: Any) -> Any:
    """Return `x` with one attribute set; NULL removes it."""
    if which in _SETTERS:
        return _SETTERS[which](x, value)
    old = unpack(x)
    changed = old.attributes | {which: value}
    if which == "row.names" and value is not None:
        changed[which] = as_row_index(value, length(value))
    return pack(old.with_attributes({k: v for k, v in changed.items() if v is not None}))


@implements("structure")
def structure(data: Any, /, *args: Any, **named: Any) -> Any:
    """Return `data` with the attributes given."""
    old_names = {".Names": "names", ".Dim": "dim", ".Dimnames": "dimnames", ".Label": "levels"}
    given = {old_names.get(name, name): value for name, value in dots(args, named)}
    numbering = unpack(given.get("row.names"))
    if len(numbering) == 2 and numbering.missing[0]:  # dput's short form, c(NA, -n)
        given["row.names"] = range(1, abs(int(numbering.data[1])) + 1)
    for name in sorted(given, key=lambda name: (name != "dim", name in ("class", "class_"))):
        data = set_attr(data, name.removesuffix("_"), given[name])
    return data


@implements("attributes<-")
def set_attributes(x: Any, value: Any) -> Any:
    """Return the bare elements of `x` with the attributes in a list."""
    old, given = unpack(x), unpack(value)
    named = {} if given.names is None else dict(zip(given.names, given.data, strict=True))
    return structure(pack(Value(old.flat, old.type)), **named)


@implements("class", kind="vector")
def class_(x: Any) -> Any:
    """Return the class, stated or implied."""
    return texts(objects(r_class(x)))


@implements("class<-", "oldClass<-")
def set_class(x: Any, value: Any) -> Any:
    """Return `x` with another class. The name of a basic type converts it."""
    old = unpack(x)
    basic = {"numeric": old.type if old.type == "integer" else "double"}
    type: Any = basic.get(value, value) if isinstance(value, str) else None
    if type in ("logical", "integer", "double", "character", "list"):
        return unclass(old.with_data(convert(old, type), type))
    return set_attr(x, "class", None if type in ("matrix", "array") else value)


@implements("unclass")
def unclass(x: Any) -> Any:
    """Return `x` without its class."""
    value = unpack(x)
    rest = {name: entry for name, entry in value.attributes.items() if name != "class"}
    if is_frame(x):
        rest["row.names"] = attr(x, "row.names")
    return pack(value.with_attributes(rest))


@implements("inherits", kind="scalar")
def inherits(x: Any, what: Any) -> bool:
    """Return whether `x` has any of the classes in `what`."""
    return not set(r_class(x)).isdisjoint(strings(what))
