"""Simple correspondence analysis as the ca package scales and signs it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pyside.linalg.arrays import Matrix, Vector
from pyside.methods.conventions.geometry import Placed, check_counts, correspondence_axes, ratio
from pyside.methods.conventions.results import Result, by_axis
from pyside.methods.conventions.selection import Positions, Selection, axis_count, partition
from pyside.methods.conventions.tables import any_frame, numeric_frame
from pyside.methods.labels import axis_labels


@dataclass(frozen=True, repr=False, eq=False)
class CAResult(Result):
    """The result of `ca`, under the ca package's names.

    Supplementary points keep their places in the table, with NaN for mass and inertia.

    Attributes
    ----------
    sv
        The singular values, whose squares are the principal inertias.
    rowcoord, colcoord
        Standard coordinates.
    rowmass, colmass, rowdist, coldist, rowinertia, colinertia
        Each point's mass, chi-square distance from the centroid, and inertia.
    """

    sv: "pd.Series[float]"
    rowmass: "pd.Series[float]"
    rowdist: "pd.Series[float]"
    rowinertia: "pd.Series[float]"
    rowcoord: pd.DataFrame
    colmass: "pd.Series[float]"
    coldist: "pd.Series[float]"
    colinertia: "pd.Series[float]"
    colcoord: pd.DataFrame

    @property
    def eigenvalues(self) -> "pd.Series[float]":
        """The principal inertias."""
        return self.sv**2


def ca(
    table: pd.DataFrame | ArrayLike,
    nd: int | None = None,
    suprow: Selection = None,
    supcol: Selection = None,
) -> CAResult:
    """Run a correspondence analysis with the numbers of ``ca::ca``, LAPACK's signs included.

    Parameters
    ----------
    table : shape (rows, columns)
        A contingency table.
    nd
        The most axes to keep coordinates for; all by default.
    suprow, supcol
        Rows and columns to place on the axes without letting them shape the axes: labels, or
        positions from 0.
    """
    table = any_frame(table)
    rows, _ = partition(table.index, suprow=suprow)
    columns, _ = partition(table.columns, supcol=supcol)
    # Where a supplementary row meets a supplementary column, the cell is never used.
    tall, wide = numeric_frame(table.iloc[:, columns]), numeric_frame(table.iloc[rows])
    active = tall.iloc[rows]
    check_counts(active)
    axes = min(active.shape) - 1
    count = axis_count(nd, axes, "nd")
    geometry = correspondence_axes(active.to_numpy(), count, axes, "lapack")

    def side(
        placed: Placed, labels: pd.Index, at: Positions, mass: Vector, standard: Matrix
    ) -> tuple["pd.Series[float]", "pd.Series[float]", "pd.Series[float]", pd.DataFrame]:
        coord, masses = ratio(placed.coord, geometry.kept), np.full(len(labels), np.nan)
        coord[at], masses[at] = standard, mass
        return (
            pd.Series(masses, labels),
            pd.Series(np.sqrt(placed.squared_distances), labels),
            pd.Series(masses * placed.squared_distances, labels),
            by_axis(coord, labels, "Dim"),
        )

    placed_rows = geometry.place_row_counts(tall.to_numpy())
    placed_columns = geometry.place_column_counts(wide.to_numpy())
    return CAResult(
        pd.Series(geometry.values[:axes], axis_labels("Dim", axes)),
        *side(placed_rows, table.index, rows, geometry.row_weights, geometry.rows),
        *side(placed_columns, table.columns, columns, geometry.column_weights, geometry.columns),
    )
