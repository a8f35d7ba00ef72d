"""A fitted principal component analysis."""

from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.linalg.arrays import Matrix, Vector
from pyside.methods.inputs import NumericTable
from pyside.methods.labels import matched_source
from pyside.methods.shares import Shares
from pyside.methods.standardisation import Standardisation


def project(standardisation: Standardisation, rotation: Matrix, table: NumericTable) -> Matrix:
    """The scores of the rows of `table`."""
    return standardisation.apply(table).times(rotation)


@dataclass(frozen=True, eq=False, repr=False)
class PCAResult(Shares):
    """The result of `prcomp`, with R's names, shapes and labels.

    Attributes
    ----------
    sdev : Series of shape (min(n, p),)
        The standard deviations of the components; only the first `rank` from "truncated".
    rotation : DataFrame of shape (p, k)
        The unit eigenvectors, one a column.
    x : DataFrame of shape (n, k)
        The scores. Lazy, and of the input's kind, for `Batches` and Dask tables.
    solver : str
        The solver that was asked for.
    route : str
        What ran: "eig", "eig+refine", "svd" or "truncated".
    """

    sdev: "pd.Series[float]"
    rotation: pd.DataFrame
    x: Any
    solver: str
    route: str
    standardisation: Standardisation
    centred: bool
    scaled: bool

    @property
    def center(self) -> "pd.Series[float] | Literal[False]":
        """What was subtracted from each column, or False."""
        return self.centred and self._by_variable(self.standardisation.centre.high)

    @property
    def scale(self) -> "pd.Series[float] | Literal[False]":
        """What each column was divided by, or False."""
        return self.scaled and self._by_variable(self.standardisation.divisor)

    @property
    def row_count(self) -> int:
        return self.standardisation.row_count

    @property
    def eigenvalues(self) -> "pd.Series[float]":
        """The variances of the components."""
        return self.sdev**2

    @property
    def proportion(self) -> "pd.Series[float]":
        """Each component's contribution: its variance over the total variance."""
        # Relative to the first, since squares of sdevs near 1e200 do not fit a double.
        first = self.sdev.iloc[0] or np.nan
        return (self.sdev / first) ** 2 / float(np.square(self._spread / first).sum())

    @property
    def loadings(self) -> pd.DataFrame:
        """``rotation * sdev``."""
        return self.rotation * self._kept_sdev

    @property
    def correlations(self) -> pd.DataFrame:
        """The correlation of each variable with each component; `loadings` when standardised.

        It is taken about `center`, so with ``center=False`` it is a cosine.
        """
        return self.loadings.div(np.where(self._spread > 0, self._spread, np.nan), axis=0)

    @property
    def variable_contributions(self) -> pd.DataFrame:
        """Each variable's share of each component. Columns sum to 1."""
        return self.rotation**2

    @property
    def variable_cos2(self) -> pd.DataFrame:
        """The share of each variable's variance that each component explains."""
        return self.correlations**2

    @property
    def row_contributions(self) -> pd.DataFrame:
        """Each row's share of each component's variance. Columns sum to 1."""
        sdev = np.where(self._kept_sdev > 0, self._kept_sdev, np.nan)
        return self._scores_in_memory().div(sdev) ** 2 / (self.row_count - 1)

    @property
    def row_cos2(self) -> pd.DataFrame:
        """The share of each row's squared distance from the centre that each component explains."""
        if self.rotation.shape[1] < min(self.row_count - self.centred, len(self.rotation)):
            raise PysideError(
                "A row's cos2 needs its scores on every component.", "Fit without rank and tol."
            )
        squares = (self._scores_in_memory() / self.sdev.iloc[0]) ** 2
        return squares.div(squares.sum(axis=1), axis=0)

    def predict(self, new: Any) -> Any:
        """Score new rows. Columns match by name where both sides have names, else by position."""
        scorer = partial(project, self.standardisation, self.rotation.to_numpy())
        return matched_source(new, self.rotation.index).scores(scorer, self.rotation.columns)

    def summary(self) -> pd.DataFrame:
        """The importance of the components, as in R's ``summary`` but not rounded."""
        rows = {
            "Standard deviation": self.sdev,
            "Proportion of Variance": self.proportion,
            "Cumulative Proportion": self.cumulative,
        }
        return pd.DataFrame(rows).T

    def _title(self) -> str:
        form = "scaled" if self.scaled else "not scaled"
        return f"PCA of {self.row_count:,} rows and {len(self.rotation):,} columns, {form}"

    @property
    def _kept_sdev(self) -> Vector:
        return np.asarray(self.sdev)[: self.rotation.shape[1]]

    @property
    def _spread(self) -> Vector:
        """Each variable's spread as it was analysed."""
        return np.abs(self.standardisation.spread / self.standardisation.divisor)

    def _by_variable(self, values: Vector) -> "pd.Series[float]":
        return pd.Series(values, index=self.rotation.index)

    def _scores_in_memory(self) -> pd.DataFrame:
        if not isinstance(self.x, pd.DataFrame):
            raise PysideError(
                "The scores of this fit are lazy, and this needs them in memory.",
                "Work it out batch by batch from fit.x, or fit a table that is in memory.",
            )
        return self.x
