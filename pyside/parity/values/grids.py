"""One form for scalars, vectors, factors, matrices and tables: an array with labels."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from numbers import Number
from types import NoneType
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray
from pandas.api.types import infer_dtype

from pyside.batches import Batches
from pyside.parity.findings import Words
from pyside.rtypes import Labels, RArray, RList, unpack

SCALARS = (Number, str, np.generic, type(pd.NA), datetime.date, datetime.timedelta)
ARRAYS = (np.ndarray, pd.DataFrame, pd.Series, pd.Index, ExtensionArray, RArray, range)
KINDS = {
    "character": "text",
    "complex": "numeric",
    "double": "numeric",
    "integer": "numeric",
    "logical": "logical",
}
# R's times are no finer, and nanoseconds would not reach its later dates.
_TIME = "datetime64[us]"
_ALL_ORDINARY = ("string", "boolean", "floating")
_ONE_NUMERIC_TYPE = ({float}, {np.float64}, {int})


@dataclass(frozen=True)
class Grid:
    """Values of one kind, with at least one dimension.

    Attributes
    ----------
    values
        Numbers, with NaN for a missing one; times; or objects.
    kind
        "numeric", "logical", "text", "time" or "other".
    labels
        For each dimension, its labels, or None.
    indexer
        How the original is indexed by position: "" or ".iloc"; None if it is a scalar.
    levels
        The levels of a factor.
    """

    values: NDArray[Any]
    kind: str
    labels: tuple[Labels, ...]
    indexer: str | None = ""
    levels: tuple[str, ...] | None = None

    def cell(self, at: tuple[int, ...]) -> Any:
        """Return one cell as a plain Python value."""
        if self.kind == "time":
            return pd.Timestamp(self.values[at])
        value = self.values.item(at)
        return bool(value) if self.kind == "logical" and not pd.isna(value) else value

    def cell_path(self, path: str, cell: Sequence[int]) -> str:
        """Return code that reaches one cell of the original, which `path` reaches."""
        if self.indexer is None:
            return path
        if self.indexer and all(side is not None and side.is_unique for side in self.labels):
            keys = (self.label(axis, position) for axis, position in enumerate(cell))
            return f"{path}.loc[{', '.join(map(repr, keys))}]"
        return f"{path}{self.indexer}[{', '.join(map(str, cell))}]"

    def label(self, axis: int, position: int) -> object:
        """Return one label as a plain Python value, or None if that side has none."""
        labels = self.labels[axis]
        return None if labels is None else labels[position : position + 1].tolist()[0]

    def column_name(self, column: int) -> str:
        """Name a column for a message."""
        label = self.label(1, column) if self.values.ndim == 2 else None
        return f"column {column + 1}" if label is None else str(label)

    def as_columns(self) -> "Grid":
        """Return a vector as a matrix of one column, and a matrix as it is."""
        if self.values.ndim != 1:
            return self
        return replace(self, values=self.values[:, None], labels=(*self.labels, None))


def materialise(value: object) -> object:
    """Turn sparse, masked, batched and other array-like objects into ordinary ones."""
    if isinstance(value, Batches):
        return pd.concat(pd.DataFrame(batch) for batch in value)
    if isinstance(value, bytes):
        return np.frombuffer(value, np.uint8)
    if isinstance(value, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(value), None, value.data)  # type: ignore[call-overload]
    if isinstance(value, (*ARRAYS, *SCALARS)):
        return value
    # Asked of the class: an instance's __getattr__ may answer to any name.
    for method in ("toarray", "compute", "to_pandas", "__array__"):
        if hasattr(type(value), method):
            return getattr(value, method)()
    return value


def is_gridlike(value: object) -> bool:
    """Whether `value` is a scalar, an array or a pandas object."""
    return isinstance(value, (*ARRAYS, *SCALARS))


def as_vector(value: object) -> object:
    """Read a Python list or dict of scalars as the vector or matrix that it spells."""
    if isinstance(value, Mapping) and all(isinstance(cell, SCALARS) for cell in value.values()):
        return pd.Series(dict(value), dtype=object)
    if isinstance(value, list | tuple):
        try:
            cells = np.array(value, dtype=object)
        except ValueError:
            return value
        types = set(map(type, cells.flat))
        if types in _ONE_NUMERIC_TYPE:
            return np.array(value)
        if all(issubclass(each, (*SCALARS, NoneType)) for each in types):
            return cells
    return value


def is_mixed(value: object) -> bool:
    """Whether `value` is a table that must be taken column by column."""
    if not isinstance(value, pd.DataFrame):
        return False
    dtypes = set(value.dtypes)
    return len(dtypes) > 1 or any(isinstance(dtype, pd.CategoricalDtype) for dtype in dtypes)


def labels_of(value: object) -> tuple[Labels, ...]:
    """Return the labels along each side of a pandas object; None where they only count."""
    sides = value.axes if isinstance(value, pd.DataFrame | pd.Series) else []
    return tuple(None if _only_counts(side) else side for side in sides)


def as_grid(value: Any) -> Grid:
    """Convert a value for which `is_gridlike` holds. Doubles are not copied."""
    is_pandas = isinstance(value, pd.DataFrame | pd.Series)
    indexer = ".iloc" if is_pandas else None if isinstance(value, SCALARS) else ""
    cells = value.to_numpy() if isinstance(value, pd.DataFrame) else value
    if _is_time(cells):
        # Not through `unpack`, which keeps only the day.
        times = _as_times(cells)
        return Grid(times, "time", labels_of(value) or (None,) * times.ndim, indexer)
    if isinstance(cells, Number | datetime.timedelta):
        cells = np.asarray(cells)
    parts = unpack(_with_doubles(cells))
    labels = labels_of(value) or parts.dimnames
    if "POSIXct" in parts.classes:
        return Grid(np.round(parts.data * 1e6).astype(_TIME), "time", labels, indexer)
    if parts.is_factor:
        codes = np.nan_to_num(parts.data).astype(int)
        levels = tuple(map(str, parts.levels))
        return Grid(np.array([None, *levels], dtype=object)[codes], "text", labels, indexer, levels)
    values = parts.data.view(np.int8) if parts.data.dtype == bool else parts.data
    return Grid(values, KINDS.get(parts.type, "other"), labels, indexer)


def real_numbers(grid: Grid) -> NDArray[Any] | None:
    """Return the cells if they are real numbers, even in the complex type of ``np.linalg.eig``."""
    if grid.kind != "numeric" or (np.iscomplexobj(grid.values) and grid.values.imag.any()):
        return None
    return grid.values.real


def sketch(value: object) -> object:
    """Return a scalar as it is, and a few words for anything larger."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, RList):
        return Words(next(iter(value.r_class), "list"))
    shape = getattr(value, "shape", None) if is_gridlike(value) else None
    return Words(type(value).__name__ + (f" of shape {shape}" if shape else ""))


def _with_doubles(cells: Any) -> Any:
    """Turn decimals, fractions and long integers, which R lacks, into the nearest doubles."""
    if getattr(cells, "dtype", None) != np.dtype(object) or infer_dtype(cells) in _ALL_ORDINARY:
        return cells
    return np.frompyfunc(_as_double, 1, 1)(np.atleast_1d(cells))


def _as_double(cell: Any) -> Any:
    if not (isinstance(cell, Decimal | Fraction) or type(cell) is int):
        return cell
    try:
        return float(cell)
    except OverflowError:
        return np.inf if cell > 0 else -np.inf


def _only_counts(labels: "pd.Index[Any]") -> bool:
    return isinstance(labels, pd.RangeIndex) and labels.start in (0, 1) and labels.step == 1


def _is_time(cells: object) -> bool:
    kind = getattr(getattr(cells, "dtype", None), "kind", "")
    if kind == "O" and isinstance(cells, np.ndarray | pd.Series):
        return infer_dtype(cells, skipna=True) in ("date", "datetime")
    return kind == "M" or isinstance(cells, datetime.date)


def _as_times(cells: Any) -> NDArray[np.datetime64]:
    times = np.atleast_1d(np.asarray(cells))
    if times.dtype == object:
        in_utc = pd.to_datetime(times.ravel(), utc=True).tz_localize(None)
        times = in_utc.to_numpy().reshape(times.shape)
    return times.astype(_TIME)
