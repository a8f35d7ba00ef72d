"""R values as the Python objects of `pyside.rtypes`."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from pyside import rtypes
from pyside.bridge.opaque import Opaque
from pyside.bridge.wire import NA_INTEGER, Node, Type

_TYPES: dict[Type, rtypes.RType] = {
    Type.LOGICAL: "logical",
    Type.INTEGER: "integer",
    Type.DOUBLE: "double",
    Type.COMPLEX: "complex",
    Type.CHARACTER: "character",
    Type.LIST: "list",
    Type.RAW: "integer",
}
_NA_PAYLOAD = 1954
"""The low word of R's NA. Any other NaN is R's NaN."""


def from_r(node: Node) -> Any:
    """Convert any value that R has sent."""
    if node.type is Type.NULL:
        return None
    if not node.attributes:
        if node.type is Type.RAW:
            return node.data.tobytes()
        if node.type is Type.LIST:
            return [from_r(element) for element in node.data]
        return _bare_vector(node)
    if _is_record(node):
        return dict(zip(node.attributes["names"].data, map(from_r, node.data), strict=True))
    classes = _classes(node)
    if classes == ["pyside_opaque"]:
        return _opaque(node)
    if "data.frame" in classes and node.type is Type.LIST:
        columns = list(_columns(node))
        height = len(_rows(node))
        if all(_is_column(column, height) for _, column in columns):
            return _frame(node, columns)
    value = _value(node)
    if _is_irregular(node):
        # pandas has no form for these, but nothing need be lost.
        attributes = {name: from_r(attribute) for name, attribute in node.attributes.items()}
        if node.type is Type.LIST:
            attributes.pop("names", None)
            names = None if value.names is None else list(value.names)
            return rtypes.RList(list(value.flat), names, attributes)
        return rtypes.RArray(rtypes.pack(rtypes.Value(value.flat, value.type)), attributes)
    return rtypes.pack(value)


def _bare_vector(node: Node) -> Any:
    """Do as `rtypes.pack` would, which is slow for each of the elements of a long list."""
    if len(node.data) == 1:
        element = node.data[0]
        if node.type is Type.CHARACTER and element is not None:
            return element
        if node.type is Type.DOUBLE and not math.isnan(element):
            return element
        if node.type is Type.INTEGER and element != NA_INTEGER:
            return int(element)
    return rtypes.pack(rtypes.Value(_elements(node), _TYPES[node.type]))


def _is_record(node: Node) -> bool:
    """Whether `node` is a plain list in which each element has a name of its own."""
    if node.type is not Type.LIST or node.attributes.keys() != {"names"}:
        return False
    names = node.attributes["names"].data
    return all(names) and len(set(names)) == len(names)


def _classes(node: Node) -> list[str]:
    return list(node.attributes["class"].data) if "class" in node.attributes else []


def _is_irregular(node: Node) -> bool:
    classes = _classes(node)
    if "factor" in classes:
        levels = node.attributes.get("levels", Node(Type.NULL)).data
        return None in levels or len(set(levels)) < len(levels)
    if classes == ["Date"]:
        return node.type is not Type.DOUBLE and node.type is not Type.INTEGER
    return "data.frame" in classes


def _opaque(node: Node) -> Any:
    kind, classes, text, handle = (part.data for part in node.data)
    if classes == ["formula"] and not handle:
        return rtypes.Formula(text[0])
    return Opaque(kind[0], tuple(classes), text[0], handle[0] if handle else None)


def _elements(node: Node) -> rtypes.Array:
    data: rtypes.Array = node.data
    match node.type:
        case Type.CHARACTER:
            return rtypes.objects(data)
        case Type.LIST:
            return rtypes.objects(map(from_r, data))
        case Type.LOGICAL | Type.INTEGER | Type.RAW:
            if node.type is not Type.RAW and (missing := data == NA_INTEGER).any():
                return np.where(missing, np.nan, data)
            return data.astype(bool if node.type is Type.LOGICAL else np.int64)
        case Type.DOUBLE if (missing := np.isnan(data)).any():
            is_na = data[missing].view(np.uint64) & 0xFFFFFFFF == _NA_PAYLOAD
            data[missing] = np.where(is_na, np.nan, -np.nan)
    return data


def _value(node: Node) -> rtypes.Value:
    value = rtypes.Value(_elements(node), _TYPES[node.type])
    for name, attribute in node.attributes.items():
        if name == "dim":
            value.data = value.data.reshape(attribute.data.astype(int), order="F")
            value.one_dimensional = value.data.ndim == 1
        elif name == "dimnames":
            titles = attribute.attributes.get("names")
            value.labels = tuple(
                rtypes.labels_from(side.data, titles.data[axis] if titles else None)
                if side.type is Type.CHARACTER
                else None
                for axis, side in enumerate(attribute.data)
            )
        elif name == "names" and len(node.attributes.get("dim", Node(Type.NULL)).data) < 2:
            value.labels = (rtypes.labels_from(attribute.data),)
        else:
            value.attributes[name] = from_r(attribute)
    return value


def _rows(frame: Node) -> "pd.Index[Any]":
    rows = frame.attributes.get("row.names", Node(Type.INTEGER, np.empty(0)))
    if rows.type is Type.CHARACTER:
        return rtypes.labels_from(rows.data)
    if len(rows.data) == 0:
        return pd.RangeIndex(1, 1)
    if len(rows.data) == 2 and rows.data[0] == NA_INTEGER:
        # R's shorthand for 1:n. The sign is negative if the names are automatic.
        count = int(rows.data[1])
        return pd.RangeIndex(1, 1 - count) if count < 0 else pd.Index(np.arange(1, count + 1))
    return pd.Index(np.asarray(rows.data, dtype=np.int64))


def _columns(frame: Node) -> Iterator[tuple[str, Node]]:
    """Yield a data frame's columns, and those of any matrix among them, named as R prints them."""
    names = frame.attributes.get("names", Node(Type.CHARACTER, [""] * len(frame.data))).data
    for name, column in zip(names, frame.data, strict=True):
        shape = column.attributes.get("dim", Node(Type.NULL)).data
        if len(shape) != 2:
            yield name, column
            continue
        height, width = shape
        sides = column.attributes.get("dimnames")
        for at, label in enumerate((sides and sides.data[1].data) or range(1, width + 1)):
            part = Node(column.type, column.data[at * height : (at + 1) * height])
            yield name if width == 1 else f"{name}.{label}", part


def _is_column(node: Node, rows: int) -> bool:
    is_object = node.type is Type.LIST and _classes(node) not in ([], ["AsIs"])
    return len(node.data) == rows and not (
        node.type is Type.NULL or is_object or _is_irregular(node)
    )


def _storable(column: rtypes.Value) -> rtypes.Value:
    """Keep only the numbers of a difftime whose unit a data frame cannot hold."""
    is_lost = "difftime" in column.classes and column.attributes["units"] != "days"
    return column.with_attributes({}) if is_lost else column


def _frame(node: Node, columns: list[tuple[str, Node]]) -> pd.DataFrame:
    values = [_storable(_value(column)) for _, column in columns]
    frame = rtypes.pack_frame(values, (name for name, _ in columns), _rows(node))
    for position, (_, column) in enumerate(columns):
        if "POSIXct" in _classes(column):
            seconds = frame.iloc[:, position]
            frame.isetitem(position, pd.to_datetime(seconds, unit="s", utc=True).array)
    implied = {"names", "row.names", *(["class"] if len(_classes(node)) == 1 else [])}
    for name, attribute in node.attributes.items():
        if name not in implied:
            frame.attrs[name] = from_r(attribute)
    return frame
