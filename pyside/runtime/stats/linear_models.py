"""``lm``, and what is taken from a fit: coefficients, residuals, predictions and intervals."""

from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, Formula, RList, Value, labels_from, objects, pack, unpack
from pyside.runtime.base.arguments import ALL, choice
from pyside.runtime.base.arithmetic import numeric
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.extraction import field, item, take
from pyside.runtime.base.factors import droplevels
from pyside.runtime.base.formulas import formula as as_formula
from pyside.runtime.base.formulas import terms, variable
from pyside.runtime.base.frame_parts import row_labels
from pyside.runtime.dispatch import method, r_class
from pyside.runtime.multivariate.values import fields_of, matrix, record, vector
from pyside.runtime.printing.values import print_default
from pyside.runtime.registry import implements
from pyside.runtime.stats.designs import Design, formula_text, terms_of
from pyside.runtime.stats.distributions import qt
from pyside.runtime.stats.householder import RANK_TOLERANCE, Householder
from pyside.runtime.stats.linear_algebra import backsolve, chol2inv
from pyside.runtime.text.numbers import format_numbers
from pyside.runtime.text.settings import summary_digits


@implements("lm", kind="list")
def lm(formula: Any, data: Any = None, subset: Any = None, *, na_action: Any = "na.omit") -> RList:
    """Fit one response by least squares, leaving out the rows that have a missing value."""
    formula = as_formula(formula)
    model = terms(formula, data)
    every_row = Design.of(formula, model, data, subset)
    if model.response is None or model.response not in every_row.frame:
        raise PysideError(f"lm() needs one response, which {formula.text} does not have.")
    action = getattr(na_action, "__name__", str(na_action)).replace("_", ".")
    if action != "na.omit" and not every_row.complete.all():
        raise PysideError(
            f"lm(): the data have missing values, and na.action is {action}.",
            "Use na.omit, or take the incomplete rows out first.",
        )
    design = every_row.complete_rows()
    if design.frame.empty:
        raise PysideError("lm(): every row has a missing value.")
    levels = design.levels()
    x, y = design.matrix(levels), doubles(numeric(item(design.frame, model.response), "lm"))
    if not np.isfinite(y).all():
        raise PysideError(f"lm(): {model.response} has an infinite value.")
    (rows, names), basis = x.labels, Householder.of(x.data)
    effects = basis.times(y[:, None], transpose=True)
    unexplained = basis.residuals(effects)[:, 0]
    effect_names = np.full(len(y), "", dtype=object)
    effect_names[: basis.rank] = np.asarray(names)[basis.pivot[: basis.rank]]
    qr = basis.fields(x) | {"tol": RANK_TOLERANCE}
    fields = {
        "coefficients": vector(basis.coefficients(effects)[:, 0], names),
        "residuals": vector(unexplained, rows),
        "effects": pack(Value(effects[:, 0], "double", (labels_from(effect_names),))),
        "rank": basis.rank,
        "fitted.values": vector(y - unexplained, rows),
        "assign": x.attributes["assign"],
        "qr": record({name: qr[name] for name in ("qr", "qraux", "pivot", "tol", "rank")}, "qr"),
        "df.residual": len(y) - basis.rank,
    }
    if len(left_out := np.flatnonzero(~every_row.complete)):
        labels = (row_labels(every_row.frame)[left_out],)
        fields["na.action"] = pack(Value(left_out + 1, "integer", labels, {"class": "omit"}))
    fields |= {name: x.attributes[name] for name in x.attributes.keys() & {"contrasts"}}
    fields |= {"xlevels": levels} if model.terms else {}
    # A dot is written out, as it would mean other columns in new data.
    has_dot = model != terms(formula)
    fields["terms"] = Formula(formula_text(model, "`"), formula.variables) if has_dot else formula
    # R's model frame holds a matrix as one column, which a DataFrame cannot.
    if any(unpack(variable(formula, name, data)).data.ndim > 1 for name in design.columns):
        return record(fields, "lm", omitted=("model",))
    return record(fields | {"model": droplevels(design.frame)}, "lm")


@method("print", "lm")
def _print_lm(x: RList, digits: int | None = None) -> None:
    texts = format_numbers(doubles(x["coefficients"]), summary_digits(digits))
    print("\nCoefficients:")
    print_default(vector(objects(texts), x["coefficients"].index), quote=False, print_gap=2)
    print()


def _part(fit: Any, name: str) -> Any:
    """Return a field, as R does for any list; R's methods for other classes do more than that."""
    if r_class(fit)[0] not in ("lm", "aov", "summary.lm", "htest", "list"):
        raise PysideError(f'the {name} of an object of class "{r_class(fit)[0]}" are unsupported.')
    return field(fit, name)


@implements("coef", "coefficients")
def coef(object: Any) -> Any:
    """Return the coefficients of a fit, or their table from its summary."""
    return _part(object, "coefficients")


@implements("fitted", "fitted.values")
def fitted(object: Any) -> Any:
    """Return the fitted values."""
    return _part(object, "fitted.values")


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
        rows, x = _new_rows(fit, newdata)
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


def _new_rows(fit: RList, newdata: Any) -> tuple[Any, Array]:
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
