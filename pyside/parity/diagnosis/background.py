"""What is known about the table that was analysed."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from pyside.errors import PysideError, PysideWarning
from pyside.linalg.arrays import is_sparse
from pyside.methods.pca import prcomp
from pyside.methods.pca_result import PCAResult
from pyside.methods.quant3_result import Quant3Result
from pyside.methods.quantification import quant3
from pyside.parity.diagnosis.columns import Columns
from pyside.parity.fits.fit import Masses, table_masses
from pyside.parity.tolerances import RELATIVE, Floats
from pyside.parity.values.grids import materialise

T = TypeVar("T")


class Settings(NamedTuple):
    """How a table was prepared for a PCA."""

    center: bool
    scale: bool


class Basis(NamedTuple):
    """All of one side's axes that are not null, as unit vectors, with their singular values.

    A result's rows must be multiplied by the column `weights` to be compared with them.
    """

    vectors: Floats
    values: Floats
    weights: Floats


_ALL_SETTINGS = [Settings(center, scale) for center in (True, False) for scale in (False, True)]


@dataclass(frozen=True)
class Background:
    """The table itself as `data`, or else what R's fit tells of it. Each analysis is made once."""

    data: Any = None
    row_count: int | None = None
    spectrum: Floats | None = None
    masses: Masses | None = None

    @classmethod
    def of(cls, data: Any) -> "Background":
        """Take the caller's table as an array, or as a sparse matrix that can be cut into rows."""
        if data is None or is_sparse(data):
            return cls(None if data is None else data.tocsr())
        try:
            table = materialise(data)
            if isinstance(table, pd.DataFrame):
                table = table.to_numpy(dtype=float, na_value=np.nan)
            table = np.asarray(table, dtype=float)
        except (TypeError, ValueError):
            table = np.empty(0)
        if table.ndim != 2:
            raise PysideError(
                "data is not a table of numbers.", "Pass the columns that were analysed."
            )
        return cls(table)

    @property
    def rows(self) -> int | None:
        """The number of rows that were analysed."""
        return self.row_count if self.data is None else self.data.shape[0]

    @cached_property
    def sdevs(self) -> dict[Settings, Floats]:
        """The sdev under each setting that the data allow, found without a table of scores."""
        fits = {each: self._analyse(prcomp, rank=1, **each._asdict()) for each in _ALL_SETTINGS}
        return {each: fit.sdev.to_numpy() for each, fit in fits.items() if fit is not None}

    @cached_property
    def analyses(self) -> dict[Settings, PCAResult]:
        """The whole PCA under each of those settings."""
        fits = {settings: self.analysis(settings) for settings in _ALL_SETTINGS}
        return {settings: fit for settings, fit in fits.items() if fit is not None}

    def analysis(self, settings: Settings) -> PCAResult | None:
        """Return the whole PCA under one setting, if the data allow it."""
        return self._analyse(prcomp, **settings._asdict())

    @cached_property
    def spectra(self) -> list[Floats]:
        """The singular values that the compared result may have."""
        if self.spectrum is not None:
            return [self.spectrum]
        counts = self._quantification
        spectra = [fit.sdev for fit in self.analyses.values()] + ([counts.cor] if counts else [])
        return [spectrum.to_numpy() for spectrum in spectra]

    def bases(self, length: int) -> Iterator[Basis]:
        """Yield the axes and the scores of each analysis of the data, where they are this long."""
        for fit in self.analyses.values():
            for side in (fit.rotation, fit.x):
                if len(side) == length:
                    yield _basis(side, fit.sdev, np.ones(length))
        if counts := self._quantification:
            for side, masses in zip((counts.rscore, counts.cscore), self._masses, strict=True):
                if len(side) == length:
                    yield _basis(side, counts.cor, np.sqrt(masses))

    def weights(self, length: int) -> list[Floats]:
        """Return the square roots of the masses of each side of the table that has this length."""
        return [np.sqrt(side) for side in self._masses if len(side) == length and (side > 0).all()]

    @cached_property
    def _quantification(self) -> Quant3Result | None:
        return self._analyse(quant3)

    @cached_property
    def _masses(self) -> tuple[Floats, ...]:
        return (self.masses or ()) if self.data is None else table_masses(self.data)

    def _analyse(self, method: Callable[..., T], **options: object) -> T | None:
        if self.data is None:
            return None
        try:
            with warnings.catch_warnings(action="ignore", category=PysideWarning):
                return method(self.data, **options)
        except PysideError:
            return None


def _basis(side: pd.DataFrame, values: "pd.Series[float]", weights: Floats) -> Basis:
    rank = int((values > RELATIVE * values.max()).sum())
    columns = Columns(side.to_numpy()[:, :rank] * weights[:, None])
    return Basis(columns.matrix / columns.lengths, values.to_numpy()[:rank], weights[:, None])
