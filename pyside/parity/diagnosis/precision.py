"""Causes that lie in the arithmetic: lost digits, and axes that rounding is free to turn."""

from collections.abc import Iterator

import numpy as np

from pyside.parity import tolerances
from pyside.parity.diagnosis.attempts import Attempt, Evidence
from pyside.parity.diagnosis.background import Settings
from pyside.parity.findings import Cause
from pyside.parity.tolerances import Floats
from pyside.parity.values.tally import aligning_signs, column_sizes

FLOAT32 = Cause(
    "float32",
    "the Python side worked in single precision, and the difference is what that loses.",
    "Convert the data first: x.astype(np.float64). R always works in double precision.",
)
COVARIANCE_ROUTE = Cause(
    "covariance route",
    "digits were lost in forming the covariance matrix, which squares the condition number and, "
    "if the means are taken out afterwards, cancels on data far from zero.",
    'Decompose the centred data: ps.prcomp, np.linalg.svd or PCA(svd_solver="full").',
)
TIED_AXES = Cause(
    "tied axes",
    "axes with equal variance are rotated into each other. They have no fixed direction, so "
    "both answers are right.",
    "Compare the whole fit, which checks such axes as a subspace.",
)


ROUNDED = "rounded"
_MOST_DECIMALS = 8
# With fewer digits than three, unrelated numbers would round to each other by chance.
_FEWEST_STEPS = 100


def is_single(array: Floats) -> bool:
    """Whether these look like results in single precision: they fit it, and are not whole."""
    return np.array_equal(array.astype(np.float32), array, equal_nan=True) and bool(
        (array % 1 > 0).any()
    )


def rounded(attempt: Attempt) -> Iterator[Attempt]:
    """Yield the attempt with both sides rounded as far as one of them is."""
    a, e = attempt.actual, attempt.expected
    # A summary of a PCA rounds its proportions and not its standard deviations.
    differ = ~np.isclose(a[attempt.sample], e[attempt.sample], tolerances.RELATIVE, 0)
    for side, values in (("R", e), ("Python", a)):
        places = _decimals(values[attempt.sample][differ.any(axis=1)])
        if places is not None:
            explanation = f"{side}'s values are the other side's, rounded to {places} decimals."
            fix = f"Compare them before they are rounded or printed, or pass atol=5e-{places + 1}."
            yield attempt.undo(Cause(ROUNDED, explanation, fix), a.round(places), e.round(places))


def _decimals(values: Floats) -> int | None:
    """Return the number of decimals that values seem to have been rounded to."""
    values = values[np.isfinite(values)]
    for places in range(_MOST_DECIMALS + 1):
        if (values.round(places) == values).all():
            return places if np.abs(values).max(initial=0) * 10**places >= _FEWEST_STEPS else None
    return None


def lost_digits(attempt: Attempt, evidence: Evidence) -> Iterator[Attempt]:
    """Yield the attempt with R's numbers in its place, if poor arithmetic explains all the gap."""
    a, e = attempt.actual, attempt.expected
    single = is_single(a[attempt.sample]) and not is_single(e[attempt.sample])
    if single:
        signs = aligning_signs(a, e)
        if not (np.abs(a * signs - e) > tolerances.FLOAT32 * column_sizes(e)).any():
            yield attempt.undo(FLOAT32, e * signs)
    if not attempt.is_vector or (a < 0).any() or not (np.diff(e, axis=0) <= 0).all():
        return
    ours, theirs = a / e[0], e / e[0]
    rounding = tolerances.rounding(len(e), evidence.background.rows or 1)
    if e[-1] >= 0 and (np.abs(ours**2 - theirs**2) <= rounding).all():
        yield attempt.undo(COVARIANCE_ROUTE, e)
    if fit := evidence.background.analyses.get(Settings(center=True, scale=False)):
        variances = fit.eigenvalues.to_numpy()[: len(e), None]
        loss = _one_pass_loss(evidence.background.data, fit.eigenvalues.to_numpy(), single)
        for power in (1, 2):
            gap = np.abs(a**power - e**power).max()
            if evidence.same(e**power, variances) and gap <= tolerances.MARGIN * loss:
                yield attempt.undo(FLOAT32 if single else COVARIANCE_ROUTE, e)


def _one_pass_loss(data: Floats, variances: Floats, single: bool) -> float:
    """Return the error that the textbook one-pass covariance makes on these data."""
    if not isinstance(data, np.ndarray) or data.shape[0] <= data.shape[1]:
        return 0.0
    x = data.astype(np.float32) if single else data
    mean = x.mean(axis=0)
    covariance = (x.T @ x - len(x) * np.outer(mean, mean)) / (len(x) - 1)
    if not np.isfinite(covariance).all():
        return 0.0
    return float(np.abs(np.linalg.eigvalsh(covariance)[::-1] - variances).max())


def untied(attempt: Attempt, evidence: Evidence) -> Iterator[Attempt]:
    """Yield the attempt turned back within each group of axes that are known to be tied."""
    a, e = attempt.actual, attempt.expected
    count = e.shape[1]
    if not 1 < count <= len(e):
        return
    theirs = attempt.theirs
    # Principal scores show their own variances; unit vectors and standard scores do not.
    telling = not (theirs.are_unit or theirs.are_standardised) and theirs.are_orthogonal
    for values in [*evidence.background.spectra, *([theirs.lengths] if telling else [])]:
        values = np.pad(values, (0, count))[:count]
        breaks = np.flatnonzero(np.abs(np.diff(values)) > tolerances.RELATIVE * values.max()) + 1
        if len(breaks) < count - 1 and np.isfinite(a).all() and np.isfinite(e).all():
            groups = np.split(np.arange(count), breaks)
            turned = np.hstack([_turn_towards(a[:, group], e[:, group]) for group in groups])
            yield attempt.undo(TIED_AXES, turned)


def _turn_towards(a: Floats, e: Floats) -> Floats:
    """Rotate the columns of `a` as near as they will go to those of `e`."""
    left, _, right = np.linalg.svd(a.T @ (e / (np.abs(e).max() or 1)))
    return a @ left @ right
