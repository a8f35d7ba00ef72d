"""Take a table apart by column or by row, and rebuild it with its class and its groups."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, columns_of, has_automatic_rows, is_frame, pack_frame
from pyside.runtime.base.dataframes.parts import row_index
from pyside.runtime.dispatch import r_class
from pyside.runtime.registry import implements
from pyside.runtime.tibble.grouping import as_grouped, group_names
from pyside.runtime.tibble.names import repaired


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


def with_columns(like: pd.DataFrame, columns: Mapping[str, Value]) -> pd.DataFrame:
    """Return other columns for the same rows."""
    return rebuilt(like, columns, row_index(like))


def with_rows(like: pd.DataFrame, chosen: Array) -> pd.DataFrame:
    """Return the rows at `chosen`, numbered afresh unless they have names."""
    part = like.take(chosen)
    if not has_named_rows(like):
        return remove_rownames(part)
    return part if part.index.is_unique else part.set_axis(repaired(list(part.index)))


@implements("remove_rownames", kind="same", package="tibble")
def remove_rownames(data: pd.DataFrame) -> pd.DataFrame:
    """Number the rows from 1."""
    return data.set_axis(pd.RangeIndex(1, len(data) + 1))


@implements("has_rownames", kind="scalar", package="tibble")
def has_rownames(data: Any) -> bool:
    """Tell whether a data frame's rows have names, or numbers that are left from a larger one."""
    return is_frame(data) and not has_automatic_rows(data)


def has_named_rows(data: pd.DataFrame) -> bool:
    """Tell whether the row names are text, which is the only kind that dplyr keeps."""
    return data.index.dtype.kind == "O"
