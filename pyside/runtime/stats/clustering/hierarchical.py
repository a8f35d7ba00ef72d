"""``hclust``, ``cutree`` and ``cophenetic``.

SciPy's linkage breaks ties in another order than R, which changes the tree on rounded data. Here,
as in R, the first of the closest pairs is joined.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, RArray, RList, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import matrix, record, vector
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.indexing.items import field
from pyside.runtime.dispatch import method
from pyside.runtime.registry import implements
from pyside.runtime.stats.clustering.distances import as_dist, square_of

# Lance and Williams's updates: the distances to the union of two clusters, from those to each
# (a, b), that between them (ab), their sizes (m, n), and the sizes of all clusters (k).
_Update: TypeAlias = Callable[[Array, Array, float, float, float, Array], Any]
_UPDATES: dict[str, _Update] = {
    "ward.D": lambda a, b, ab, m, n, k: ((m + k) * a + (n + k) * b - k * ab) / (m + n + k),
    "single": lambda a, b, ab, m, n, k: np.minimum(a, b),
    "complete": lambda a, b, ab, m, n, k: np.maximum(a, b),
    "average": lambda a, b, ab, m, n, k: (m * a + n * b) / (m + n),
    "mcquitty": lambda a, b, ab, m, n, k: (a + b) / 2,
    "median": lambda a, b, ab, m, n, k: (a + b - ab / 2) / 2,
    "centroid": lambda a, b, ab, m, n, k: (m * a + n * b - m * n * ab / (m + n)) / (m + n),
}


@implements("hclust", kind="list")
def hclust(d: Any, method: Any = "complete", members: Any = None) -> RList:
    """Cluster hierarchically, from what `dist` returns."""
    name = choice("ward.D" if method == "ward" else method, (*_UPDATES, "ward.D2"))
    distances = unpack(d)
    if "Size" not in distances.attributes:
        raise PysideError("hclust() needs distances.", "Pass what dist() or as.dist() returns.")
    if not len(distances) or not np.isfinite(distances.data).all():
        raise PysideError(
            "hclust() needs two or more objects, and no missing or infinite distance."
        )
    square = square_of(distances)
    sizes = np.ones(len(square)) if members is None else doubles(members).copy()
    if len(sizes) != len(square):
        raise PysideError(f"hclust(): members has {len(sizes)} sizes for {len(square)} objects.")
    if name == "ward.D2":
        square *= square
    nodes, merges, heights = list(range(-1, -len(square) - 1, -1)), [], []
    for first, second, height in _joins(square, sizes, _UPDATES[name.removesuffix("2")]):
        merges.append(sorted((nodes[first], nodes[second]), key=lambda n: (n > 0, abs(n))))
        heights.append(height)
        nodes[first] = len(merges)
    fields = {
        "merge": np.array(merges),
        "height": vector(np.sqrt(heights) if name == "ward.D2" else np.array(heights)),
        "order": leaf_order(children_of(np.array(merges))) + 1,
        "labels": distances.attributes.get("Labels"),
        "method": name,
        "dist.method": distances.attributes.get("method"),
    }
    return record(fields, "hclust")


def _joins(square: Array, sizes: Array, update: _Update) -> Iterator[tuple[int, int, float]]:
    """Yield the pairs to join, overwriting the arguments. A union takes the earlier one's place."""
    count = len(square)
    # Each cluster's nearest among the later ones; `gone` is infinite where a place is vacated.
    nearest, gaps, gone = np.full(count, -1), np.full(count, np.inf), np.zeros(count)

    def find_nearest(row: int) -> None:
        later = square[row, row + 1 :] + gone[row + 1 :]
        place = later.argmin()
        nearest[row], gaps[row] = row + 1 + place, later[place]

    for row in range(count - 1):
        find_nearest(row)
    for _ in range(count - 1):
        first = int(gaps.argmin())
        second, height = int(nearest[first]), gaps[first]
        yield first, second, height
        gone[second], gaps[second], nearest[second] = np.inf, np.inf, -1
        union = update(square[first], square[second], height, sizes[first], sizes[second], sizes)
        square[first] = square[:, first] = union
        sizes[first] += sizes[second]
        stale = np.flatnonzero((nearest == first) | (nearest == second))
        closer = np.flatnonzero(union[:first] + gone[:first] < gaps[:first])
        nearest[closer], gaps[closer] = first, union[closer]
        for row in stale.tolist():
            find_nearest(row)


def children_of(merges: Array) -> Array:
    """Renumber R's ``merge`` from 0: the n objects come first, and then the unions."""
    return np.where(merges < 0, -merges - 1, merges + len(merges))


def leaf_order(children: Array) -> Array:
    """Return the objects from left to right, given each union's two `children`."""
    pairs, size = children.tolist(), len(children) + 1
    order, pending = [], [2 * size - 2]
    while pending:
        if (node := pending.pop()) < size:
            order.append(node)
        else:
            pending += reversed(pairs[node - size])
    return np.array(order)


@method("print", "hclust")
def _print_hclust(x: RList) -> None:
    print(f"Cluster method   : {x['method']} ")
    if x["dist.method"] is not None:
        print(f"Distance         : {x['dist.method']} ")
    print(f"Number of objects: {len(x['order'])} \n")


@implements("cutree")
def cutree(tree: Any, k: Any = None, h: Any = None) -> Any:
    """Return each object's group when there are `k`, or at height `h`; a column for each cut."""
    merges, heights = _merges(tree, "cutree"), doubles(tree["height"])
    size = len(merges) + 1
    if k is not None:
        counts = doubles(k).astype(int)
    elif h is None:
        raise PysideError("cutree() needs k or h.")
    elif (np.diff(heights) < 0).any():
        raise PysideError("cutree(): the heights of this tree do not increase.", "Cut it by k.")
    else:
        counts = size - heights.searchsorted(doubles(h), side="right")
    if not ((counts >= 1) & (counts <= size)).all():
        raise PysideError(f"cutree(): k must be between 1 and {size}.")
    groups = np.column_stack([_groups(merges, count) for count in counts])
    labels = None if tree["labels"] is None else strings(tree["labels"])
    if len(counts) == 1:
        return vector(groups[:, 0], labels)
    return matrix(groups, labels, strings(h if k is None else counts))


def _merges(tree: Any, caller: str) -> Array:
    if unpack(tree).type != "list" or (merges := field(tree, "merge")) is None:
        raise PysideError(f"{caller}() needs a tree.", "Pass what hclust() returns.")
    return unpack(merges).data.astype(int)


def _groups(merges: Array, count: int) -> Array:
    size = len(merges) + 1
    # Each node takes the root of the union that it is part of.
    children = children_of(merges).tolist()
    roots = list(range(2 * size - 1))
    for step in reversed(range(size - count)):
        left, right = children[step]
        roots[left] = roots[right] = roots[size + step]
    return np.asarray(pd.factorize(np.array(roots[:size]))[0] + 1)


@implements("cophenetic")
def cophenetic(x: Any) -> RArray:
    """Return the height at which each pair of objects is joined."""
    merges = _merges(x, "cophenetic").tolist()
    square, unions = np.zeros((len(merges) + 1,) * 2), [[0]]
    for pair, height in zip(merges, doubles(x["height"]), strict=True):
        left, right = ([-node - 1] if node < 0 else unions[node] for node in pair)
        square[np.ix_(left, right)] = square[np.ix_(right, left)] = height
        unions.append(left + right)
    return as_dist(matrix(square, None if x["labels"] is None else strings(x["labels"])))
