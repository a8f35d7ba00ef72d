"""The groups of a tibble. Only their columns' names are kept, so they never go out of date."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, objects, unpack, unpack_column
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.vectors.sets import row_codes
from pyside.runtime.base.vectors.sorting import ordering
from pyside.runtime.dispatch import r_class

TIBBLE = ("tbl_df", "tbl", "data.frame")


def column(frame: pd.DataFrame, name: str) -> Value:
    """Return the column `name`, which has to exist."""
    if name not in frame.columns:
        listed = ", ".join(map(str, frame.columns[:20]))
        raise PysideError(f"The column `{name}` does not exist.", f"The columns are: {listed}.")
    return unpack_column(frame[name])


def group_names(frame: pd.DataFrame) -> list[str]:
    """List the columns that `frame` is grouped by."""
    if "grouped_df" not in r_class(frame) or "groups" not in frame.attrs:
        return []
    names: Any = unpack(frame.attrs["groups"]).names
    return [name for name in names if name != ".rows" and name in frame.columns]


def as_grouped(frame: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """Return `frame` as a tibble that is grouped by `names`, if there are any."""
    grouped = frame.set_axis(pd.RangeIndex(1, len(frame) + 1))
    grouped.attrs = {"class": objects(("grouped_df",) * bool(names) + TIBBLE)}
    if names:
        grouped.attrs["groups"] = dict.fromkeys(names)
    return grouped


def rank_key(value: Value) -> Array:
    """Return doubles that sort as dplyr sorts: text by code point, and NA as `nan`."""
    if value.type != "character":
        return doubles(value)
    return np.where(value.missing, np.nan, pd.factorize(value.flat, sort=True)[0])


def group_rows(frame: pd.DataFrame, names: Sequence[str], *, sort: bool = True) -> list[Array]:
    """Return the positions of each group's rows. Unsorted, groups come as they first appear."""
    if not names:
        return [np.arange(len(frame))]
    if not len(frame):
        return []
    keys = [column(frame, name) for name in names]
    codes = row_codes(keys)
    groups = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
    if not sort:
        return groups
    firsts = [rows[0] for rows in groups]
    return [groups[at] for at in ordering([rank_key(key)[firsts] for key in keys])]
