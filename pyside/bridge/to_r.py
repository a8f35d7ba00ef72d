"""Python objects as R values, by the conventions of `pyside.rtypes`."""

import datetime
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from pyside import rtypes
from pyside.bridge.opaque import Opaque
from pyside.bridge.wire import NA_INTEGER, Node, Type
from pyside.errors import PysideError, located

_NA_REAL = np.array(0x7FF80000000007A2, np.uint64).view(np.float64)
_EXACT_INTEGERS = 2**53
_OPAQUE = "pyside_opaque"


def to_r(x: Any) -> Node:
    """Convert `x`, or raise `PysideError` if R has no form that keeps its value."""
    match x:
        case None:
            return Node(Type.NULL)
        case str() | os.PathLike():
            return text([os.fspath(x)])
        case bool():
            return Node(Type.LOGICAL, [x])
        # The commonest elements of a long list take a short way.
        case float() if not math.isnan(x):
            return Node(Type.DOUBLE, [x])
        case int() if abs(x) < -NA_INTEGER:
            return Node(Type.INTEGER, [x])
        case np.ndarray(ndim=1) if type(x) is np.ndarray and x.dtype == float:
            return Node(Type.DOUBLE, _doubles(x))
        case bytes():
            return Node(Type.RAW, np.frombuffer(x, np.uint8))
        case list() | tuple():
            return Node(Type.LIST, [to_r(element) for element in x])
        case Mapping():
            return Node(Type.LIST, _each(x.items()), {"names": text(map(str, x))})
        case Opaque():
            fields = [text([x.type]), text(x.r_class), text([x.text]), to_r(x.handle)]
            return Node(Type.LIST, fields, {"class": text([_OPAQUE])})
        case rtypes.Formula():
            return to_r(Opaque("language", ("formula",), x.text))
        case np.ma.MaskedArray():
            return to_r(np.where(np.ma.getmaskarray(x), None, x.data))  # type: ignore[call-overload]
        case datetime.datetime():
            return _column(pd.Series([x]))
        case pd.DataFrame() if rtypes.is_frame(x):
            return _frame(x)
    if (moments := _moments(x)) is not None:
        return moments
    _require_exact(x)
    value = rtypes.unpack(x)
    if value.type in ("closure", "language"):
        raise PysideError(
            f"A Python {type(x).__name__} has no form in R.",
            "Pass numbers, text, arrays, pandas objects, or lists and dicts of them.",
        )
    return _node(value)


def text(strings: Iterable[str | None]) -> Node:
    """Return a character vector."""
    return Node(Type.CHARACTER, list(strings))


def holds_opaque(node: Node) -> bool:
    """Tell whether R has to rebuild anything in `node` from its description."""
    if "class" in node.attributes and node.attributes["class"].data == [_OPAQUE]:
        return True
    elements = node.data if node.type is Type.LIST else ()
    return any(map(holds_opaque, (*elements, *node.attributes.values())))


def _each(items: Iterable[tuple[Any, Any]]) -> list[Node]:
    nodes = []
    for name, element in items:
        try:
            nodes.append(to_r(element))
        except PysideError:
            # Entered only now, since it costs more than converting a number does.
            with located(str(name)):
                raise
    return nodes


def _require_exact(x: Any) -> None:
    if isinstance(x, rtypes.Matrix):
        x = x.to_numpy()
    if isinstance(x, int):
        large = [x] if abs(x) > _EXACT_INTEGERS else []
    elif getattr(getattr(x, "dtype", None), "kind", None) in ("i", "u"):
        numbers = np.asarray(x.dropna() if hasattr(x, "dropna") else x)
        large = numbers[(numbers > _EXACT_INTEGERS) | (numbers < -_EXACT_INTEGERS)].tolist()
    else:
        return
    for number in large:
        if not -(2**63) <= number < 2**63 or float(number) != number:
            raise PysideError(
                f"R would change the integer {number}: it keeps 53 bits.",
                "Convert it to float if rounding does no harm, or to text if it is an identifier.",
            )


def _moments(x: Any) -> Node | None:
    """Convert times of day, which a Date would lose, to POSIXct."""
    if getattr(getattr(x, "dtype", None), "kind", None) != "M" or np.ndim(x) > 1:
        return None
    times = pd.DatetimeIndex(np.atleast_1d(x) if isinstance(x, np.generic) else x)
    if times.tz is None and times.equals(times.normalize()):
        return None
    utc = times if times.tz is None else times.tz_convert(None)
    seconds = ((utc - pd.Timestamp(0)) / pd.Timedelta(seconds=1)).to_numpy()
    attributes = {"class": text(["POSIXct", "POSIXt"]), "tzone": text(["UTC"])}
    return Node(Type.DOUBLE, _doubles(seconds), attributes)


def _doubles(data: rtypes.Array) -> rtypes.Array:
    if (missing := np.isnan(data)).any():
        return np.where(missing & ~np.signbit(data), _NA_REAL, data)
    return data


def _labels(index: "pd.Index[Any]") -> Node:
    labels = index.to_numpy(dtype=object).tolist()
    if set(map(type, labels)) <= {str}:
        return text(labels)
    return text(None if pd.isna(label) is True else str(label) for label in labels)


def _elements(value: rtypes.Value) -> Node:
    data = value.data
    match value.type:
        case "character":
            return text(value.flat.tolist())
        case "list":
            names = range(len(value)) if value.names is None else value.names
            return Node(Type.LIST, _each(zip(names, value.flat, strict=True)))
        case "complex":
            return Node(Type.COMPLEX, data)
        case "logical" | "integer" if not (np.abs(data) > -NA_INTEGER - 1).any():
            if data.dtype.kind == "f":
                data = np.where(np.isnan(data), NA_INTEGER, data)
            return Node(Type.LOGICAL if value.type == "logical" else Type.INTEGER, data)
    return Node(Type.DOUBLE, _doubles(data.astype(float, copy=False)))


def _node(value: rtypes.Value) -> Node:
    node = _elements(value)
    if value.dim is None:
        if value.names is not None:
            node.attributes["names"] = _labels(value.names)
    else:
        node.attributes["dim"] = Node(Type.INTEGER, value.dim)
        if value.has_labels:
            node.attributes["dimnames"] = _dimnames(value.labels)
    for name, attribute in value.attributes.items():
        if name == "row.names" and isinstance(attribute, pd.Index):
            node.attributes[name] = _rows(attribute)
        elif name in ("class", "levels") and isinstance(attribute, list | tuple):
            node.attributes[name] = text(attribute)
        elif attribute is not None:
            node.attributes[name] = to_r(attribute)
    return node


def _dimnames(labels: tuple[rtypes.Labels, ...]) -> Node:
    sides = Node(Type.LIST, [Node(Type.NULL) if side is None else _labels(side) for side in labels])
    titles = [None if side is None else side.name for side in labels]
    if any(title is not None for title in titles):
        sides.attributes["names"] = text("" if title is None else str(title) for title in titles)
    return sides


def _rows(index: "pd.Index[Any]") -> Node:
    if isinstance(index, pd.RangeIndex) and index.step == 1 and index.start in (0, 1):
        return Node(Type.INTEGER, [NA_INTEGER, -len(index)] if len(index) else [])
    if index.dtype == np.int64 and index.is_unique and np.all(np.abs(index) < -NA_INTEGER):
        return Node(Type.INTEGER, index.to_numpy())
    return _labels(index)


def _column(column: "pd.Series[Any]") -> Node:
    if (moments := _moments(column)) is not None:
        return moments
    _require_exact(column)
    return _node(rtypes.unpack_column(column))


def _columns(frame: pd.DataFrame) -> Iterator[Node]:
    if set(frame.dtypes) == {np.dtype(float)}:
        yield from (Node(Type.DOUBLE, _doubles(c.data)) for c in rtypes.columns_of(frame))
        return
    for name, column in frame.items():
        with located(f'column "{name}"'):
            yield _column(column)


def _frame(frame: pd.DataFrame) -> Node:
    attributes = {
        "names": _labels(frame.columns),
        "class": text(["data.frame"]),
        "row.names": _rows(frame.index),
    }
    # pandas' users keep notes of their own in `attrs`; only those that came from R have a class.
    if "class" in frame.attrs:
        attributes |= {str(name): to_r(attribute) for name, attribute in frame.attrs.items()}
    return Node(Type.LIST, list(_columns(frame)), attributes)
