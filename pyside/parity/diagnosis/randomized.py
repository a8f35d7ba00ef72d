"""Recognise the vectors of a randomized SVD, whose random numbers are not known.

Such a solver gives the exact SVD of the table's projection on some subspace. So its vectors,
however far from the true axes, stay exactly orthogonal when their parts along those axes are
weighted by two successive powers of the singular values. Vectors that are wrong for another reason
do not.
"""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from pyside.parity.diagnosis.attempts import Attempt, Evidence
from pyside.parity.diagnosis.background import Basis
from pyside.parity.diagnosis.columns import Columns, near
from pyside.parity.findings import Cause
from pyside.parity.fits.yardstick import orthonormality_error
from pyside.parity.tolerances import PROJECTED, SAME_DIRECTION, Floats
from pyside.parity.values.tally import aligning_signs

RANDOMIZED = Cause(
    "randomized",
    "a randomized solver only approximated the axes, as prince's does by default, and "
    "scikit-learn's above 500 rows or columns.",
    'Pass engine="scipy" to prince or svd_solver="full" to scikit-learn, or use ps.prcomp.',
)

# The subspace has this many more dimensions than axes were asked for.
_SPARE_AXES = 10
# Which two of these hold depends on the side, and on how the scores were made.
_POWERS = (-2, -1, 0, 1)


class Estimates(NamedTuple):
    """The singular values that approximate vectors give: the solver's own, and all that there are.

    Each is the ratio of the vectors' lengths under two successive powers.
    """

    own: Floats
    every: list[Floats]


def may_be_approximate(count: int, evidence: Evidence) -> bool:
    """Whether a randomized solver would not have found `count` axes of the table exactly."""
    data = evidence.background.data
    return data is not None and 1 < count < min(data.shape) - _SPARE_AXES


def estimates(vectors: Floats, basis: Basis) -> Estimates | None:
    """Return the singular values that go with `vectors`, or None if no such solver gave them."""
    units = _units(vectors, basis)
    cosines = basis.vectors.T @ units
    if not np.abs(units - basis.vectors @ cosines).max() <= PROJECTED:
        return None
    # Exact axes in another order would be orthogonal under every power.
    if np.abs(cosines * (1 - np.eye(*cosines.shape))).max() >= 1 - SAME_DIRECTION:
        return None
    values = (basis.values / basis.values[0])[:, None]
    pairs = list(pairwise(Columns(cosines * values**power) for power in _POWERS))
    every = [upper.lengths / lower.lengths * basis.values[0] for lower, upper in pairs]
    for pair, own in zip(pairs, every, strict=True):
        if all(orthonormality_error(x.matrix / x.lengths).max() <= PROJECTED for x in pair):
            return Estimates(own, every)
    return None


def converged(attempt: Attempt, evidence: Evidence) -> Iterator[Attempt]:
    """Yield the attempt with exact vectors, in Python's scaling, in place of such a solver's."""
    a, e = attempt.actual, attempt.expected
    if not may_be_approximate(e.shape[1], evidence):
        return
    for basis in evidence.background.bases(len(e)):
        if _are_leading_axes(e, basis) and (found := estimates(a, basis)):
            ours, theirs = (Columns(side * basis.weights) for side in (a, e))
            signs = aligning_signs(ours.matrix, theirs.matrix)
            for factors in _scalings(ours.lengths / theirs.lengths, found, basis, evidence):
                yield attempt.undo(RANDOMIZED, e * signs * factors)


def _scalings(
    ratios: Floats, found: Estimates, basis: Basis, evidence: Evidence
) -> Iterator[Floats]:
    """Yield each scaling in use that gives these ratios of lengths, with the solver's values."""
    exact = basis.values[: len(ratios)]
    n = evidence.background.rows or 2
    # Standardising with the divisor n, as prince does, inflates the table by the second.
    scalings = (np.ones_like(exact), np.full_like(exact, (n / (n - 1)) ** 0.5), exact, 1 / exact)
    shortfalls = [np.ones_like(exact), *(values / exact for values in found.every)]
    for scaling, shortfall in product(scalings, shortfalls):
        if near(ratios / (scaling * shortfall), 1.0):
            yield scaling


def _are_leading_axes(vectors: Floats, basis: Basis) -> bool:
    count = vectors.shape[1]
    if count > len(basis.values):
        return False
    cosines = np.einsum("ij,ij->j", _units(vectors, basis), basis.vectors[:, :count])
    return near(np.abs(cosines), 1.0)


def _units(vectors: Floats, basis: Basis) -> Floats:
    columns = Columns(vectors * basis.weights)
    return columns.matrix / columns.lengths
