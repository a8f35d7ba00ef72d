"""Names of axes, and the matching of new data to the columns of a fit."""

from functools import lru_cache
from typing import Any

import pandas as pd

from pyside.batches import Batches
from pyside.errors import PysideError
from pyside.methods.inputs import as_pandas, name_place
from pyside.methods.sources import Source, source_of


def axis_labels(prefix: str, count: int) -> "pd.Index[str]":
    """PC1, PC2, ... A view, since naming the index of one result must not rename another's."""
    return _labels(prefix, count).view()


@lru_cache(maxsize=64)
def _labels(prefix: str, count: int) -> "pd.Index[str]":
    return pd.Index([f"{prefix}{axis}" for axis in range(1, count + 1)])


def matched_source(new: Any, columns: "pd.Index[Any]") -> Source:
    """Line `new` up with a fit's columns: by name where both have names, else by position."""
    if isinstance(new, Batches):
        source = source_of(Batches(lambda: (_by_name(batch, columns) for batch in new)))
    else:
        source = source_of(_by_name(new, columns))
    width = source.head.shape[1]
    if width != len(columns):
        raise PysideError(
            f"The new data has {width} column{'s' * (width != 1)}, and the fit has {len(columns)}.",
            "Pass the same columns. A single row needs two dimensions, as in [[1.0, 2.0]].",
        )
    return source


def _by_name(new: Any, columns: "pd.Index[Any]") -> Any:
    new = as_pandas(new)
    given = getattr(new, "columns", None)
    unnamed = isinstance(columns, pd.RangeIndex) and columns.equals(pd.RangeIndex(len(columns)))
    if not isinstance(given, pd.Index) or given.equals(columns):
        return new
    if unnamed and not columns.isin(given).all():
        return new
    absent = ~columns.isin(given)
    if absent.any():
        raise PysideError(
            f"The new data has no {name_place('column', columns, int(absent.argmax()))}.",
            "Add it, or pass an array to match the columns by position.",
        )
    ambiguous = columns.duplicated() | columns.isin(given[given.duplicated()])
    if ambiguous.any():
        raise PysideError(
            f"More than one {name_place('column', columns, int(ambiguous.argmax()))} exists, "
            "so the new data cannot be matched by name.",
            "Give the columns distinct names, or pass exactly the fit's columns in the same order.",
        )
    return new[list(columns)]
