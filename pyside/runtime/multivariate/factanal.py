"""``factanal``: factor analysis by maximum likelihood.

R stops its search early, so its answer depends on the path. This one starts where R does and takes
the same steps, by L-BFGS-B under the same settings.
"""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, RList, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import NO_CALL, fields_of, matrix, record, vector
from pyside.runtime.base.coercion import doubles, integer
from pyside.runtime.base.constants import NA
from pyside.runtime.base.indexing.items import field
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.dispatch import method
from pyside.runtime.multivariate.loadings import promax, varimax
from pyside.runtime.multivariate.scaling import scale
from pyside.runtime.multivariate.values import numbers
from pyside.runtime.printing.values import print_
from pyside.runtime.registry import implements
from pyside.runtime.text.numbers import number_text

_LOWEST, _STEP = 0.005, 0.01
_CRITERIA = ["objective", "counts.function", "counts.gradient"]


def _fit_at(uniquenesses: Array, correlation: Array, count: int) -> tuple[float, Array]:
    """Return the discrepancy, and the best loadings, for these uniquenesses."""
    root = np.sqrt(uniquenesses)
    values, vectors = np.linalg.eigh(correlation / np.outer(root, root))
    rest, kept = values[:-count], values[: -count - 1 : -1]
    loadings = root[:, None] * vectors[:, : -count - 1 : -1] * np.sqrt((kept - 1).clip(0))
    return (rest - np.log(rest) - 1).sum(), loadings


def _search(correlation: Array, count: int) -> Any:
    from scipy.optimize import fmin_l_bfgs_b

    def discrepancy(steps: Array) -> tuple[float, Array]:
        uniquenesses = steps * _STEP
        value, loadings = _fit_at(uniquenesses, correlation, count)
        excess = np.square(loadings).sum(axis=1) + uniquenesses - 1
        return value, excess / uniquenesses**2 * _STEP

    size = len(correlation)
    start = (1 - count / size / 2) / np.linalg.inv(correlation).diagonal()
    bounds = [(_LOWEST / _STEP, 1 / _STEP)] * size
    return fmin_l_bfgs_b(discrepancy, start / _STEP, bounds=bounds, m=5, pgtol=0, maxiter=101)


def _tidying(loadings: Array) -> Array:
    """Return the matrix that puts the largest factor first, and makes each one's sum positive."""
    order = np.argsort(-np.square(loadings).sum(axis=0), kind="stable")
    return np.diag(np.where(loadings.sum(axis=0) < 0, -1.0, 1.0))[:, order]


def _correlations(x: Any, covmat: Any, n_obs: Any) -> tuple[Array, Any, Any]:
    """Return the correlations, the variables' names and the number of observations."""
    if covmat is None:
        data = numbers(x, "factanal")
        covariance, names, n_obs = np.cov(data.data.T), data.dimnames[1], len(data.data)
    else:
        if unpack(covmat).type == "list":
            covmat, n_obs = field(covmat, "cov"), field(covmat, "n.obs")
        given = numbers(covmat, "factanal")
        covariance, names = given.data, given.dimnames[1]
    if not np.isfinite(covariance).all() or not covariance.diagonal().all():
        raise PysideError("factanal() needs finite values, and no constant variable.")
    spread = np.sqrt(covariance.diagonal())
    return covariance / np.outer(spread, spread), names, n_obs


def _scores(x: Any, kind: str, fit: dict[str, Any]) -> Any:
    standard, loadings = unpack(scale(x)), unpack(fit["loadings"])
    if kind == "regression":
        weights = np.linalg.solve(unpack(fit["correlation"]).data, loadings.data)
    else:
        weighted = loadings.data / doubles(fit["uniquenesses"])[:, None]
        weights = weighted @ np.linalg.inv(loadings.data.T @ weighted)
    return matrix(standard.data @ weights, standard.dimnames[0], loadings.dimnames[1])


@implements("factanal", kind="list")
def factanal(
    x: Any = None,
    factors: Any = None,
    *,
    covmat: Any = None,
    n_obs: Any = NA,
    scores: Any = "none",
    rotation: str = "varimax",
) -> RList:
    """Fit `factors` common factors to data, or to the covariances `covmat`."""
    from scipy.special import chdtrc

    scores = choice(scores, ["none", "regression", "Bartlett"])
    rotation, count = choice(rotation, ["varimax", "promax", "none"]), integer(factors)
    correlation, names, n_obs = _correlations(x, covmat, n_obs)
    size = len(correlation)
    freedom = ((size - count) ** 2 - size - count) / 2
    if size < 3 or not 0 < count < size or freedom < 0:
        raise PysideError(f"factanal(): {size} variables cannot have {count} factors.")
    if np.linalg.cond(correlation, 1) * np.finfo(float).eps > 1:
        raise PysideError("factanal(): the correlations are singular.", "Leave a variable out.")
    steps, discrepancy, search = _search(correlation, count)
    if search["warnflag"]:
        raise PysideError("factanal() is unable to optimize from its starting value.")
    loadings, turn = _fit_at(steps * _STEP, correlation, count)[1], {}
    loadings = loadings @ _tidying(loadings)
    if rotation != "none" and count > 1:
        rotated = varimax(loadings) if rotation == "varimax" else promax(loadings)
        rotmat = unpack(rotated["rotmat"]).data
        rotmat = rotmat @ _tidying(loadings @ rotmat)
        loadings, turn = loadings @ rotmat, {"rotmat": rotmat}
    titles = [f"Factor{number + 1}" for number in range(count)]
    fit = {
        "converged": True,
        "loadings": matrix(loadings, names, titles, {"class": "loadings"}),
        "uniquenesses": vector(steps * _STEP, names),
        "correlation": matrix(correlation, names, names),
        "criteria": vector([discrepancy, *[search["funcalls"]] * 2], _CRITERIA),
        "factors": factors,
        "dof": np.float64(freedom),
        "method": "mle",
        **turn,
    }
    if scores != "none":
        if covmat is not None or (rotation == "promax" and turn):
            raise PysideError("factanal() gives scores only for data, and not after promax.")
        fit["scores"] = _scores(x, scores, fit)
    if freedom and not unpack(n_obs).missing.any():
        statistic = (n_obs - 1 - (2 * size + 5) / 6 - 2 * count / 3) * discrepancy
        fit["STATISTIC"] = vector(statistic, ["objective"])
        fit["PVAL"] = vector(chdtrc(freedom, statistic), ["objective"])
    return record({**fit, "n.obs": n_obs, **NO_CALL}, "factanal")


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
