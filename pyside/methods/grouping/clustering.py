"""Clusters by Ward's method, refined by k-means."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.linalg.arrays import Matrix
from pyside.methods.grouping.ordering import Positions, SortedRows, snapped
from pyside.methods.kmeans.nearest_centre import lloyd
from pyside.methods.kmeans.partitions import cluster_means, nearest_centres

# Ward's method holds every distance, so it sees no more rows than this.
_WARD_ROWS = 2000
_MOST_ITERATIONS = 100


@dataclass(frozen=True)
class Clusters:
    """Cluster centres (clusters x axes), numbered from 1 along the first axis."""

    centres: pd.DataFrame

    def assign(self, scores: pd.DataFrame) -> pd.Series:
        """Return the number of the nearest centre for each row of `scores`."""
        points = scores[self.centres.columns].to_numpy(dtype=float)
        nearest, _ = nearest_centres(points, self.centres.to_numpy())
        return pd.Series(nearest + 1, index=scores.index, name="cluster")


def clusters(scores: pd.DataFrame, count: int) -> Clusters:
    """Divide the rows into `count` clusters by Ward's method, then refine them by k-means.

    Nothing is random. In R this is ``kmeans(x, centres, iter.max = 100, algorithm = "Lloyd")``,
    started from the means of ``cutree(hclust(dist(x), "ward.D2"), count)``. Of more than 2,000
    rows, an even sample gives the start and all of them take part in k-means.
    """
    points = np.ascontiguousarray(scores, dtype=float)
    start = _ward_centres(points, count)
    refined = lloyd(points, start, _MOST_ITERATIONS).centres
    # Rarely, k-means leaves a cluster with no rows, and so with no centre.
    centres = start if np.isnan(refined).any() else refined
    centres = centres[SortedRows.of(snapped(centres)).order]
    return Clusters(pd.DataFrame(centres, pd.RangeIndex(1, count + 1), scores.columns))


def _ward_centres(points: Matrix, count: int) -> Matrix:
    from scipy.cluster.hierarchy import fcluster, linkage

    # Sorted rows make the result independent of the order of the input.
    rows = SortedRows.of(snapped(points))
    distinct = rows.order[rows.repeats == 0]
    most = min(len(distinct), _WARD_ROWS // 2)
    if not 2 <= count <= most:
        raise PysideError(
            f"{count} clusters cannot be formed from {len(distinct):,} distinct rows of scores.",
            f"Ask for 2 to {most}.",
        )
    sample = rows.order[np.arange(len(points)) - rows.repeats]
    if len(sample) > _WARD_ROWS:
        # A few distinct points are added in case common patterns fill the sample.
        sample = np.concatenate([_evenly(sample, _WARD_ROWS - count), _evenly(distinct, count)])
    merges = linkage(points[sample], "ward")
    # Cut by the order of the merges, since equal heights could leave too few clusters.
    steps = np.arange(len(merges), dtype=float)
    members = fcluster(merges, len(merges) - count, "monocrit", monocrit=steps) - 1
    return cluster_means(points[sample], members, count)


def _evenly(positions: Positions, count: int) -> Positions:
    return positions[np.linspace(0, len(positions) - 1, count).round().astype(np.intp)]
