"""A fitted Quantification III."""

from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np
import pandas as pd

from pyside.batches import Batches
from pyside.linalg.affine import Affine
from pyside.linalg.arrays import Matrix, Vector
from pyside.methods.inputs import NumericTable
from pyside.methods.labels import matched_source
from pyside.methods.marks import row_totals
from pyside.methods.options import one_of
from pyside.methods.shares import Shares

Scaling = Literal["standard", "principal", "unit"]
SCALINGS: tuple[Scaling, ...] = ("standard", "principal", "unit")


def score_rows(column_mass: Vector, weights: Matrix, table: NumericTable) -> Matrix:
    """Average `weights` over each row's marks, about their average over all marks."""
    if not table.shape[0]:
        return np.empty((0, weights.shape[1]))
    table = table.without_origin()
    totals = row_totals(table)
    average = np.broadcast_to(1.0, len(totals)), column_mass
    return Affine(table.values, row_factor=1 / totals, rank_one=average).times(weights)


@dataclass(frozen=True, eq=False, repr=False)
class Quant3Result(Shares):
    """The result of `quant3`, with the names and scaling of ``MASS::corresp``.

    Attributes
    ----------
    cor : Series of shape (k,)
        The correlation of row and column scores over the marks, on each axis.
    rscore : DataFrame of shape (n, k)
        Row (sample) scores, with mean 0 and variance 1 over the marks. Lazy, and of the input's
        kind, for `Batches` and Dask tables.
    cscore : DataFrame of shape (p, k)
        Column (category) scores, scaled alike.
    row_mass, column_mass : Series
        Each row's and column's share of the marks. `row_mass` is None where `rscore` is lazy.
    total : float
        The number of marks.
    inertia : float
        The sum of all eigenvalues, kept or not.
    solver, route : str
        As in `PCAResult`.
    """

    cor: "pd.Series[float]"
    rscore: Any
    cscore: pd.DataFrame
    row_mass: "pd.Series[float] | None"
    column_mass: "pd.Series[float]"
    total: float
    inertia: float
    row_count: int
    solver: str
    route: str

    @property
    def eigenvalues(self) -> "pd.Series[float]":
        """The squared correlations."""
        return self.cor**2

    @property
    def proportion(self) -> "pd.Series[float]":
        """Each axis's contribution: its eigenvalue over `inertia`."""
        return self.eigenvalues / self.inertia

    def row_scores(self, scaling: Scaling = "standard") -> Any:
        """`rscore` in another scaling. See `column_scores`."""
        factors = self._factors(scaling)
        if isinstance(self.rscore, Batches):
            return Batches(lambda: (batch * factors for batch in self.rscore))
        return self.rscore * factors

    def column_scores(self, scaling: Scaling = "standard") -> pd.DataFrame:
        """`cscore` in another scaling.

        "standard" has variance 1 over the marks; "principal" is that times the correlation, as in
        FactoMineR; "unit" has a sum of squares of 1 over the marks.
        """
        return self.cscore * self._factors(scaling)

    def predict(self, new: Any) -> Any:
        """Score new rows: the mean score of the columns that they marked, over the correlation."""
        weights = self.cscore.to_numpy() / self.cor.to_numpy()
        scorer = partial(score_rows, np.asarray(self.column_mass), weights)
        return matched_source(new, self.cscore.index).scores(scorer, self.cscore.columns)

    def summary(self) -> pd.DataFrame:
        """The eigenvalue, correlation and contribution of each axis."""
        rows = {
            "Eigenvalue": self.eigenvalues,
            "Correlation": self.cor,
            "Proportion": self.proportion,
            "Cumulative Proportion": self.cumulative,
        }
        return pd.DataFrame(rows).T

    def _title(self) -> str:
        return f"Quantification III of {self.row_count:,} rows and {len(self.cscore):,} columns"

    def _factors(self, scaling: Scaling) -> Vector:
        scaling = one_of("scaling", scaling, SCALINGS)
        if scaling == "principal":
            return np.asarray(self.cor)
        return np.full(len(self.cor), 1.0 if scaling == "standard" else self.total**-0.5)
