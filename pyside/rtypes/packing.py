"""From `Value` to Python objects."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes.containers import NA_CHARACTER, NA_INTEGER, Matrix, RArray, RList
from pyside.rtypes.value import OBJECT, Array, Labels, Value, labels_from, objects

_MISSING = {"logical": pd.NA, "integer": NA_INTEGER, "character": NA_CHARACTER}


def pack(value: Value) -> Any:
    """Build the Python object that stands for an R value."""
    if value.type == "NULL":
        return None
    if value.type in ("closure", "language"):
        return value.data[0]
    if value.type == "list":
        return _pack_list(value)
    if value.data.ndim > 1:
        return _pack_array(value)
    # A datetime64 would lose the part of a day that a mean of dates has.
    has_fraction = "class" in value.attributes and "Date" in value.classes and _has_fraction(value)
    elements, rest = (value.data, value.attributes) if has_fraction else _elements(value)
    if value.one_dimensional:
        rest = {"dim": len(value), **rest}
    if value.names is not None:
        dtype = OBJECT if value.type == "character" else None
        series = pd.Series(elements, index=value.names, dtype=dtype, copy=False)
        if rest:
            series.attrs.update(rest)
        return series
    if rest:
        return RArray(elements, rest)
    if len(elements) != 1 or isinstance(elements, pd.Categorical):
        return elements
    # A double stays NumPy's, for which 1/0 is Inf as in R, and no error.
    if elements.dtype.kind in "fM":
        return elements[0]
    element = elements.item(0) if isinstance(elements, np.ndarray) else None
    return _MISSING[value.type] if element is None else element


def _has_fraction(value: Value) -> bool:
    return bool((np.floor(value.data) < value.data).any())


def is_wide(rows: int, columns: int) -> bool:
    """Return whether a pandas object for each column would cost more than a copy of them all."""
    return columns > rows / 100


def pack_frame(
    columns: Sequence[Value], names: Iterable[Any], rows: "pd.Index[Any] | None" = None
) -> pd.DataFrame:
    """Build a data frame from columns of one length; without `rows`, they are numbered."""
    if rows is None:
        rows = pd.RangeIndex(1, (len(columns[0]) if columns else 0) + 1)
    if is_wide(len(rows), len(columns)) and all(
        column.type == "double" and column.data.shape == rows.shape and not column.attributes
        for column in columns
    ):
        cells = np.array([column.data for column in columns], dtype=float).T
        return pd.DataFrame(cells, rows, labels_from(names), copy=False)
    arrays = {position: pack_column(column, rows) for position, column in enumerate(columns)}
    frame = pd.DataFrame(arrays, index=rows, copy=False)
    frame.columns = labels_from(names)
    return frame


def pack_column(value: Value, rows: "pd.Index[Any]") -> Any:
    """Build what a data frame with the index `rows` holds as a column."""
    if value.data.ndim > 1 and len(value) != len(rows):
        raise PysideError(
            "a whole matrix cannot be one column of a data frame here.",
            "Keep the matrix in a variable of its own, or port with --keep-r.",
        )
    if value.type in ("character", "list"):
        # As objects: pandas would convert text to Arrow here, and back again on every use.
        return pd.Series(value.flat, index=rows, dtype=OBJECT, copy=False)
    return _timedeltas(value) if "difftime" in value.classes else _elements(value)[0]


def _timedeltas(spans: Value) -> Any:
    # A column has no room for the unit, on which ``as.numeric`` depends.
    if (units := spans.attributes["units"]) != "days":
        raise PysideError(
            f"a data frame holds a difftime in days only, not in {units}.",
            'Store as.numeric() of it, or give units = "days".',
        )
    days = spans.flat.astype(float)
    if (np.abs(days) > pd.Timedelta.max.days).any():
        raise PysideError(
            "a data frame cannot hold a difftime of over 292 years.", "Store as.numeric() of it."
        )
    return np.rint(days * pd.Timedelta(days=1).value).astype("timedelta64[ns]")


def _elements(value: Value) -> tuple[Any, dict[str, Any]]:
    """Return the elements as one flat array, and the attributes that its dtype does not carry."""
    data, attributes = value.flat, value.attributes
    if attributes:
        if value.is_factor:
            codes = np.nan_to_num(data).astype(np.int64) - 1
            if codes.size and not -1 <= codes.min() <= codes.max() < len(value.levels):
                raise PysideError("malformed factor: its codes do not all have a level.")
            dtype = pd.CategoricalDtype(pd.Index(value.levels), "ordered" in value.classes)
            factor = pd.Categorical.from_codes(codes, dtype=dtype, validate=False)
            return factor, _without(attributes, "levels", "class")
        if value.classes == ("Date",):
            return np.floor(data).astype("datetime64[D]"), _without(attributes, "class")
    if data.dtype.kind == "f" and value.type != "double":
        return _with_missing(data, value.type == "logical"), attributes
    return data, attributes


def _with_missing(floats: Array, logical: bool) -> Any:
    missing = np.isnan(floats)
    data = np.where(missing, 0, floats).astype(bool if logical else np.int64)
    if not missing.any():
        return data
    return (pd.arrays.BooleanArray if logical else pd.arrays.IntegerArray)(data, missing)


def _without(attributes: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: attribute for name, attribute in attributes.items() if name not in names}


def _pack_array(value: Value) -> Any:
    data = value.data
    nullable = data.dtype.kind == "f" and value.type != "double"
    if nullable and not np.isnan(data).any():
        data, nullable = data.astype(bool if value.type == "logical" else np.int64), False
    if not (nullable or value.attributes or value.has_labels):
        return data
    if data.ndim > 2:
        if nullable:
            flat = _with_missing(value.flat, value.type == "logical")
            return RArray(flat, _shape_attributes(value) | value.attributes)
        return RArray(data, _without(_shape_attributes(value), "dim") | value.attributes)
    rows, columns = value.dimnames
    matrix = Matrix(data, index=rows, columns=columns, dtype=data.dtype, copy=False)
    if nullable:
        matrix = Matrix(matrix.astype("boolean" if value.type == "logical" else "Int64"))
    matrix.attrs.update(value.attributes)
    return matrix


def _shape_attributes(value: Value) -> dict[str, Any]:
    attributes: dict[str, Any] = {"dim": np.array(value.data.shape)}
    if value.has_labels:
        attributes["dimnames"] = pack_dimnames(value.labels)
    return attributes


def pack_dimnames(labels: tuple[Labels, ...]) -> Any:
    """Build R's ``dimnames``: a list of text vectors, named if the axes are."""
    sides = objects(
        None if side is None else pack(Value(side.to_numpy(dtype=object), "character"))
        for side in labels
    )
    titles = [None if side is None else side.name for side in labels]
    if all(title is None for title in titles):
        return list(sides)
    return pack(Value(sides, "list", (labels_from(title or "" for title in titles),)))


def _pack_list(value: Value) -> Any:
    if "data.frame" in value.classes and "row.names" in value.attributes:
        return _pack_list_as_frame(value)
    elements = list(value.flat)
    if value.dim is not None:
        names = None if value.names is None else list(value.names)
        return RList(elements, names, _shape_attributes(value) | value.attributes)
    if value.names is None:
        return RList(elements, None, dict(value.attributes)) if value.attributes else elements
    names = list(value.names)
    if value.attributes or not all(names) or len(set(names)) < len(names):
        return RList(elements, names, dict(value.attributes))
    return dict(zip(names, elements, strict=True))


def _pack_list_as_frame(value: Value) -> pd.DataFrame:
    # Here, because a data frame and a list each hold the other's kind of value.
    from pyside.rtypes.unpacking import unpack

    rows = value.attributes["row.names"]
    frame = pack_frame(
        [unpack(column) for column in value.data],
        [""] * len(value) if value.names is None else value.names,
        rows if isinstance(rows, pd.Index) else pd.Index(unpack(rows).data),
    )
    implied = ("row.names", "class") if len(value.classes) == 1 else ("row.names",)
    frame.attrs.update(_without(value.attributes, *implied))
    return frame
