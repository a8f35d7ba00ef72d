"""Correspondence analysis as FactoMineR scales, signs and describes it."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pyside.errors import warn
from pyside.linalg.arrays import Matrix, Vector
from pyside.methods.conventions import clouds
from pyside.methods.conventions.clouds import Cloud, FactoResult
from pyside.methods.conventions.factors import Factors
from pyside.methods.conventions.geometry import Geometry, Placed, check_counts, correspondence_axes
from pyside.methods.conventions.selection import (
    Positions,
    Selection,
    axis_count,
    partition,
    weights_for,
)
from pyside.methods.conventions.tables import any_frame, numeric_frame


@dataclass(frozen=True, repr=False, eq=False)
class FactoCAResult(FactoResult):
    """The result of `factominer_ca`, under FactoMineR's names.

    Attributes
    ----------
    row, col
        The active rows and columns.
    row_sup, col_sup, quanti_sup, quali_sup
        The supplementary rows, columns, numeric variables and categories, or None.
    marge_row, marge_col
        The masses of the active rows and columns.
    counts, total
        The active table, and the weighted sum of its cells.
    """

    row: Cloud
    col: Cloud
    row_sup: Cloud | None
    col_sup: Cloud | None
    quanti_sup: Cloud | None
    quali_sup: Cloud | None
    marge_row: "pd.Series[float]"
    marge_col: "pd.Series[float]"
    counts: pd.DataFrame
    total: float


def factominer_ca(
    x: pd.DataFrame | ArrayLike,
    ncp: int = 5,
    row_sup: Selection = None,
    col_sup: Selection = None,
    quanti_sup: Selection = None,
    quali_sup: Selection = None,
    row_w: ArrayLike | None = None,
) -> FactoCAResult:
    """Run a correspondence analysis with the numbers of ``FactoMineR::CA``.

    Rows and columns are both in principal coordinates. Empty ones are left out, with a warning.

    Parameters
    ----------
    x : shape (rows, columns)
        A contingency table.
    ncp
        The most axes to keep coordinates for.
    row_sup, col_sup
        Rows and columns of counts to place on the axes without letting them shape the axes:
        labels, or positions from 0.
    quanti_sup, quali_sup
        Columns that hold numeric and categorical descriptions of the rows.
    row_w
        A positive weight for each active row.
    """
    table = any_frame(x)
    rows, extra_rows = partition(table.index, row_sup=row_sup)
    columns, extra_columns, numeric, categorical = partition(
        table.columns, col_sup=col_sup, quanti_sup=quanti_sup, quali_sup=quali_sup
    )
    weights = weights_for(table.index[rows], row_w, "row_w")[:, None]

    def cells(some_rows: Positions, some_columns: Positions) -> Matrix:
        return numeric_frame(table.iloc[some_rows, some_columns]).to_numpy()

    active = numeric_frame(table.iloc[rows, columns])
    filled_rows = _filled(active.to_numpy().any(axis=1), active.index, "rows")
    filled_columns = _filled(active.to_numpy().any(axis=0), active.columns, "columns")
    rows, columns, weights = rows[filled_rows], columns[filled_columns], weights[filled_rows]
    active = active.iloc[filled_rows, filled_columns]
    check_counts(active)
    row_labels, column_labels = active.axes
    counts = active.to_numpy() if row_w is None else active.to_numpy() * weights

    axes = min(counts.shape) - 1
    geometry = correspondence_axes(counts, axis_count(ncp, axes, "ncp"), axes, "factominer")
    row_mass, column_mass = geometry.row_weights, geometry.column_weights
    extra_row_points = extra_column_points = variables = categories = None
    if len(extra_rows):
        placed = geometry.place_row_counts(cells(extra_rows, columns))
        extra_row_points = clouds.cloud(placed, table.index[extra_rows])
    if len(extra_columns):
        placed = geometry.place_column_counts(cells(rows, extra_columns) * weights)
        extra_column_points = clouds.cloud(placed, table.columns[extra_columns])
    if len(numeric):
        descriptions = clouds.mean_filled(table.iloc[rows, numeric])
        variables = clouds.standardised_variables(descriptions, geometry, "Dim.")
    if len(categorical):
        categories = _categories(table.iloc[rows, categorical], counts, geometry)
    return FactoCAResult(
        eig=clouds.eigenvalue_table(geometry.values[:axes] ** 2, "dim "),
        svd=clouds.singular_vectors(geometry),
        row=_active(geometry.place_rows(geometry.table), row_labels, geometry.rows, row_mass),
        col=_active(
            geometry.place_columns(geometry.table), column_labels, geometry.columns, column_mass
        ),
        row_sup=extra_row_points,
        col_sup=extra_column_points,
        quanti_sup=variables,
        quali_sup=categories,
        marge_row=pd.Series(row_mass, row_labels),
        marge_col=pd.Series(column_mass, column_labels),
        counts=active,
        total=float(counts.sum()),
    )


def _filled(filled: ArrayLike, labels: pd.Index, side: str) -> Positions:
    empty = labels[np.logical_not(filled)]
    if len(empty):
        shown = ", ".join(map(str, empty[:5])) + (", ..." if len(empty) > 5 else "")
        warn(f"Empty {side} were left out, as in FactoMineR: {shown}.")
    return np.flatnonzero(filled)


def _active(placed: Placed, labels: pd.Index, standard: Matrix, mass: Vector) -> Cloud:
    points = clouds.contributing(clouds.cloud(placed, labels), standard, mass)
    return replace(points, inertia=pd.Series(mass * placed.squared_distances, labels))


def _categories(table: pd.DataFrame, counts: Matrix, geometry: Geometry) -> Cloud:
    """Place each category as the sum of its rows."""
    factors = Factors.of(table)
    factors.refuse_missing(table.index)
    placed = geometry.place_row_counts(factors.indicator.T @ counts)
    points = clouds.cloud(placed, factors.labels("."))
    return clouds.tested(points, placed.coord, factors, factors.indicator, geometry, counts.sum())
