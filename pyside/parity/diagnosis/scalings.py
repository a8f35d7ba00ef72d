"""Causes that multiply each column by a number of its own, or shift it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from pyside.parity.diagnosis.evidence import SCREEN_ROWS, Attempt, Evidence
from pyside.parity.diagnosis.factors import named_factors, times
from pyside.parity.findings import Cause, abridge
from pyside.parity.tally import column_sizes
from pyside.parity.tolerances import COINCIDENCE, RELATIVE, Floats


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
    explanation = f"the {side} side did not scale the columns: it has covariances for correlations."
    return Cause("not scaled", explanation, fix)


@dataclass
class Columns:
    """What can be said of one side's columns."""

    matrix: Floats

    @cached_property
    def lengths(self) -> Floats:
        """The Euclidean length of each, computed so that it cannot overflow."""
        sizes = column_sizes(self.matrix)
        sizes[sizes == 0] = 1
        lengths: Floats = np.linalg.norm(np.nan_to_num(self.matrix / sizes), axis=0) * sizes
        return lengths

    @property
    def are_unit(self) -> bool:
        """Whether each has length 1."""
        return _near(self.lengths, 1.0)

    @cached_property
    def are_centred(self) -> bool:
        """Whether each sums to 0."""
        return bool((np.abs(np.nansum(self.matrix, axis=0)) <= RELATIVE * self.lengths).all())

    @property
    def are_standardised(self) -> bool:
        """Whether each has mean 0 and variance 1, under either divisor."""
        n = len(self.matrix)
        return self.are_centred and any(_near(self.lengths**2, count) for count in (n, n - 1))

    @property
    def are_orthogonal(self) -> bool:
        """Whether they are at right angles."""
        units = self.matrix / self.lengths
        return bool((np.abs(units.T @ units - np.eye(units.shape[1])) <= RELATIVE).all())

    @property
    def may_be_standard_scores(self) -> bool:
        """Whether some masses could give each a mean of 0 and a variance of 1."""
        spans = -self.matrix.min(axis=0) * self.matrix.max(axis=0)
        return bool((spans >= 1 - RELATIVE).all() and (np.abs(self.matrix).min(axis=0) <= 1).all())


def rescalings(attempt: Attempt, evidence: Evidence) -> Iterator[Attempt]:
    """Yield the attempt with each known factor, for all columns or for each, divided out."""
    head = attempt.a[:SCREEN_ROWS]
    rough = Columns(head).lengths / Columns(attempt.e[:SCREEN_ROWS]).lengths
    if not attempt.promising(head / np.where(rough > 0, rough, 1), evidence):
        return
    ours, theirs = Columns(attempt.a), Columns(attempt.e)
    ratios = ours.lengths / theirs.lengths
    ratio = float(ratios[np.argmax(theirs.lengths)])
    if not 1e-100 < ratio < 1e100:
        return
    for cause, factor in chain(
        _unit_scores(theirs, ratio, evidence),
        named_factors(ratio, attempt, evidence),
        _per_column(ours, theirs, ratios, attempt.is_vector, evidence),
    ):
        if attempt.promising(head / factor, evidence):
            yield attempt.undo(cause, attempt.a / factor)


def recentrings(attempt: Attempt) -> Iterator[Attempt]:
    """Yield the attempt with the means of one side, or the scales of a covariance, taken out."""
    a, e = attempt.a, attempt.e
    if len(a) > 2 and Columns(e).are_centred != Columns(a).are_centred:
        if Columns(e).are_centred:
            yield attempt.undo(not_centred("Python"), a - np.nanmean(a, axis=0))
        else:
            yield attempt.undo(not_centred("R"), a, e - np.nanmean(e, axis=0))
    if not attempt.is_vector and a.shape[0] == a.shape[1] > 1:
        ours, theirs = np.sqrt(a.diagonal()), np.sqrt(e.diagonal())
        if _near(theirs, 1.0) != _near(ours, 1.0):
            cause = not_scaled("Python" if _near(theirs, 1.0) else "R")
            yield attempt.undo(cause, a * np.outer(theirs / ours, theirs / ours))


def _unit_scores(theirs: Columns, ratio: float, evidence: Evidence) -> list[tuple[Cause, float]]:
    """Return the cause for scores of a table whose squares sum to 1 over the marks."""
    marks = round(ratio**-2) if evidence.data is None else float(evidence.data.sum())
    fits = marks > len(theirs.matrix) and abs(ratio * marks**0.5 - 1) <= COINCIDENCE * marks
    if (
        not fits
        or not theirs.may_be_standard_scores
        or (evidence.data is None and theirs.are_centred)
    ):
        return []
    explanation = (
        f"{times(ratio)}, which is 1/sqrt(N) for N = {marks:g} marks: these are unit-length "
        "scores, and R's are standard scores, with variance 1."
    )
    return [(Cause("unit-length scores", explanation, "Multiply by sqrt(N)."), marks**-0.5)]


def _per_column(
    ours: Columns, theirs: Columns, ratios: Floats, is_vector: bool, evidence: Evidence
) -> Iterator[tuple[Cause, Floats]]:
    if len(ours.matrix) < 2 or _near(ratios, 1.0):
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
                f"{side} has principal scores, and {other} standard scores, with variance 1. "
                "The factor is each axis's correlation or sdev"
            )
        else:
            continue
        yield Cause(name, f"{what}.", fix), ratios


def _is_spectrum(factors: Floats, is_vector: bool, evidence: Evidence) -> bool:
    """Whether `factors` are the singular values or, if none are known, fall as those do."""
    if not evidence.spectra:
        return len(factors) > 1 and bool((np.diff(factors) < -RELATIVE * factors[1:]).all())
    if is_vector:
        return any(_near(factors, value) for values in evidence.spectra for value in values)
    return any(evidence.same(factors, values[: len(factors)]) for values in evidence.spectra)


def _near(values: Floats, target: float) -> bool:
    return bool((np.abs(values - target) <= RELATIVE * target).all())
