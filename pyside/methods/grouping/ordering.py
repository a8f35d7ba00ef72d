"""Orders of rows that rounding noise in their scores does not change."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from pyside.linalg.arrays import Matrix

Positions = NDArray[np.intp]

# Rows with the same marks have scores that agree to about 14 digits.
_DIGITS_KEPT = 11


def snapped(scores: ArrayLike) -> Matrix:
    """Scores on a unit scale without rounding noise, so that equal patterns compare equal."""
    points = np.asarray(scores, dtype=float)
    return np.asarray(np.round(points / (np.abs(points).max() or 1), _DIGITS_KEPT))


@dataclass(frozen=True)
class SortedRows:
    """The rows of a table of points, sorted by the first column, then the second, and so on.

    Attributes
    ----------
    order
        The positions of the rows, in that order.
    repeats
        For each entry of `order`, how many equal rows come before it.
    """

    order: Positions
    repeats: Positions

    @classmethod
    def of(cls, points: Matrix) -> "SortedRows":
        order = points[:, 0].argsort()
        if np.diff(points[order, 0]).all():
            # Measurements seldom tie, and then one quick sort is enough.
            return cls(order, np.zeros_like(order))
        order = np.lexsort(points.T[::-1])
        places = np.arange(len(order))
        is_new = np.diff(points[order], axis=0, prepend=np.inf).any(axis=1)
        return cls(order, places - np.maximum.accumulate(places * is_new))


def reordered(table: pd.DataFrame, row_scores: ArrayLike, column_scores: ArrayLike) -> pd.DataFrame:
    """Sort rows and columns by their scores on one axis, which gathers marks on the diagonal."""
    rows, columns = (SortedRows.of(snapped(s)[:, None]).order for s in (row_scores, column_scores))
    return table.iloc[rows, columns]
