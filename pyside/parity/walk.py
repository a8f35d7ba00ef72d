"""Descend two results side by side, and hand each pair of leaves to its rule."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from pyside.bridge import Opaque
from pyside.errors import PysideError
from pyside.linalg.arrays import is_sparse
from pyside.parity.diagnosis import Evidence, explain_fit, explain_table
from pyside.parity.findings import Words
from pyside.parity.fits.axes import FitCheck
from pyside.parity.fits.bounds import frame_for
from pyside.parity.fits.fit import Fit
from pyside.parity.fits.recognition import as_fit, has_inherited_scale
from pyside.parity.tolerances import NOISE
from pyside.parity.values.cells import CellRules
from pyside.parity.values.grids import as_vector, is_gridlike, materialise
from pyside.parity.values.lists import (
    ABSENT,
    Elements,
    elements_of,
    field_of,
    field_path,
    is_r_list,
)
from pyside.rtypes import Formula, RList, is_frame, unpack

Signs = Literal["axes", "columns", "exact"]

DEEPEST = 100
# What R hangs on some results for its own use; and levels, which are compared with the cells.
UNCOMPARED_ATTRIBUTES = {"call", "levels", "na.action", "omitted", "out.attrs", "scores", "terms"}
# dplyr's index of each group's rows.
UNCOMPARED_ATTRIBUTES |= {"groups"}


@dataclass
class Walk:
    """Descends two results side by side, and hands each pair of leaves to its rule."""

    rules: CellRules
    signs: Signs
    data: object

    def values(self, path: str, actual: object, expected: object, depth: int) -> None:
        if depth > DEEPEST:
            raise PysideError(
                f"{self.rules.report.name} is nested more than {DEEPEST} deep, or contains itself.",
                "Compare its parts.",
            )
        actual, expected = materialise(actual), materialise(expected)
        if not self.rules.strict and (is_gridlike(actual) or is_gridlike(expected)):
            actual, expected = as_vector(actual), as_vector(expected)
        if "time" in path and _is_timing(actual) and _is_timing(expected):
            self.rules.report.notes.append(f"{path} is how long R took, so not compared.")
        elif is_gridlike(actual) and is_gridlike(expected):
            self._arrays(path, actual, expected, depth)
        elif isinstance(actual, Formula | Opaque) and isinstance(expected, Formula):
            self.values(f"{path}.text", actual.text, expected.text, depth + 1)
        elif actual is None and expected is None:
            pass
        elif _is_code(expected):
            self.rules.report.notes.append(f"{path} is code or an environment, so not compared.")
        elif not self._fits(path, actual, expected, depth):
            self._lists(path, actual, expected, depth)

    def _arrays(self, path: str, actual: Any, expected: Any, depth: int) -> None:
        if self.rules.strict:
            self._attributes(path, actual, expected, depth)
        # Inside a list, a vector is more likely the eigenvalues than an axis.
        free = self.signs == "columns" and (depth == 0 or np.ndim(expected) == 2)
        found = len(self.rules.report.differences)
        self.rules.arrays(path, actual, expected, free_signs=free)
        if len(self.rules.report.differences) > found:
            self._evidence.free_signs = free
            causes = explain_table(actual, expected, self._evidence)
            self.rules.report.causes += [replace(cause, path=path) for cause in causes]
            last = self.rules.report.differences[-1]
            if not causes and all(
                isinstance(x, float) and abs(x) < NOISE for x in (last.actual, last.expected)
            ):
                self.rules.report.notes.append(f"If {path} is zero but for rounding, pass atol.")

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence(self.rules.tolerance, _numbers_of(self.data))

    def _attributes(self, path: str, actual: Any, expected: Any, depth: int) -> None:
        if is_frame(actual) != is_frame(expected):
            self.rules.report.differ(path, "type", sketch(actual), sketch(expected))
            return
        ours, theirs = attributes_of(actual), attributes_of(expected)
        for name in sorted(ours.keys() | theirs.keys()):
            place = f"{path}.{'attrs' if hasattr(actual, 'attrs') else 'attributes'}[{name!r}]"
            self._field(place, ours.get(name, ABSENT), theirs.get(name, ABSENT), depth)

    def _fits(self, path: str, actual: object, expected: object, depth: int) -> bool:
        """Compare two decompositions, and return whether that is what they were."""
        theirs = as_fit(expected, path, self.data)
        ours = theirs and as_fit(actual, path, self.data)
        if not ours or not theirs or ours.layout.family != theirs.layout.family:
            return False
        data = self._evidence.data
        if has_inherited_scale(theirs, ours, data):
            ours, theirs = replace(ours, scale=None), replace(theirs, scale=None)
        frame = frame_for(ours, theirs, data, self.rules.tolerance)
        if frame is None:
            signs: Signs = "exact" if self.signs == "exact" else "columns"
            rules = CellRules(self.rules.report, self.rules.tolerance, self.rules.strict)
            Walk(rules, signs, self.data)._lists(path, actual, expected, depth)
            return True
        report = self.rules.report
        found = len(report.differences)
        FitCheck(ours, theirs, frame, self.rules, data, self.signs != "exact").run()
        if len(report.differences) > found:
            report.causes += explain_fit(ours, theirs, path, self.rules.tolerance, data)
        if is_r_list(actual) and is_r_list(expected) and ours.layout == theirs.layout:
            self._lists(path, actual, expected, depth, done=_checked_fields(ours, theirs))
        elif theirs.scores and ours.layout.scores and not ours.scores:
            place = field_path(path, actual, ours.layout.scores)
            self._field(place, ABSENT, theirs.scores.array, depth)
        return True

    def _lists(
        self,
        path: str,
        actual: object,
        expected: object,
        depth: int,
        done: frozenset[str] = frozenset(),
    ) -> None:
        ours, theirs = elements_of(actual), elements_of(expected)
        named = theirs and theirs.by_name()
        if ours is None and named and not is_gridlike(actual) and hasattr(actual, "__dict__"):
            ours = Elements([], [])
        if ours is None or theirs is None:
            self.rules.report.differ(path, "type", sketch(actual), sketch(expected))
            return
        if self.rules.strict:
            self._attributes(path, actual, expected, depth)
        if named and (not ours.values or ours.by_name()):
            self._named(path, actual, ours, named, done, depth)
        elif self.rules.shapes(path, (len(ours.values),), (len(theirs.values),)):
            if ours.names != theirs.names and (self.rules.strict or (ours.names and theirs.names)):
                self.rules.report.differ(
                    path, "label", ours.names, theirs.names, detail="the names"
                )
            for position, (a, e) in enumerate(zip(ours.values, theirs.values, strict=True)):
                self.values(f"{path}[{position}]", a, e, depth + 1)

    def _named(
        self,
        path: str,
        actual: object,
        elements: Elements,
        theirs: dict[str, object],
        done: frozenset[str],
        depth: int,
    ) -> None:
        ours = elements.by_name() or {}
        omitted = actual.attributes.get("omitted", ()) if isinstance(actual, RList) else ()
        # An object may hold more than R's list does; a list may not.
        extra = [name for name in ours if name not in theirs] if is_r_list(actual) else []
        for name in [*theirs, *extra]:
            place = field_path(path, actual, name)
            if name in np.atleast_1d(omitted):
                self.rules.report.notes.append(f"{place} is not computed in Python.")
            elif name not in done:
                value = ours[name] if name in ours else field_of(actual, name)
                self._field(place, value, theirs.get(name, ABSENT), depth)
        orders = (
            [name for name in ours if name in theirs],
            [name for name in theirs if name in ours],
        )
        if self.rules.strict and orders[0] != orders[1]:
            self.rules.report.differ(path, "label", *orders, detail="the order of the names")

    def _field(self, path: str, actual: object, expected: object, depth: int) -> None:
        if expected is ABSENT:
            self.rules.report.differ(path, "extra", sketch(actual), Words("nothing"))
        elif actual is not ABSENT:
            self.values(path, actual, expected, depth + 1)
        elif not _is_code(expected) and not isinstance(expected, Formula):
            self.rules.report.differ(path, "absent", Words("nothing"), sketch(expected))


def _checked_fields(ours: Fit, theirs: Fit) -> frozenset[str]:
    """Name the fields that `FitCheck` has dealt with."""
    names = {ours.layout.values, ours.layout.axes}
    parts = {ours.layout.scores: "scores", "center": "center", "scale": "scale"}
    names |= {name for name, part in parts.items() if getattr(ours, part) and getattr(theirs, part)}
    return frozenset(names)


def attributes_of(value: Any) -> dict[str, Any]:
    if value is pd.NaT or isinstance(value, int):
        return {}
    attributes = value.attrs if isinstance(value, pd.DataFrame) else unpack(value).attributes
    compared = {str(k): v for k, v in attributes.items() if k not in UNCOMPARED_ATTRIBUTES}
    if "spec" in compared and "spec_tbl_df" in (classes := unpack(value).classes):
        # readr's record of how it parsed a file, which R drops at the first subscript.
        compared = {k: v for k, v in compared.items() if k not in ("spec", "problems")}
        compared["class"] = np.array([c for c in classes if c != "spec_tbl_df"], dtype=object)
    return compared


def _is_timing(value: object) -> bool:
    """Whether a value is what proc.time() gives, or its elapsed part, as some fits record."""
    if not isinstance(value, pd.Series):
        return False
    return list(value.index[:3]) in (["user.self", "sys.self", "elapsed"], ["elapsed"])


def _is_code(value: object) -> bool:
    return callable(value) or isinstance(value, Opaque)


def _numbers_of(data: Any) -> Any:
    """Return the analysed table as an array, or as a sparse matrix that can be cut into rows."""
    if data is None:
        return None
    if is_sparse(data):
        return data.tocsr()
    try:
        table = np.asarray(materialise(data), dtype=float)
    except (TypeError, ValueError):
        table = np.empty(0)
    if table.ndim != 2:
        raise PysideError("data is not a table of numbers.", "Pass the columns that were analysed.")
    return table


def sketch(value: object) -> object:
    """Return a scalar as it is, and a few words for anything larger."""
    if value is None or isinstance(value, str | int | float):
        return value
    shape = getattr(value, "shape", None) if is_gridlike(value) else None
    return Words(type(value).__name__ + (f" of shape {shape}" if shape else ""))
