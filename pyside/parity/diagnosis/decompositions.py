"""Explain why a whole fit differs: undo causes field by field, then compare the fits again."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from pyside.parity import tolerances
from pyside.parity.diagnosis import precision
from pyside.parity.diagnosis.arrangements import NUMBER_OF_AXES, TRIVIAL_AXIS
from pyside.parity.diagnosis.arrays import VARIANCE, explain_array, setting_causes
from pyside.parity.diagnosis.attempts import Evidence
from pyside.parity.diagnosis.background import Background, Settings
from pyside.parity.diagnosis.estimators import refit_exactly
from pyside.parity.diagnosis.randomized import RANDOMIZED, estimates, may_be_approximate
from pyside.parity.findings import Cause, Report
from pyside.parity.fits.check import FitCheck
from pyside.parity.fits.fit import Fit, Part
from pyside.parity.fits.recognition import SCIKIT_LEARN, as_fit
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
UNSORTED = Cause(
    "unsorted",
    "the axes are in no order of size, as np.linalg.eig leaves them. R starts with the largest.",
    "Sort values and vectors together, by order = np.argsort(values)[::-1].",
)
# That one of these fits a single field says nothing about the fit.
_NOT_BY_FIELD = {
    precision.FLOAT32.name,
    precision.COVARIANCE_ROUTE.name,
    precision.TIED_AXES.name,
    precision.ROUNDED,
}


def explain_fit(
    actual: Fit, expected: Fit, path: str, tolerance: Tolerance, background: Background
) -> list[Cause]:
    """Return the causes that together account for the difference, or none."""
    if background.data is None and expected.layout.family == "pca":
        background = Background(_rebuilt_data(expected))
    relative = max(tolerance.relative, tolerances.RELATIVE)
    evidence = Evidence(Tolerance(relative, tolerance.atol), background)
    causes = next(_explanations(actual, expected, evidence), [])
    return [cause if cause.path else replace(cause, path=path) for cause in causes]


def _explanations(actual: Fit, expected: Fit, evidence: Evidence) -> Iterator[list[Cause]]:
    if (ordered := _sorted(actual)) and (
        more := _by_field(ordered, expected, evidence)
    ) is not None:
        yield [UNSORTED, *more]
    if causes := _by_field(actual, expected, evidence):
        yield causes
    if expected.layout.family == "pca":
        yield from _by_settings(actual, expected, evidence)
    if actual.layout is SCIKIT_LEARN and (exact := refit_exactly(actual, evidence.background.data)):
        cause, refit = exact
        if (more := _by_field(refit, expected, evidence)) is not None:
            yield [cause, *(replace(other, path="") for other in more)]
    yield from _by_converging(actual, expected, evidence)
    unit = float(np.abs(expected.values.array).max(initial=0))
    single = Tolerance(tolerances.FLOAT32, tolerances.FLOAT32 * unit)
    if precision.is_single(actual.axes.array) and _agree(actual, expected, single):
        yield [precision.FLOAT32]
    if _agree(replace(actual, squared=True), expected, Tolerance()):
        yield [precision.COVARIANCE_ROUTE]


def _sorted(fit: Fit) -> Fit | None:
    """Return the fit with its largest axis first; None if its axes are in either order already."""
    values, steps = fit.values.array, np.diff(fit.values.array)
    parts = {name: part for name in ("values", "axes", "scores") if (part := getattr(fit, name))}
    if (steps <= 0).all() or (steps >= 0).all():
        return None
    if any(part.array.shape[-1] != len(values) for part in parts.values()):
        return None
    order = np.argsort(-values)
    return replace(fit, **{name: x.with_array(x.array[..., order]) for name, x in parts.items()})


def _by_settings(actual: Fit, expected: Fit, evidence: Evidence) -> Iterator[list[Cause]]:
    """Compare with what R would have given had it prepared the data in another way."""
    theirs = Settings(expected.center is not None, expected.is_scaled)
    for ours, sdev in evidence.background.sdevs.items():
        known = replace(evidence, background=Background(None, evidence.background.rows, sdev))
        # The values take one pass over the table, and settle it for all settings but the right one.
        if ours != theirs and explain_array(actual.values.array, sdev, known):
            other = as_fit(evidence.background.analysis(ours), "")
            if other and (more := _by_field(actual, other, evidence)) is not None:
                yield [*setting_causes(ours, theirs), *more]


def _by_converging(actual: Fit, expected: Fit, evidence: Evidence) -> Iterator[list[Cause]]:
    """Put exact values, axes and scores in the place of a randomized solver's."""
    axes, values = actual.axes.array, actual.values.array
    if not may_be_approximate(axes.shape[1], evidence):
        return
    candidates = (estimates(axes, basis) for basis in evidence.background.bases(len(axes)))
    if not any(found and evidence.same(values, found.own) for found in candidates):
        return
    actual = replace(actual, values=expected.values.first(len(values)), partial=True)
    causes = {RANDOMIZED.name: RANDOMIZED}
    for name in ("axes", "scores"):
        actual, undone = _undo_in_field(name, actual, expected, replace(evidence, free_signs=True))
        causes |= {cause.name: cause for cause in undone if cause.name not in causes}
    if _agree(actual, expected, evidence.tolerance):
        yield [cause for name, cause in causes.items() if name != NUMBER_OF_AXES]


def _by_field(actual: Fit, expected: Fit, evidence: Evidence) -> list[Cause] | None:
    """Return the causes, perhaps none, whose undoing gives agreement; None if there are no such."""
    rows = expected.rows or actual.rows or evidence.background.rows
    known = Background(None, rows, np.abs(expected.values.array), expected.masses)
    evidence = Evidence(evidence.tolerance, known, free_signs=True)
    may_be_cut = actual.partial or expected.partial
    causes: dict[str, Cause] = {}
    for name in ("values", "axes", "scale", "scores"):
        # The scores are by far the largest field, and cannot mend the others.
        if name == "scores" and not _agree(
            replace(actual, scores=None), expected, evidence.tolerance
        ):
            return None
        actual, undone = _undo_in_field(name, actual, expected, evidence)
        causes |= {cause.name: cause for cause in undone if cause.name not in causes}
    if may_be_cut:
        causes.pop(NUMBER_OF_AXES, None)
    if _agree(actual, expected, evidence.tolerance):
        return list(causes.values())
    aligned = _scores_aligned(actual, expected)
    if aligned and _agree(aligned, expected, evidence.tolerance):
        return [*causes.values(), SCORE_SIGNS]
    return None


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


def _agree(actual: Fit, expected: Fit, tolerance: Tolerance) -> bool:
    yardstick = yardstick_for(actual, expected, None, tolerance)
    report = Report()
    if yardstick is not None:
        FitCheck(actual, expected, yardstick, CellRules(report, tolerance)).run()
    return report.ok and report.compared > 0


def _rebuilt_data(fit: Fit) -> Any:
    """Return the table behind a PCA that kept all its components, or None."""
    if fit.scores is None or fit.partial:
        return None
    if not fit.scores.array.shape[1] == fit.axes.array.shape[1] == len(fit.values.array):
        return None
    data = fit.scores.array @ fit.axes.array.T
    data = data * fit.scale.array if fit.scale else data
    return data + fit.center.array if fit.center else data
