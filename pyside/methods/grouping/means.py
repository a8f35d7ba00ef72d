"""The mean scores of groups that the user names."""

from dataclasses import dataclass

import pandas as pd
from numpy.typing import ArrayLike

from pyside.batches import Batches
from pyside.errors import PysideError


@dataclass(frozen=True)
class Centroids:
    """The mean (groups x columns) and the number of rows of each group."""

    means: pd.DataFrame
    sizes: pd.Series


def centroids(values: pd.DataFrame | Batches, groups: ArrayLike) -> Centroids:
    """Average the rows of each group. Rows are matched by position; a missing group is left out."""
    keys, seen = pd.Series(groups), 0
    sums, sizes = [], []
    for batch in [values] if isinstance(values, pd.DataFrame) else values:
        own = keys.iloc[seen : seen + len(batch)].reset_index(drop=True)
        seen += len(batch)
        grouped = batch.reset_index(drop=True).groupby(own)
        sums.append(grouped.sum())
        sizes.append(grouped.size())
    if len(keys) != seen:
        raise PysideError(
            f"There are {len(keys):,} group labels for {seen:,} rows.", "Give one for each row."
        )
    size = pd.concat(sizes).groupby(level=0).sum()
    return Centroids(pd.concat(sums).groupby(level=0).sum().div(size, axis=0), size)
