"""The principal axes of a table whose rows and columns have weights.

PCA and every kind of correspondence analysis differ only in the table and the weights.
"""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyside.errors import PysideError
from pyside.linalg.affine import Affine
from pyside.linalg.arrays import Matrix, Vector
from pyside.linalg.decompose import solve
from pyside.linalg.lapack import r_svd
from pyside.linalg.problem import Problem
from pyside.linalg.signs import stable_signs
from pyside.methods.checks import refuse_cells
from pyside.methods.inputs import numeric_table

Signs = Literal["factominer", "lapack"]

# A sum of unit-vector entries below this is rounding, and says nothing about a sign.
_BALANCED = 1e-10
# With this mass for an excluded category, the smallest singular values are FactoMineR's too.
_NO_MASS = 1e-15


class Placed(NamedTuple):
    """Points' principal coordinates, and their squared distances from the origin."""

    coord: Matrix
    squared_distances: Vector


@dataclass(frozen=True)
class Geometry:
    """A centred `table`, its weights, and its decomposition.

    `values` holds every singular value. `rows` and `columns` hold the standard coordinates on the
    axes that were kept: their weighted squares sum to 1.
    """

    table: Matrix
    row_weights: Vector
    column_weights: Vector
    values: Vector
    rows: Matrix
    columns: Matrix

    @property
    def kept(self) -> Vector:
        """The singular values of the axes that were kept."""
        return self.values[: self.columns.shape[1]]

    def place_rows(self, rows: Matrix) -> Placed:
        """Place rows that are centred like the table."""
        return _place(rows, self.column_weights, self.columns)

    def place_columns(self, columns: Matrix) -> Placed:
        """Place columns that are centred like the table."""
        return _place(columns.T, self.row_weights, self.rows)

    def place_row_counts(self, counts: Matrix) -> Placed:
        """Place further rows of a contingency table by their profiles."""
        return self.place_rows(_relative_profiles(counts, self.column_weights))

    def place_column_counts(self, counts: Matrix) -> Placed:
        """Place further columns of a contingency table by their profiles."""
        return self.place_columns(_relative_profiles(counts.T, self.row_weights).T)


def principal_axes(
    table: Matrix,
    row_weights: Vector,
    column_weights: Vector,
    count: int,
    rank: int,
    signs: Signs,
) -> Geometry:
    """Decompose a centred table of at most `rank` axes, keeping `count` of them."""
    row_roots, column_roots = np.sqrt(row_weights)[:, None], np.sqrt(column_weights)[:, None]
    weighted = table * row_roots
    weighted *= column_roots.T
    # FactoMineR leaves a single axis of a tall table as LAPACK returns it.
    if signs == "lapack" or (count == 1 and table.shape[0] > table.shape[1]):
        left, values, right = r_svd(weighted)
        left, right = left[:, :count], right[:, :count]
    else:
        axes = solve(Problem.in_memory(Affine(weighted), rank), "auto", count)
        values, right = axes.values, axes.vectors * positive_sum_signs(axes.vectors)
        real = values[:count] > axes.resolution
        left = weighted @ np.divide(right, values[:count], out=np.zeros_like(right), where=real)
    rows, columns = left / row_roots, right / column_roots
    return Geometry(table, row_weights, column_weights, values, rows, columns)


def correspondence_axes(counts: Matrix, count: int, rank: int, signs: Signs) -> Geometry:
    """Decompose a contingency table's departures from independence."""
    row_totals, column_totals = counts.sum(axis=1), counts.sum(axis=0)
    row_mass, column_mass = row_totals / row_totals.sum(), column_totals / row_totals.sum()
    profiles = _relative_profiles(counts, column_mass)
    return principal_axes(profiles, row_mass, column_mass, count, rank, signs)


def specific_axes(counts: Matrix, kept: NDArray[np.intp], count: int, rank: int) -> Geometry:
    """Decompose only the `kept` columns, under the whole table's margins. The rest weigh 0."""
    row_mass, column_mass = counts.sum(axis=1) / counts.sum(), counts.sum(axis=0) / counts.sum()
    profiles, weights = _relative_profiles(counts, column_mass), np.zeros_like(column_mass)
    weights[kept] = column_mass[kept]
    axes = principal_axes(profiles, row_mass, weights.clip(_NO_MASS), count, rank, "factominer")
    # Dividing by the root of so small a mass would lose half the digits.
    columns = ratio(axes.place_columns(profiles).coord, axes.kept)
    columns[kept] = axes.columns[kept]
    return replace(axes, column_weights=weights, columns=columns)


def positive_sum_signs(vectors: Matrix) -> Vector:
    """Return the signs that make each column's sum positive; the stable rule settles a sum of 0."""
    sums = vectors.sum(axis=0)
    balanced = np.abs(sums) <= _BALANCED * np.linalg.norm(vectors, axis=0)
    return np.where(balanced, stable_signs(vectors), np.sign(sums))


def check_counts(counts: pd.DataFrame) -> None:
    """Refuse a contingency table with a negative cell or an empty row or column."""
    cells = counts.to_numpy()
    if cells.min(initial=0) < 0:
        fix = "Correspondence analysis needs counts, or other values of at least 0."
        refuse_cells(numeric_table(counts), lambda block: block < 0, "negative", fix)
    for side, labels, axis in (("Row", counts.index, 1), ("Column", counts.columns, 0)):
        filled = cells.any(axis=axis)
        if not filled.all():
            raise PysideError(
                f'{side} "{labels[int(filled.argmin())]}" is empty, so it has no profile.',
                "Leave it out.",
            )


def ratio(numerator: Matrix, denominator: Matrix) -> Matrix:
    """Divide, giving NaN for a point at the origin, whose angle to an axis is undefined."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return numerator / denominator


def _relative_profiles(counts: Matrix, mass: Vector) -> Matrix:
    profiles = ratio(counts, counts.sum(axis=1, keepdims=True))
    profiles /= mass
    profiles -= 1
    return profiles


def _place(points: Matrix, weights: Vector, standard: Matrix) -> Placed:
    squared_distances = np.einsum("ij,ij,j->i", points, points, weights)
    return Placed(points @ (standard * weights[:, None]), squared_distances)
