"""Explain why a whole fit differs: undo causes field by field, then compare the fits again."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from pyside.parity import tolerances
from pyside.parity.diagnosis import precision
from pyside.parity.diagnosis.arrays import VARIANCE, explain_array, setting_causes
from pyside.parity.diagnosis.evidence import Evidence, Settings
from pyside.parity.findings import Cause, Report
from pyside.parity.fits.axes import FitCheck
from pyside.parity.fits.bounds import frame_for
from pyside.parity.fits.fit import SCIKIT_LEARN, Fit, Part
from pyside.parity.fits.recognition import as_fit, final_step
from pyside.parity.tolerances import Tolerance
from pyside.parity.values.cells import CellRules
from pyside.parity.values.grids import as_grid
from pyside.parity.values.tally import column_signs

SCORE_SIGNS = Cause(
    "signs",
    "scores and axes are not flipped together, so the scores are not the data on these axes.",
    "When you change the sign of an axis, change that of its scores too.",
)
RANDOMIZED = Cause(
    "randomized",
    "scikit-learn chose its randomized solver, which only approximates the axes.",
    'Pass svd_solver="full", or use ps.prcomp(x, rank=k).',
)
_INEXACT_SOLVERS = {"covariance_eigh": precision.COVARIANCE_ROUTE, "randomized": RANDOMIZED}
_OF_THE_WHOLE = (precision.FLOAT32, precision.COVARIANCE_ROUTE, precision.TIED_AXES)


def explain_fit(
    actual: Fit, expected: Fit, path: str, tolerance: Tolerance, data: Any
) -> list[Cause]:
    """Return the causes that together account for the difference, or none."""
    if data is None and expected.layout.family == "pca":
        data = _rebuilt_data(expected)
    relative = max(tolerance.relative, tolerances.RELATIVE)
    evidence = Evidence(Tolerance(relative, tolerance.atol), data, expected.rows or actual.rows)
    causes = next(_explanations(actual, expected, evidence), [])
    return [cause if cause.path else replace(cause, path=path) for cause in causes]


def _explanations(actual: Fit, expected: Fit, evidence: Evidence) -> Iterator[list[Cause]]:
    if causes := _by_field(actual, expected, evidence):
        yield causes
    if expected.layout.family == "pca":
        theirs = Settings(expected.center is not None, expected.is_scaled)
        for ours, result in evidence.analyses.items():
            other = as_fit(result, "")
            if (
                other
                and ours != theirs
                and (more := _by_field(actual, other, evidence)) is not None
            ):
                yield [*setting_causes(ours, theirs), *more]
    if actual.layout is SCIKIT_LEARN and evidence.data is not None:
        yield from _by_refitting(actual, expected, evidence)
    unit = float(np.abs(expected.values.array).max(initial=0))
    single = Tolerance(tolerances.FLOAT32, tolerances.FLOAT32 * unit)
    if precision.is_single(actual.axes.array) and _agree(actual, expected, single):
        yield [precision.FLOAT32]
    if _agree(replace(actual, squared=True), expected, Tolerance()):
        yield [precision.COVARIANCE_ROUTE]


def _by_field(actual: Fit, expected: Fit, evidence: Evidence) -> list[Cause] | None:
    """Return the causes, perhaps none, whose undoing gives agreement; None if there are no such."""
    known = Evidence(evidence.tolerance, None, evidence.n, np.abs(expected.values.array), True)
    causes: dict[str, Cause] = {}
    for name in ("values", "axes", "scores", "scale"):
        ours, theirs = getattr(actual, name), getattr(expected, name)
        if not ours or not theirs:
            continue
        if actual.partial:
            theirs = theirs.first(ours.array.shape[-1]) if name != "scale" else theirs
        elif expected.partial and name != "scale":
            ours = ours.first(theirs.array.shape[-1] + 1)
        found = explain_array(ours.array, theirs.array, known)
        # These say nothing about one field that holds for the fit.
        if not found or any(cause in _OF_THE_WHOLE for cause in found.causes):
            continue
        for cause in found.causes:
            causes.setdefault(cause.name, replace(cause, path=ours.path))
        undone = np.sqrt(np.abs(found.a)) if VARIANCE in found.causes else found.a
        if found.causes:
            part = Part(ours.path, as_grid(undone.ravel() if found.is_vector else undone))
            changes: dict[str, Any] = {name: part}
            actual = replace(actual, **changes)
    if VARIANCE.name in causes:
        actual = replace(actual, squared=True)
    if "trivial axis" in causes:
        actual = replace(actual, partial=True)
    if _agree(actual, expected, evidence.tolerance):
        return list(causes.values())
    if (aligned := _scores_aligned(actual, expected)) and _agree(
        aligned, expected, evidence.tolerance
    ):
        return [*causes.values(), SCORE_SIGNS]
    return None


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


def _by_refitting(actual: Fit, expected: Fit, evidence: Evidence) -> Iterator[list[Cause]]:
    """Fit scikit-learn's model again, exactly and in double precision."""
    from sklearn.base import clone

    estimator = final_step(actual.source)
    solver = getattr(estimator, "_fit_svd_solver", "")
    single = estimator.components_.dtype == np.float32
    cause = precision.FLOAT32 if single else _INEXACT_SOLVERS.get(solver)
    if not cause or not solver or not isinstance(evidence.data, np.ndarray):
        return
    model = clone(actual.source)
    final_step(model).set_params(svd_solver="full")
    try:
        refit = as_fit(model.fit(evidence.data), "refit")
    except ValueError:
        return
    rounding = tolerances.rounding(len(evidence.data), single=single)
    if refit and _saw_same_data(estimator, final_step(model), rounding):
        more = _by_field(refit, expected, evidence)
        if more is not None:
            yield [cause, *(replace(other, path="") for other in more)]


def _saw_same_data(first: Any, second: Any, rounding: float) -> bool:
    """Whether two estimators found the same means and total variance, as far as rounding shows."""
    if first.mean_.shape != second.mean_.shape:
        return False
    totals = [x.explained_variance_[0] / x.explained_variance_ratio_[0] for x in (first, second)]
    squares = totals[1] + second.mean_ @ second.mean_
    gaps = np.abs(first.mean_ - second.mean_).max() / squares**0.5, abs(np.ptp(totals)) / squares
    return not any(gap > rounding for gap in gaps)


def _agree(actual: Fit, expected: Fit, tolerance: Tolerance) -> bool:
    frame = frame_for(actual, expected, None, tolerance)
    report = Report()
    if frame is not None:
        FitCheck(actual, expected, frame, CellRules(report, tolerance)).run()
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
