"""Make tibbles, and move row names into a column and back."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Value, columns_of, has_automatic_rows, is_frame, pack_frame, unpack
from pyside.runtime.base.arguments import as_arguments, dots
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.base.dataframes.parts import as_row_index, row_index, row_labels
from pyside.runtime.dispatch import method, r_class
from pyside.runtime.registry import implements
from pyside.runtime.tibble.grouping import as_grouped, column, group_names
from pyside.runtime.tibble.masks import Columns, recycled
from pyside.runtime.tibble.names import repaired

_PACKAGE = "tibble"


def columns_by_name(frame: Any) -> dict[str, Value]:
    """Take a data frame apart, whose columns must have distinct names."""
    if not is_frame(frame):
        raise PysideError(
            f'A data frame is needed here, not an object of class "{r_class(frame)[0]}".',
            "Convert it with as.data.frame() or as_tibble().",
        )
    if not frame.columns.is_unique:
        name = frame.columns[frame.columns.duplicated()][0]
        raise PysideError(f"The column name `{name}` is repeated.", "Give each its own name.")
    return dict(zip(map(str, frame.columns), columns_of(frame), strict=True))


def rebuilt(
    like: pd.DataFrame, columns: Mapping[str, Value], rows: "pd.Index[Any] | None" = None
) -> pd.DataFrame:
    """Build a data frame with the class and the groups of `like`."""
    frame = pack_frame(list(columns.values()), columns, rows)
    if "tbl_df" in r_class(like):
        return as_grouped(frame, [name for name in group_names(like) if name in columns])
    return frame


def tibble_of(columns: Sequence[Value], names: Iterable[str]) -> pd.DataFrame:
    """Build a tibble from columns of one length."""
    return as_grouped(pack_frame(columns, names), [])


@method("as.data.frame", "tbl_df")
def plain_frame(x: pd.DataFrame) -> pd.DataFrame:
    """Return a tibble as an ordinary data frame."""
    frame = x.copy(deep=False)
    frame.attrs = {}
    return frame


@implements("tibble", "data_frame", kind="frame", package=_PACKAGE)
def tibble(*args: Any, **named: Any) -> pd.DataFrame:
    """Build a tibble. A function is called with the columns that come before it."""
    columns: dict[str, Value] = {}
    size = 1
    for name, expression in dots(args, named):
        made = Columns(columns, size).results(name, expression)
        columns |= {key: value for key, value in made.items() if value.type != "NULL"}
        size = next((len(value) for value in columns.values() if len(value) != 1), 1)
        columns = {key: recycled(value, size, key) for key, value in columns.items()}
    return tibble_of(list(columns.values()), columns)


@implements("as_tibble", "as.tibble", "as_data_frame", kind="frame", package=_PACKAGE)
def as_tibble(x: Any, *, rownames: Any = None, name_repair: str = "check_unique") -> pd.DataFrame:
    """Convert to a tibble. Row names are dropped, or become the column `rownames`."""
    value = unpack(x)
    if not is_frame(x) and value.type == "list":
        return tibble(*as_arguments(value))
    if "table" in value.classes:
        frame = as_data_frame(x, strings_as_factors=False, response_name="n")
    elif is_frame(x) or value.data.ndim == 2:
        frame = as_data_frame(x if is_frame(x) else value.with_attributes({}))
    else:
        frame = tibble(value=x)
    if name_repair != "check_unique":
        is_unnamed = value.data.ndim == 2 and value.dimnames[1] is None
        names = [""] * frame.shape[1] if is_unnamed else list(frame.columns)
        frame = frame.set_axis(repaired(names, name_repair), axis=1)
    if rownames is not None:
        if not isinstance(rownames, str):
            raise PysideError("A tibble cannot keep row names.", 'Pass rownames = "name".')
        frame = rownames_to_column(frame, rownames)
    return as_grouped(frame, [])


@implements("enframe", kind="frame", package=_PACKAGE)
def enframe(x: Any, name: str | None = "name", value: str = "value") -> pd.DataFrame:
    """Turn a vector into a tibble of its names and its values."""
    vector = unpack(x)
    keys = np.arange(1, len(vector) + 1) if vector.names is None else strings(vector.names)
    return tibble(**({name: keys} if name else {}), **{value: x})


def _with_first(data: pd.DataFrame, name: str, first: Value) -> pd.DataFrame:
    columns = columns_by_name(data)
    if name in columns:
        raise PysideError(f"There is a column `{name}` already.", "Choose another name with var.")
    return rebuilt(data, {name: first} | columns)


@implements("rownames_to_column", kind="same", package=_PACKAGE)
def rownames_to_column(data: pd.DataFrame, var: str = "rowname") -> pd.DataFrame:
    """Move the row names into a first column."""
    return _with_first(data, var, Value(row_labels(data).to_numpy(dtype=object), "character"))


@implements("rowid_to_column", kind="same", package=_PACKAGE)
def rowid_to_column(data: pd.DataFrame, var: str = "rowid") -> pd.DataFrame:
    """Number the rows in a first column."""
    return _with_first(data, var, unpack(np.arange(1, len(data) + 1)))


@implements("column_to_rownames", kind="frame", package=_PACKAGE)
def column_to_rownames(data: pd.DataFrame, var: str = "rowname") -> pd.DataFrame:
    """Make a column the row names of a plain data frame."""
    rows = as_row_index(column(data, var), len(data))
    columns = columns_by_name(data)
    del columns[var]
    return pack_frame(list(columns.values()), columns, rows)


@implements("remove_rownames", kind="same", package=_PACKAGE)
def remove_rownames(data: pd.DataFrame) -> pd.DataFrame:
    """Number the rows from 1."""
    return data.set_axis(pd.RangeIndex(1, len(data) + 1))


@implements("has_rownames", kind="scalar", package=_PACKAGE)
def has_rownames(data: pd.DataFrame) -> bool:
    """Tell whether the rows have names."""
    return not has_automatic_rows(data) and data.index.dtype.kind == "O"


@implements("is_tibble", kind="scalar", package=_PACKAGE)
def is_tibble(x: Any) -> bool:
    """Tell whether `x` is a tibble."""
    return "tbl_df" in r_class(x)


def with_columns(like: pd.DataFrame, columns: Mapping[str, Value]) -> pd.DataFrame:
    """Return other columns for the same rows."""
    return rebuilt(like, columns, row_index(like))


def with_rows(like: pd.DataFrame, chosen: Sequence[int] | Any) -> pd.DataFrame:
    """Return the rows at `chosen`, numbered afresh unless they have names."""
    part = like.take(chosen)
    if not has_rownames(like):
        return remove_rownames(part)
    return part if part.index.is_unique else part.set_axis(repaired(list(part.index), "unique"))
