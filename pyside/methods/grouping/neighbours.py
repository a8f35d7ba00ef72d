"""The rows that lie nearest to each row."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pyside.methods.grouping.ordering import SortedRows, snapped


@dataclass(frozen=True)
class Neighbours:
    """For each row, the labels of the nearest other rows and their distances (rows x ranks)."""

    labels: pd.DataFrame
    distances: pd.DataFrame


def nearest_neighbours(scores: pd.DataFrame, count: int = 3) -> Neighbours:
    """Find the `count` nearest other rows of each row, or all others if there are fewer."""
    from scipy.spatial import KDTree

    points = np.ascontiguousarray(scores, dtype=float)
    rounded = snapped(points)
    rows = SortedRows.of(rounded)
    ranks = pd.RangeIndex(1, min(count + 1, len(points)))
    # A tree cannot split equal points, and surveys are full of them: it holds a few of each.
    kept = rows.order[rows.repeats <= len(ranks)]
    tree = KDTree(rounded[kept], balanced_tree=False)
    # Sorted rows are looked up in the same part of the tree, which then stays in cache.
    apart, found = tree.query(rounded[rows.order], k=range(1, len(ranks) + 2), workers=-1)
    unsorted = rows.order.argsort()
    apart, found = apart[unsorted], kept[found[unsorted]]

    itself_last = (found == np.arange(len(points))[:, None]).argsort(axis=1, kind="stable")
    others = np.take_along_axis(found, itself_last[:, :-1], axis=1)
    distances = np.linalg.norm(points[others] - points[:, None], axis=2)
    distances[apart[:, 1:] == 0] = 0
    return Neighbours(
        pd.DataFrame(scores.index.to_numpy()[others], index=scores.index, columns=ranks),
        pd.DataFrame(distances, index=scores.index, columns=ranks),
    )
