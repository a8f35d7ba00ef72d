"""The two algorithms that give each point to its nearest centre: Lloyd's and MacQueen's."""

from math import dist, inf

import numpy as np

from pyside.linalg.arrays import Matrix
from pyside.methods.kmeans.partitions import (
    MARGIN,
    Members,
    Outcome,
    Partition,
    Point,
    as_points,
    cluster_means,
    nearest_centres,
    squared_distance,
    sums_of_squares,
)


def lloyd(points: Matrix, centres: Matrix, most_iterations: int) -> Partition:
    """Assign all the points, then move all the centres, until nothing changes (Lloyd, 1982).

    A point is looked at again only once the centres have moved enough to use up the lead of its
    own (Hamerly, 2010).
    """
    members, leads, iteration = np.full(len(points), -1), np.zeros(len(points)), 1
    by_column = np.asfortranarray(points)
    while iteration <= most_iterations:
        # An empty cluster makes the leads NaN, which leaves every point in doubt.
        in_doubt = np.flatnonzero(~(leads > 0))
        nearest, leads[in_doubt] = nearest_centres(points.take(in_doubt, axis=0), centres)
        if np.array_equal(nearest, members[in_doubt]):
            break
        members[in_doubt] = nearest
        previous, centres = centres, cluster_means(by_column, members, len(centres))
        leads -= 2 * np.linalg.norm(centres - previous, axis=1).max()
        iteration += 1
    return _partition(points, members, centres, iteration, most_iterations)


def macqueen(points: Matrix, centres: Matrix, most_iterations: int) -> Partition:
    """Move two centres as soon as a point changes from one to the other (MacQueen, 1967)."""
    start, _ = nearest_centres(points, centres)
    members, sizes = start.tolist(), np.bincount(start, minlength=len(centres)).tolist()
    rows, means = as_points(points), as_points(cluster_means(points, start, len(centres)))
    iteration = 1
    while iteration <= most_iterations and _reassign(rows, members, means, sizes):
        iteration += 1
    return _partition(points, np.array(members), np.array(means), iteration, most_iterations)


def _reassign(rows: list[Point], members: list[int], means: list[Point], sizes: list[int]) -> bool:
    """Pass over the points once, updating the arguments. Return whether any point moved."""
    moved = False
    for position, row in enumerate(rows):
        old, new = members[position], _nearest(row, means)
        if new != old:
            members[position], moved = new, True
            for cluster, change in ((old, -1), (new, 1)):
                sizes[cluster] += change
                divisor = change * sizes[cluster] or np.nan
                pairs = zip(means[cluster], row, strict=True)
                means[cluster] = tuple([mean + (x - mean) / divisor for mean, x in pairs])
    return moved


def _nearest(row: Point, means: list[Point]) -> int:
    distances = [dist(row, mean) for mean in means]
    # Starting from infinity passes over the NaN of an empty cluster.
    reach = min(inf, *distances) * MARGIN
    close = [cluster for cluster, distance in enumerate(distances) if distance <= reach]
    if len(close) == 1:
        return close[0]
    return min(close, key=lambda cluster: squared_distance(row, means[cluster]))


def _partition(
    points: Matrix, members: Members, centres: Matrix, iterations: int, most_iterations: int
) -> Partition:
    outcome: Outcome = "converged" if iterations <= most_iterations else "out of iterations"
    squares = sums_of_squares(points, members, centres, "C")
    return Partition(members, centres, squares, iterations, outcome)
