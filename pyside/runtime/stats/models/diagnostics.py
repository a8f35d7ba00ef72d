"""How well a linear model fits: leverage, influence and information criteria."""

from typing import Any

import numpy as np

from pyside.linalg.arrays import EPSILON
from pyside.rtypes import Array
from pyside.runtime.base.building import vector
from pyside.runtime.base.coercion import NAN, doubles
from pyside.runtime.multivariate.qr import Householder
from pyside.runtime.registry import implements
from pyside.runtime.stats.models.estimates import deviance, linear_fit, residual_variance


@implements("hatvalues", kind="vector")
def hatvalues(model: Any) -> Any:
    """Return the leverage of each row."""
    rows = linear_fit(model, "hatvalues")["residuals"].index
    basis = Householder.from_r(model["qr"])
    return vector(np.square(basis.q(basis.rank)).sum(axis=1), rows)


def _standardised(model: Any) -> tuple[Array, Array]:
    """Return the standardised residuals, which a row that fits itself lacks, and the leverages."""
    leverage = doubles(hatvalues(model))
    room = np.where(leverage < 1 - 10 * EPSILON, 1 - leverage, NAN)
    return doubles(model["residuals"]) / np.sqrt(residual_variance(model) * room), leverage


@implements("rstandard", kind="vector")
def rstandard(model: Any) -> Any:
    """Return the residuals over their standard errors."""
    return vector(_standardised(model)[0], model["residuals"].index)


@implements("rstudent", kind="vector")
def rstudent(model: Any) -> Any:
    """Return the residuals over standard errors that leave their own row out."""
    z, freedom = _standardised(model)[0], model["df.residual"]
    return vector(z * np.sqrt((freedom - 1) / (freedom - z**2)), model["residuals"].index)


@implements("cooks.distance", kind="vector")
def cooks_distance(model: Any) -> Any:
    """Return how far the fit moves without each row."""
    z, leverage = _standardised(model)
    return vector(z**2 * leverage / (1 - leverage) / model["rank"], model["residuals"].index)


def gaussian_misfit(squares: float, count: int) -> Any:
    """Return -2 times the log-likelihood of `count` normal residuals with this sum of `squares`."""
    return count * (np.log(2 * np.pi * squares / count) + 1)


@implements("nobs", kind="scalar")
def nobs(object: Any) -> int:
    """Return the number of rows that were fitted."""
    return len(linear_fit(object, "nobs")["residuals"])


@implements("AIC", kind="scalar")
def aic(object: Any, *, k: float = 2) -> Any:
    """Return Akaike's information criterion of one fit."""
    count = len(linear_fit(object, "AIC")["residuals"])
    return gaussian_misfit(deviance(object), count) + k * (object["rank"] + 1)


@implements("BIC", kind="scalar")
def bic(object: Any) -> Any:
    """Return Schwarz's information criterion of one fit."""
    return aic(object, k=np.log(nobs(object)))


@implements("sigma", kind="scalar")
def sigma(object: Any) -> Any:
    """Return the residual standard error."""
    return np.sqrt(residual_variance(object))
