"""The shape of a clustering tree, from an ``hclust`` or from R's class ``dendrogram``."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, RList, Value, pack, unpack
from pyside.runtime.base.building import fields_of
from pyside.runtime.base.coercion import doubles, integer, integers
from pyside.runtime.dispatch import method, r_class
from pyside.runtime.graphics.grids import names_or_numbers
from pyside.runtime.registry import implements
from pyside.runtime.stats.clustering.hierarchical import children_of, leaf_order
from pyside.runtime.text.numbers import number_text


@dataclass(frozen=True)
class Tree:
    """A binary tree. Nodes are numbered from 0, the n leaves first and then the merges.

    Attributes
    ----------
    children : (n - 1, 2)
        The left and the right node of each merge.
    heights : (2 n - 1,)
        The height of each node.
    order : (n,)
        The leaves from left to right.
    labels : (n,)
    """

    children: Array
    heights: Array
    order: Array
    labels: Array

    @classmethod
    def of_hclust(cls, x: Any) -> "Tree":
        """Read a result of ``hclust``, whose leaves stand at height 0."""
        merges, order = integers(x["merge"]).reshape(2, -1).T, integers(x["order"]) - 1
        count = len(order)
        children = children_of(merges)
        heights = np.append(np.zeros(count), doubles(x["height"]))
        return cls(children, heights, order, names_or_numbers(fields_of(x).get("labels"), count))

    @classmethod
    def of_dendrogram(cls, x: RList) -> "Tree":
        """Read a result of ``as.dendrogram``."""
        count = x.attributes["members"]
        children, heights = np.empty((count - 1, 2), dtype=int), np.empty(2 * count - 1)
        order, labels = [], np.empty(count, dtype=object)
        # Numbered from the root down, so that each merge comes after those below it.
        merges = iter(range(2 * count - 2, count - 1, -1))
        waiting: list[tuple[Any, tuple[int, int] | None]] = [(x, None)]
        while waiting:
            node, slot = waiting.pop()
            about = _attributes(node)
            if isinstance(node, RList):
                number = next(merges)
                waiting += [(node[side], (number - count, side)) for side in (1, 0)]
            else:
                order.append(number := integer(node) - 1)
                labels[number] = str(about["label"])
            heights[number] = about["height"]
            if slot:
                children[slot] = number
        return cls(children, heights, np.array(order), labels)

    @property
    def leaf_count(self) -> int:
        return len(self.order)

    def gathered(self, of_leaves: Array, combine: Callable[[Any, Any], Any]) -> Array:
        """Return a value for each node: a leaf's own, or `combine` of the two children's."""
        values = of_leaves.tolist()
        for left, right in self.children.tolist():
            values.append(combine(values[left], values[right]))
        return np.array(values)

    def spans(self) -> tuple[Array, Array]:
        """Return the places, from 1, of the first and the last leaf under each node."""
        places = np.argsort(self.order) + 1
        return self.gathered(places, min), self.gathered(places, max)

    def places(self) -> Array:
        """Return where each node stands: the leaves at 1, 2..., and a merge between its two."""
        return self.gathered(np.argsort(self.order) + 1.0, lambda left, right: (left + right) / 2)

    def hung(self, drop: float) -> "Tree":
        """Return the tree with each leaf `drop` below its merge."""
        heights, (merge, side) = self.heights.copy(), np.nonzero(self.children < self.leaf_count)
        heights[self.children[merge, side]] = heights[self.leaf_count + merge] - drop
        return replace(self, heights=heights)

    def sorted_by(self, weights: Array) -> "Tree":
        """Return the tree with the branch whose leaves weigh less on the left of each merge."""
        left, right = self.gathered(weights, operator.add)[self.children].T
        children = np.where((right < left)[:, None], self.children[:, ::-1], self.children)
        return replace(self, children=children, order=leaf_order(children))

    def branches(self, places: Array, square: bool = True) -> Array:
        """Return the strokes from each merge to its children, of shape (strokes, ends, x and y)."""
        nodes = np.column_stack([places, self.heights])
        bottom, top = nodes[self.children.ravel()], nodes[self.leaf_count :].repeat(2, axis=0)
        corner = np.column_stack([bottom[:, 0], top[:, 1]])
        strokes = [(top, corner), (corner, bottom)] if square else [(top, bottom)]
        return np.concatenate([np.stack(ends, axis=1) for ends in strokes])


def _attributes(node: Any) -> Mapping[str, Any]:
    return node.attributes if isinstance(node, RList) else unpack(node).attributes


@implements("as.dendrogram", kind="list")
def as_dendrogram(object: Any, hang: float = -1) -> Any:
    """Nest the merges of `hclust`. Leaves end `hang` of the tree's height below their merge."""
    if "dendrogram" in r_class(object):
        return object
    if "hclust" not in r_class(object):
        raise PysideError(f'as.dendrogram() needs hclust\'s tree, not "{r_class(object)[0]}".')
    tree = Tree.of_hclust(object)
    heights = (tree.hung(hang * tree.heights[-1]) if hang >= 0 else tree).heights.clip(0).tolist()
    is_named = fields_of(object).get("labels") is not None
    nodes: list[Any] = []
    for leaf, name in enumerate(tree.labels):
        label = name if is_named else leaf + 1
        about = {"label": label, "members": 1, "height": heights[leaf], "leaf": True}
        nodes.append(pack(Value(np.array([leaf + 1]), "integer", (), about)))
    first, last = tree.spans()
    members, midpoints = (last - first + 1).tolist(), (tree.places() - first).tolist()
    for node, (left, right) in enumerate(tree.children.tolist(), tree.leaf_count):
        about = {"members": members[node], "midpoint": midpoints[node], "height": heights[node]}
        nodes.append(RList([nodes[left], nodes[right]], None, about))
    nodes[-1].attributes["class"] = "dendrogram"
    return nodes[-1]


@method("print", "dendrogram")
def _print(x: RList) -> None:
    height = number_text(x.attributes["height"], None)
    size = f"{len(x.elements)} branches and {x.attributes['members']} members total"
    print(f"'dendrogram' with {size}, at height {height} ")
