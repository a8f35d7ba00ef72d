"""Multiple correspondence analysis through the Burt table, as the ca package scales it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pyside.errors import PysideError
from pyside.linalg.arrays import Matrix, Vector
from pyside.linalg.lapack import r_eigen
from pyside.memory import require_memory
from pyside.methods.conventions.factors import Factors
from pyside.methods.conventions.geometry import ratio
from pyside.methods.conventions.results import Result, by_axis
from pyside.methods.conventions.selection import Positions, Selection, axis_count, partition
from pyside.methods.conventions.tables import any_frame
from pyside.methods.labels import axis_labels
from pyside.methods.options import one_of

Scaling = Literal["adjusted", "indicator", "Burt"]
SCALINGS: tuple[Scaling, ...] = ("adjusted", "indicator", "Burt")

# The ca package keeps the adjusted axes whose singular value exceeds this.
_SMALLEST_ADJUSTED = 1e-8
# The Burt table's singular values are at most 1, so below this they are rounding.
_NULL = 1e-13
_WORKING_COPIES = 8


@dataclass(frozen=True, repr=False, eq=False)
class MJCAResult(Result):
    """The result of `mjca`, under the ca package's names.

    Supplementary categories keep their places, with NaN where only active ones have a value.

    Attributes
    ----------
    sv, inertia_t
        The singular values, and the total inertia that their squares are shares of.
    rowcoord, colcoord, rowpcoord, colpcoord
        Standard and principal coordinates of the rows and the categories.
    colctr, colcor
        Each category's share of each axis, and each axis's share of each category.
    colmass, coldist, colinertia
        Each category's mass, chi-square distance and inertia in the Burt table.
    burt, subinertia
        Every variable tabulated against every other, and the inertia of each active pair.
    """

    sv: "pd.Series[float]"
    inertia_t: float
    rowcoord: pd.DataFrame
    rowpcoord: pd.DataFrame
    colmass: "pd.Series[float]"
    coldist: "pd.Series[float]"
    colinertia: "pd.Series[float]"
    colcoord: pd.DataFrame
    colpcoord: pd.DataFrame
    colctr: pd.DataFrame
    colcor: pd.DataFrame
    burt: pd.DataFrame
    subinertia: pd.DataFrame

    @property
    def eigenvalues(self) -> "pd.Series[float]":
        """The principal inertias."""
        return self.sv**2

    def _total(self) -> float:
        return self.inertia_t


@dataclass(frozen=True)
class _Axes:
    """Singular values, unit vectors, and the inertia of each category that they account for."""

    values: Vector
    vectors: Matrix
    inertias: Vector


def mjca(
    answers: pd.DataFrame | ArrayLike,
    lambda_: Scaling = "adjusted",
    supcol: Selection = None,
    ps: str = ":",
) -> MJCAResult:
    """Run a multiple correspondence analysis with the numbers of ``ca::mjca``.

    Parameters
    ----------
    answers : shape (rows, variables)
        One categorical answer in each cell.
    lambda_
        The inertias to report: the indicator table's, the Burt table's (their squares), or those
        adjusted to leave out each variable's association with itself.
    supcol
        Variables to place on the axes without letting them shape the axes: labels, or positions
        from 0.
    ps
        What joins a variable's name to a level in the labels.
    """
    lambda_ = one_of("lambda_", lambda_, SCALINGS)
    table = any_frame(answers)
    columns, _ = partition(table.columns, supcol=supcol)
    factors = Factors.of(table)
    factors.refuse_missing(table.index)
    labels, active = factors.labels(ps), np.isin(factors.owners, columns)
    owners = factors.owners[active]
    require_memory(
        _WORKING_COPIES * len(labels) ** 2,
        f"A Burt table of {len(labels):,} categories",
        "Use factominer_mca().",
    )
    burt = factors.indicator.T @ factors.indicator

    proportions = burt[np.ix_(active, active)] / (len(table) * len(columns) ** 2)
    mass = np.diag(burt)[active] / (len(table) * len(columns))
    residuals = _residuals(proportions, mass)
    if lambda_ == "adjusted":
        axes = _adjusted(proportions, mass, owners)
    else:
        axes = _unadjusted(residuals, mass, len(columns), indicator=lambda_ == "indicator")
    standard = axes.vectors / np.sqrt(mass)[:, None]
    rows = factors.indicator[:, active] @ standard / len(columns)
    divisors = np.where(axes.values > 0, axes.values, np.nan)

    # A supplementary category lies at the mean of its rows, which is the Burt table's scaling.
    principal = factors.indicator.T @ rows / np.diag(burt)[:, None]
    coord = principal / divisors ** (2 if lambda_ == "indicator" else 1)
    cor = ratio(principal**2, (principal**2).sum(axis=1, keepdims=True))
    coord[active], principal[active] = standard, standard * axes.values
    cor[active] = ratio((axes.vectors * axes.values) ** 2, axes.inertias[:, None])

    def padded(values: Vector) -> Matrix:
        full = np.full((len(labels), *values.shape[1:]), np.nan)
        full[active] = values
        return full

    inertias = (residuals**2).sum(axis=1)
    blocks = (owners[:, None] == columns).astype(float)
    names = factors.names[columns]
    return MJCAResult(
        sv=pd.Series(axes.values, axis_labels("Dim", len(axes.values))),
        inertia_t=float(axes.inertias.sum()),
        rowcoord=by_axis(rows / divisors, table.index, "Dim"),
        rowpcoord=by_axis(rows, table.index, "Dim"),
        colmass=pd.Series(padded(mass), labels),
        coldist=pd.Series(padded(np.sqrt(inertias / mass)), labels),
        colinertia=pd.Series(padded(inertias), labels),
        colcoord=by_axis(coord, labels, "Dim"),
        colpcoord=by_axis(principal, labels, "Dim"),
        colctr=by_axis(padded(axes.vectors**2), labels, "Dim"),
        colcor=by_axis(cor, labels, "Dim"),
        burt=pd.DataFrame(burt, labels, labels),
        subinertia=pd.DataFrame(blocks.T @ residuals**2 @ blocks, names, names),
    )


def _residuals(proportions: Matrix, mass: Vector) -> Matrix:
    expected = np.outer(mass, mass)
    residuals: Matrix = (proportions - expected) / np.sqrt(expected)
    return residuals


def _unadjusted(residuals: Matrix, mass: Vector, variables: int, indicator: bool) -> _Axes:
    count = axis_count(None, len(mass) - variables, "nd")
    values, vectors = r_eigen(residuals)
    values, vectors = np.where(values > _NULL, values, 0)[:count], vectors[:, :count]
    if indicator:
        return _Axes(np.sqrt(values), vectors, 1 / variables - mass)
    return _Axes(values, vectors, (residuals**2).sum(axis=1))


def _adjusted(proportions: Matrix, mass: Vector, owners: Positions) -> _Axes:
    """Decompose the Burt table without its diagonal, keeping the axes of positive association."""
    variables = len(np.unique(owners))
    between = owners[:, None] != owners
    if between.any():
        off_diagonal = proportions * between
        values, vectors = r_eigen(_residuals(off_diagonal / off_diagonal.sum(), mass))
        if count := int((values > _SMALLEST_ADJUSTED).sum()):
            inertias = (_residuals(proportions, mass) ** 2 * between).sum(axis=1)
            return _Axes(values[:count], vectors[:, :count], inertias * variables / (variables - 1))
    raise PysideError(
        "No two active variables are associated, so there is no adjusted axis.",
        'Pass lambda_="indicator".',
    )
