"""Multiple correspondence analysis as FactoMineR scales, signs and describes it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from pyside.errors import PysideError
from pyside.linalg.arrays import Matrix
from pyside.methods.conventions import clouds
from pyside.methods.conventions.clouds import Cloud, FactoResult
from pyside.methods.conventions.factors import Factor, Factors, blanks_numbered
from pyside.methods.conventions.geometry import (
    Geometry,
    Placed,
    check_counts,
    correspondence_axes,
    specific_axes,
)
from pyside.methods.conventions.selection import (
    Selection,
    axis_count,
    partition,
    weights_for,
)
from pyside.methods.conventions.tables import any_frame
from pyside.methods.options import one_of

Collation = Callable[[list[str]], list[str]]
_YES_OR_NO = frozenset("yYnN")


@dataclass(frozen=True, repr=False, eq=False)
class FactoMCAResult(FactoResult):
    """The result of `factominer_mca`, under FactoMineR's names.

    Attributes
    ----------
    ind, var
        The active rows and categories.
    ind_sup, quali_sup, quanti_sup
        The supplementary rows, categories and numeric variables, or None.
    excl
        The categories that were left out of a specific analysis, or None.
    marge_row, marge_col
        The masses of the active rows and categories.
    answers
        The table with each answer under the label that its category has in the result.
    """

    ind: Cloud
    var: Cloud
    ind_sup: Cloud | None
    quali_sup: Cloud | None
    quanti_sup: Cloud | None
    excl: Cloud | None
    marge_row: "pd.Series[float]"
    marge_col: "pd.Series[float]"
    answers: pd.DataFrame


def factominer_mca(
    x: pd.DataFrame | ArrayLike,
    ncp: int = 5,
    ind_sup: Selection = None,
    quanti_sup: Selection = None,
    quali_sup: Selection = None,
    row_w: ArrayLike | None = None,
    method: Literal["Indicator", "Burt"] = "Indicator",
    *,
    excl: Selection = None,
    collate: Collation = sorted,
) -> FactoMCAResult:
    """Run a multiple correspondence analysis with the numbers of ``FactoMineR::MCA``.

    Rows and categories are both in principal coordinates. A missing answer is a category.

    Parameters
    ----------
    x : shape (rows, variables)
        One categorical answer in each cell.
    ncp
        The most axes to keep coordinates for.
    ind_sup, quanti_sup, quali_sup
        Rows, numeric columns and categorical columns to place on the axes without letting them
        shape the axes: labels, or positions from 0.
    row_w
        A positive weight for each active row.
    method
        "Burt" squares the eigenvalues and scales the categories to match.
    excl
        Categories that are not to shape the axes, for a specific analysis: labels, or positions
        from 0 among the active categories. `eig` then has Benzécri's modified rates too.
    collate
        Sorts a variable's labels, which FactoMineR does when any answer is missing.
    """
    burt = one_of("method", method, ("Indicator", "Burt")) == "Burt"
    table = any_frame(x)
    rows, extra_rows = partition(table.index, ind_sup=ind_sup)
    columns, numeric, categorical = partition(
        table.columns, quanti_sup=quanti_sup, quali_sup=quali_sup
    )
    labels = table.index[rows]
    weights = weights_for(labels, row_w, "row_w")
    questions = np.sort(np.concatenate([columns, categorical]))
    factors = _labelled_factors(table.iloc[:, questions], collate)
    active = factors.pick(np.searchsorted(questions, columns))
    prefixed = Factors([v.prefixed(".", only=_YES_OR_NO) for v in active.variables])
    categories = blanks_numbered(prefixed.labels())

    members = active.indicator[rows]
    counts = members * weights[:, None]
    check_counts(pd.DataFrame(counts, labels, categories, copy=False))
    axes = min(len(categories) - len(active), len(rows) - 1)
    kept, junk = partition(categories, excl=excl)
    # FactoMineR keeps the order in which they are given only for positions.
    if not np.issubdtype(np.asarray(excl).dtype, np.integer):
        junk.sort()
    if len(junk) and (burt or len(extra_rows)):
        raise PysideError("excl is not supported with the Burt table or supplementary rows.")
    count = axis_count(ncp, min(axes, len(kept)), "ncp")
    if len(junk):
        geometry = specific_axes(counts, kept, count, axes)
    else:
        geometry = correspondence_axes(counts, count, axes, "factominer")

    def category_cloud(variables: Factors, names: pd.Index) -> Cloud:
        indicator = variables.indicator[rows]
        placed = _place_categories(indicator * weights[:, None], members, geometry, burt)
        points = clouds.cloud(placed, names)
        return clouds.tested(points, placed.coord, variables, indicator, geometry, weights.sum())

    extra_individuals = extra_categories = extra_variables = None
    if len(extra_rows):
        placed = geometry.place_row_counts(active.indicator[extra_rows])
        extra_individuals = clouds.cloud(placed, table.index[extra_rows])
    if len(categorical):
        extra = factors.pick(np.searchsorted(questions, categorical))
        extra_categories = category_cloud(extra, blanks_numbered(extra.labels()))
    if len(numeric):
        descriptions = clouds.mean_filled(table.iloc[:, numeric]).iloc[rows]
        extra_variables = clouds.standardised_variables(descriptions, geometry, "Dim ")
    individuals = clouds.cloud(geometry.place_rows(geometry.table), labels)
    eig = clouds.eigenvalue_table(geometry.values[:axes] ** (4 if burt else 2), "dim ")
    placed_categories = category_cloud(active, categories)
    var = clouds.contributing(placed_categories, geometry.columns, geometry.column_weights)
    if len(junk):
        # A variable explains only what its remaining categories contribute.
        inertias = (geometry.columns * geometry.kept) ** 2 * geometry.column_weights[:, None]
        eta2 = pd.DataFrame(inertias, columns=var.coord.columns).groupby(active.owners).sum()
        var = replace(_some_categories(var, kept), eta2=len(active) * eta2.set_axis(active.names))
    return FactoMCAResult(
        eig=_with_modified_rates(eig, len(active)) if len(junk) else eig,
        svd=clouds.singular_vectors(geometry),
        ind=clouds.contributing(individuals, geometry.rows, geometry.row_weights),
        var=var,
        excl=_some_categories(replace(placed_categories, eta2=None), junk) if len(junk) else None,
        ind_sup=extra_individuals,
        quali_sup=extra_categories,
        quanti_sup=extra_variables,
        marge_row=pd.Series(geometry.row_weights, labels),
        marge_col=pd.Series(geometry.column_weights, categories),
        answers=_relabelled(table, questions.tolist(), factors),
    )


def _with_modified_rates(eig: pd.DataFrame, questions: int) -> pd.DataFrame:
    excess = (eig["eigenvalue"] - 1 / questions).clip(lower=0) ** 2
    rates = (100 * excess / excess.sum()).round(2)
    return eig.assign(**{"modified rates": rates, "cumulative modified rates": rates.cumsum()})


def _some_categories(points: Cloud, positions: NDArray[np.intp]) -> Cloud:
    tables = {name: getattr(points, name) for name in ("coord", "cos2", "contrib", "v_test")}
    return replace(points, **{n: t.iloc[positions] for n, t in tables.items() if t is not None})


def _place_categories(counts: Matrix, members: Matrix, geometry: Geometry, burt: bool) -> Placed:
    """Place categories as columns of the indicator table, or as rows of the Burt table."""
    if burt:
        return geometry.place_row_counts(counts.T @ members)
    return geometry.place_column_counts(counts)


def _labelled_factors(table: pd.DataFrame, collate: Collation) -> Factors:
    factors = clouds.prefixed_on_clash(Factors.of(table))
    if not table.isna().any(axis=None):
        return factors
    return Factors([_with_missing_level(variable, collate) for variable in factors.variables])


def _with_missing_level(variable: Factor, collate: Collation) -> Factor:
    # Placed last, the new level is the one that the code -1 picks.
    levels = variable.levels + [f"{variable.name}.NA"] * bool((variable.codes < 0).any())
    ordered = collate(levels)
    return Factor(
        variable.name, ordered, pd.Index(ordered).get_indexer(pd.Index(levels))[variable.codes]
    )


def _relabelled(table: pd.DataFrame, positions: list[int], factors: Factors) -> pd.DataFrame:
    answers = table.copy()
    for position, variable in zip(positions, factors.variables, strict=True):
        answers.isetitem(
            position, pd.Categorical.from_codes(variable.codes, pd.Index(variable.levels))
        )
    return answers
