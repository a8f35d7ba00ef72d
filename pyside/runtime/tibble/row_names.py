"""Move row names into a column, and back."""

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Value, pack_frame, unpack
from pyside.runtime.base.dataframes.parts import as_row_index, row_labels
from pyside.runtime.registry import implements
from pyside.runtime.tibble.grouping import column
from pyside.runtime.tibble.parts import columns_by_name, rebuilt


def _with_first(data: pd.DataFrame, name: str, first: Value) -> pd.DataFrame:
    columns = columns_by_name(data)
    if name in columns:
        raise PysideError(f"There is a column `{name}` already.", "Choose another name with var.")
    return rebuilt(data, {name: first} | columns)


@implements("rownames_to_column", kind="same", package="tibble")
def rownames_to_column(data: pd.DataFrame, var: str = "rowname") -> pd.DataFrame:
    """Move the row names into a first column."""
    return _with_first(data, var, Value(row_labels(data).to_numpy(dtype=object), "character"))


@implements("rowid_to_column", kind="same", package="tibble")
def rowid_to_column(data: pd.DataFrame, var: str = "rowid") -> pd.DataFrame:
    """Number the rows in a first column."""
    return _with_first(data, var, unpack(np.arange(1, len(data) + 1)))


@implements("column_to_rownames", kind="frame", package="tibble")
def column_to_rownames(data: pd.DataFrame, var: str = "rowname") -> pd.DataFrame:
    """Make a column the row names of a plain data frame."""
    rows = as_row_index(column(data, var), len(data))
    columns = columns_by_name(data)
    del columns[var]
    return pack_frame(list(columns.values()), columns, rows)
