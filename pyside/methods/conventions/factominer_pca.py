"""PCA as FactoMineR scales, signs and describes it."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pyside.linalg.arrays import Matrix, Vector
from pyside.methods.conventions import clouds
from pyside.methods.conventions.clouds import Cloud, FactoResult
from pyside.methods.conventions.factors import Factors
from pyside.methods.conventions.geometry import Geometry, Placed, principal_axes, ratio
from pyside.methods.conventions.selection import (
    Positions,
    Selection,
    axis_count,
    partition,
    weights_for,
)
from pyside.methods.conventions.tables import any_frame, centred

_AXIS = "Dim."


@dataclass(frozen=True, repr=False, eq=False)
class FactoPCAResult(FactoResult):
    """The result of `factominer_pca`, under FactoMineR's names.

    Attributes
    ----------
    var, ind
        The active variables and rows.
    ind_sup, quanti_sup, quali_sup
        The supplementary rows, numeric variables and categories, or None.
    centre, ecart_type
        What was subtracted from each active variable, and what it was then divided by.
    """

    var: Cloud
    ind: Cloud
    ind_sup: Cloud | None
    quanti_sup: Cloud | None
    quali_sup: Cloud | None
    centre: "pd.Series[float]"
    ecart_type: "pd.Series[float]"


def factominer_pca(
    x: pd.DataFrame | ArrayLike,
    scale_unit: bool = True,
    ncp: int = 5,
    ind_sup: Selection = None,
    quanti_sup: Selection = None,
    quali_sup: Selection = None,
    row_w: ArrayLike | None = None,
    col_w: ArrayLike | None = None,
) -> FactoPCAResult:
    """Run a PCA with the numbers of ``FactoMineR::PCA``.

    Variances are divided by n, and each axis's loadings have a positive sum. Missing values are
    replaced by their column's mean, with a warning.

    Parameters
    ----------
    x : shape (rows, variables)
    scale_unit
        Standardise the variables.
    ncp
        The most axes to keep coordinates for.
    ind_sup, quanti_sup, quali_sup
        Rows, numeric columns and categorical columns to place on the axes without letting them
        shape the axes: labels, or positions from 0.
    row_w, col_w
        A positive weight for each active row and each active column.
    """
    table = any_frame(x)
    rows, extra_rows = partition(table.index, ind_sup=ind_sup)
    columns, numeric, categorical = partition(
        table.columns, quanti_sup=quanti_sup, quali_sup=quali_sup
    )
    labels, variables = table.index[rows], table.columns[columns]
    axes = min(len(rows) - 1, len(columns))
    count = axis_count(ncp, axes, "ncp")
    sizes = weights_for(labels, row_w, "row_w")
    row_weights, column_weights = sizes / sizes.sum(), weights_for(variables, col_w, "col_w")

    values = clouds.mean_filled(table.iloc[:, columns]).to_numpy()
    z, centre, spread = _standardise(values[rows], row_weights, scale_unit)
    geometry = principal_axes(z, row_weights, column_weights, count, axes, "factominer")
    svd = clouds.singular_vectors(geometry)

    individuals = _with_distances(geometry.place_rows(z), labels)
    extra_individuals = extra_variables = categories = None
    if len(extra_rows):
        placed = geometry.place_rows((values[extra_rows] - centre) / spread)
        extra_individuals = _with_distances(placed, table.index[extra_rows])
    if len(numeric):
        extra = clouds.mean_filled(table.iloc[:, numeric]).iloc[rows]
        extra_z = _standardise(extra.to_numpy(), row_weights, scale_unit)[0]
        extra_variables = _variables(extra_z, extra.columns, geometry)
    if len(categorical):
        categories = _categories(table.iloc[:, categorical], rows, geometry, sizes.sum())
    return FactoPCAResult(
        eig=clouds.eigenvalue_table(svd.vs**2, "comp "),
        svd=svd,
        var=clouds.contributing(_variables(z, variables, geometry), svd.V, column_weights),
        ind=clouds.contributing(individuals, svd.U, row_weights),
        ind_sup=extra_individuals,
        quanti_sup=extra_variables,
        quali_sup=categories,
        centre=pd.Series(centre, variables),
        ecart_type=pd.Series(spread, variables),
    )


def _standardise(values: Matrix, weights: Vector, scale: bool) -> tuple[Matrix, Vector, Vector]:
    deviations, centre, spread = centred(values, weights)
    # A constant variable stays at 0 and adds an eigenvalue of 0.
    divisors = np.where(spread > 0, spread, 1.0) if scale else np.ones_like(spread)
    deviations /= divisors
    return deviations, centre, divisors


def _with_distances(placed: Placed, labels: pd.Index) -> Cloud:
    return replace(
        clouds.cloud(placed, labels, _AXIS),
        dist=pd.Series(np.sqrt(placed.squared_distances), labels),
    )


def _variables(z: Matrix, labels: pd.Index, geometry: Geometry) -> Cloud:
    return clouds.correlated(clouds.cloud(geometry.place_columns(z), labels, _AXIS))


def _categories(table: pd.DataFrame, rows: Positions, geometry: Geometry, total: float) -> Cloud:
    """Place each category at the centroid of its rows."""
    factors = Factors.of(table.iloc[rows])
    factors.refuse_missing(table.index[rows])
    labels = _category_labels(factors, table)
    weighted = factors.indicator.T * geometry.row_weights
    placed = geometry.place_rows(weighted @ geometry.table / weighted.sum(axis=1, keepdims=True))
    standard = ratio(placed.coord, geometry.kept)
    centroids = _with_distances(placed, labels)
    return clouds.tested(centroids, standard, factors, factors.indicator, geometry, total)


def _category_labels(factors: Factors, table: pd.DataFrame) -> pd.Index:
    """Label categories as FactoMineR does, which keeps them distinct from the numbers of rows."""
    row_numbers = frozenset(
        level for level in factors.labels() if level.isdecimal() and 0 < int(level) <= len(table)
    )
    labelled = clouds.prefixed_on_clash(factors, also=row_numbers).variables
    # A column of numbers has a rule of its own, which looks only at the smallest.
    for position, (variable, dtype) in enumerate(zip(factors.variables, table.dtypes, strict=True)):
        if dtype.kind in "iuf":
            is_row_number = variable.levels[0] in row_numbers
            labelled[position] = variable.prefixed(".") if is_row_number else variable
    return Factors(labelled).labels()
