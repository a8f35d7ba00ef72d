"""R values as JSON, without loss. The form is documented in docs/pytest.md and never changes."""

import math
from typing import Any

import numpy as np

from pyside.bridge.from_r import from_r
from pyside.bridge.to_r import to_r
from pyside.bridge.wire import DTYPES, NA_INTEGER, Node, Type

_NAMED_DOUBLES = {"NaN": -math.nan, "Inf": math.inf, "-Inf": -math.inf, None: math.nan}
_ELEMENT_TYPES: dict[Type, tuple[type, ...]] = {
    Type.LOGICAL: (bool, type(None)),
    Type.INTEGER: (int, type(None)),
    Type.DOUBLE: (float, int, str, type(None)),
    Type.COMPLEX: (float, int, str, type(None)),
    Type.CHARACTER: (str, type(None)),
    Type.LIST: (dict, type(None)),
    Type.RAW: (int,),
}


def encode(value: object) -> Any:
    """Return any value that can go to R as JSON data."""
    return _encode(to_r(value))


def decode(content: Any) -> Any:
    """Undo `encode`. Raises an arbitrary exception if `content` did not come from it."""
    return from_r(_decode(content))


def _encode(node: Node) -> Any:
    if node.type is Type.NULL:
        return None
    content: dict[str, Any] = {node.type.name.lower(): _elements(node)}
    if node.attributes:
        content["attributes"] = {name: _encode(value) for name, value in node.attributes.items()}
    return content


def _elements(node: Node) -> list[Any]:
    if node.type is Type.LIST:
        return [_encode(element) for element in node.data]
    if node.type is Type.CHARACTER:
        return list(node.data)
    flat = np.asarray(node.data, DTYPES[node.type]).ravel(order="F")
    if node.type in (Type.DOUBLE, Type.COMPLEX):
        doubles = flat.view(float)
        elements: list[Any] = doubles.tolist()
        for position in np.flatnonzero(~np.isfinite(doubles)).tolist():
            elements[position] = _name_of(elements[position])
        return elements
    convert = bool if node.type is Type.LOGICAL else int
    return [None if x == NA_INTEGER else convert(x) for x in flat.tolist()]


def _name_of(number: float) -> str | None:
    negative = math.copysign(1, number) < 0
    if math.isnan(number):
        return "NaN" if negative else None
    return "-Inf" if negative else "Inf"


def _decode(content: Any) -> Node:
    if content is None:
        return Node(Type.NULL)
    (name,) = content.keys() - {"attributes"}
    kind, elements = Type[name.upper()], content[name]
    if type(elements) is not list or not set(map(type, elements)).issubset(_ELEMENT_TYPES[kind]):
        raise ValueError(f"an element is not {name}")
    attributes = {key: _decode(value) for key, value in content.get("attributes", {}).items()}
    rows = content.get("attributes", {}).get("row.names", {}).get("integer", [0])
    # With a positive count, R's shorthand for row numbers would be written out in memory.
    if len(rows) == 2 and rows[0] is None and rows[1] > 0:
        raise ValueError("the row names are not valid")
    return Node(kind, _data(kind, elements), attributes)


def _data(kind: Type, elements: list[Any]) -> Any:
    if kind is Type.LIST:
        return [_decode(element) for element in elements]
    if kind is Type.CHARACTER:
        return elements
    if kind in (Type.DOUBLE, Type.COMPLEX):
        numbers = [x if type(x) in (float, int) else _NAMED_DOUBLES[x] for x in elements]
        # `to_r` gives a missing number the bits by which R tells NA from NaN.
        return np.array(to_r(np.array(numbers, dtype=float)).data).view(DTYPES[kind])
    return np.array([NA_INTEGER if x is None else x for x in elements], DTYPES[kind])
