"""R's arguments as the matrices, tables and options that `pyside.methods` takes, and back."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, located
from pyside.methods.checks import require_finite
from pyside.methods.inputs import NumericTable, numeric_table
from pyside.rtypes import (
    Value,
    has_automatic_rows,
    is_frame,
    labels_from,
    pack,
    unpack,
    unpack_column,
)
from pyside.runtime.base.building import matrix, text_labels, vector
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.base.objects.conversion import as_matrix
from pyside.runtime.base.vectors.factors import as_factor


def numbers(x: Any, caller: str) -> Value:
    """Return ``as.matrix(x)``, which must hold numbers or truth values."""
    value = unpack(as_matrix(x))
    if value.type not in ("logical", "integer", "double", "complex") or value.data.ndim != 2:
        if is_frame(x):
            numeric_table(x)  # Its error names the column.
        raise PysideError(f"{caller}() needs a matrix of numbers, not {value.type} values.")
    return value


def real_matrix(x: Any, caller: str) -> Value:
    """Return ``as.matrix(x)`` as doubles, without other attributes than its labels."""
    value = numbers(x, caller)
    if value.type == "complex":
        raise PysideError(f"{caller}() of complex numbers is not supported.")
    return Value(value.data.astype(float, copy=False), "double", value.labels)


def square_matrix(x: Any, caller: str) -> Value:
    """Return what `real_matrix` does, which must be square."""
    value = real_matrix(x, caller)
    rows, columns = value.data.shape
    if rows != columns or not rows:
        raise PysideError(f"{caller}() needs a square matrix, not one of {rows} x {columns}.")
    return value


def finite_matrix(x: Any, caller: str) -> Value:
    """Return what `numbers` does, which must have cells, and none that is missing or infinite."""
    value = numbers(x, caller)
    if not len(value):
        raise PysideError(f"{caller}() was given a matrix with no rows or no columns.")
    if not np.isfinite(value.data).all():
        rows, columns = value.dimnames
        with located(f"{caller}()"):
            require_finite(NumericTable(np.abs(value.data), rows, columns))
    return value


def table_of(x: Any, caller: str) -> pd.DataFrame:
    """Return a numeric matrix or data frame as a table; a side without names has a `RangeIndex`."""
    if is_frame(x) and all(dtype.kind in "biuf" for dtype in x.dtypes):
        # Passed on as it is: joining the columns would copy a tall table.
        return x.set_axis(pd.RangeIndex(len(x)) if has_automatic_rows(x) else text_labels(x.index))
    value = numbers(x, caller)
    rows, columns = value.dimnames
    return pd.DataFrame(value.data, rows, columns, copy=False)


def frame_of(x: Any) -> pd.DataFrame:
    """Return ``as.data.frame(x)``, with text for row names; a table of counts keeps its shape."""
    value = None if is_frame(x) else unpack(x)
    frame = as_data_frame(x if value is None else pack(value.with_attributes({})))
    rows = range(1, len(frame) + 1) if has_automatic_rows(frame) else frame.index
    return pd.DataFrame(frame).set_axis(text_labels(rows))


def with_factors(frame: pd.DataFrame) -> pd.DataFrame:
    """Turn the columns of text into factors, whose levels are in R's order."""
    converted = frame.copy(deep=False)
    for position, (_, column) in enumerate(frame.items()):
        if (value := unpack_column(column)).type == "character":
            converted.isetitem(position, as_factor(value))
    return converted


def as_r(table: "pd.DataFrame | pd.Series[float]") -> Any:
    """Return a labelled table as R's matrix, or a labelled column as R's named vector."""
    if isinstance(table, pd.Series):
        return vector(table.to_numpy(), table.index)
    return matrix(table.to_numpy(), table.index, table.columns)


def setting(argument: Any) -> Any:
    """Return R's `center` or `scale` argument as a truth value or an array of numbers."""
    value = unpack(argument)
    return bool(value.flat[0]) if value.type == "logical" and len(value) == 1 else doubles(argument)


def positions(selection: Any, labels: "pd.Index[Any]", argument: str) -> list[int]:
    """Return R's selection by number or by name as positions from 0; NULL and NA select nothing."""
    value = unpack(selection)
    if value.missing.all():
        return []
    if value.type == "character":
        found = [labels.get_indexer_for(labels_from([name]))[0] for name in strings(selection)]
    else:
        found = (doubles(selection) - 1).tolist()
    for position, given in zip(found, strings(selection), strict=True):
        if not 0 <= position < len(labels):
            raise PysideError(
                f"{argument} holds {given}, which is not in the table.",
                f"Give names, or numbers from 1 to {len(labels)}.",
            )
    return [int(position) for position in found]
