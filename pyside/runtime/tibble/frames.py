"""Make tibbles, and convert to and from them."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Value, is_frame, unpack
from pyside.runtime.base.arguments import as_arguments, dots
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.dispatch import method, r_class
from pyside.runtime.registry import implements
from pyside.runtime.tibble.grouping import as_grouped
from pyside.runtime.tibble.masks import Columns, recycled
from pyside.runtime.tibble.names import repaired
from pyside.runtime.tibble.parts import columns_by_name, rebuilt, tibble_of
from pyside.runtime.tibble.row_names import rownames_to_column


@method("as.data.frame", "tbl_df")
def plain_frame(x: pd.DataFrame) -> pd.DataFrame:
    """Return a tibble as an ordinary data frame."""
    frame = x.copy(deep=False)
    frame.attrs = {}
    return frame


@implements("tibble", "data_frame", kind="frame", package="tibble")
def tibble(*args: Any, **named: Any) -> pd.DataFrame:
    """Build a tibble. A function is called with the columns that come before it."""
    columns: dict[str, Value] = {}
    size = 1
    for name, expression in dots(args, named):
        made = Columns(columns, size).results(name, expression)
        for key, value in made.items():
            if value.type == "NULL":
                continue
            if size == 1 and len(value) != 1:
                size = len(value)
                columns = {old: recycled(single, size, old) for old, single in columns.items()}
            columns[key] = recycled(value, size, key)
    return tibble_of(list(columns.values()), columns)


@implements("as_tibble", "as.tibble", "as_data_frame", kind="frame", package="tibble")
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


@implements("add_column", kind="same", package="tibble")
def add_column(
    data: pd.DataFrame, /, *args: Any, before: Any = None, after: Any = None, **named: Any
) -> pd.DataFrame:
    """Add columns at the end, or `before` or `after` one that is given by name or number."""
    old, new = columns_by_name(data), columns_by_name(tibble(*args, **named))
    if repeated := old.keys() & new.keys():
        raise PysideError(f"There is a column `{min(repeated)}` already.", "Use mutate().")
    place = after if before is None else before
    if isinstance(place, str):
        if place not in old:
            raise PysideError(f"The column `{place}` does not exist.")
        place = list(old).index(place) + 1
    cut = len(old) if place is None else max(int(place) - (before is not None), 0)
    added = [(name, recycled(value, len(data), name)) for name, value in new.items()]
    items = list(old.items())
    return rebuilt(data, dict(items[:cut] + added + items[cut:]))


@implements("enframe", kind="frame", package="tibble")
def enframe(x: Any, name: str | None = "name", value: str = "value") -> pd.DataFrame:
    """Turn a vector into a tibble of its names and its values."""
    vector = unpack(x := np.empty(0, bool) if x is None else x)
    keys = np.arange(1, len(vector) + 1) if vector.names is None else strings(vector.names)
    return tibble(**({name: keys} if name else {}), **{value: x})


@implements("is_tibble", kind="scalar", package="tibble")
def is_tibble(x: Any) -> bool:
    """Tell whether `x` is a tibble."""
    return "tbl_df" in r_class(x)
