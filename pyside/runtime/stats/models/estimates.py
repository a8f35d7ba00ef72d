"""What is taken from a fit: its coefficients, residuals, variances and intervals."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, RList
from pyside.runtime.base.arguments import ALL
from pyside.runtime.base.building import fields_of, matrix
from pyside.runtime.base.coercion import NAN, doubles
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.indexing.items import field
from pyside.runtime.dispatch import dispatch, method, r_class
from pyside.runtime.multivariate.linear_systems import chol2inv
from pyside.runtime.multivariate.qr import Householder
from pyside.runtime.registry import implements
from pyside.runtime.stats.distributions.continuous import qt
from pyside.runtime.text.numbers import format_numbers


@implements("coef", "coefficients")
def coef(object: Any) -> Any:
    """Return the coefficients of a fit, or their table from its summary."""
    return dispatch("coef", object)


@method("coef", "lm", "summary.lm", "summary.glm", "htest", "list")
def _coefficients(fit: Any) -> Any:
    return field(fit, "coefficients")


@method("coef", "aov")
def _estimable_coefficients(fit: RList) -> Any:
    return fit["coefficients"].dropna()


@implements("fitted", "fitted.values")
def fitted(object: Any, method: Any = None) -> Any:
    """Return the fitted values. Only `kmeans` has a choice of `method`."""
    return dispatch("fitted", object, **({} if method is None else {"method": method}))


@method("fitted", "lm", "list")
def _fitted_values(fit: Any) -> Any:
    return field(fit, "fitted.values")


@implements("residuals", "resid")
def residuals(object: Any) -> Any:
    """Return the residuals."""
    if r_class(object)[0] not in ("summary.lm", "htest", "list"):
        linear_fit(object, "residuals")
    return field(object, "residuals")


def linear_fit(fit: Any, caller: str) -> dict[str, Any]:
    """Return the fields of what `lm` returned."""
    if r_class(fit)[0] not in ("lm", "aov"):
        raise PysideError(f'{caller}() is supported for lm() only, not for "{r_class(fit)[0]}".')
    return fields_of(fit)


@implements("deviance", kind="scalar")
def deviance(object: Any) -> Any:
    """Return the residual sum of squares."""
    return np.square(doubles(linear_fit(object, "deviance")["residuals"])).sum()


def residual_variance(fit: RList) -> Any:
    """Return the estimate of the errors' variance."""
    return deviance(fit) / fit["df.residual"] if fit["df.residual"] else NAN


def unscaled_covariance(fit: RList) -> tuple[Array, Array]:
    """Return the places of the estimated coefficients, and their covariance at unit variance."""
    basis = Householder.from_r(fit["qr"])
    return basis.independent, chol2inv(basis.triangle)


@implements("vcov", kind="matrix")
def vcov(object: Any) -> Any:
    """Return the covariance matrix of the coefficients."""
    names = linear_fit(object, "vcov")["coefficients"].index
    kept, unscaled = unscaled_covariance(object)
    covariance = np.full((len(names), len(names)), np.nan)
    covariance[np.ix_(kept, kept)] = unscaled * residual_variance(object)
    shown = np.sort(kept) if "aov" in r_class(object) else np.arange(len(names))
    return matrix(covariance[np.ix_(shown, shown)], names[shown], names[shown])


@implements("confint", kind="matrix")
def confint(object: Any, parm: Any = ALL, level: float = 0.95) -> Any:
    """Return confidence intervals for the coefficients."""
    linear_fit(object, "confint")
    estimates, ends = coef(object), interval_ends(level)
    reach = np.outer(np.sqrt(np.diag(vcov(object))), qt(ends, object["df.residual"]))
    titles = [f"{percent.strip()} %" for percent in format_numbers(100 * ends, 3)]
    limits = matrix(doubles(estimates)[:, None] + reach, estimates.index, titles)
    return take(limits, parm, ALL, drop=False)


def interval_ends(level: float) -> Array:
    """Return the probabilities at the two ends of a confidence interval."""
    return np.array([(1 - level) / 2, (1 + level) / 2])
