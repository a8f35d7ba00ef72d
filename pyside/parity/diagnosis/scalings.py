"""Causes that multiply each column by a number of its own, or shift it."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from pyside.parity.diagnosis.attempts import Attempt, Evidence
from pyside.parity.diagnosis.columns import Columns, near
from pyside.parity.diagnosis.factors import named_factors, times
from pyside.parity.findings import Cause, abridge
from pyside.parity.tolerances import COINCIDENCE, RELATIVE, Floats

MASSES = Cause(
    "masses",
    "these are the singular vectors themselves, where R's scores are divided by the square roots "
    "of the masses (each row's or column's share of the total).",
    "Divide each row by the square root of its mass: u / np.sqrt(mass)[:, None].",
)


def not_centred(side: str) -> Cause:
    """Return the cause for a side, "Python" or "R", that alone left the means in."""
    fix = "Subtract the column means first." if side == "Python" else "Leave the means in."
    return Cause("not centred", f"the {side} side did not centre the columns; the other did.", fix)


def not_scaled(side: str) -> Cause:
    """Return the cause for a side, "Python" or "R", that alone did not standardise."""
    fix = (
        "Standardise with ps.scale, or pass scale=True."
        if side == "Python"
        else "Do not standardise: prcomp does so only with scale. = TRUE."
    )
    explanation = f"the {side} side did not scale the columns to variance 1; the other did."
    return Cause("not scaled", explanation, fix)


def rescalings(attempt: Attempt, evidence: Evidence) -> Iterator[Attempt]:
    """Yield the attempt with each known factor, for all columns or for each, divided out."""
    head = attempt.actual[attempt.sample]
    if not _is_proportional(head, attempt, evidence):
        return
    ours, theirs = attempt.ours, attempt.theirs
    ratios = ours.lengths / theirs.lengths
    ratio = float(ratios[np.argmax(theirs.lengths)])
    if not 1e-100 < ratio < 1e100:
        return
    factors: Iterator[tuple[Cause, Floats | float]] = chain(
        _percent(attempt, ratio),
        _unit_scores(theirs, ratio, evidence),
        named_factors(ratio, attempt, evidence),
        _per_column(ours, theirs, ratios, attempt.is_vector, evidence),
    )
    for cause, factor in factors:
        if attempt.promising(head / factor, evidence):
            yield attempt.undo(cause, attempt.actual / factor)


def recentrings(attempt: Attempt) -> Iterator[Attempt]:
    """Yield the attempt with the means of one side, or the scales of a covariance, taken out."""
    a, e = attempt.actual, attempt.expected
    if len(a) > 2 and attempt.theirs.are_centred != attempt.ours.are_centred:
        if attempt.theirs.are_centred:
            yield attempt.undo(not_centred("Python"), a - attempt.ours.means)
        else:
            yield attempt.undo(not_centred("R"), a, e - attempt.theirs.means)
    if not attempt.is_vector and a.shape[0] == a.shape[1] > 1:
        ours, theirs = np.sqrt(a.diagonal()), np.sqrt(e.diagonal())
        if near(theirs, 1.0) != near(ours, 1.0):
            cause = not_scaled("Python" if near(theirs, 1.0) else "R")
            yield attempt.undo(cause, a * np.outer(theirs / ours, theirs / ours))


def reweightings(attempt: Attempt, evidence: Evidence) -> Iterator[Attempt]:
    """Yield the attempt with each row divided by the square root of its mass."""
    for weights in evidence.background.weights(len(attempt.actual)):
        head = attempt.actual[attempt.sample] / weights[attempt.sample, None]
        if _is_proportional(head, attempt, evidence):
            yield attempt.undo(MASSES, attempt.actual / weights[:, None])


def _is_proportional(head: Floats, attempt: Attempt, evidence: Evidence) -> bool:
    """Whether some factor for each column brings the sample of rows near R's."""
    rough = Columns(head).lengths / Columns(attempt.expected[attempt.sample]).lengths
    return attempt.promising(head / np.where(rough > 0, rough, 1), evidence)


def _percent(attempt: Attempt, ratio: float) -> list[tuple[Cause, float]]:
    """Return the cause for proportions, or cumulative ones, of which one side is in percent."""
    shares, side = (attempt.expected, "Python") if ratio > 1 else (attempt.actual, "R")
    if not attempt.is_vector or len(shares) < 2 or (shares < 0).any():
        return []
    is_cumulative = (np.diff(shares, axis=0) >= 0).all()
    if (shares.max() if is_cumulative else shares.sum()) > 1 + RELATIVE:
        return []
    fix = f"{'Divide' if ratio > 1 else 'Multiply'} by 100."
    cause = Cause("percent", f"{side} has percentages, and the other side proportions.", fix)
    return [(cause, 100 if ratio > 1 else 0.01)]


def _unit_scores(theirs: Columns, ratio: float, evidence: Evidence) -> list[tuple[Cause, float]]:
    """Return the cause for scores of a table whose squares sum to 1 over the marks."""
    data = evidence.background.data
    marks = round(ratio**-2) if data is None else float(data.sum())
    fits = marks > len(theirs.matrix) and abs(ratio * marks**0.5 - 1) <= COINCIDENCE * marks
    if not fits or not theirs.may_be_standard_scores or (data is None and theirs.are_centred):
        return []
    explanation = (
        f"{times(ratio)}, which is 1/sqrt(N) for N = {marks:g} marks: these are unit-length "
        "scores, and R's are standard scores, with variance 1."
    )
    return [(Cause("unit-length scores", explanation, "Multiply by sqrt(N)."), marks**-0.5)]


def _per_column(
    ours: Columns, theirs: Columns, ratios: Floats, is_vector: bool, evidence: Evidence
) -> Iterator[tuple[Cause, Floats]]:
    if len(ours.matrix) < 2 or near(ratios, 1.0):
        return
    for plain, factors, side, other in (
        (theirs, ratios, "Python", "R"),
        (ours, 1 / ratios, "R", "Python"),
    ):
        listed = abridge([f"{factor:.4g}" for factor in factors], 4)
        fix = (
            f"{'Divide' if side == 'Python' else 'Multiply'} each column by its factor ({listed})."
        )
        spectral = _is_spectrum(factors, is_vector, evidence)
        if plain.are_unit and plain.are_centred and plain.are_orthogonal:
            name = "unit-length scores"
            what = f"{other}'s scores have length 1, and {side}'s carry the axes' variances"
        elif plain.are_unit and plain.are_orthogonal and spectral:
            name = "vectors times sdev"
            what = f"{side} has loadings (each vector times its sdev), and {other} unit vectors"
        elif plain.are_standardised and (is_vector or not plain.are_orthogonal):
            yield not_scaled(side), ratios
            continue
        elif plain.are_standardised or (
            plain.may_be_standard_scores and spectral and factors[0] <= 1 + RELATIVE
        ):
            name = "principal scores" if side == "Python" else "standard scores"
            what = (
                f"{side}'s scores are {other}'s times each axis's correlation or sdev, as "
                "principal scores are to standard scores, with variance 1"
            )
        else:
            continue
        yield Cause(name, f"{what}.", fix), ratios


def _is_spectrum(factors: Floats, is_vector: bool, evidence: Evidence) -> bool:
    """Whether `factors` are the singular values or, if none are known, fall as those do."""
    spectra = evidence.background.spectra
    if not spectra:
        return len(factors) > 1 and bool((np.diff(factors) < -RELATIVE * factors[1:]).all())
    if is_vector:
        return any(near(factors, value) for values in spectra for value in values)
    return any(evidence.same(factors, values[: len(factors)]) for values in spectra)
