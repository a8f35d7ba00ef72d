"""Sameness: exact, or up to rounding with R's account of what differs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from pyside.linalg.arrays import EPSILON
from pyside.rtypes import Value, objects, pack, unpack
from pyside.runtime.base.coercion import plain, strings
from pyside.runtime.base.elements import match_keys
from pyside.runtime.base.numbers import as_doubles
from pyside.runtime.base.objects.attributes import attributes
from pyside.runtime.base.objects.types import mode
from pyside.runtime.dispatch import r_class
from pyside.runtime.registry import implements


@implements("identical", kind="scalar")
def identical(x: Any, y: Any) -> bool:
    """Return whether type, elements and attributes are all exactly the same."""
    left, right = unpack(x), unpack(y)
    if left.type != right.type or left.data.shape != right.data.shape:
        return False
    if left.type == "list":
        same = all(map(identical, left.flat, right.flat))
    elif left.type == "double":
        same = np.array_equal(match_keys(left), match_keys(right))
    else:
        same = np.array_equal(left.data, right.data, equal_nan=left.data.dtype.kind in "fc")
    ours, theirs = attributes(x) or {}, attributes(y) or {}
    return (
        same and ours.keys() == theirs.keys() and all(identical(ours[k], theirs[k]) for k in ours)
    )


@implements("all.equal")
def all_equal(
    target: Any,
    current: Any,
    tolerance: float = EPSILON**0.5,
    *,
    check_attributes: Any = True,
    check_names: Any = True,
) -> Any:
    """Return TRUE if the two are nearly equal, and otherwise text that says how they differ."""
    check = _Check(tolerance, bool(check_attributes), bool(check_attributes and check_names))
    differences = objects(check.differences(target, current))
    return pack(Value(differences, "character")) if len(differences) else True


def _data_class(x: Any) -> str:
    return {"integer": "numeric"}.get(first := r_class(x)[0], first)


def _mismatches(count: int, what: str) -> Iterator[str]:
    if count:
        yield f"{count} {what} mismatch{'es' * (count > 1)}"


@dataclass(frozen=True)
class _Check:
    """The options of one call, and the comparisons that it recurses through."""

    tolerance: float
    attributes: bool
    names: bool

    def differences(self, target: Any, current: Any) -> Iterator[str]:
        left, right = unpack(target), unpack(current)
        if mode(target) != mode(current):
            yield f"Modes: {mode(target)}, {mode(current)}"
        if self.attributes:
            if len(left) != len(right) and _data_class(target) != _data_class(current):
                yield f"Lengths: {len(left)}, {len(right)}"
            yield from self._in_attributes(target, current)
        if left.type == right.type == "list":
            yield from self._in_lists(left, right)
        elif left.type == right.type == "NULL":
            return
        elif _data_class(target) != _data_class(current):
            yield f"target is {_data_class(target)}, current is {_data_class(current)}"
        else:
            yield from self._in_elements(plain(left), plain(right))

    def _in_attributes(self, target: Any, current: Any) -> Iterator[str]:
        ours, theirs = attributes(target) or {}, attributes(current) or {}
        our_names, their_names = ours.pop("names", None), theirs.pop("names", None)
        if self.names:
            yield from self._in_names(our_names, their_names)
        found: Iterator[str]
        if ours and theirs:
            left, right = (unpack(dict(sorted(side.items()))) for side in (ours, theirs))
            shared = min(len(ours), len(theirs))
            names = (objects(sorted(side)[:shared]) for side in (ours, theirs))
            found = chain(self._in_names(*names), self._in_lists(left, right))
        elif ours or theirs:
            modes = "list, NULL" if ours else "NULL, list"
            found = iter(
                [
                    f"Modes: {modes}",
                    f"Lengths: {len(ours)}, {len(theirs)}",
                    *self._in_names(ours or None, theirs or None),
                    "current is not list-like" if ours else "target is NULL, current is list",
                ]
            )
        else:
            return
        yield from (f"Attributes: < {difference} >" for difference in found)

    def _in_names(self, ours: Any, theirs: Any) -> Iterator[str]:
        if ours is not None and theirs is not None:
            yield from (f"Names: {d}" for d in self._in_elements(unpack(ours), unpack(theirs)))
        elif ours is not None:
            yield "names for target but not for current"
        elif theirs is not None:
            yield "names for current but not for target"

    def _in_lists(self, left: Value, right: Value) -> Iterator[str]:
        shared = min(len(left), len(right))
        if len(left) != len(right):
            yield f"Length mismatch: comparison on first {shared} components"
        for i in range(shared):
            name = None if left.names is None else left.names[i]
            agreed = name and right.names is not None and right.names[i] == name
            label = f"“{name}”" if agreed else i + 1
            found = self.differences(left.flat[i], right.flat[i])
            yield from (f"Component {label}: {difference}" for difference in found)

    def _in_elements(self, left: Value, right: Value) -> Iterator[str]:
        shared = min(len(left), len(right))
        lengths = f"({len(left)}, {len(right)})"
        if left.type in ("character", "logical"):
            what = "string" if left.type == "character" else "element"
            if len(left) != len(right):
                tail = " components" * (what == "element")
                compare = "string compare" if what == "string" else "comparison"
                yield f"Lengths {lengths} differ ({compare} on first {shared}{tail})"
            unequal = strings(left)[:shared] != strings(right)[:shared]
            yield from _mismatches(int(unequal.sum()), what)
        elif len(left) != len(right):
            yield f"Numeric: lengths {lengths} differ"
        elif (left.missing.ravel("F") != right.missing.ravel("F")).any():
            counts = f"{right.missing.sum()} in current {left.missing.sum()} in target"
            yield f"'is.NA' value mismatch: {counts}"
        else:
            yield from self._in_numbers(left, right)

    def _in_numbers(self, left: Value, right: Value) -> Iterator[str]:
        from pyside.runtime.text.numbers import number_text

        ours, theirs = (as_doubles(side).ravel(order="F") for side in (left, right))
        unequal = (ours != theirs) & ~np.isnan(ours)
        if not unequal.any():
            return
        gap, size = np.abs(ours[unequal] - theirs[unequal]).mean(), np.abs(ours[unequal]).mean()
        relative = np.isfinite(size) and size > self.tolerance
        gap = gap / size if relative else gap
        if not gap <= self.tolerance:
            kind = ("relative" if relative else "absolute") + " Mod" * (left.type == "complex")
            yield f"Mean {kind} difference: {number_text(gap, 7)}"
