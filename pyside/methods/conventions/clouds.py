"""The blocks of FactoMineR's results: points on the axes, and aids to reading them."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from pyside.errors import warn
from pyside.linalg.arrays import Matrix, Vector
from pyside.methods.conventions.factors import Factors
from pyside.methods.conventions.geometry import Geometry, Placed, ratio
from pyside.methods.conventions.results import Result, by_axis
from pyside.methods.conventions.tables import centred, numeric_frame
from pyside.methods.labels import axis_labels


@dataclass(frozen=True, repr=False, eq=False)
class Cloud:
    """Points on the principal axes. A field that does not apply to them is None.

    Attributes
    ----------
    coord
        Principal coordinates.
    cos2
        The share of each point's squared distance from the origin that lies along each axis.
    contrib
        The percentage of each axis's inertia that each point supplies.
    cor
        Each variable's correlation with each axis.
    dist
        Each point's distance from the origin.
    inertia
        Each point's mass times its squared distance.
    v_test
        Each category's coordinate as a standard normal deviate, were its rows drawn at random.
    eta2
        The share of each axis's variance that each categorical variable explains.
    """

    coord: pd.DataFrame
    cos2: pd.DataFrame
    contrib: pd.DataFrame | None = None
    cor: pd.DataFrame | None = None
    dist: "pd.Series[float] | None" = None
    inertia: "pd.Series[float] | None" = None
    v_test: pd.DataFrame | None = None
    eta2: pd.DataFrame | None = None

    def __repr__(self) -> str:
        filled = (name for name, value in vars(self).items() if value is not None)
        return f"coord\n{self.coord!r}\nFields: {', '.join(filled)}"


@dataclass(frozen=True, eq=False)
class SingularVectors:
    """All singular values `vs`, and standard coordinates `U` of the rows and `V` of the columns."""

    vs: Vector
    U: Matrix
    V: Matrix


@dataclass(frozen=True, repr=False, eq=False)
class FactoResult(Result):
    """What FactoMineR's analyses share: the table `eig` of eigenvalues, and the `svd`."""

    eig: pd.DataFrame
    svd: SingularVectors

    @property
    def eigenvalues(self) -> "pd.Series[float]":
        """The first column of `eig`."""
        return self.eig["eigenvalue"]


def eigenvalue_table(eigenvalues: Vector, prefix: str) -> pd.DataFrame:
    """Tabulate eigenvalues under FactoMineR's headings."""
    percentages = 100 * ratio(eigenvalues, eigenvalues.sum(keepdims=True))
    columns = {
        "eigenvalue": eigenvalues,
        "percentage of variance": percentages,
        "cumulative percentage of variance": percentages.cumsum(),
    }
    return pd.DataFrame(columns, axis_labels(prefix, len(eigenvalues)))


def singular_vectors(geometry: Geometry) -> SingularVectors:
    """Return the decomposition, less the null axis that centring gives a wide table."""
    return SingularVectors(
        geometry.values[: len(geometry.rows) - 1], geometry.rows, geometry.columns
    )


def cloud(placed: Placed, labels: pd.Index, prefix: str = "Dim ") -> Cloud:
    """Label points given by their coordinates and squared distances."""
    coord, squared_distances = placed
    cos2 = ratio(coord**2, squared_distances[:, None])
    return Cloud(by_axis(coord, labels, prefix), by_axis(cos2, labels, prefix))


def contributing(points: Cloud, standard: Matrix, weights: Vector) -> Cloud:
    """Add the contributions of active points, from their standard coordinates."""
    return replace(points, contrib=_like(points, 100 * weights[:, None] * standard**2))


def correlated(points: Cloud) -> Cloud:
    """Add the correlations of centred variables with the axes."""
    return replace(
        points,
        cor=_like(points, np.copysign(np.sqrt(points.cos2.to_numpy()), points.coord.to_numpy())),
    )


def standardised_variables(table: pd.DataFrame, geometry: Geometry, prefix: str) -> Cloud:
    """Place supplementary numeric variables at their correlations with the axes."""
    deviations, _, spread = centred(table.to_numpy(), geometry.row_weights)
    return cloud(geometry.place_columns(ratio(deviations, spread)), table.columns, prefix)


def tested(
    categories: Cloud,
    standard: Matrix,
    factors: Factors,
    members: Matrix,
    geometry: Geometry,
    total: float,
) -> Cloud:
    """Add the v-tests of categories and the correlation ratios of their variables.

    `standard` holds their coordinates in units of the rows' spread, `members` is the indicator
    of the active rows, and `total` is the number of observations that those rows stand for.
    """
    mass = geometry.row_weights @ members
    sizes = mass * total
    # Weights that sum to 1 give no population for the rows to be drawn from without replacement.
    precision = ratio(sizes * (total - 1), total - sizes) if total > 1 else sizes
    sums = members.T @ (geometry.rows * geometry.row_weights[:, None])
    explained = pd.DataFrame(ratio(sums**2, mass[:, None]), columns=categories.coord.columns)
    return replace(
        categories,
        v_test=_like(categories, standard * np.sqrt(precision)[:, None]),
        eta2=explained.groupby(factors.owners).sum().set_axis(factors.names),
    )


def mean_filled(table: pd.DataFrame) -> pd.DataFrame:
    """Return numeric columns with each gap filled by its column's mean, with a warning."""
    numbers = numeric_frame(table, allow_missing=True)
    gaps = int(np.isnan(numbers.to_numpy()).sum())
    if not gaps:
        return numbers
    warn(f"Missing values ({gaps}) were replaced by their column's mean, as in FactoMineR.")
    values = numbers.to_numpy()
    filled = np.where(np.isnan(values), numbers.mean().to_numpy(), values)
    return numeric_frame(pd.DataFrame(filled, numbers.index, numbers.columns))


def prefixed_on_clash(factors: Factors, also: frozenset[str] = frozenset()) -> Factors:
    """Put a variable's name before its levels if another variable, or `also`, has one of them."""
    levels = factors.labels()
    taken = set(levels[levels.duplicated()]) | also
    return Factors(
        [
            variable if taken.isdisjoint(variable.levels) else variable.prefixed("_")
            for variable in factors.variables
        ]
    )


def _like(points: Cloud, values: Matrix) -> pd.DataFrame:
    return pd.DataFrame(values, points.coord.index, points.coord.columns, copy=False)
