"""A partition of points into clusters, and the arithmetic that the algorithms share."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pyside.linalg.arrays import Matrix, Vector
from pyside.linalg.threads import CELLS_PER_THREAD, map_stripes

Members: TypeAlias = NDArray[np.intp]
# An algorithm that moves one point at a time is several times quicker on tuples than on arrays.
Point: TypeAlias = tuple[float, ...]
Outcome: TypeAlias = Literal["converged", "out of iterations", "out of transfers"]

# `math.dist` is quick, but rounds otherwise than `squared_distance`. It can only rule out what
# is further off by more than this factor.
MARGIN = 1 + 1e-9
_BLOCK_ROWS = 4096
# Squared distances outside this range have lost their digits.
_SMALLEST, _LARGEST = np.finfo(float).tiny, np.finfo(float).max


@dataclass(frozen=True)
class Partition:
    """Each point's cluster, from 0, and each cluster's centre (NaN if empty) and sum of squares.

    As in R, `iterations` is one more than the limit if the limit was reached.
    """

    members: Members
    centres: Matrix
    sums_of_squares: Vector
    iterations: int
    outcome: Outcome


def squared_distances(points: Matrix, centres: Matrix) -> Matrix:
    """Return a column for each centre, which is infinite for that of an empty cluster."""
    from scipy.spatial.distance import cdist

    return np.asarray(cdist(points, np.where(np.isnan(centres), np.inf, centres), "sqeuclidean"))


def nearest_centres(points: Matrix, centres: Matrix) -> tuple[Members, Vector]:
    """Return each point's first nearest centre, and a least distance by which it leads the rest."""
    members, leads = np.empty(len(points), dtype=np.intp), np.empty(len(points))

    def assign(stripe: range) -> None:
        for start in stripe[::_BLOCK_ROWS]:
            rows = slice(start, min(start + _BLOCK_ROWS, stripe.stop))
            squared = squared_distances(points[rows], centres)
            members[rows] = squared.argmin(axis=1)
            nearest = np.arange(len(squared)), members[rows]
            least, squared[nearest] = squared[nearest], np.inf
            # NumPy reduces a short axis quickly only if the long one is contiguous.
            next_least = np.asfortranarray(squared).min(axis=1, initial=_LARGEST)
            leads[rows] = np.sqrt(next_least) / MARGIN - np.sqrt(least + _SMALLEST)

    map_stripes(assign, len(points), points.size * len(centres) // CELLS_PER_THREAD)
    return members, leads


def cluster_means(points: Matrix, members: Members, count: int) -> Matrix:
    """Return the mean of each of `count` clusters."""
    sums = np.column_stack([np.bincount(members, column, count) for column in points.T])
    with np.errstate(invalid="ignore"):
        return np.asarray(sums / np.bincount(members, minlength=count)[:, None])


def sums_of_squares(
    points: Matrix, members: Members, centres: Matrix, order: Literal["C", "F"]
) -> Vector:
    """Sum each cluster's squared deviations, point by point ("C") or column by column ("F")."""
    owners = np.broadcast_to(members[:, None], points.shape).ravel(order)
    squares = np.square(points - centres[members]).ravel(order)
    return np.asarray(np.bincount(owners, squares, len(centres)), dtype=float)


def as_points(table: Matrix) -> list[Point]:
    return list(map(tuple, table.tolist()))


def squared_distance(a: Point, b: Point) -> float:
    total = 0.0
    for x, y in zip(a, b, strict=False):
        total += (x - y) * (x - y)
    return total
