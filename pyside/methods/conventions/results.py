"""What the results of all conventions share."""

from abc import abstractmethod

import pandas as pd

from pyside.linalg.arrays import Matrix
from pyside.methods.labels import axis_labels
from pyside.methods.shares import Shares


class Result(Shares):
    """A fit in the convention of one of R's functions."""

    @property
    @abstractmethod
    def eigenvalues(self) -> "pd.Series[float]":
        """The variance, or inertia, along each axis."""

    @property
    def proportion(self) -> "pd.Series[float]":
        """Each axis's eigenvalue over the total of all, kept or not."""
        return self.eigenvalues / self._total()

    def summary(self) -> pd.DataFrame:
        """One column an axis: its eigenvalue and its share."""
        rows = {
            "Eigenvalue": self.eigenvalues,
            "Proportion": self.proportion,
            "Cumulative Proportion": self.cumulative,
        }
        return pd.DataFrame(rows).T

    def _total(self) -> float:
        return float(self.eigenvalues.sum())

    def _title(self) -> str:
        return type(self).__name__


def by_axis(values: Matrix, index: pd.Index, prefix: str) -> pd.DataFrame:
    """Label a matrix that has a column for each axis."""
    return pd.DataFrame(values, index, axis_labels(prefix, values.shape[1]), copy=False)
