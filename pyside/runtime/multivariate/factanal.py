"""``factanal``: factor analysis by maximum likelihood.

R stops its search early, so its answer depends on the path. This one starts where R does and takes
the same steps, by L-BFGS-B under the same settings.
"""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.methods.conventions.geometry import positive_sum_signs
from pyside.methods.conventions.rotation import ROTATIONS, rotation_matrix
from pyside.methods.conventions.tables import correlations_of, is_singular, numeric_frame
from pyside.rtypes import Array, Labels, RList, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import NO_CALL, fields_of, matrix, record, vector
from pyside.runtime.base.coercion import doubles, integer
from pyside.runtime.base.constants import NA
from pyside.runtime.base.indexing.items import field
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.dispatch import method
from pyside.runtime.multivariate.association import cov
from pyside.runtime.multivariate.formulas import rows_to_analyse
from pyside.runtime.multivariate.scaling import scale
from pyside.runtime.multivariate.values import square_matrix, table_of
from pyside.runtime.printing.values import print_
from pyside.runtime.registry import implements
from pyside.runtime.stats.optimising.bounded import Box, minimise
from pyside.runtime.text.numbers import number_text

# R's lower bound on a uniqueness, and the unit in which its search measures one.
_LOWEST, _UNIT = 0.005, 0.01
_CRITERIA = ["objective", "counts.function", "counts.gradient"]


@implements("factanal", kind="list")
def factanal(
    x: Any = None,
    factors: Any = None,
    data: Any = None,
    *,
    covmat: Any = None,
    n_obs: Any = NA,
    subset: Any = None,
    na_action: Any = None,
    start: Any = None,
    scores: Any = "none",
    rotation: str = "varimax",
    lower: float = _LOWEST,
) -> RList:
    """Fit `factors` common factors to a table or a formula, or to the covariances `covmat`."""
    from scipy.special import chdtrc

    scores = choice(scores, ["none", "regression", "Bartlett"])
    rotation, count = choice(rotation, ROTATIONS), integer(factors)
    rows = rows_to_analyse(x, data, subset, na_action, "factanal") if covmat is None else None
    if rows:
        covmat, n_obs = cov(numeric_frame(rows.table)), len(rows.table)
    elif scores != "none":
        raise PysideError("factanal() gives scores only for data, not for covmat.")
    elif isinstance(covmat, RList | dict):
        covmat, n_obs = field(covmat, "cov"), fields_of(covmat).get("n.obs", NA)
    correlation, names = _correlations(covmat)
    size = len(correlation)
    freedom = degrees_of_freedom(size, count)
    if size < 3 or not 0 < count < size or freedom < 0:
        raise PysideError(f"factanal(): {size} variables cannot have {count} factors.")

    uniquenesses, discrepancy, evaluations = _search(correlation, count, start, lower)
    loadings, rotmat = _rotated(_fit_at(uniquenesses, correlation, count)[1], rotation)
    titles = [f"Factor{number + 1}" for number in range(count)]
    fit = {
        "converged": True,
        "loadings": matrix(loadings, names, titles, {"class": "loadings"}),
        "uniquenesses": vector(uniquenesses, names),
        "correlation": matrix(correlation, names, names),
        "criteria": vector([discrepancy, evaluations, evaluations], _CRITERIA),
        "factors": factors,
        "dof": np.float64(freedom),
        "method": "mle",
        **({} if rotmat is None else {"rotmat": rotmat}),
        **(rows.fields() if rows else {}),
    }
    if rows and scores != "none":
        weights = _score_weights(scores, loadings, uniquenesses, correlation)
        standard = unpack(scale(rows.table))
        fit["scores"] = rows.padded(matrix(standard.data @ weights, standard.dimnames[0], titles))
    if freedom and not unpack(n_obs).missing.any():
        statistic = bartlett_size(n_obs, size, count) * discrepancy
        fit["STATISTIC"] = vector(statistic, ["objective"])
        fit["PVAL"] = vector(chdtrc(freedom, statistic), ["objective"])
    return record({**fit, "n.obs": n_obs, **NO_CALL}, "factanal")


def degrees_of_freedom(variables: int, factors: int) -> float:
    """Return how many more correlations there are than a factor model has parameters."""
    return ((variables - factors) ** 2 - variables - factors) / 2


def bartlett_size(rows: Any, variables: int, factors: int = 0) -> Any:
    """Return Bartlett's multiplier, which makes a discrepancy nearly chi-squared."""
    return rows - 1 - (2 * variables + 5) / 6 - 2 * factors / 3


def _correlations(covmat: Any) -> tuple[Array, Labels]:
    covariances = square_matrix(covmat, "factanal")
    correlation, _ = correlations_of(numeric_frame(table_of(covariances, "factanal")))
    if is_singular(correlation):
        raise PysideError("factanal(): the correlations are singular.", "Leave a variable out.")
    return correlation, covariances.dimnames[1]


def _fit_at(uniquenesses: Array, correlation: Array, count: int) -> tuple[float, Array]:
    """Return the discrepancy, and the best loadings, for these uniquenesses."""
    root = np.sqrt(uniquenesses)
    values, vectors = np.linalg.eigh(correlation / np.outer(root, root))
    values, vectors = values[::-1], vectors[:, ::-1]
    loadings = root[:, None] * vectors[:, :count] * np.sqrt((values[:count] - 1).clip(0))
    rest = values[count:]
    return (rest - np.log(rest) - 1).sum(), loadings


def _search(correlation: Array, count: int, start: Any, lower: float) -> tuple[Array, float, int]:
    """Return the best uniquenesses, their discrepancy, and how many others were tried."""

    def discrepancy_and_slope(units: Array) -> tuple[float, Array]:
        uniquenesses = units * _UNIT
        discrepancy, loadings = _fit_at(uniquenesses, correlation, count)
        excess = np.square(loadings).sum(axis=1) + uniquenesses - 1
        return discrepancy, excess / uniquenesses**2 * _UNIT

    if not 0 < lower < 1:
        raise PysideError(f"factanal(): lower is {lower:g}.", "Give a number between 0 and 1.")
    box = Box(lower / _UNIT, 1 / _UNIT)
    searches = [
        minimise(discrepancy_and_slope, guess / _UNIT, box)
        for guess in _starts(correlation, count, start)
    ]
    if not any(searches):
        raise PysideError(
            "factanal() is unable to optimize from its starting value.",
            "Raise `lower`, or ask for fewer factors.",
        )
    best, evaluations = min(filter(None, searches), key=lambda search: search[0].value)
    return best.x * _UNIT, best.value, evaluations


def _starts(correlation: Array, count: int, start: Any) -> Array:
    """Return a row of uniquenesses for each search."""
    size = len(correlation)
    if start is None:
        start = (1 - count / size / 2) / np.linalg.inv(correlation).diagonal()
    if len(unpack(start).data) != size or not np.isfinite(doubles(start)).all():
        raise PysideError(f"factanal(): start needs {size} rows of numbers, one for each variable.")
    return np.reshape(doubles(start), (-1, size))


def _rotated(loadings: Array, rotation: str) -> tuple[Array, Array | None]:
    """Return the rotated loadings, and the matrix that rotated them if any did."""
    loadings = loadings @ _tidying(loadings)
    if rotation == "none" or loadings.shape[1] == 1:
        return loadings, None
    rotmat = rotation_matrix(loadings, rotation)
    rotmat = rotmat @ _tidying(loadings @ rotmat)
    return loadings @ rotmat, rotmat


def _tidying(loadings: Array) -> Array:
    """Return the matrix that puts the largest factor first, and makes each one's sum positive."""
    order = np.argsort(-np.square(loadings).sum(axis=0), kind="stable")
    return np.diag(positive_sum_signs(loadings))[:, order]


def _score_weights(kind: str, loadings: Array, uniquenesses: Array, correlation: Array) -> Array:
    if kind == "regression":
        return np.linalg.solve(correlation, loadings)
    weighted = loadings / uniquenesses[:, None]
    return np.asarray(weighted @ np.linalg.inv(loadings.T @ weighted))


@method("print", "factanal")
def _print_factors(x: RList, digits: int = 3, cutoff: float = 0.1, sort: bool = False) -> None:
    fields, count = fields_of(x), integer(x["factors"])
    print("\nUniquenesses:")
    print_(round_(x["uniquenesses"], digits))
    print_(x["loadings"], digits=digits, cutoff=cutoff, sort=sort)
    if "rotmat" in fields:
        inverse, titles = np.linalg.inv(x["rotmat"]), x["loadings"].columns
        if not np.allclose(between := inverse @ inverse.T, np.eye(count)):
            print("\nFactor Correlations:")
            print_(matrix(between, titles, titles), digits=digits)
    freedom = number_text(x["dof"])
    if "STATISTIC" not in fields:
        fit = number_text(round_(doubles(x["criteria"])[0], 4))
        print(f"\nThe degrees of freedom for the model is {freedom} and the fit was {fit} ")
        return
    statistic = number_text(round_(doubles(x["STATISTIC"])[0], 2), None)
    subject = "1 factor is" if count == 1 else f"{count} factors are"
    degrees = "1 degree" if freedom == "1" else f"{freedom} degrees"
    print(f"\nTest of the hypothesis that {subject} sufficient.")
    print(f"The chi square statistic is {statistic} on {degrees} of freedom.")
    print(f"The p-value is {number_text(doubles(x['PVAL'])[0], 3)} ")
