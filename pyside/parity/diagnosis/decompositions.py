"""Explain why a whole fit differs."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from pyside.parity import tolerances
from pyside.parity.diagnosis import precision
from pyside.parity.diagnosis.arrays import explain_array, setting_causes
from pyside.parity.diagnosis.attempts import Evidence
from pyside.parity.diagnosis.background import Background, Settings
from pyside.parity.diagnosis.estimators import refit_exactly
from pyside.parity.diagnosis.fields import agree, distinct, explain_fields, undo_in_fields
from pyside.parity.diagnosis.randomized import RANDOMIZED, estimates, may_be_approximate
from pyside.parity.findings import Cause
from pyside.parity.fits.fit import Fit
from pyside.parity.fits.recognition import SCIKIT_LEARN, as_fit
from pyside.parity.tolerances import Tolerance

UNSORTED = Cause(
    "unsorted",
    "the axes are in no order of size, as np.linalg.eig leaves them. R starts with the largest.",
    "Sort values and vectors together, by order = np.argsort(values)[::-1].",
)


def explain_fit(
    actual: Fit, expected: Fit, path: str, tolerance: Tolerance, background: Background
) -> list[Cause]:
    """Return the causes that together account for the difference, or none."""
    if background.data is None and expected.layout.family == "pca":
        background = Background(_rebuilt_data(expected))
    relative = max(tolerance.relative, tolerances.RELATIVE)
    evidence = Evidence(Tolerance(relative, tolerance.atol), background)
    # Each yields the sets of causes that give agreement. The cheaper ones come first.
    ways = (_by_sorting, _by_field, _by_settings, _by_refitting, _by_converging, _by_precision)
    causes = next((found for way in ways for found in way(actual, expected, evidence)), [])
    return [cause if cause.path else replace(cause, path=path) for cause in causes]


def _by_sorting(actual: Fit, expected: Fit, evidence: Evidence) -> Iterator[list[Cause]]:
    """Put the largest axis first. Axes in the opposite order have a cause of their own."""
    values, steps = actual.values.array, np.diff(actual.values.array)
    parts = {name: x for name in ("values", "axes", "scores") if (x := getattr(actual, name))}
    is_monotonic = (steps <= 0).all() or (steps >= 0).all()
    if is_monotonic or any(part.array.shape[-1] != len(values) for part in parts.values()):
        return
    order = np.argsort(-values)
    ordered = {name: part.with_array(part.array[..., order]) for name, part in parts.items()}
    if (more := explain_fields(replace(actual, **ordered), expected, evidence)) is not None:
        yield [UNSORTED, *more]


def _by_field(actual: Fit, expected: Fit, evidence: Evidence) -> Iterator[list[Cause]]:
    if causes := explain_fields(actual, expected, evidence):
        yield causes


def _by_settings(actual: Fit, expected: Fit, evidence: Evidence) -> Iterator[list[Cause]]:
    """Compare with what R would have given had it prepared the data in another way."""
    if expected.layout.family != "pca":
        return
    theirs = Settings(expected.center is not None, expected.is_scaled)
    for ours, sdev in evidence.background.sdevs.items():
        known = replace(evidence, background=Background(None, evidence.background.rows, sdev))
        # The values alone rule out all settings but the right one.
        if ours != theirs and explain_array(actual.values.array, sdev, known):
            other = as_fit(evidence.background.analysis(ours), "")
            if other and (more := explain_fields(actual, other, evidence)) is not None:
                yield [*setting_causes(ours, theirs), *more]


def _by_refitting(actual: Fit, expected: Fit, evidence: Evidence) -> Iterator[list[Cause]]:
    if actual.layout is SCIKIT_LEARN and (exact := refit_exactly(actual, evidence.background.data)):
        cause, refit = exact
        if (more := explain_fields(refit, expected, evidence)) is not None:
            yield [cause, *(replace(other, path="") for other in more)]


def _by_converging(actual: Fit, expected: Fit, evidence: Evidence) -> Iterator[list[Cause]]:
    """Put exact values, axes and scores in the place of a randomized solver's."""
    axes, values = actual.axes.array, actual.values.array
    if not may_be_approximate(axes.shape[1], evidence):
        return
    candidates = (estimates(axes, basis) for basis in evidence.background.bases(len(axes)))
    if any(found and evidence.same(values, found.own) for found in candidates):
        exact = replace(actual, values=expected.values.first(len(values)), partial=True)
        exact, more = undo_in_fields(("axes", "scores"), exact, expected, evidence)
        if agree(exact, expected, evidence.tolerance):
            yield distinct([RANDOMIZED, *more])


def _by_precision(actual: Fit, expected: Fit, _: Evidence) -> Iterator[list[Cause]]:
    """Compare under the bounds of single precision, then under those of the cross-product."""
    unit = float(np.abs(expected.values.array).max(initial=0))
    single = Tolerance(tolerances.FLOAT32, tolerances.FLOAT32 * unit)
    if precision.is_single(actual.axes.array) and agree(actual, expected, single):
        yield [precision.FLOAT32]
    if agree(replace(actual, squared=True), expected, Tolerance()):
        yield [precision.COVARIANCE_ROUTE]


def _rebuilt_data(fit: Fit) -> Any:
    """Return the table behind a PCA that kept all its components, or None."""
    if fit.scores is None or fit.partial:
        return None
    if not fit.scores.array.shape[1] == fit.axes.array.shape[1] == len(fit.values.array):
        return None
    data = fit.scores.array @ fit.axes.array.T
    data = data * fit.scale.array if fit.scale else data
    return data + fit.center.array if fit.center else data
