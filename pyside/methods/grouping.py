"""Groups among scores: centroids, the reordered table, nearest neighbours and clusters.

Distances are Euclidean on the columns given. For Quantification III give principal scores, whose
distances approximate the chi-square distances between patterns of marks.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from pyside.batches import Batches
from pyside.errors import PysideError

Matrix = NDArray[np.float64]
Positions = NDArray[np.intp]

# Ward's method holds every distance, so it sees no more rows than this.
WARD_ROWS = 2000
_MOST_ITERATIONS = 100


@dataclass(frozen=True)
class Centroids:
    """The mean (groups x columns) and the number of rows of each group."""

    means: pd.DataFrame
    sizes: pd.Series


def centroids(values: pd.DataFrame | Batches, groups: ArrayLike) -> Centroids:
    """Average the rows of each group. Rows are matched by position; a missing group is left out."""
    keys, seen = pd.Series(groups), 0
    sums, sizes = pd.DataFrame(), pd.Series(dtype=int)
    for batch in [values] if isinstance(values, pd.DataFrame) else values:
        own = keys.iloc[seen : seen + len(batch)].reset_index(drop=True)
        seen += len(batch)
        grouped = batch.reset_index(drop=True).groupby(own)
        sums = grouped.sum() if sizes.empty else pd.concat([sums, grouped.sum()])
        sizes = grouped.size() if sizes.empty else pd.concat([sizes, grouped.size()])
        sums, sizes = sums.groupby(level=0).sum(), sizes.groupby(level=0).sum()
    if len(keys) != seen:
        raise PysideError(
            f"There are {len(keys):,} group labels for {seen:,} rows.", "Give one for each row."
        )
    return Centroids(sums.div(sizes, axis=0), sizes)


def _snapped(scores: ArrayLike) -> Matrix:
    """Scores on a unit scale without rounding noise, so that equal patterns compare equal."""
    points = np.asarray(scores, dtype=float)
    return np.asarray(np.round(points / (np.abs(points).max() or 1), 11) + 0.0)


def reordered(table: pd.DataFrame, row_scores: ArrayLike, column_scores: ArrayLike) -> pd.DataFrame:
    """Sort rows and columns by their scores on one axis, which gathers marks on the diagonal."""
    rows, columns = (np.argsort(_snapped(s), kind="stable") for s in (row_scores, column_scores))
    return table.iloc[rows, columns]


@dataclass(frozen=True)
class Neighbours:
    """For each row, the labels of the nearest other rows and their distances (rows x ranks)."""

    labels: pd.DataFrame
    distances: pd.DataFrame


def nearest_neighbours(scores: pd.DataFrame, count: int = 3) -> Neighbours:
    """Find the `count` nearest other rows of each row, or all others if there are fewer."""
    from scipy.spatial import KDTree

    points = scores.to_numpy(dtype=float)
    wanted = min(count, len(points) - 1) + 1
    # A tree cannot split equal points, and surveys are full of them: it holds a few of each.
    pattern = np.unique(_snapped(points), axis=0, return_inverse=True)[1].ravel()
    kept = np.flatnonzero(pd.Series(pattern).groupby(pattern).cumcount() < wanted)
    tree = KDTree(_snapped(points)[kept])
    found = kept[tree.query(_snapped(points), k=range(1, wanted + 1), workers=-1)[1]]
    is_itself = found == np.arange(len(points))[:, None]
    others = np.take_along_axis(found, is_itself.argsort(axis=1, kind="stable"), axis=1)[:, :-1]
    distances = np.linalg.norm(points[others] - points[:, None], axis=2)
    distances[pattern[others] == pattern[:, None]] = 0
    ranks = pd.RangeIndex(1, wanted)
    return Neighbours(
        pd.DataFrame(scores.index.to_numpy()[others], index=scores.index, columns=ranks),
        pd.DataFrame(distances, index=scores.index, columns=ranks),
    )


def _nearest_centre(points: Matrix, centres: Matrix) -> Positions:
    from scipy.cluster.vq import vq

    return np.asarray(vq(points, centres)[0], dtype=np.intp)


@dataclass(frozen=True)
class Clusters:
    """Cluster centres (clusters x axes), numbered from 1 along the first axis."""

    centres: pd.DataFrame

    def assign(self, scores: pd.DataFrame) -> pd.Series:
        """Return the number of the nearest centre for each row of `scores`."""
        points = scores[self.centres.columns].to_numpy(dtype=float)
        nearest = _nearest_centre(points, self.centres.to_numpy())
        return pd.Series(nearest + 1, index=scores.index, name="cluster")


def _ward_centres(points: Matrix, count: int) -> Matrix:
    from scipy.cluster.hierarchy import cut_tree, linkage

    _, distinct, copies = np.unique(_snapped(points), axis=0, return_index=True, return_counts=True)
    if not 2 <= count <= min(len(distinct), WARD_ROWS // 2):
        most = min(len(distinct), WARD_ROWS // 2)
        raise PysideError(
            f"{count} clusters cannot be formed from {len(distinct):,} distinct rows of scores.",
            f"Ask for 2 to {most}.",
        )
    # Sorted rows make the result independent of the order of the input.
    rows = np.repeat(distinct, copies)
    if len(rows) > WARD_ROWS:
        # A few distinct points are added in case common patterns fill the sample.
        rows = np.concatenate([_spread(rows, WARD_ROWS - count), _spread(distinct, count)])
    members = cut_tree(linkage(points[rows], "ward"), n_clusters=count).ravel()
    return _means(points[rows], members, count)


def _spread(positions: Positions, count: int) -> Positions:
    return positions[np.linspace(0, len(positions) - 1, count).round().astype(np.intp)]


def _means(points: Matrix, members: Positions, count: int) -> Matrix:
    sums = np.column_stack([np.bincount(members, axis, count) for axis in points.T])
    return np.asarray(sums / np.bincount(members, minlength=count)[:, None])


def clusters(scores: pd.DataFrame, count: int) -> Clusters:
    """Divide the rows into `count` clusters by Ward's method, then refine them by k-means.

    Nothing is random. In R this is ``kmeans(x, centres, algorithm = "Lloyd")``, started from the
    means of ``cutree(hclust(dist(x), "ward.D2"), count)``. Of more than `WARD_ROWS` rows, an even
    sample gives the start and all of them take part in k-means.
    """
    points = np.ascontiguousarray(scores, dtype=float)
    centres = _ward_centres(points, count)
    members = _nearest_centre(points, centres)
    for _ in range(_MOST_ITERATIONS):
        if not np.bincount(members, minlength=count).all():
            break
        centres, previous = _means(points, members, count), members
        members = _nearest_centre(points, centres)
        if np.array_equal(members, previous):
            break
    centres = centres[np.lexsort(_snapped(centres).T[::-1])]
    return Clusters(pd.DataFrame(centres, pd.RangeIndex(1, count + 1), scores.columns))
