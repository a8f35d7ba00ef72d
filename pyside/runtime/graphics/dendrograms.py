"""R's class ``dendrogram``: a tree as nested lists, which can be drawn on its side."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import RList, Value, pack, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import characters, fields_of
from pyside.runtime.base.coercion import doubles, integers, strings
from pyside.runtime.dispatch import method, r_class
from pyside.runtime.graphics.canvas import draw, only
from pyside.runtime.graphics.margins import furnish, start_plot
from pyside.runtime.registry import implements
from pyside.runtime.text.numbers import format_numbers


def _about(node: Any) -> Mapping[str, Any]:
    return node.attributes if isinstance(node, RList) else unpack(node).attributes


def _midpoint(node: Any) -> float:
    """Return how far a node stands from its first leaf."""
    return float(_about(node).get("midpoint", 0))


@implements("as.dendrogram", kind="list")
def as_dendrogram(object: Any, hang: float = -1) -> Any:
    """Nest the merges of `hclust`. Leaves end `hang` of the tree's height below their merge."""
    if "dendrogram" in r_class(object):
        return object
    if "hclust" not in r_class(object):
        raise PysideError(f'as.dendrogram() needs hclust\'s tree, not "{r_class(object)[0]}".')
    heights, labels = doubles(object["height"]), fields_of(object).get("labels")
    names = list(range(1, len(heights) + 2)) if labels is None else strings(labels).tolist()
    nodes: list[RList] = []

    def child(number: int, top: float) -> Any:
        if number > 0:
            return nodes[number - 1]
        tip = max(top - hang * heights[-1], 0.0) if hang >= 0 else 0.0
        about = {"label": names[-number - 1], "members": 1, "height": tip, "leaf": True}
        return pack(Value(np.array([-number]), "integer", (), about))

    for pair, height in zip(integers(object["merge"]).reshape(2, -1).T, heights, strict=True):
        children = [child(int(number), height) for number in pair]
        left, right = (_about(each)["members"] for each in children)
        midpoint = (left + sum(map(_midpoint, children))) / 2
        about = {"members": left + right, "midpoint": midpoint, "height": height}
        nodes.append(RList(children, None, about))
    root = nodes[-1]
    return RList(root.elements, None, {**root.attributes, "class": characters(["dendrogram"])})


def _walk(root: RList) -> Iterator[tuple[Any, int, Any, int]]:
    """Yield each node below the root and its parent, with the places of their first leaves."""
    waiting = [(root, 1)]
    while waiting:
        parent, start = waiting.pop()
        first = start
        for node in parent.elements:
            yield node, first, parent, start
            if isinstance(node, RList):
                waiting.append((node, first))
            first += _about(node)["members"]


@method("print", "dendrogram")
def _print(x: RList) -> None:
    height = format_numbers(doubles(x.attributes["height"]))[0]
    size = f"{len(x.elements)} branches and {x.attributes['members']} members total"
    print(f"'dendrogram' with {size}, at height {height} ")


@method("plot", "dendrogram")
def _plot(
    x: RList,
    type: Any = "rectangle",
    center: bool = False,
    *,
    leaflab: Any = "perpendicular",
    horiz: bool = False,
    **par: Any,
) -> None:
    def place(node: Any, first: int) -> tuple[float, float]:
        offset = (_about(node)["members"] - 1) / 2 if center else _midpoint(node)
        return first + offset, _about(node)["height"]

    is_square = choice(type, ("rectangle", "triangle")) == "rectangle"
    strokes, tips, names = [], [], []
    for node, first, parent, start in _walk(x):
        top, bottom = place(parent, start), place(node, first)
        corner = (bottom[0], top[1])
        strokes += [(top, corner), (corner, bottom)] if is_square else [(top, bottom)]
        if not isinstance(node, RList):
            tips.append(bottom)
            names.append(str(_about(node)["label"]))

    along, height = (0.5, len(tips) + 0.5), x.attributes["height"]
    xlim, ylim = ((height, 0), along) if horiz else (along, (0, height))
    start_plot(xlim, ylim, par)
    axes = slice(None, None, -1 if horiz else 1)
    (x0, y0), (x1, y1) = np.array(strokes)[:, :, axes].transpose(1, 2, 0)
    draw("segments", {}, x0=x0, y0=y0, x1=x1, y1=y1)
    if choice(leaflab, ("perpendicular", "none")) != "none":
        turned = {"pos": 4} if horiz else {"srt": 90, "adj": (1.1, 0.5)}
        across, up = np.array(tips)[:, axes].T
        style = only(par, "cex") | turned | {"xpd": True}
        draw("text", style, x=across, y=up, label=np.array(names, dtype=object))
    furnish(par, (1,) if horiz else (2,), framed=False)
