"""Whatever the user passed as a table, as numbers with labels."""

import sys
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyside.batches import Batches
from pyside.errors import PysideError
from pyside.linalg.arrays import Columns, Matrix, Table, Vector, dense, is_sparse

_EXACT_INTEGERS = 2**53
# Joining the columns of a smaller frame costs less than finding out whether they are apart.
_SMALL_FRAME_CELLS = 1 << 18


@dataclass(frozen=True)
class NumericTable:
    """A table of numbers. It may still hold missing or infinite values.

    Attributes
    ----------
    values
        An array, `Columns` or a sparse array; often the caller's own memory, so never written to.
    rows, columns
        The labels, if there are any.
    origin
        What has been subtracted from integer columns that doubles could not hold exactly.
    first_row
        The position of the first row, where this is a part of a larger table.
    """

    values: Table
    rows: "pd.Index[Any] | None" = None
    columns: "pd.Index[Any] | None" = None
    origin: Vector | None = None
    first_row: int = 0

    @property
    def shape(self) -> tuple[int, int]:
        row_count, column_count = self.values.shape
        return row_count, column_count

    @property
    def row_labels(self) -> "pd.Index[Any]":
        stop = self.first_row + self.shape[0]
        return pd.RangeIndex(self.first_row, stop) if self.rows is None else self.rows

    @property
    def column_labels(self) -> "pd.Index[Any]":
        return pd.RangeIndex(self.shape[1]) if self.columns is None else self.columns

    def to_array(self) -> Matrix:
        """The values as one array of doubles, not to be written to."""
        return dense(self.values) if self.origin is None else dense(self.values) + self.origin

    def without_origin(self) -> "NumericTable":
        return self if self.origin is None else replace(self, values=self.to_array(), origin=None)

    def name_row(self, position: int) -> str:
        return name_place("row", self.rows, position, self.first_row)

    def name_column(self, position: int) -> str:
        return name_place("column", self.columns, position)


def name_place(kind: str, labels: "pd.Index[Any] | None", position: int, first: int = 0) -> str:
    """Name a row or column in a message."""
    if labels is None:
        return f"{kind} {first + position} (counting from 0)"
    label = labels[position]
    return f'{kind} "{label}"' if isinstance(label, str) else f"{kind} {label}"


def numeric_table(x: object) -> NumericTable:
    """Read an array, DataFrame, sparse table or nested list. A vector is one column."""
    if isinstance(x, Batches) or is_dask(x):
        raise PysideError(
            "This needs the whole table in memory.",
            "Load it first. Only prcomp, quant3 and their predict take Batches and Dask tables.",
        )
    x = as_pandas(x)
    if isinstance(x, pd.Series):
        x = x.to_frame()
    if isinstance(x, pd.DataFrame):
        return _from_frame(x)
    if is_sparse(x):
        return _from_sparse(x)
    return _from_array(x)


def as_pandas(x: Any) -> Any:
    """Convert a table of another kind that has column names: Arrow's, Polars' or NumPy's."""
    if isinstance(x, np.ndarray):
        return pd.DataFrame(x) if x.dtype.names and x.ndim == 1 else x
    return x.to_pandas() if hasattr(type(x), "to_pandas") else x


def is_dask(x: object) -> bool:
    """Tell whether `x` is a Dask collection, without importing Dask."""
    return "dask" in sys.modules and bool(sys.modules["dask"].is_dask_collection(x))


def _from_sparse(x: Any) -> NumericTable:
    from scipy.sparse import csr_array

    if x.ndim != 2 or x.dtype.kind not in "biuf":
        raise PysideError(f"A {x.ndim}-D sparse array of {x.dtype} is not a table of real numbers.")
    table = csr_array(x, dtype=np.float64)
    if not table.has_canonical_format:
        table = table.copy()
        table.sum_duplicates()
    return NumericTable(table)


def _from_array(x: object) -> NumericTable:
    if isinstance(x, np.ma.MaskedArray):
        x = np.where(np.ma.getmaskarray(x), np.nan, x.data)
    try:
        array = np.asarray(x)
    except ValueError:
        raise PysideError("The rows differ in length.", "Give every row each column.") from None
    if array.ndim not in (1, 2):
        given = f"an array of {array.ndim} dimensions" if array.ndim else f"a {type(x).__name__}"
        raise PysideError(
            f"A table is needed, not {given}.",
            "Pass a DataFrame or a 2-D array; pyside.read_table reads one from a file, and "
            "pyside.Batches wraps one that comes in batches.",
        )
    array = array[:, None] if array.ndim == 1 else array
    if array.dtype.kind not in "biuf" or _has_huge_integers(array):
        cells = array if array.dtype.kind not in "US" else np.array(x, object).reshape(array.shape)
        return replace(_from_frame(pd.DataFrame(cells)), rows=None, columns=None)
    return NumericTable(array if array.itemsize <= 8 else array.astype(np.float64))


def _from_frame(frame: pd.DataFrame) -> NumericTable:
    row_count, column_count = frame.shape
    tall = row_count * column_count > _SMALL_FRAME_CELLS and row_count > 16 * column_count
    dtypes = set(frame.dtypes)
    plain = all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in dtypes)
    if plain and (not tall or _is_one_array(frame)):
        values = frame.to_numpy()
        integers = any(dtype.kind in "iu" for dtype in dtypes)
        # Joining integers with doubles would have rounded the huge ones.
        if values.dtype != object and not (integers and _reaches_past_doubles(values)):
            return NumericTable(values, frame.index, frame.columns)
    arrays = [_numbers(column, frame.columns, i) for i, (_, column) in enumerate(frame.items())]
    origin = np.zeros(column_count)
    for position, array in enumerate(arrays):
        if _has_huge_integers(array):
            # With its last 11 bits cleared, any 64-bit integer is a double.
            lowest = array.min() >> 11 << 11
            origin[position], arrays[position] = lowest, (array - lowest).view(np.uint64)
    table = Columns(arrays) if arrays else np.empty(frame.shape)
    return NumericTable(
        table if tall else table[:], frame.index, frame.columns, origin if origin.any() else None
    )


def _is_one_array(frame: pd.DataFrame) -> bool:
    """Whether `to_numpy` gives a view, as two calls then share memory, and not a joined copy."""
    first_row = frame.iloc[:1]
    return bool(np.may_share_memory(first_row.to_numpy(), first_row.to_numpy()))


def _has_huge_integers(array: NDArray[Any]) -> bool:
    return array.dtype.kind in "iu" and _reaches_past_doubles(array)


def _reaches_past_doubles(array: NDArray[Any]) -> bool:
    if array.itemsize < 8 or not array.size:
        return False
    low, high = np.fmin.reduce(array, axis=None), np.fmax.reduce(array, axis=None)
    return bool(high >= _EXACT_INTEGERS or low <= -_EXACT_INTEGERS)


def _numbers(column: "pd.Series[Any]", labels: "pd.Index[Any]", position: int) -> NDArray[Any]:
    """Return a column as a real array, or say why it is not one."""
    if column.dtype == object:
        column = column.infer_objects()
    if column.dtype.kind in "biuf" and not isinstance(column.dtype, pd.CategoricalDtype):
        if isinstance(column.dtype, np.dtype) or not column.hasnans:
            return column.to_numpy()
        return column.to_numpy(np.float64, na_value=np.nan)
    texts = column[[isinstance(cell, str) for cell in column]]
    if column.dtype == object and texts.empty:
        try:
            return column.where(column.notna(), np.nan).to_numpy(np.float64)
        except (TypeError, ValueError, OverflowError):
            pass
    words = texts[pd.to_numeric(texts.astype(object), errors="coerce").isna()]
    example = words if len(words) else texts
    holds = f"holds {column.dtype} values"
    if len(example):
        holds = f'holds text ("{example.iloc[0]}" in {name_place("row", example.index, 0)})'
    raise PysideError(
        f"{name_place('column', labels, position)} {holds}, not numbers.",
        "Leave the column out, make it the index, or convert it to numbers.",
        f"Leave it out with --drop {labels[position]}.",
    )
