"""Judge Python's variables against an R script's, allowing only what R itself leaves open."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyside.parity.comparison import compare
from pyside.parity.findings import Cause, Report, Words
from pyside.parity.scripts import noise
from pyside.parity.scripts.leaves import agree_but_for, largest, leaves
from pyside.parity.scripts.runners import RRunner
from pyside.parity.scripts.signs import SIGNS, SPOILING, SignSearch, flipping, with_sign_fix
from pyside.parity.scripts.steps import Probe, Run, Step, Unreadable
from pyside.parity.tolerances import RELATIVE, Floats
from pyside.parity.values.grids import is_gridlike


@dataclass(frozen=True)
class Allowances:
    """What the caller allows.

    Attributes
    ----------
    free_signs
        Variables whose columns may flip, whatever they depend on.
    rtol, atol
        As in `compare`.
    degenerate
        Whether the data were made awkward on purpose. Then cells that rest on a tied or null axis
        are left out, and a cell's error is measured against its whole column.
    """

    free_signs: Collection[str] = ()
    rtol: float | None = None
    atol: float = 0.0
    degenerate: bool = False


class Reference:
    """An R script on one set of inputs, run again in other ways only if that is needed."""

    def __init__(self, runner: RRunner, inputs: Mapping[str, Any]) -> None:
        self._runner = runner
        self._steps = [Step("", inputs=inputs), Step(runner.source)]
        self.plain = self._run(flipping())
        self._by_flips = {frozenset[int](): self.variables}

    @property
    def variables(self) -> dict[str, Any]:
        """What the script made or changed. An input that it left alone is no result."""
        return self.plain.results[-1].changes

    def judge(self, actual: Mapping[str, object], allowed: Allowances) -> dict[str, Report]:
        """Compare each of `actual`, which goes by R's names, with R's variable."""
        reports = {
            name: _compare(name, value, self.variables[name], allowed)
            for name, value in actual.items()
        }
        bound = {name: value for name, value in actual.items() if name not in allowed.free_signs}
        arrays = {name: value for name, value in bound.items() if is_gridlike(value)}
        if all(reports.values()) and not (arrays and any(reports[n].flipped for n in bound)):
            return reports
        flips: dict[int, bool] = {}
        settled: dict[int, bool] = {}
        if axis_count := self.plain.results[-1].reports[SIGNS]:
            # A fit keeps its own signs in step, so the bare arrays have the first say.
            search = SignSearch(self.variables, axis_count, self.rerun)
            settled = search.guess_flips(arrays)
            others = {name: value for name, value in bound.items() if name not in arrays}
            flips = search.guess_flips(others) | settled
        axes = [axis for axis, flip in flips.items() if flip]
        second = _SecondOpinion(self, axes, set(settled), allowed)
        return {name: second.report(actual[name], report) for name, report in reports.items()}

    def _run(self, *probes: Probe) -> Run:
        return self._runner.run(self._steps, probes)

    def rerun(self, *probes: Probe) -> dict[str, Any]:
        """Return the variables of another run, under `probes`."""
        return self._run(*probes).results[-1].changes

    def flipped(self, axes: Iterable[int]) -> dict[str, Any]:
        """Return the variables of a run in which `axes` are the other way round."""
        if (key := frozenset(axes)) not in self._by_flips:
            self._by_flips[key] = self.rerun(flipping(sorted(key)))
        return self._by_flips[key]


def _options(name: str, allowed: Allowances) -> dict[str, Any]:
    signs = "columns" if name in allowed.free_signs else "axes"
    return {"name": name, "signs": signs, "rtol": allowed.rtol, "atol": allowed.atol}


def _compare(name: str, actual: object, expected: object, allowed: Allowances) -> Report:
    if isinstance(actual, Unreadable):
        report = Report(name)
        report.differ(name, "type", Words(actual.description), Words(type(expected).__name__))
        return report
    return compare(actual, expected, allow_empty=allowed.degenerate, **_options(name, allowed))


@dataclass
class _SecondOpinion:
    """Judges against R with `axes` flipped. One choice of signs has to serve every variable.

    `settled` are the axes whose signs a bare array shows, and which a whole fit must share.
    """

    reference: Reference
    axes: list[int]
    settled: set[int]
    allowed: Allowances

    @cached_property
    def shaken(self) -> dict[str, Any]:
        return self.reference.rerun(flipping(self.axes), noise.SHAKE)

    @cached_property
    def spoiled(self) -> dict[str, Any]:
        return self.reference.rerun(SPOILING)

    def report(self, actual: object, first: Report) -> Report:
        name = first.name
        expected = self.reference.variables[name]
        matched = self.reference.flipped(self.axes).get(name, expected)
        flips = _flips(matched, expected) if self.axes else []
        report = first if flips == [] else _compare(name, actual, matched, self.allowed)
        if report.ok and (astray := self._axes_out_of_step(actual, report)):
            report = replace(report, differences=[], flipped=[])
            report.differ(name, "value", Words("one sign"), Words("the other"), detail=astray)
            return _with_cause(report, _OUT_OF_STEP)
        if not report.ok and noise.may_be_noise(report):
            report = self._excused(actual, matched, report)
            # Rounding error has no sign to speak of.
            if report.ok and flips and self._excused(actual, expected, first).ok:
                return report
        if flips == []:
            return with_sign_fix(report, _SIGN_FIX)
        if not report.ok:
            others = [cause for cause in report.causes if cause.name != "signs"]
            by_sign = first.ok or (report.causes and not others)
            return _with_cause(report, _OUT_OF_STEP) if by_sign else replace(report, causes=others)
        if flips is None:
            return first if first.ok else _with_cause(first, _FOLLOWS_SIGN)
        return first if first.ok else replace(report, flipped=flips)

    def _axes_out_of_step(self, actual: object, report: Report) -> str:
        """Name the axes of a fit that have another sign in some bare array."""
        name = report.name
        if not (report.flipped and self.settled) or name in self.allowed.free_signs:
            return ""
        # An axis that no array shows stays flipped when those that one does show are turned.
        if (turned := self.reference.flipped(self.settled ^ {*self.axes}).get(name)) is None:
            return ""
        again = _compare(name, actual, turned, self.allowed)
        astray = [axis for axis in report.flipped if again.ok and axis not in again.flipped]
        return ", ".join(astray)

    def _excused(self, actual: object, expected: object, report: Report) -> Report:
        name, options = report.name, _options(report.name, self.allowed)
        if self.allowed.degenerate:
            others = self.shaken.get(name), self.spoiled.get(name)
            excused = agree_but_for(_is_undetermined, actual, expected, *others, **options)
        else:
            shaken = self.shaken.get(name)
            excused = agree_but_for(noise.is_noise, actual, expected, shaken, **options)
        if excused:
            note = f"{name} differs by no more than R's own rounding error."
            return replace(report, differences=[], causes=[], notes=[note], largest_error=0.0)
        if not self.allowed.degenerate and agree_but_for(
            _is_spoiled, actual, expected, self.spoiled.get(name), **options
        ):
            return _with_cause(report, _FOLLOWS_BASIS)
        return report


def _flips(flipped: object, plain: object) -> list[str] | None:
    """Name the columns that changed sign; None if anything else changed."""
    if compare(flipped, plain, signs="exact", allow_empty=True).ok:
        return []
    options: dict[str, Any] = {"signs": "exact", "allow_empty": True}
    if not agree_but_for(lambda a, e: np.isclose(a, -e, RELATIVE, 0), flipped, plain, **options):
        return None
    by_column = compare(flipped, plain, signs="columns", allow_empty=True)
    changed = sum(int((a * e < 0).sum()) for a, e in leaves(flipped, plain))
    return by_column.flipped if by_column.ok and by_column.flipped else [f"{changed:,} values"]


def _is_spoiled(_: Floats, expected: Floats, spoiled: Floats) -> NDArray[np.bool_]:
    return ~np.isclose(np.abs(expected), np.abs(spoiled), RELATIVE, 0, equal_nan=True)


def _is_undetermined(
    actual: Floats, expected: Floats, shaken: Floats, spoiled: Floats
) -> NDArray[np.bool_]:
    small = np.abs(actual - expected) <= RELATIVE * largest(np.abs(expected))
    return small | noise.is_noise(actual, expected, shaken) | _is_spoiled(actual, expected, spoiled)


def _with_cause(report: Report, cause: Cause) -> Report:
    return replace(report, causes=[replace(cause, path=report.name)])


_SIGN_FIX = "Give it R's signs; or, if they are arbitrary, name it after --free-signs."
_OUT_OF_STEP = Cause(
    "signs",
    "Its signs do not go with those that another variable has for the same axes.",
    "Flip an axis in the loadings and the scores together.",
)
_FOLLOWS_SIGN = Cause(
    "signs",
    "It depends on the sign of an axis, and is what R gives with Python's signs.",
    "Fix the sign of each axis by the same rule in both scripts, before it is used.",
)
_FOLLOWS_BASIS = Cause(
    "ties",
    "It differs only where it rests on tied or null axes, whose directions are arbitrary.",
    "Leave those axes out on both sides, or compare the whole fit.",
)
