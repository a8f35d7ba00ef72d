"""From Python objects to `Value`."""

import datetime
from typing import Any, TypeGuard

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray
from pandas.api.types import infer_dtype

from pyside.rtypes.containers import NA_INTEGER, Formula, Matrix, RArray, RList, TypedNA
from pyside.rtypes.deferred import DeferredSeries
from pyside.rtypes.packing import is_wide, pack
from pyside.rtypes.value import LARGEST_INTEGER, Array, Labels, RType, Value, labels_from, objects

_SCALAR_TYPES: dict[type, RType] = {
    bool: "logical",
    int: "integer",
    float: "double",
    np.float64: "double",
}
_KIND_TYPES: dict[str, RType] = {
    "b": "logical",
    "i": "integer",
    "u": "integer",
    "f": "double",
    "c": "complex",
}
_INFERRED_TYPES: dict[str, RType] = {
    "boolean": "logical",
    "integer": "integer",
    "floating": "double",
    "mixed-integer-float": "double",
}
_DOUBLE = np.dtype(float)
_WIDEST = {"b": np.bool_, "i": np.int64, "u": np.int64, "f": np.float64, "c": np.complex128}


def is_frame(x: object) -> TypeGuard[pd.DataFrame]:
    """Return whether `x` is a data frame, and not a matrix with dimnames."""
    return isinstance(x, pd.DataFrame) and not isinstance(x, Matrix)


def is_all_doubles(frame: pd.DataFrame) -> bool:
    """Return whether a data frame can be worked on as one matrix of doubles."""
    return set(frame.dtypes.values) == {_DOUBLE}


def has_automatic_rows(frame: pd.DataFrame) -> bool:
    """Return whether the rows are merely numbered from 1, which R does not count as names."""
    rows = frame.index
    return isinstance(rows, pd.RangeIndex) and rows.step == 1 and rows.start in (0, 1)


def unpack(x: Any) -> Value:
    """Take any Python value apart into R's type, data and attributes."""
    if type(x) is np.ndarray:
        return Value(x, "double") if x.dtype is _DOUBLE and x.ndim else _from_array(x)
    if (scalar_type := _SCALAR_TYPES.get(type(x))) is not None:
        if scalar_type == "integer" and abs(x) > LARGEST_INTEGER:
            return Value(np.array([float(x)]), "double")
        return Value(np.array([x]), scalar_type)
    match x:
        case Value():
            return x
        case None:
            return Value(np.empty(0, dtype=bool), "NULL")
        case str():
            return Value(np.array([str(x)], dtype=object), "character")
        case DeferredSeries():
            return x.unpacked()
        case pd.Series():
            return _from_series(x)
        case Matrix():
            return _from_matrix(x)
        case pd.DataFrame():
            return _from_frame(x)
        case list() | tuple():
            return Value(objects(x), "list")
        case dict():
            return Value(objects(x.values()), "list", (labels_from(map(str, x)),))
        case RList():
            names = () if x.element_names is None else (labels_from(x.element_names),)
            return _with_attributes(Value(objects(x.elements), "list", names), x.attributes)
        case RArray():
            return _with_attributes(unpack(x.values), x.attributes)
        case ExtensionArray():
            return _from_extension(x)
        case pd.Index():
            return unpack_column(x)
        case range():
            return Value(np.arange(x.start, x.stop, x.step), "integer")
        case np.generic() | np.ndarray() | complex():
            return _from_array(np.asarray(x))
        case datetime.date():
            return _from_array(np.array([x], dtype="datetime64[D]"))
        case TypedNA() if x is NA_INTEGER:
            return Value(np.array([np.nan]), "integer")
        case TypedNA():
            return Value(objects([None]), "character")
        case Formula():
            return Value(objects([x]), "language", (), {"class": "formula"})
    if x is pd.NA:
        return Value(np.array([np.nan]), "logical")
    return Value(objects([x]), "closure" if callable(x) else "language")


def unpack_column(column: "pd.Series[Any] | pd.Index[Any]") -> Value:
    """Take apart a data frame's column, which has no names in R."""
    return unpack(column.values)


def columns_of(frame: pd.DataFrame) -> list[Value]:
    """Take apart all the columns of a data frame."""
    if is_wide(*frame.shape) and is_all_doubles(frame):
        return [Value(column, "double") for column in frame.to_numpy().T]
    return [unpack_column(column) for _, column in frame.items()]


def _from_array(array: Array) -> Value:
    if array.ndim == 0:
        array = array.reshape(1)
    kind = array.dtype.kind
    if kind == "u" and array.max(initial=0) > np.iinfo(np.int64).max:
        return Value(array.astype(float), "double")
    if kind in _KIND_TYPES:
        return Value(array.astype(_WIDEST[kind], copy=False), _KIND_TYPES[kind])
    if kind == "M":
        days = array.astype("datetime64[D]")
        numbers = np.where(np.isnat(days), np.nan, days.astype(np.int64))
        return Value(numbers, "double", (), {"class": "Date"})
    # Months and years have no length in days.
    if kind == "m" and np.datetime_data(array.dtype)[0] not in ("M", "Y"):
        days = np.where(np.isnat(array), np.nan, array / np.timedelta64(1, "D"))
        return Value(days, "double", (), {"class": "difftime", "units": "days"})
    return _from_objects(array.astype(object, copy=False))


def _from_objects(array: Array) -> Value:
    elements = array.ravel(order="K")
    if infer_dtype(elements, skipna=False) == "string":
        return Value(array, "character")
    missing = pd.isna(array)
    found = infer_dtype(array[~missing], skipna=False)
    if found in ("string", "empty"):
        return Value(np.where(missing, None, array), "character")  # type: ignore[call-overload]
    if found in _INFERRED_TYPES:
        return _numbers(np.where(missing, np.nan, array).astype(float), _INFERRED_TYPES[found])
    return Value(array, "list")


def _numbers(floats: Array, type: RType) -> Value:
    if type == "integer" and (np.abs(floats) >= np.iinfo(np.int64).max).any():
        type = "double"
    if type == "double" or np.isnan(floats).any():
        return Value(floats, type)
    return Value(floats.astype(bool if type == "logical" else np.int64), type)


def _from_extension(array: ExtensionArray) -> Value:
    if isinstance(array, pd.Categorical):
        codes: Array = array.codes.astype(np.int64) + 1
        attributes = {
            "levels": _text(array.categories).to_numpy(dtype=object),
            "class": objects(["ordered", "factor"]) if array.ordered else "factor",
        }
        if not codes.all():
            codes = np.where(codes == 0, np.nan, codes)
        return Value(codes, "integer", (), attributes)
    if isinstance(array.dtype, pd.StringDtype):
        return Value(array.to_numpy(dtype=object, na_value=None), "character")  # type: ignore[arg-type]
    if array.dtype.kind in "biuf":
        floats = array.to_numpy(dtype=float, na_value=np.nan)
        return _numbers(floats, _KIND_TYPES[array.dtype.kind])
    return _from_array(np.asarray(array))


def _text(index: "pd.Index[Any]") -> "pd.Index[Any]":
    return index if index.dtype.kind == "O" else index.astype(str)


def _side(index: "pd.Index[Any]") -> Labels:
    return None if isinstance(index, pd.RangeIndex) else _text(index)


def _from_series(series: "pd.Series[Any]") -> Value:
    value = unpack_column(series)
    # Row numbers come along when pandas takes a column out of a data frame; they are not names.
    if series.index.dtype.kind == "O":
        value.labels = (series.index,)
    if series.attrs:
        value.one_dimensional = "dim" in series.attrs
        value.attributes |= {str(k): v for k, v in series.attrs.items() if k != "dim"}
    return value


def _from_matrix(matrix: Matrix) -> Value:
    value = _from_array(matrix.to_numpy())
    if value.type == "double" and matrix.shape[1] == 1 and value.missing.any():
        # pandas makes doubles of a lone column of integers with NA.
        value.type = unpack_column(matrix.iloc[:, 0]).type
    elif value.type == "character" and value.data.size and value.missing.all():
        column = unpack_column(matrix.iloc[:, 0])
        if column.type != "character":
            value = Value(np.full(matrix.shape, np.nan), column.type)
    value.labels = (_side(matrix.index), _side(matrix.columns))
    value.attributes = {str(name): attribute for name, attribute in matrix.attrs.items()}
    return value


def _from_frame(frame: pd.DataFrame) -> Value:
    columns = objects(map(pack, columns_of(frame)))
    rows = pd.RangeIndex(1, len(frame) + 1) if has_automatic_rows(frame) else frame.index
    attributes: dict[Any, Any] = {"class": "data.frame", "row.names": rows, **frame.attrs}
    return Value(columns, "list", (_text(frame.columns),), attributes)


def _with_attributes(value: Value, attributes: dict[str, Any]) -> Value:
    """Sort R's attributes into the shape, the labels and the rest."""
    rest = dict(attributes)
    if (dim := rest.pop("dim", None)) is not None:
        value.data = value.data.reshape(unpack(dim).data.astype(int), order="F")
        value.one_dimensional = value.data.ndim == 1
    if value.data.ndim == 1 and (names := rest.pop("names", None)) is not None:
        value.labels = (labels_from(unpack(names).data),)
    if (dimnames := rest.pop("dimnames", None)) is not None:
        sides = unpack(dimnames)
        titles = [None] * len(sides) if sides.names is None else sides.names
        value.labels = tuple(
            None if side is None else labels_from(unpack(side).data, title)
            for side, title in zip(sides.data, titles, strict=True)
        )
    value.attributes = value.attributes | rest
    return value
