"""``lm``, and what is taken from a fit: coefficients, residuals, predictions and intervals."""

from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, RList, objects
from pyside.runtime.base.arguments import ALL, choice
from pyside.runtime.base.building import fields_of, matrix, record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.dataframes.parts import row_labels
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.indexing.items import field
from pyside.runtime.dispatch import method, r_class
from pyside.runtime.multivariate.householder import RANK_TOLERANCE, Householder
from pyside.runtime.multivariate.linear_algebra import backsolve, chol2inv
from pyside.runtime.printing.values import print_default
from pyside.runtime.registry import implements
from pyside.runtime.stats.distributions import qt
from pyside.runtime.stats.models.designs import Design, terms_of
from pyside.runtime.stats.models.regression import Regression, least_squares
from pyside.runtime.text.numbers import format_numbers
from pyside.runtime.text.settings import summary_digits

_QR_FIELDS = ("qr", "qraux", "pivot", "tol", "rank")
_FIELDS = (
    "coefficients",
    "residuals",
    "effects",
    "rank",
    "fitted.values",
    "assign",
    "qr",
    "df.residual",
)


@implements("lm", kind="list")
def lm(formula: Any, data: Any = None, subset: Any = None, *, na_action: Any = "na.omit") -> RList:
    """Fit one response by least squares, leaving out the rows that have a missing value."""
    model = Regression.of("lm", formula, data, subset, na_action)
    y = model.numbers()
    basis, effects, fields = least_squares(model.x, y, RANK_TOLERANCE)
    unexplained, rows = basis.residuals(effects)[:, 0], model.x.labels[0]
    fields |= {
        "residuals": vector(unexplained, rows),
        "fitted.values": vector(y - unexplained, rows),
        "assign": model.x.attributes["assign"],
        "qr": record({name: fields["qr"][name] for name in _QR_FIELDS}, "qr"),
    }
    ordered = {name: fields[name] for name in _FIELDS}
    return record(ordered | model.fields, "lm", omitted=model.omitted)


@method("print", "lm")
def print_lm(x: RList, digits: int | None = None) -> None:
    """Print the coefficients of a fit."""
    texts = format_numbers(doubles(x["coefficients"]), summary_digits(digits))
    print("\nCoefficients:")
    print_default(vector(objects(texts), x["coefficients"].index), quote=False, print_gap=2)
    print()


def _part(fit: Any, name: str, *also: str) -> Any:
    """Return a field, as R does for any list; R's methods for other classes do more than that."""
    if r_class(fit)[0] not in ("lm", "aov", "summary.lm", "htest", "list", *also):
        raise PysideError(f'the {name} of an object of class "{r_class(fit)[0]}" are unsupported.')
    return field(fit, name)


@implements("coef", "coefficients")
def coef(object: Any) -> Any:
    """Return the coefficients of a fit, or their table from its summary."""
    return _part(object, "coefficients", "glm", "summary.glm")


@implements("fitted", "fitted.values")
def fitted(object: Any) -> Any:
    """Return the fitted values."""
    return _part(object, "fitted.values", "glm")


@implements("residuals", "resid")
def residuals(object: Any) -> Any:
    """Return the residuals."""
    return _part(object, "residuals")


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
    return deviance(fit) / fit["df.residual"] if fit["df.residual"] else -np.nan


def unscaled_covariance(fit: RList) -> tuple[Array, Array]:
    """Return the places of the estimated coefficients, and their covariance at unit variance."""
    basis = Householder.from_r(fit["qr"])
    return basis.pivot[: basis.rank], chol2inv(basis.triangle)


@implements("vcov", kind="matrix")
def vcov(object: Any) -> Any:
    """Return the covariance matrix of the coefficients."""
    names = linear_fit(object, "vcov")["coefficients"].index
    kept, unscaled = unscaled_covariance(object)
    covariance = np.full((len(names), len(names)), np.nan)
    covariance[np.ix_(kept, kept)] = unscaled * residual_variance(object)
    return matrix(covariance, names, names)


@implements("confint", kind="matrix")
def confint(object: Any, parm: Any = ALL, level: float = 0.95) -> Any:
    """Return confidence intervals for the coefficients."""
    estimates, ends = linear_fit(object, "confint")["coefficients"], _ends(level)
    reach = np.outer(np.sqrt(np.diag(vcov(object))), qt(ends, object["df.residual"]))
    titles = [f"{percent.strip()} %" for percent in format_numbers(100 * ends, 3)]
    limits = matrix(doubles(estimates)[:, None] + reach, estimates.index, titles)
    return take(limits, parm, ALL, drop=False)


def _ends(level: float) -> Array:
    return np.array([(1 - level) / 2, (1 + level) / 2])


@method("predict", "lm")
def _predict(
    fit: RList,
    newdata: Any = None,
    se_fit: bool = False,
    *,
    interval: Any = "none",
    level: float = 0.95,
    type: Any = "response",
) -> Any:
    choice(type, ("response",))
    interval = choice(interval, ("none", "confidence", "prediction"))
    basis = Householder.from_r(fit["qr"])
    if newdata is None:
        rows, means = fit["fitted.values"].index, doubles(fit["fitted.values"])
        whitened = basis.times(np.eye(len(rows), basis.rank)).T
    else:
        rows, x = new_rows(fit, newdata)
        kept = basis.pivot[: basis.rank]
        if basis.rank < x.shape[1]:
            warn("predict(): the fit is rank-deficient, so a prediction may mislead.")
        means = x[:, kept] @ doubles(fit["coefficients"])[kept]
        whitened = backsolve(basis.triangle, x[:, kept].T, transpose=True)
    leverage, scale = np.square(whitened).sum(axis=0), np.sqrt(residual_variance(fit))
    predicted = vector(means, rows)
    if interval != "none":
        errors = scale * np.sqrt(leverage + (interval == "prediction"))
        reach = np.outer(errors, np.r_[0, qt(_ends(level), fit["df.residual"])])
        predicted = matrix(means[:, None] + reach, rows, ["fit", "lwr", "upr"])
    if not se_fit:
        return predicted
    is_named = newdata is not None and basis.rank > 1
    return {
        "fit": predicted,
        "se.fit": vector(scale * np.sqrt(leverage), rows if is_named else None),
        "df": fit["df.residual"],
        "residual.scale": scale,
    }


def new_rows(fit: RList, newdata: Any) -> tuple[Any, Array]:
    """Return the names of the new rows, and their design matrix: NA where a row is incomplete."""
    model = terms_of(fit)._replace(response=None)
    if any(name.startswith("scale(") for name in model.variables):
        raise PysideError(
            "predict() cannot carry scale() in a formula over to new data.",
            "Scale the variable before the fit.",
        )
    design = Design.of(fit["terms"], model, newdata)
    known = design.complete_rows().matrix(fields_of(fields_of(fit).get("xlevels", {})))
    if known.data.shape[1] != len(fit["coefficients"]):
        raise PysideError(
            "predict(): the new data's variables are not of the kinds that were fitted."
        )
    x = np.full((len(design.frame), known.data.shape[1]), np.nan)
    x[design.complete] = known.data
    return row_labels(design.frame), x
