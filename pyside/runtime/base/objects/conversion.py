"""The ``as.`` functions for vectors and matrices."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, RType, Value, columns_of, is_frame, objects, pack, unpack
from pyside.runtime.base.coercion import common_type, convert, is_atomic, is_list, plain, strings
from pyside.runtime.base.dataframes.parts import frame_labels, row_labels
from pyside.runtime.base.elements import as_elements, untitled
from pyside.runtime.base.factor_codes import factor_value
from pyside.runtime.dispatch import find_method
from pyside.runtime.registry import implements

_MODES: dict[str, RType] = {
    "logical": "logical",
    "integer": "integer",
    "numeric": "double",
    "double": "double",
    "complex": "complex",
    "character": "character",
    "list": "list",
}


def _bare(value: Value, type: RType) -> Any:
    return pack(Value(convert(value, type).ravel(order="F"), type))


@implements("as.numeric", "as.double", kind="vector")
def as_numeric(x: Any) -> Any:
    """Return doubles without attributes. A factor gives its codes."""
    return _bare(unpack(x), "double")


@implements("as.integer", kind="vector")
def as_integer(x: Any) -> Any:
    """Return integers, cut towards zero, without attributes."""
    return _bare(unpack(x), "integer")


@implements("as.logical", kind="vector")
def as_logical(x: Any) -> Any:
    """Return truth values without attributes."""
    return _bare(plain(unpack(x)), "logical")


@implements("as.complex", kind="vector")
def as_complex(x: Any) -> Any:
    """Return complex numbers without attributes."""
    return _bare(unpack(x), "complex")


@implements("as.character", kind="vector")
def as_character(x: Any) -> Any:
    """Return text without attributes. A factor gives its levels."""
    return pack(Value(strings(x), "character"))


def _type_of_mode(mode: str) -> RType:
    if mode not in _MODES:
        raise PysideError(f"there is no mode '{mode}'.", f"Use one of {', '.join(_MODES)}.")
    return _MODES[mode]


@implements("as.vector")
def as_vector(x: Any, mode: str = "any") -> Any:
    """Return the elements without attributes; a list keeps its names."""
    value = unpack(x)
    if mode == "any":
        value = plain(value)
    type = value.type if mode == "any" else _type_of_mode(mode)
    if type == "list":
        return pack(Value(convert(value, type).ravel(order="F"), type, (value.names,)))
    return as_character(value) if type == "character" else _bare(value, type)


@implements("mode<-", "storage.mode<-")
def set_mode(x: Any, value: str) -> Any:
    """Return `x` in another type, with its attributes."""
    old, type = unpack(x), _type_of_mode(value)
    if value == "numeric" and old.type == "integer":
        return x
    return pack(old.with_data(convert(old, type), type))


def _frame_matrix(frame: pd.DataFrame, columns: list[Array], type: RType) -> Value:
    data = np.array(columns).T if columns else np.empty(frame.shape, dtype=bool)
    return Value(data, type if columns else "logical", frame_labels(frame))


def _formatted(column: Value) -> Array:
    """Write a column as it appears in a matrix of text: numbers in one format and width."""
    from pyside.runtime.text.cells import column_cells

    if column.type not in ("integer", "double"):
        return strings(column)
    return np.where(column.missing, None, objects(column_cells(column)))  # type: ignore[call-overload, no-any-return]


def matrix_value(x: Any) -> Value:
    """Unpack `x`, taking a data frame as ``as.matrix`` does and leaving all else as it is."""
    if not is_frame(x):
        return unpack(x)
    dtypes = set(x.dtypes.values)
    if dtypes and (dtypes <= {np.dtype(float), np.dtype(np.int64)} or dtypes == {np.dtype(bool)}):
        return unpack(x.to_numpy()).with_labels(*frame_labels(x))
    columns = columns_of(x)
    type = common_type("character" if column.attributes else column.type for column in columns)
    if type == "character":
        return _frame_matrix(x, [_formatted(column) for column in columns], type)
    return _frame_matrix(x, [convert(column, type) for column in columns], type)


@implements("as.matrix", kind="matrix")
def as_matrix(x: Any, rownames_force: Any = None) -> Any:
    """Return a matrix. A vector becomes one column; a data frame with any text, all text."""
    if (method := find_method("as.matrix", x)) is not None:
        return method(x)
    value = matrix_value(x)
    if is_frame(x) and isinstance(rownames_force, bool):
        value = value.with_labels(row_labels(x) if rownames_force else None, value.labels[1])
    if value.data.ndim != 2:
        if value.type == "NULL":
            raise PysideError("NULL cannot be made into a matrix.")
        value = plain(value)
        value = Value(value.flat.reshape(-1, 1), value.type, untitled([value.names, None]))
    return pack(value)


@implements("as.array")
def as_array(x: Any) -> Any:
    """Return an array; a vector gets one dimension."""
    value = matrix_value(x)
    one_way = value.data.ndim == 1 and is_atomic(value)
    return pack(Value(value.data, value.type, value.labels, value.attributes, one_way))


@implements("as.list", kind="list")
def as_list(x: Any) -> Any:
    """Return a list of the elements, or of a data frame's columns."""
    return x if is_list(x) and not is_frame(x) else pack(as_elements(x))


@implements("data.matrix", kind="matrix")
def data_matrix(frame: Any) -> Any:
    """Return a matrix of numbers, in which factors and text are replaced by their codes."""
    if not is_frame(frame):
        return as_matrix(frame)
    columns = [factor_value(c) if c.type == "character" else c for c in columns_of(frame)]
    type = common_type(["integer", *(column.type for column in columns)])
    return pack(_frame_matrix(frame, [convert(column, type) for column in columns], type))
