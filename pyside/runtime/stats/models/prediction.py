"""``predict`` for linear and generalised linear models."""

from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, RList
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import fields_of, matrix, vector
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.models.formulas import terms
from pyside.runtime.base.models.model_frames import as_model_data
from pyside.runtime.dispatch import method
from pyside.runtime.multivariate.qr import Householder, solve_triangle
from pyside.runtime.stats.distributions.continuous import qt
from pyside.runtime.stats.models.design_matrices import design_matrix
from pyside.runtime.stats.models.estimates import interval_ends, residual_variance
from pyside.runtime.stats.models.families import family_of
from pyside.runtime.stats.models.variables import Variables


@method("predict", "lm")
def _predict_lm(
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
        whitened = basis.q(basis.rank).T
    else:
        rows, x = _new_rows(fit, newdata)
        kept = basis.independent
        means = x[:, kept] @ doubles(fit["coefficients"])[kept]
        whitened = solve_triangle(basis.triangle, x[:, kept].T, transpose=True)
    leverage, scale = np.square(whitened).sum(axis=0), np.sqrt(residual_variance(fit))
    predicted = vector(means, rows)
    if interval != "none":
        errors = scale * np.sqrt(leverage + (interval == "prediction"))
        reach = np.outer(errors, np.r_[0, qt(interval_ends(level), fit["df.residual"])])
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


@method("predict", "glm")
def _predict_glm(fit: RList, newdata: Any = None, type: Any = "link") -> Any:
    on_link_scale = choice(type, ("link", "response")) == "link"
    if newdata is None:
        return fit["linear.predictors" if on_link_scale else "fitted.values"]
    rows, x = _new_rows(fit, newdata)
    eta = x @ np.nan_to_num(doubles(fit["coefficients"]))
    return vector(eta if on_link_scale else family_of(fit["family"]).mean(eta), rows)


def _new_rows(fit: RList, newdata: Any) -> tuple[Any, Array]:
    if fit["rank"] < len(fit["coefficients"]):
        warn("predict(): the fit is rank-deficient, so a prediction may mislead.")
    return new_design(fit, newdata, [*fit["coefficients"].index])


def new_design(fit: RList, newdata: Any, columns: list[str]) -> tuple[Any, Array]:
    """Return the names of the new rows, and their design matrix: NA where a row is incomplete."""
    formula, fields = fit["terms"], fields_of(fit)
    if any(name.startswith("scale(") for name in terms(formula).variables):
        raise PysideError(
            "predict() cannot carry scale() in a formula over to new data.",
            "Scale the variable before the fit.",
        )
    given = Variables.of(formula, as_model_data(newdata), predictors_only=True)
    complete = given.complete_rows().with_levels(fields_of(fields.get("xlevels", {})))
    contrasts = fields.get("contrasts") or {}
    known = design_matrix(formula, complete, contrasts)
    same_factors = set(known.attributes.get("contrasts", ())) == set(contrasts)
    if list(strings(known.labels[1])) != columns and not (
        same_factors and known.data.shape[1] == len(columns)
    ):
        raise PysideError(
            "predict(): the new data's variables are not of the kinds that were fitted.",
            "Give numbers where the fit had numbers, and factors or text where it had those.",
        )
    x = np.full((len(given.rows), known.data.shape[1]), np.nan)
    x[given.complete] = known.data
    return given.labels, x
