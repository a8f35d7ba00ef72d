"""The groups of a tibble. Only their columns' names are kept, so they never go out of date."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, objects, unpack, unpack_column
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.elements import elements_at
from pyside.runtime.base.ordering import ordering
from pyside.runtime.base.vectors.sets import row_codes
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
    # Arrow compares the bytes of UTF-8, whose order is that of the code points.
    ranks = pc.rank(pa.array(value.flat, pa.string()), tiebreaker="dense").to_numpy()
    return np.where(value.missing, np.nan, ranks)


class Grouping(NamedTuple):
    """The rows of a table, listed group by group in `order`, and the size of each group."""

    order: Array
    sizes: Array

    @property
    def starts(self) -> Array:
        """Where each group starts in `order`."""
        return np.asarray(np.cumsum(self.sizes) - self.sizes)

    @property
    def firsts(self) -> Array:
        """The first row of each group."""
        return np.asarray(self.order[self.starts[self.sizes > 0]])

    def members(self) -> list[Array]:
        """Return the rows of each group."""
        spans = zip(self.starts.tolist(), self.sizes.tolist(), strict=True)
        return [self.order[start : start + size] for start, size in spans]


def grouping(keys: list[Value], height: int, *, sort: bool = True) -> Grouping:
    """Group rows by their keys. Unsorted, the groups come as they first appear."""
    if not keys:
        return Grouping(np.arange(height), np.array([height]))
    codes = row_codes(keys)
    if sort:
        firsts = first_rows(codes)
        ranked = ordering([rank_key(elements_at(key, firsts)) for key in keys])
        codes = np.argsort(ranked)[codes]
    sizes = np.bincount(codes)
    # The narrowest type, because NumPy sorts short integers by radix.
    return Grouping(np.argsort(codes.astype(np.min_scalar_type(len(sizes))), kind="stable"), sizes)


def first_rows(codes: Array) -> Array:
    """Return where each code first occurs, given codes that are numbered as they appear."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))
