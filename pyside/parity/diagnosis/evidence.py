"""What is known besides the two arrays, and the test that every explanation has to pass."""

import warnings
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from pyside.errors import PysideError, PysideWarning
from pyside.methods.pca import prcomp
from pyside.methods.pca_result import PCAResult
from pyside.methods.quantification import quant3
from pyside.parity.diagnosis.columns import Columns
from pyside.parity.findings import Cause
from pyside.parity.tolerances import SCREEN, Floats, Tolerance
from pyside.parity.values.tally import aligning_signs, tally_numbers

SAMPLE_ROWS = 64


@dataclass(frozen=True)
class Settings:
    """How a table was prepared for a PCA."""

    center: bool
    scale: bool


@dataclass
class Evidence:
    """The circumstances of a comparison.

    Attributes
    ----------
    data
        The table that was analysed, if it is known.
    rows
        Its number of rows, if that is known without it.
    spectrum
        R's singular values, if they are known without it.
    free_signs
        Whether columns may flip without that being a cause.
    """

    tolerance: Tolerance
    data: Any = None
    rows: int | None = None
    spectrum: Floats | None = None
    free_signs: bool = False

    @property
    def n(self) -> int | None:
        """The number of rows that were analysed."""
        return self.rows if self.data is None else self.data.shape[0]

    @cached_property
    def analyses(self) -> dict[Settings, PCAResult]:
        """The PCA of the data under each setting that the data allow."""
        options = [Settings(center, scale) for center in (True, False) for scale in (False, True)]
        fits = {option: self._attempt(prcomp, **vars(option)) for option in options}
        return {option: fit for option, fit in fits.items() if fit is not None}

    @cached_property
    def spectra(self) -> list[Floats]:
        """The singular values that the compared result may have."""
        if self.spectrum is not None:
            return [self.spectrum]
        table = self._attempt(quant3)
        correlations = [] if table is None else [table.cor.to_numpy()]
        return [*(fit.sdev.to_numpy() for fit in self.analyses.values()), *correlations]

    def _attempt(self, method: Any, **options: bool) -> Any:
        if self.data is None:
            return None
        try:
            with warnings.catch_warnings(action="ignore", category=PysideWarning):
                return method(self.data, **options)
        except PysideError:
            return None

    def same(self, a: Floats, e: Floats) -> bool:
        """Whether two arrays agree in at least one number, and differ in none."""
        if a.shape != e.shape:
            return False
        tally = tally_numbers(a, e, self.tolerance)
        return tally.compared > 0 and not tally.wrong


@dataclass(frozen=True)
class Attempt:
    """Python's matrix with some causes undone, beside R's. A vector is one column."""

    a: Floats
    e: Floats
    is_vector: bool
    causes: tuple[Cause, ...] = ()
    worst_row: int = 0

    @cached_property
    def ours(self) -> Columns:
        """What can be said of Python's columns."""
        return Columns(self.a)

    @cached_property
    def theirs(self) -> Columns:
        """What can be said of R's columns."""
        return Columns(self.e)

    @property
    def sample(self) -> list[int]:
        """The rows on which an idea is tried first: the top ones and the one that differs most."""
        return [*range(min(len(self.e), SAMPLE_ROWS)), min(self.worst_row, len(self.e) - 1)]

    def undo(self, cause: Cause, a: Floats, e: Floats | None = None) -> "Attempt":
        """Return the attempt after one more cause is undone."""
        return replace(self, a=a, e=self.e if e is None else e, causes=(*self.causes, cause))

    def settled(self, evidence: Evidence) -> "Attempt | None":
        """Return the attempt if nothing is left to differ but signs, which are then a cause too."""
        if self.a.shape != self.e.shape or not self.promising(self.a[self.sample], evidence):
            return None
        signs = aligning_signs(self.a, self.e)
        if not evidence.same(self.a * signs, self.e):
            return None
        if evidence.free_signs or (signs > 0).all():
            return self
        columns = ", ".join(str(column + 1) for column in np.flatnonzero(signs < 0)[:8])
        place = "every value has" if self.is_vector else "these columns have"
        explanation = f"{place} the opposite sign" + ("." if self.is_vector else f": {columns}.")
        fix = (
            'The sign of an axis is arbitrary. If this is one, pass signs="columns", or compare '
            "the whole fit so that scores are seen to flip with their axes."
        )
        return self.undo(Cause("signs", explanation, fix), self.a * signs)

    def promising(self, head: Floats, evidence: Evidence) -> bool:
        """Whether `head` is near R's sample in size: a quick way to turn most ideas down."""
        theirs = np.abs(self.e[self.sample])
        slack = evidence.tolerance.relative * theirs + SCREEN * np.nanmax(theirs, initial=0)
        return not (np.abs(np.abs(head) - theirs) > slack + evidence.tolerance.atol).any()
