"""``glm``, with its print and summary methods."""

from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.linalg.arrays import EPSILON
from pyside.rtypes import Array, RList, Value
from pyside.runtime.base.building import fields_of, record, vector
from pyside.runtime.base.coercion import NAN, doubles
from pyside.runtime.base.maths.rounding import signif
from pyside.runtime.base.models.formulas import terms
from pyside.runtime.dispatch import method
from pyside.runtime.registry import implements
from pyside.runtime.stats.models.coefficient_tables import (
    coefficient_table,
    print_coefficients,
    print_left_out,
)
from pyside.runtime.stats.models.diagnostics import gaussian_misfit
from pyside.runtime.stats.models.families import BINOMIAL, GAUSSIAN, POISSON, Family, family_of
from pyside.runtime.stats.models.linear import print_lm
from pyside.runtime.stats.models.regression import Regression, least_squares
from pyside.runtime.text.numbers import format_numbers, number_text
from pyside.runtime.text.settings import summary_digits

_CONVERGED, _MOST_STEPS, _RANK_TOLERANCE = 1e-8, 25, 1e-11
_CERTAIN = 10 * EPSILON
_OMITTED = ("R", "formula", "data", "offset", "control", "method")
_FIELDS = (
    *("coefficients", "residuals", "fitted.values", "effects", "rank", "qr", "family"),
    *("linear.predictors", "deviance", "aic", "null.deviance", "iter", "weights", "prior.weights"),
    *("df.residual", "df.null", "y", "converged", "boundary", "model", "na.action", "terms"),
    *("contrasts", "xlevels"),
)
_SUMMARISED = (
    *("terms", "family", "deviance", "aic", "contrasts", "df.residual"),
    *("null.deviance", "df.null", "iter", "na.action"),
)


@implements("glm", kind="list")
def glm(
    formula: Any, family: Any = "gaussian", data: Any = None, *, na_action: Any = "na.omit"
) -> RList:
    """Fit by reweighted least squares. R's start and stopping rule give R's last digits."""
    model, family = Regression.of("glm", formula, data, None, na_action), family_of(family)
    y, rows = _response(model, family), model.x.labels[0]
    fields = _reweighted(model.x.with_attributes({}), y, family)
    mu, intercept = doubles(fields["fitted.values"]), terms(model.fields["terms"]).intercept
    if family is BINOMIAL and (np.minimum(mu, 1 - mu) < _CERTAIN).any():
        warn("glm(): some fitted probabilities are 0 or 1, so the groups may be separable.")
    null_mean = np.full_like(y, y.mean()) if intercept else family.mean(np.zeros_like(y))
    fields |= {
        "family": family.as_r(),
        "aic": _misfit(family, y, mu) + 2 * fields["rank"],
        "null.deviance": family.deviances(y, null_mean).sum(),
        "prior.weights": vector(np.ones_like(y), rows),
        "df.null": len(y) - intercept,
        "y": vector(y if family is BINOMIAL else model.response.flat, rows),
        "boundary": False,
        "contrasts": None,
    }
    fields |= model.fields
    ordered = {name: fields[name] for name in _FIELDS if name in fields}
    return record(ordered, "glm", "lm", omitted=_OMITTED + model.omitted)


def _response(model: Regression, family: Family) -> Array:
    if family is BINOMIAL and (value := model.response).is_factor:
        return np.where(value.flat == value.flat.min(), 0.0, 1.0)
    y = model.numbers()
    if family is BINOMIAL and not np.isin(y, (0, 1)).all():
        raise PysideError(f"glm(): {model.name} has to be 0 or 1, a truth value or a factor.")
    if family is POISSON and (y < 0).any():
        raise PysideError(f"glm(): {model.name} has a negative count.")
    return y


def _reweighted(x: Value, y: Array, family: Family) -> dict[str, Any]:
    eta, rows = family.start(y), x.labels[0]
    mu = family.mean(eta)
    deviance, steps, converged = family.deviances(y, mu).sum(), 0, False
    while not converged and steps < _MOST_STEPS:
        slope = family.slope(eta)
        roots = np.sqrt(slope**2 / family.variance(mu))
        weighted, working = x.with_data(x.data * roots[:, None]), (eta + (y - mu) / slope) * roots
        *_, fields = least_squares(weighted, working, _RANK_TOLERANCE)
        eta = x.data @ np.nan_to_num(doubles(fields["coefficients"]))
        mu, steps = family.mean(eta), steps + 1
        before, deviance = deviance, family.deviances(y, mu).sum()
        if not np.isfinite(deviance):
            raise PysideError("glm(): the fit diverges.", "Scale the predictors.")
        converged = bool(abs(deviance - before) / (abs(deviance) + 0.1) < _CONVERGED)
    if not converged:
        warn(f"glm(): the fit has not converged in {steps} steps.")
    return fields | {
        "residuals": vector((y - mu) / family.slope(eta), rows),
        "fitted.values": vector(mu, rows),
        "linear.predictors": vector(eta, rows),
        "deviance": deviance,
        "iter": steps,
        "weights": vector(roots**2, rows),
        "converged": converged,
    }


def _misfit(family: Family, y: Array, mu: Array) -> Any:
    """Return -2 times the log-likelihood, and 2 more where the variance is estimated."""
    from scipy.special import gammaln

    if family is POISSON:
        return np.inf if (y % 1).any() else -2 * (y * np.log(mu) - mu - gammaln(y + 1)).sum()
    deviance = family.deviances(y, mu).sum()
    if family is BINOMIAL:
        return deviance
    return gaussian_misfit(deviance, len(y)) + 2


@method("print", "glm")
def _print_glm(x: RList, digits: int | None = None) -> None:
    print_lm(x, digits)
    null, residual, aic = (
        number_text(signif(x[name], summary_digits(digits)), None)
        for name in ("null.deviance", "deviance", "aic")
    )
    print(f"Degrees of Freedom: {x['df.null']} Total (i.e. Null);  {x['df.residual']} Residual")
    print_left_out(fields_of(x).get("na.action"))
    print(f"Null Deviance:\t    {null} \nResidual Deviance: {residual} \tAIC: {aic}")


@method("summary", "glm")
def _summarise(fit: RList) -> RList:
    family, freedom, fields = family_of(fit["family"]), fit["df.residual"], fields_of(fit)
    is_gaussian = family is GAUSSIAN
    dispersion = fit["deviance"] / (freedom or NAN) if is_gaussian else 1.0
    table, unscaled = coefficient_table(fit, dispersion, freedom if is_gaussian else None)
    y, mu = doubles(fit["y"]), doubles(fit["fitted.values"])
    residuals = np.sign(y - mu) * np.sqrt(family.deviances(y, mu).clip(min=0))
    summary = {name: fields[name] for name in _SUMMARISED if name in fields} | {
        "deviance.resid": vector(residuals, fit["y"].index),
        "coefficients": table,
        "aliased": fit["coefficients"].isna(),
        "dispersion": dispersion,
        "df": np.array([fit["rank"], freedom, len(fit["coefficients"])]),
        "cov.unscaled": unscaled,
        "cov.scaled": unscaled * dispersion,
    }
    return record(summary, "summary.glm")


@method("print", "summary.glm")
def _print_summary(x: RList, digits: int | None = None, signif_stars: bool = True) -> None:
    digits, family = summary_digits(digits), x["family"]["family"]
    print_coefficients(x, digits, signif_stars)
    dispersion = number_text(x["dispersion"], None)
    print(f"\n(Dispersion parameter for {family} family taken to be {dispersion})\n")
    deviances = format_numbers(np.array([x["null.deviance"], x["deviance"]]), max(5, digits + 1))
    freedoms = format_numbers(np.array([x["df.null"], x["df.residual"]], dtype=float))
    for name, deviance, freedom in zip(("Null", "Residual"), deviances, freedoms, strict=True):
        print(f"{name:>8} deviance: {deviance}  on {freedom}  degrees of freedom")
    print_left_out(fields_of(x).get("na.action"))
    print(f"AIC: {number_text(x['aic'], max(4, digits + 1))}")
    print(f"\nNumber of Fisher Scoring iterations: {x['iter']}\n")
