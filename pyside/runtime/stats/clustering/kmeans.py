"""``kmeans``, with its print and fitted methods."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, located, warn
from pyside.methods.kmeans.hartigan_wong import hartigan_wong
from pyside.methods.kmeans.nearest_centre import lloyd, macqueen
from pyside.methods.kmeans.partitions import Partition
from pyside.rtypes import Array, RList
from pyside.runtime.base.arguments import ALL, choice
from pyside.runtime.base.building import characters, fields_of, matrix, record, vector
from pyside.runtime.base.coercion import NAN, integer, strings
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.dispatch import method
from pyside.runtime.multivariate.values import finite_matrix
from pyside.runtime.printing.values import print_
from pyside.runtime.registry import implements
from pyside.runtime.stats.random.sampling import without_replacement

_ALGORITHMS: dict[str, Callable[[Array, Array, int], Partition]] = {
    "Hartigan-Wong": hartigan_wong,
    "Lloyd": lloyd,
    "Forgy": lloyd,
    "MacQueen": macqueen,
}
_FAULTS = {"converged": 0, "out of iterations": 2, "out of transfers": 4}


@implements("kmeans", kind="list")
def kmeans(
    x: Any, centers: Any, iter_max: Any = 10, nstart: Any = 1, algorithm: Any = "Hartigan-Wong"
) -> RList:
    """Cluster rows from given `centers`, or from the best of `nstart` draws of that many rows."""
    table, name = finite_matrix(x, "kmeans"), choice(algorithm, list(_ALGORITHMS))
    points, limit = np.ascontiguousarray(table.data, dtype=float), integer(iter_max)
    if limit < 1:
        raise PysideError(f"kmeans(): iter.max is {limit}.", "Allow 1 iteration or more.")
    if np.size(centers) == 1:
        starts = _drawn_centres(points, integer(centers), integer(nstart))
    else:
        starts = iter([_given_centres(centers, points)])
    with located("kmeans()"):
        best = min((_cluster(points, start, limit, name) for start in starts), key=_total)

    (rows, columns), count = table.dimnames, len(best.centres)
    total, fault = _total_squares(points), _FAULTS[best.outcome]
    centres = np.where(np.isnan(best.centres), NAN, best.centres)
    fields = {
        "cluster": vector(best.members + 1, rows),
        "centers": matrix(centres, strings(range(1, count + 1)), columns),
        "totss": total,
        "withinss": vector(best.sums_of_squares),
        "tot.withinss": _total(best),
        "betweenss": total - _total(best),
        "size": vector(np.bincount(best.members, minlength=count)),
        "iter": best.iterations,
        "ifault": fault if fault or (name == "Hartigan-Wong" and count > 1) else None,
    }
    return record(fields, "kmeans")


def _drawn_centres(points: Array, count: int, starts: int) -> Iterator[Array]:
    """Yield sets of distinct rows. For a single start, R first tries its luck among all rows."""
    if starts < 2 and 0 < count <= len(points):
        centres = points[without_replacement(len(points), count)]
        if len(_distinct(centres)) == count:
            yield centres
            return
    rows = _distinct(points)
    if not 0 < count <= len(rows):
        raise PysideError(
            f"{count} clusters cannot be formed from {len(rows)} distinct rows.",
            f"Ask for 1 to {len(rows)}.",
        )
    for _ in range(max(starts, 1)):
        yield rows[without_replacement(len(rows), count)]


def _given_centres(centers: Any, points: Array) -> Array:
    centres = finite_matrix(centers, "kmeans").data.astype(float)
    count, width = centres.shape
    if width != points.shape[1]:
        raise PysideError(f"kmeans(): x has {points.shape[1]} columns, and centers has {width}.")
    if len(_distinct(centres)) < count or count > len(points):
        raise PysideError("kmeans() needs distinct centers, and no more of them than x has rows.")
    return centres


def _distinct(rows: Array) -> Array:
    return np.asarray(rows[~pd.DataFrame(rows, copy=False).duplicated()])


def _cluster(points: Array, centres: Array, limit: int, name: str) -> Partition:
    if len(centres) == 1:
        name = "MacQueen"
    if name == "Hartigan-Wong" and len(centres) == len(points):
        raise PysideError(
            "Hartigan and Wong's algorithm needs more rows than clusters.",
            "Ask for fewer clusters.",
        )
    found = _ALGORITHMS[name](points, centres, limit)
    if found.outcome != "converged":
        warn(f"kmeans() ran {found.outcome} before it converged.")
    if np.isnan(found.centres).any():
        warn("kmeans() left a cluster empty. Other centres to start from may avoid that.")
    return found


def _total(partition: Partition) -> np.float64:
    # In R's extended precision, since a tie between two starts goes to the first.
    return np.float64(partition.sums_of_squares.sum(dtype=np.longdouble))


def _total_squares(points: Array) -> np.float64:
    # In R's precision too: for one cluster, the sum between clusters is the rounding that is left.
    deviations = points - points.mean(axis=0, dtype=np.longdouble).astype(float)
    return np.float64(np.square(deviations).sum(dtype=np.longdouble))


@method("print", "kmeans")
def _print_kmeans(x: RList, digits: int | None = None) -> RList:
    sizes = strings(x["size"])
    print(f"K-means clustering with {len(sizes)} clusters of sizes {', '.join(sizes)}")
    for heading, name in (
        ("Cluster means", "centers"),
        ("Clustering vector", "cluster"),
        ("Within cluster sum of squares by cluster", "withinss"),
    ):
        print(f"\n{heading}:")
        print_(x[name], digits=digits)
    share = f"{100 * x['betweenss'] / x['totss']:5.1f}" if x["totss"] else "  NaN"
    print(f" (between_SS / total_SS = {share} %)\n\nAvailable components:\n")
    print_(characters(fields_of(x)))
    if x["ifault"] == _FAULTS["out of iterations"]:
        print("Warning: did *not* converge in specified number of iterations")
    return x


@method("fitted", "kmeans")
def _fitted_kmeans(fit: RList, method: Any = "centers") -> Any:
    if choice(method, ("centers", "classes")) == "classes":
        return fit["cluster"]
    return take(fit["centers"], fit["cluster"], ALL, drop=False)
