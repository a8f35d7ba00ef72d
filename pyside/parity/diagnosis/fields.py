"""Undo causes in a fit field by field, then compare the whole fit again."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from pyside.parity.diagnosis import precision
from pyside.parity.diagnosis.arrangements import NUMBER_OF_AXES, TRIVIAL_AXIS
from pyside.parity.diagnosis.arrays import VARIANCE, explain_array
from pyside.parity.diagnosis.attempts import Evidence
from pyside.parity.diagnosis.background import Background
from pyside.parity.findings import Cause, Report
from pyside.parity.fits.check import FitCheck
from pyside.parity.fits.fit import Fit, Part
from pyside.parity.fits.yardstick import yardstick_for
from pyside.parity.tolerances import Tolerance
from pyside.parity.values.cells import CellRules
from pyside.parity.values.grids import as_grid
from pyside.parity.values.tally import column_signs

SCORE_SIGNS = Cause(
    "signs",
    "scores and axes are not flipped together, so the scores are not the data on these axes.",
    "When you change the sign of an axis, change that of its scores too.",
)
# That one of these fits a single field says nothing about the fit.
_NOT_BY_FIELD = {
    precision.FLOAT32.name,
    precision.COVARIANCE_ROUTE.name,
    precision.TIED_AXES.name,
    precision.ROUNDED,
}


def explain_fields(actual: Fit, expected: Fit, evidence: Evidence) -> list[Cause] | None:
    """Return the causes, perhaps none, whose undoing gives agreement; None if there are no such."""
    rows = expected.rows or actual.rows or evidence.background.rows
    known = Background(None, rows, np.abs(expected.values.array), expected.masses)
    evidence = Evidence(evidence.tolerance, known)
    mended, causes = undo_in_fields(("values", "axes", "scale"), actual, expected, evidence)
    # The scores are by far the largest field, and cannot mend the others.
    if not agree(replace(mended, scores=None), expected, evidence.tolerance):
        return None
    mended, more = undo_in_fields(("scores",), mended, expected, evidence)
    if not agree(mended, expected, evidence.tolerance):
        aligned = _scores_aligned(mended, expected)
        if not aligned or not agree(aligned, expected, evidence.tolerance):
            return None
        more.append(SCORE_SIGNS)
    return distinct([*causes, *more])


def undo_in_fields(
    names: Iterable[str], actual: Fit, expected: Fit, evidence: Evidence
) -> tuple[Fit, list[Cause]]:
    """Return Python's fit with the causes in the named fields undone, and those causes."""
    may_be_cut = actual.partial or expected.partial
    causes: list[Cause] = []
    for name in names:
        actual, undone = _undo_in_field(name, actual, expected, replace(evidence, free_signs=True))
        causes += [cause for cause in undone if not (may_be_cut and cause.name == NUMBER_OF_AXES)]
    return actual, causes


def distinct(causes: Iterable[Cause]) -> list[Cause]:
    """Keep the first cause of each name: one mistake often shows in several fields."""
    first: dict[str, Cause] = {}
    for cause in causes:
        first.setdefault(cause.name, cause)
    return list(first.values())


def agree(actual: Fit, expected: Fit, tolerance: Tolerance) -> bool:
    """Whether two fits agree, without the help of their table."""
    yardstick = yardstick_for(actual, expected, None, tolerance)
    report = Report()
    if yardstick is not None:
        FitCheck(actual, expected, yardstick, CellRules(report, tolerance)).run()
    return report.ok and report.compared > 0


def _undo_in_field(
    name: str, actual: Fit, expected: Fit, evidence: Evidence
) -> tuple[Fit, list[Cause]]:
    """Return Python's fit with the causes in one field undone, and those causes."""
    ours, theirs = getattr(actual, name), getattr(expected, name)
    found = explain_array(ours.array, theirs.array, evidence) if ours and theirs else None
    names = {cause.name for cause in found.causes} if found else set()
    if not found or not names or names & _NOT_BY_FIELD:
        return actual, []
    undone = np.sqrt(np.abs(found.actual)) if VARIANCE.name in names else found.actual
    changes: dict[str, Any] = {
        name: Part(ours.path, as_grid(undone.ravel() if found.is_vector else undone)),
        "squared": actual.squared or VARIANCE.name in names,
        "partial": actual.partial or bool(names & {TRIVIAL_AXIS.name, NUMBER_OF_AXES}),
    }
    return replace(actual, **changes), [replace(cause, path=ours.path) for cause in found.causes]


def _scores_aligned(actual: Fit, expected: Fit) -> Fit | None:
    """Flip the scores wherever they and their axis point different ways from R's."""
    pairs = [(actual.axes, expected.axes), (actual.scores, expected.scores)]
    signs = [
        column_signs(a.array, e.array)
        for a, e in pairs
        if a and e and a.array.shape == e.array.shape
    ]
    if not actual.scores or len(signs) < 2 or len(signs[0]) != len(signs[1]):
        return None
    return replace(
        actual, scores=actual.scores.with_array(actual.scores.array * signs[0] * signs[1])
    )
