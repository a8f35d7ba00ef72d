"""A loop that adds one point or label at a time, drawn as if it had been one call."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np

from pyside.runtime.graphics.rendering.styles import each
from pyside.runtime.graphics.scene import Mark

# The kinds of mark that can be joined, and the looks that may differ within one.
_VARYING = {
    "points": ("col", "bg", "pch", "cex"),
    "text": ("col", "cex"),
    "segments": ("col",),
    "arrows": ("col",),
}


def _likeness(mark: Mark) -> Any:
    """Return what neighbouring marks must share to be joined."""
    shared = {
        name: np.ravel(value).tolist()
        for name, value in mark.style.items()
        if name not in _VARYING.get(mark.kind, mark.style)
    }
    # Any other look with several values would be recycled out of step. `adj` is a pair.
    is_plain = all(len(values) == 1 for name, values in shared.items() if name != "adj")
    return (mark.kind, shared) if mark.kind in _VARYING and is_plain else id(mark)


def joined(marks: list[Mark]) -> Iterator[Mark]:
    """Yield the marks in order, with each run of like ones as one."""
    for _, like in groupby(marks, _likeness):
        first, *_ = run = list(like)
        if len(run) == 1:
            yield first
            continue
        data = {name: np.concatenate([mark.data[name] for mark in run]) for name in first.data}
        looks = {
            name: np.concatenate([each(mark, name) for mark in run])
            for name in _VARYING[first.kind]
        }
        yield Mark(first.kind, data, first.style | looks)
