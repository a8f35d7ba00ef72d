"""The psych package's `principal`, with its print and summary methods."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.methods.conventions import principal as conventions
from pyside.methods.conventions.rotation import ROTATIONS
from pyside.methods.conventions.tables import is_symmetric
from pyside.methods.options import one_of
from pyside.methods.scaling import scale
from pyside.rtypes import Array, RList
from pyside.runtime.base.building import fields_of, matrix, record, vector
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.maths.rounding import round_, signif
from pyside.runtime.dispatch import method
from pyside.runtime.io.console import cat
from pyside.runtime.multivariate.factanal import bartlett_size, degrees_of_freedom
from pyside.runtime.multivariate.loadings import as_loadings
from pyside.runtime.multivariate.orientation import Orient, oriented
from pyside.runtime.multivariate.values import as_r, table_of
from pyside.runtime.printing.layout import Column, matrix_lines
from pyside.runtime.printing.values import emit, print_
from pyside.runtime.registry import implements
from pyside.runtime.text.cells import rounded_cells
from pyside.runtime.text.numbers import format_numbers
from pyside.runtime.text.visibility import invisible

# psych's diagnostics for factor scores, which say nothing about components.
_OMITTED = ("stats", "valid", "R2")
# For a singular matrix, these say only how psych has made it regular.
_NEED_INVERSE = ("objective", "null.model", "criteria", "STATISTIC", "PVAL", "r.scores")


@implements("principal", "pca", kind="list", package="psych")
def principal(
    r: Any,
    nfactors: Any = 1,
    residuals: bool = False,
    rotate: str = "varimax",
    n_obs: Any = pd.NA,
    covar: bool = False,
    *,
    scores: bool = True,
    cor: str = "cor",
    method: str = "regression",
    orient: Orient = None,
) -> Any:
    """Extract and rotate components from data or from a correlation matrix.

    As in R, the result holds the residuals whatever `residuals` says, and components have the
    same scores by every `method`. On data, `covar` alone only leaves the scores unstandardised:
    it takes ``cor="cov"`` to analyse their covariances.
    """
    rotation = one_of("rotate", rotate, ROTATIONS)
    table = table_of(r, "principal")
    of_data = one_of("cor", cor, ("cor", "cov")) == "cov"
    in_units = covar if is_symmetric(table) else of_data
    fit = conventions.principal(table, nfactors or table.shape[1], rotation, covar=bool(in_units))
    n_obs = n_obs if fit.scores is None else len(fit.scores)
    scored = fit.scores if scores else None
    if scored is not None and covar and not of_data:
        rows = np.asarray(scale(table, scale=False))
        scored = pd.DataFrame(rows @ fit.weights.to_numpy(), scored.index, scored.columns)
    oblique = rotation == "promax" and len(fit.phi) > 1
    measures = _goodness_of_fit(fit, np.nan if pd.isna(n_obs) else n_obs)
    fields = {
        "values": vector(fit.values),
        "rotation": rotation,
        "n.obs": n_obs,
        "communality": as_r(fit.communality),
        "loadings": as_loadings(fit.loadings),
        "fit": measures["fit"],
        "fit.off": measures["fit.off"],
        "fn": "principal",
        "Phi": as_r(fit.phi) if oblique else None,
        "uniquenesses": as_r(fit.uniquenesses),
        "complexity": as_r(fit.complexity),
        **measures,
        "weights": as_r(fit.weights if scored is not None else fit.weights.reset_index(drop=True)),
        "r.scores": as_r(fit.phi),
        "rot.mat": fit.rot_mat,
        "Vaccounted": as_r(_variance_accounted(fit)),
        "r": as_r(fit.r),
        "Structure": as_r(fit.structure) if oblique else as_loadings(fit.structure),
        "scores": None if scored is None else as_r(scored),
    }
    omitted = _OMITTED + _NEED_INVERSE * fit.is_singular
    if fit.is_singular and scored is not None:
        fields["weights"] = fields["Structure"]
    present = {n: field for n, field in fields.items() if field is not None and n not in omitted}
    return oriented(record(present, "psych", "principal", omitted=omitted), orient)


def _variance_accounted(fit: conventions.PrincipalResult) -> pd.DataFrame:
    rows = {"SS loadings": fit.eigenvalues, "Proportion Var": fit.proportion}
    if len(fit.phi) > 1:
        explained = fit.eigenvalues / fit.eigenvalues.sum()
        rows["Cumulative Var"] = fit.cumulative
        rows["Proportion Explained"] = explained
        rows["Cumulative Proportion"] = explained.cumsum()
    return pd.DataFrame(rows).T


def _goodness_of_fit(fit: conventions.PrincipalResult, n: float) -> dict[str, Any]:
    """Return psych's measures of how well the components reproduce the correlations."""
    from scipy.special import chdtrc

    r, (p, k) = fit.r.to_numpy(), fit.loadings.shape
    model = fit.structure.to_numpy() @ fit.loadings.to_numpy().T
    residual = r - model
    # psych counts each pair's residual once, and each pair's correlation twice.
    misfit = np.sum(np.tril(residual, -1) ** 2)
    np.fill_diagonal(model, np.diag(r))
    relative = np.linalg.lstsq(model, r)[0]
    # With every component kept the fit is perfect, and what arithmetic would give is rounding.
    objective = np.trace(relative) - np.linalg.slogdet(relative)[1] - p if k < p else 0.0
    dof = degrees_of_freedom(p, k)
    statistic = max(objective * bartlett_size(n, p, k), 0)

    def tail(chi_square: float) -> Any:
        return chdtrc(dof, chi_square) if dof > 0 and np.isfinite(n) else pd.NA

    return {
        "fit": 1 - np.sum(residual**2) / np.sum(r**2),
        "fit.off": 1 - misfit / (np.sum(r**2) - np.trace(r)),
        "chi": misfit * n,
        "EPVAL": tail(misfit * n) if np.isfinite(n) or dof <= 0 else np.nan,
        "objective": objective,
        "residual": matrix(residual, fit.r.index, fit.r.columns),
        "rms": np.sqrt(misfit / (p * (p - 1))),
        "factors": k,
        "dof": dof,
        "null.dof": p * (p - 1) / 2,
        "null.model": np.trace(r) - p - np.linalg.slogdet(r)[1],
        "criteria": vector([objective, np.nan, np.nan], ("objective", "", "")),
        "STATISTIC": statistic if np.isfinite(n) else None,
        "PVAL": tail(statistic),
    }


@method("print", "principal")
def _print_principal(
    x: RList, digits: int = 2, cut: float | None = None, sort: bool = False
) -> RList:
    print("Principal Components Analysis")
    if np.allclose(np.diag(x.r), 1):
        print("Standardized loadings (pattern matrix) based upon correlation matrix")
        _print_loadings(x, digits, cut or 0, sort)
        print()
        print_(round_(x.Vaccounted, digits))
    elif cut or sort:
        raise PysideError("print() of components of covariances takes neither cut nor sort.")
    else:
        _print_in_units(x, digits)
    if "Phi" in fields_of(x):
        print("\n With component correlations of ")
        print_(round_(x.Phi, digits))
    cat("\nMean item complexity = ", round_(np.mean(x.complexity), 1))
    components = "component is" if x.factors == 1 else "components are"
    cat("\nTest of the hypothesis that", x.factors, components, "sufficient.\n")
    cat("\nThe root mean square of the residuals (RMSR) is ", round_(x.rms, digits), "\n")
    if not pd.isna(x.chi):
        chi, p = round_(x.chi, digits), signif(x.EPVAL, digits)
        cat(" with the empirical chi square ", chi, " with prob < ", p, "\n")
    cat("\nFit based upon off diagonal values =", round_(x.fit_off, digits))
    return x


def _print_loadings(x: RList, digits: int, cut: float, sort: bool) -> None:
    loadings = x.loadings.to_numpy()
    sizes, order, columns = np.abs(loadings), np.arange(len(loadings)), []
    if sort:
        order = np.lexsort((-sizes.max(axis=1), sizes.argmax(axis=1)))
        heading = "V" if loadings.shape[1] == 1 else "item"
        columns.append(Column(heading, list(strings(order + 1))))
    if cut:
        cells = rounded_cells(loadings[order], digits)
        cells[sizes[order] < cut] = " " * len(cells[0, 0])
    else:
        cells = np.column_stack([rounded_cells(column, digits) for column in loadings[order].T])
    columns += [Column(name, list(cells[:, i])) for i, name in enumerate(x.loadings.columns)]
    for heading, values in (("h2", x.communality), ("u2", x.uniquenesses), ("com", x.complexity)):
        columns.append(Column(heading, format_numbers(np.asarray(values)[order], digits)))
    emit(matrix_lines(list(map(str, x.loadings.index[order])), columns))


def _print_in_units(x: RList, digits: int) -> None:
    """Print the loadings on covariances, and again as they are for variables of unit variance."""
    variances, (p, k) = np.diag(x.r), x.loadings.shape
    loadings, names, rows = x.loadings.to_numpy(), x.loadings.columns, [*map(str, x.loadings.index)]
    parts = np.column_stack([x.communality, x.uniquenesses])
    shares = parts / variances[:, None]

    def columns(headings: Iterable[str], table: Array) -> list[Column]:
        pairs = zip(headings, table.T, strict=True)
        return [Column(heading, format_numbers(values, digits)) for heading, values in pairs]

    print("Unstandardized loadings (pattern matrix) based upon covariance matrix")
    table = np.column_stack([round_(loadings, digits), parts, shares])
    emit(matrix_lines(rows, columns([*names, "h2", "u2", "H2", "U2"], table)))
    print()
    print_(round_(x.Vaccounted, digits))
    print("\n Standardized loadings (pattern matrix)")
    standard = loadings / np.sqrt(variances)[:, None]
    shown = columns(names, rounded := round_(standard, digits))
    if k == 1:
        shown = [Column(names[0], list(strings(rounded)))]
    numbers = Column("V" if k == 1 else "item", list(strings(np.arange(1, p + 1))))
    emit(matrix_lines(rows, [numbers, *shown, *columns(("h2", "u2"), shares)]))
    # Only for several uncorrelated components does psych sum the standardised loadings.
    is_summed = k > 1 and "Phi" not in fields_of(x)
    sums = (standard**2).sum(axis=0) if is_summed else p * x.Vaccounted.to_numpy()[1]
    lines = {"SS loadings": sums, "Proportion Var": sums / p}
    if k > 1:
        lines["Cumulative Var"] = sums.cumsum() / p
        lines["Cum. factor Var"] = sums.cumsum() / sums.sum()
    print()
    print_(round_(matrix([*lines.values()], lines, names), digits))


@method("summary", "principal")
def _summarise_principal(fit: RList, digits: int = 2) -> None:
    if "objective" not in fields_of(fit):
        raise PysideError("A singular correlation matrix has no test of fit.", "Print the fit.")
    factors = "factor is" if fit.factors == 1 else "factors are"
    cat("\n\nTest of the hypothesis that", fit.factors, factors, "sufficient.")
    objective = round_(fit.objective, digits)
    cat("\nThe degrees of freedom for the model is", fit.dof, " and the objective function was ")
    cat("", objective, "\n")
    if not pd.isna(fit.n_obs):
        statistic, p = round_(fit.STATISTIC, digits), signif(fit.PVAL, digits)
        cat("The number of observations was ", fit.n_obs, " with Chi Square = ", statistic, "")
        cat(" with prob < ", p, "\n")
    cat("\nThe root mean square of the residuals (RMSA) is ", round_(fit.rms, digits), "\n")
    if "Phi" in fields_of(fit):
        print("\n With component correlations of ")
        print_(round_(fit.Phi, digits))
    return invisible(None)
