"""An attempt at an explanation, and the test that every one has to pass."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pyside.parity.diagnosis.background import Background
from pyside.parity.diagnosis.columns import Columns
from pyside.parity.findings import Cause, abridge
from pyside.parity.tolerances import SCREEN, Floats, Tolerance
from pyside.parity.values.tally import aligning_signs, tally_numbers

SAMPLE_ROWS = 64
_COLUMNS_NAMED = 8
_SIGNS_FIX = (
    'The sign of an axis is arbitrary. If this is one, pass signs="columns", or compare '
    "the whole fit so that scores are seen to flip with their axes."
)


@dataclass(frozen=True)
class Evidence:
    """The circumstances of a comparison. With `free_signs`, a flipped column is no cause."""

    tolerance: Tolerance
    background: Background
    free_signs: bool = False

    def same(self, a: Floats, e: Floats) -> bool:
        """Whether two arrays agree in at least one number, and differ in none."""
        if a.shape != e.shape:
            return False
        tally = tally_numbers(a, e, self.tolerance)
        return tally.compared > 0 and not tally.wrong


@dataclass(frozen=True)
class Attempt:
    """Python's matrix with some causes undone, beside R's. A vector is one column."""

    actual: Floats
    expected: Floats
    is_vector: bool
    causes: tuple[Cause, ...] = ()
    worst_row: int = 0

    @cached_property
    def ours(self) -> Columns:
        """What can be said of Python's columns."""
        return Columns(self.actual)

    @cached_property
    def theirs(self) -> Columns:
        """What can be said of R's columns."""
        return Columns(self.expected)

    @cached_property
    def sample(self) -> NDArray[np.intp]:
        """The rows on which an idea is tried first: the top ones and the one that differs most."""
        rows = len(self.expected)
        return np.append(np.arange(min(rows, SAMPLE_ROWS)), min(self.worst_row, rows - 1))

    def undo(self, cause: Cause, actual: Floats, expected: Floats | None = None) -> "Attempt":
        """Return the attempt after one more cause is undone."""
        expected = self.expected if expected is None else expected
        return replace(self, actual=actual, expected=expected, causes=(*self.causes, cause))

    def settled(self, evidence: Evidence) -> "Attempt | None":
        """Return the attempt if nothing is left to differ but signs, which are then a cause too."""
        a, e = self.actual, self.expected
        if a.shape != e.shape or not self.promising(a[self.sample], evidence):
            return None
        signs = aligning_signs(a, e)
        flipped = np.flatnonzero(signs < 0)
        aligned = a * signs if flipped.size else a
        if not evidence.same(aligned, e):
            return None
        if evidence.free_signs or not flipped.size:
            return self
        if self.is_vector:
            explanation = "every value has the opposite sign."
        else:
            columns = abridge([str(column + 1) for column in flipped], _COLUMNS_NAMED)
            explanation = f"these columns have the opposite sign: {columns}."
        return self.undo(Cause("signs", explanation, _SIGNS_FIX), aligned)

    def promising(self, head: Floats, evidence: Evidence) -> bool:
        """Whether `head` is near R's sample in size: a quick way to turn most ideas down."""
        theirs, slack = self._screen
        allowed = evidence.tolerance.relative * theirs + (slack + evidence.tolerance.atol)
        return not (np.abs(np.abs(head) - theirs) > allowed).any()

    @cached_property
    def _screen(self) -> tuple[Floats, float]:
        sizes = np.abs(self.expected[self.sample])
        return sizes, SCREEN * float(np.nanmax(sizes, initial=0))
