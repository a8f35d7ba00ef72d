"""Search for the fewest known causes that turn Python's array into R's."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import permutations

import numpy as np

from pyside.methods.pca_result import PCAResult
from pyside.parity.diagnosis import arrangements, precision, randomized, scalings
from pyside.parity.diagnosis.attempts import Attempt, Evidence
from pyside.parity.diagnosis.background import Settings
from pyside.parity.findings import Cause
from pyside.parity.tolerances import RELATIVE, Floats
from pyside.parity.values.tally import tally_numbers

VARIANCE = Cause(
    "variance",
    "each value is the square of R's: a variance or eigenvalue for an sdev or correlation.",
    "Take the square root.",
)
DEVIATION = Cause(
    "standard deviation",
    "each value is the square root of R's: an sdev or correlation for a variance or eigenvalue.",
    "Square it.",
)
ONE_COLUMN = Cause(
    "one column",
    "one side has a vector, the other a matrix with one row or column. R's %*% gives a matrix.",
    "Reshape it: v[:, None] makes a column, m.ravel() a vector.",
)


def explain_array(actual: Floats, expected: Floats, evidence: Evidence) -> Attempt | None:
    """Return Python's array with its causes undone, or None if no known causes account for it."""
    if not actual.size or not expected.size or max(actual.ndim, expected.ndim) > 2:
        return None
    is_vector = 1 in (actual.ndim, expected.ndim)
    if is_vector and any(side.size not in side.shape for side in (actual, expected)):
        return None
    a, e = (side.astype(float, copy=False) for side in (actual, expected))
    if is_vector:
        a, e = a.reshape(-1, 1), e.reshape(-1, 1)
    worst = tally_numbers(a, e, evidence.tolerance).worst if a.shape == e.shape else ()
    start = Attempt(a, e, is_vector, worst_row=worst[0] if worst else 0)
    if actual.ndim != expected.ndim and expected.size > 1:
        start = start.undo(ONE_COLUMN, start.actual)
    return next(filter(None, (x.settled(evidence) for x in _attempts(start, evidence))), None)


def _attempts(start: Attempt, evidence: Evidence) -> Iterator[Attempt]:
    """Yield explanations, the simpler ones first."""
    arranged = list(arrangements.conventions(start, evidence))
    yield from arranged
    for attempt in arranged:
        yield from _rescaled([attempt, *_powers(attempt)], evidence)
    yield from arrangements.slips(start, evidence)
    for attempt in arranged:
        yield from _rescaled(scalings.recentrings(attempt), evidence)
        yield from _rescaled(scalings.reweightings(attempt, evidence), evidence)
        yield from _other_settings(attempt, evidence)
        yield from precision.untied(attempt, evidence)
        yield from precision.rounded(attempt)
        yield from precision.lost_digits(attempt, evidence)
        yield from _rescaled(randomized.converged(attempt, evidence), evidence)


def _rescaled(attempts: Iterable[Attempt], evidence: Evidence) -> Iterator[Attempt]:
    """Yield each attempt as it is, then with each known factor divided out."""
    for attempt in attempts:
        yield attempt
        yield from scalings.rescalings(attempt, evidence)


def _powers(attempt: Attempt) -> Iterator[Attempt]:
    # Rounding can leave a null eigenvalue just below zero.
    sides = (attempt.actual, attempt.expected)
    if attempt.is_vector and not any((x < -RELATIVE * np.fmax.reduce(x)).any() for x in sides):
        # Compared as squares, since a root would magnify the rounding of small values.
        yield attempt.undo(VARIANCE, attempt.actual, attempt.expected**2)
        yield attempt.undo(DEVIATION, attempt.actual**2)


def _other_settings(attempt: Attempt, evidence: Evidence) -> Iterator[Attempt]:
    """Yield the attempt beside what R would have given had it prepared the data as Python did."""
    analyses = {
        settings: _outputs(fit, attempt) for settings, fit in evidence.background.analyses.items()
    }
    # The two analyses share no signs, so a flip between them means nothing.
    any_signs = replace(evidence, free_signs=True)
    for theirs, ours in permutations(analyses, 2):
        for output, alternative in zip(analyses[theirs], analyses[ours], strict=True):
            if replace(attempt, actual=output).settled(evidence):
                causes = (*attempt.causes, *setting_causes(ours, theirs))
                moved = replace(attempt, expected=alternative, causes=causes)
                for found in _rescaled([moved], evidence):
                    if found.settled(any_signs):
                        yield replace(found, actual=attempt.expected, expected=attempt.expected)


def setting_causes(ours: Settings, theirs: Settings) -> list[Cause]:
    """Name what one side did to the data and the other did not."""
    steps = (
        (scalings.not_centred, ours.center, theirs.center),
        (scalings.not_scaled, ours.scale, theirs.scale),
    )
    return [cause("R" if python else "Python") for cause, python, r in steps if python != r]


def _outputs(fit: PCAResult, attempt: Attempt) -> list[Floats]:
    rows, columns = attempt.expected.shape
    if attempt.is_vector:
        vectors = (fit.sdev, fit.eigenvalues, fit.proportion, fit.cumulative)
        return [vector.to_numpy()[:rows, None] for vector in vectors]
    return [table.to_numpy()[:, :columns] for table in (fit.rotation, fit.loadings, fit.x)]
