"""Descend two results side by side, and hand each pair of leaves to its rule."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from pyside.bridge import Opaque
from pyside.errors import PysideError
from pyside.parity.diagnosis import Background, Evidence, explain_fit, explain_table, hints
from pyside.parity.findings import Report, Words
from pyside.parity.fits.check import FitCheck
from pyside.parity.fits.fit import Fit
from pyside.parity.fits.recognition import as_fit, as_fits, has_inherited_scale
from pyside.parity.fits.yardstick import yardstick_for
from pyside.parity.values.cells import CellRules
from pyside.parity.values.exclusions import attributes_of, is_code, is_timing, omitted_from
from pyside.parity.values.grids import as_vector, is_gridlike, materialise, sketch
from pyside.parity.values.lists import (
    ABSENT,
    Elements,
    elements_of,
    field_of,
    field_path,
    is_r_list,
)
from pyside.rtypes import Formula, is_frame

Signs = Literal["axes", "columns", "exact"]

DEEPEST = 100
# What R's fits keep of their input. A fit that someone wrote as a dict may do without.
_ABOUT_THE_INPUT = ("center", "scale", "n.obs", "Freq")


@dataclass
class Walk:
    """One comparison. `data` is the table that was analysed, as the caller gave it."""

    rules: CellRules
    signs: Signs
    data: object

    @property
    def report(self) -> Report:
        """The report that takes the findings."""
        return self.rules.report

    def values(self, path: str, actual: object, expected: object, depth: int) -> None:
        """Compare any two values, which `path` reaches from `depth` lists further out."""
        if self.rules.accept_scalars(actual, expected):
            return
        if depth > DEEPEST:
            raise PysideError(
                f"{self.report.name} is nested more than {DEEPEST} deep, or contains itself.",
                "Compare its parts.",
            )
        actual, expected = materialise(actual), materialise(expected)
        if is_gridlike(actual) or is_gridlike(expected):
            self._arrays(path, actual, expected, depth)
        elif isinstance(actual, Formula | Opaque) and isinstance(expected, Formula):
            self.values(f"{path}.text", actual.text, expected.text, depth + 1)
        elif fits := as_fits(actual, expected, path, self.data):
            self._fits(path, *fits, depth)
        elif actual is not None or expected is not None:
            self._lists(path, actual, expected, depth)

    @cached_property
    def _background(self) -> Background:
        return Background.of(self.data)

    def _arrays(self, path: str, actual: Any, expected: Any, depth: int) -> None:
        if not self.rules.strict:
            actual, expected = as_vector(actual), as_vector(expected)
        if not (is_gridlike(actual) and is_gridlike(expected)):
            self._lists(path, actual, expected, depth)
            return
        if is_timing(path, actual) and is_timing(path, expected):
            self.report.notes.append(f"{path} is how long R took, so not compared.")
            return
        if self.rules.strict:
            self._attributes(path, actual, expected, depth)
        # Inside a list, a vector is more likely the eigenvalues than an axis.
        free = self.signs == "columns" and (depth == 0 or np.ndim(expected) == 2)
        found = len(self.report.differences)
        self.rules.arrays(path, actual, expected, free_signs=free)
        if len(self.report.differences) > found:
            self._explain_arrays(path, actual, expected, free)

    def _explain_arrays(self, path: str, actual: Any, expected: Any, free_signs: bool) -> None:
        evidence = Evidence(self.rules.tolerance, self._background, free_signs)
        causes = explain_table(actual, expected, evidence)
        self.report.causes += [replace(cause, path=path) for cause in causes]
        if not causes:
            self.report.notes += hints(path, actual, expected, self.report.differences[-1])

    def _attributes(self, path: str, actual: Any, expected: Any, depth: int) -> None:
        if is_frame(actual) != is_frame(expected):
            self.report.differ(path, "type", sketch(actual), sketch(expected))
            return
        ours, theirs = attributes_of(actual), attributes_of(expected)
        for name in sorted(ours.keys() | theirs.keys()):
            place = f"{path}.{'attrs' if hasattr(actual, 'attrs') else 'attributes'}[{name!r}]"
            self._field(place, ours.get(name, ABSENT), theirs.get(name, ABSENT), depth)

    def _fits(self, path: str, ours: Fit, theirs: Fit, depth: int) -> None:
        data, tolerance = self._background.data, self.rules.tolerance
        if has_inherited_scale(theirs, ours, data):
            ours, theirs = replace(ours, scale=None), replace(theirs, scale=None)
        yardstick = yardstick_for(ours, theirs, data, tolerance)
        if yardstick is None:
            signs: Signs = "exact" if self.signs == "exact" else "columns"
            by_column = Walk(replace(self.rules, signs={}), signs, self.data)
            by_column._lists(path, ours.source, theirs.source, depth)
            return
        found = len(self.report.differences)
        FitCheck(ours, theirs, yardstick, self.rules, data, self.signs != "exact").run()
        if len(self.report.differences) > found:
            self.report.causes += explain_fit(ours, theirs, path, tolerance, self._background)
        self._other_fields(path, ours, theirs, depth)

    def _other_fields(self, path: str, ours: Fit, theirs: Fit, depth: int) -> None:
        """Compare what two fits hold besides the parts that `FitCheck` has dealt with."""
        actual, expected, layout = ours.source, theirs.source, ours.layout
        if is_r_list(actual) and is_r_list(expected) and layout == theirs.layout:
            parts = {layout.scores: "scores", "center": "center", "scale": "scale"}
            done = [layout.values, layout.axes]
            done += [name for name, x in parts.items() if getattr(ours, x) and getattr(theirs, x)]
            if isinstance(actual, dict) and not self.rules.strict:
                lacking = [name for name in _ABOUT_THE_INPUT if name not in actual]
                if unpaired := [name for name in lacking if field_of(expected, name) is not ABSENT]:
                    self.report.notes.append(f"Not compared, as only R has: {', '.join(unpaired)}.")
                done += unpaired
            self._lists(path, actual, expected, depth, done)
        elif theirs.scores and layout.scores and not ours.scores:
            self._field(field_path(path, actual, layout.scores), ABSENT, theirs.scores.array, depth)

    def _lists(
        self, path: str, actual: object, expected: object, depth: int, done: Collection[str] = ()
    ) -> None:
        if is_code(expected):
            self.report.notes.append(f"{path} is code or an environment, so not compared.")
            return
        ours, theirs = elements_of(actual), elements_of(expected)
        named = theirs and theirs.by_name()
        if ours is None and named and _has_any_field(actual, named):
            self._named(path, actual, {}, named, done, depth)
        elif ours is None or theirs is None:
            self.report.differ(path, "type", sketch(actual), sketch(expected))
            if fit := as_fit(expected, path):
                self.report.notes.append(_how_to_pass(path, fit))
        else:
            if self.rules.strict:
                self._attributes(path, actual, expected, depth)
            if named and ((by_name := ours.by_name()) or not ours.values):
                self._named(path, actual, by_name or {}, named, done, depth)
            elif self.rules.shapes(path, (len(ours.values),), (len(theirs.values),)):
                self._by_position(path, ours, theirs, depth)

    def _by_position(self, path: str, ours: Elements, theirs: Elements, depth: int) -> None:
        if ours.names != theirs.names and (self.rules.strict or (ours.names and theirs.names)):
            self.report.differ(path, "label", ours.names, theirs.names, detail="the names")
        for position, (a, e) in enumerate(zip(ours.values, theirs.values, strict=True)):
            self.values(f"{path}[{position}]", a, e, depth + 1)

    def _named(
        self,
        path: str,
        actual: object,
        ours: dict[str, object],
        theirs: dict[str, object],
        done: Collection[str],
        depth: int,
    ) -> None:
        omitted = omitted_from(actual)
        # An object may hold more than R's list does; a list may not.
        extra = [name for name in ours if name not in theirs] if is_r_list(actual) else []
        for name in [*theirs, *extra]:
            place = field_path(path, actual, name)
            if name in omitted:
                self.report.notes.append(f"{place} is not computed in Python.")
            elif name not in done:
                value = ours[name] if name in ours else field_of(actual, name)
                self._field(place, value, theirs.get(name, ABSENT), depth)
        if self.rules.strict:
            orders = [x for x in ours if x in theirs], [x for x in theirs if x in ours]
            if orders[0] != orders[1]:
                self.report.differ(path, "label", *orders, detail="the order of the names")

    def _field(self, path: str, actual: object, expected: object, depth: int) -> None:
        if expected is ABSENT:
            self.report.differ(path, "extra", sketch(actual), Words("nothing"))
        elif actual is not ABSENT:
            self.values(path, actual, expected, depth + 1)
        elif not is_code(expected) and not isinstance(expected, Formula):
            self.report.differ(path, "absent", Words("nothing"), sketch(expected))


def _has_any_field(value: object, names: Collection[str]) -> bool:
    """Whether `value` is an object of some class that could stand for a list with these names."""
    is_object = hasattr(value, "__dict__") and not is_gridlike(value)
    return is_object and any(field_of(value, name) is not ABSENT for name in names)


def _how_to_pass(path: str, fit: Fit) -> str:
    names = filter(None, (fit.layout.values, fit.layout.axes, fit.layout.scores))
    example = ", ".join(f'"{name}": ...' for name in names)
    return f"{path} is not a fitted model of a known kind. Pass its arrays as {{{example}}}."
