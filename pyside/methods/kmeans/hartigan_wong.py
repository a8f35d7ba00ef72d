"""Hartigan and Wong's algorithm (1979, Applied Statistics 28, 100-108).

A point moves whenever that lowers the total sum of squares: when leaving its cluster of n points
saves more, n / (n - 1) times its squared distance, than joining one of m costs, m / (m + 1) times.
"""

from itertools import cycle
from math import dist, inf

import numpy as np

from pyside.errors import PysideError
from pyside.linalg.arrays import Matrix
from pyside.methods.kmeans.partitions import (
    MARGIN,
    Outcome,
    Partition,
    as_points,
    cluster_means,
    squared_distance,
    squared_distances,
    sums_of_squares,
)

# Rounding can pass a point back and forth for ever. R gives up after this many quick passes.
_MOST_QUICK_PASSES = 50


def hartigan_wong(points: Matrix, centres: Matrix, most_iterations: int) -> Partition:
    """Cluster from two or more `centres`, each of which must be the nearest to some point."""
    search = _Search(points, centres)
    iterations, outcome = search.run(most_iterations)
    members = np.array(search.own)
    centres = cluster_means(points, members, len(centres))
    squares = sums_of_squares(points, members, centres, "F")
    return Partition(members, centres, squares, iterations, outcome)


class _Search:
    """The clusters so far, with each point's `own` and the `next_best` for it."""

    def __init__(self, points: Matrix, centres: Matrix) -> None:
        count = len(centres)
        own, next_best = squared_distances(points, centres).argsort(axis=1, kind="stable").T[:2]
        sizes = np.bincount(own, minlength=count)
        if not sizes.all():
            raise PysideError(
                f"No point is nearest to centre {sizes.argmin() + 1}, so its cluster is empty.",
                "Start from other centres.",
            )
        self.points = as_points(points)
        self.centres = as_points(cluster_means(points, own, count))
        self.own: list[int] = own.tolist()
        self.next_best: list[int] = next_best.tolist()
        self.sizes = [0] * count
        self.leaving, self.joining = [0.0] * count, [0.0] * count
        for cluster, size in enumerate(sizes.tolist()):
            self._resize(cluster, size)
        # A cluster is live until every point has been tried against it as it now is. This is the
        # position, in the next optimal pass, from which it no longer is.
        self.live_until = [len(points)] * count
        self.steps_without_move = 0

    def run(self, most_iterations: int) -> tuple[int, Outcome]:
        """Alternate the two stages. Return the number of iterations, and why they ended."""
        for iteration in range(1, most_iterations + 1):
            if self._optimal_transfers():
                return iteration, "converged"
            if not self._quick_transfers():
                return iteration, "out of transfers"
            # With two clusters, the quick stage has tried every move that there is.
            if len(self.centres) == 2:
                return iteration, "converged"
        return most_iterations + 1, "out of iterations"

    def _optimal_transfers(self) -> bool:
        """Move each point to the best of all clusters. Return whether none can move any more."""
        count = len(self.points)
        for position, point in enumerate(self.points):
            self.steps_without_move += 1
            own = self.own[position]
            if self.sizes[own] > 1:
                other, cost = self._cheapest_to_join(position)
                self.next_best[position] = other
                if cost < squared_distance(point, self.centres[own]) * self.leaving[own]:
                    self._move(position)
                    self.live_until[own] = self.live_until[other] = count + position
            if self.steps_without_move == count:
                return True
        self.live_until = [position - count for position in self.live_until]
        return False

    def _cheapest_to_join(self, position: int) -> tuple[int, float]:
        point, own, known = self.points[position], self.own[position], self.next_best[position]
        joining, live_until = self.joining, self.live_until
        best, cost = known, squared_distance(point, self.centres[known]) * joining[known]
        own_is_live = position < live_until[own]
        for other, centre in enumerate(self.centres):
            if (own_is_live or position < live_until[other]) and other != own and other != known:
                limit, rough = cost / joining[other], dist(point, centre)
                if rough * rough < limit * MARGIN:
                    squared = squared_distance(point, centre)
                    if squared < limit:
                        best, cost = other, squared * joining[other]
        return best, cost

    def _quick_transfers(self) -> bool:
        """Swap points to their next best cluster until none gains. Return whether that ended."""
        count, centres, leaving, joining = (
            len(self.points),
            self.centres,
            self.leaving,
            self.joining,
        )
        # The step from which every point has been tried against each cluster as it now is.
        changed_until, last_move = list(self.live_until), -1
        steps = range(_MOST_QUICK_PASSES * count - 1)
        for step, (position, point) in zip(steps, cycle(enumerate(self.points))):
            own, other = self.own[position], self.next_best[position]
            if step < changed_until[own] or step < changed_until[other]:
                near, far = dist(point, centres[own]), dist(point, centres[other])
                may_gain = far * far * joining[other] < near * near * leaving[own] * MARGIN
                if may_gain and self._gains_by_swap(position):
                    self._move(position)
                    changed_until[own] = changed_until[other] = step + count
                    self.live_until[own] = self.live_until[other] = count
                    last_move = step
            if step == last_move + count:
                return True
        return False

    def _gains_by_swap(self, position: int) -> bool:
        point, own, other = self.points[position], self.own[position], self.next_best[position]
        saving = squared_distance(point, self.centres[own]) * self.leaving[own]
        limit = saving / self.joining[other]
        return self.sizes[own] > 1 and squared_distance(point, self.centres[other]) < limit

    def _move(self, position: int) -> None:
        """Move a point to its next best cluster, which makes the one that it leaves the next."""
        point, old, new = self.points[position], self.own[position], self.next_best[position]
        for cluster, change in ((old, -1), (new, 1)):
            size, pairs = self.sizes[cluster], zip(self.centres[cluster], point, strict=True)
            after = size + change
            self.centres[cluster] = tuple([(mean * size + change * x) / after for mean, x in pairs])
            self._resize(cluster, after)
        self.own[position], self.next_best[position] = new, old
        self.steps_without_move = 0

    def _resize(self, cluster: int, size: int) -> None:
        self.sizes[cluster] = size
        self.leaving[cluster] = size / (size - 1) if size > 1 else inf
        self.joining[cluster] = size / (size + 1)
