"""Multiple correspondence analysis as MASS scales and signs it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pyside.errors import warn
from pyside.linalg.arrays import Matrix, Vector
from pyside.linalg.lapack import r_right_axes
from pyside.methods.conventions.factors import Factors
from pyside.methods.conventions.geometry import ratio
from pyside.methods.conventions.results import Result, by_axis
from pyside.methods.conventions.selection import axis_count
from pyside.methods.conventions.tables import any_frame
from pyside.methods.labels import axis_labels

# A second singular value this close to 1 belongs to a table that falls into separate blocks.
_DISCONNECTED = 1 - 1e-10


@dataclass(frozen=True, repr=False, eq=False)
class MCAResult(Result):
    """The result of `mca`, under MASS's names.

    Attributes
    ----------
    rs, cs
        Coordinates of the rows and of the categories.
    fs
        Weights of the rows, for placing the categories of a further variable.
    d
        The canonical correlations.
    p
        The number of variables.
    """

    rs: pd.DataFrame
    cs: pd.DataFrame
    fs: pd.DataFrame
    d: "pd.Series[float]"
    p: int

    @property
    def eigenvalues(self) -> "pd.Series[float]":
        """The principal inertias of the indicator table."""
        return self.d**2

    def _total(self) -> float:
        return len(self.cs) / self.p - 1


def mca(answers: pd.DataFrame | ArrayLike, nf: int = 2, abbrev: bool = False) -> MCAResult:
    """Run a multiple correspondence analysis with the numbers of ``MASS::mca``.

    A missing answer marks no category, with a warning.

    Parameters
    ----------
    answers : shape (rows, variables)
        One categorical answer in each cell.
    nf
        The most axes to keep.
    abbrev
        Label categories by their level alone, not as ``variable.level``.
    """
    table = any_frame(answers)
    factors = Factors.of(table)
    marks, p = factors.indicator, len(factors)
    count = axis_count(nf, min(marks.shape[1] - p, len(table) - 1), "nf")
    gaps = len(table) * p - int(marks.sum())
    if gaps:
        warn(f"Missing answers ({gaps}) mark no category, as in MASS::mca.")
    divisors = np.sqrt(p * marks.sum(axis=0))
    scaled = marks / divisors
    values, right = _nontrivial_axes(scaled, count, complete=not gaps)
    rows = scaled @ right / p
    return MCAResult(
        rs=by_axis(rows, table.index, ""),
        cs=by_axis(
            right / divisors[:, None], factors.labels() if abbrev else factors.mass_labels(), ""
        ),
        fs=by_axis(ratio(rows, values**2), table.index, ""),
        d=pd.Series(values, axis_labels("", count)),
        p=p,
    )


def _nontrivial_axes(scaled: Matrix, count: int, complete: bool) -> tuple[Vector, Matrix]:
    """Skip the constant axis, decomposing the very matrix that MASS does to get its signs."""
    values, right = r_right_axes(scaled.copy(order="F"))
    if complete and values[1] > _DISCONNECTED:
        # The constant axis is tied with a real one, and only centring tells them apart.
        values, right = r_right_axes(scaled - scaled.mean(axis=0))
        return values[:count], right[:, :count]
    return values[1 : count + 1], right[:, 1 : count + 1]
