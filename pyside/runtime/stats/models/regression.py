"""What `lm` and `glm` share: from a formula to a design matrix, and least squares on it."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, labels_from, pack
from pyside.runtime.base.building import record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.models.formulas import formula as as_formula
from pyside.runtime.base.models.formulas import terms
from pyside.runtime.base.models.model_frames import as_model_data
from pyside.runtime.base.numbers import numeric
from pyside.runtime.base.vectors.factors import droplevels
from pyside.runtime.multivariate.formulas import na_action_named
from pyside.runtime.multivariate.qr import Householder
from pyside.runtime.stats.models.design_matrices import design_matrix
from pyside.runtime.stats.models.variables import Variables, written_out


@dataclass(frozen=True)
class Regression:
    """The complete rows of a model, and the `fields` of a fit that describe them."""

    caller: str
    name: str
    response: Value
    x: Value
    fields: dict[str, Any]

    @classmethod
    def of(cls, caller: str, formula: Any, data: Any, subset: Any, na_action: Any) -> Self:
        """Gather the response, which is called `name`, and the design matrix `x`."""
        data = as_model_data(data)
        formula = written_out(as_formula(formula), data)
        model, chosen = terms(formula), Variables.of(formula, data)
        if model.response is None or chosen.values[model.response].data.size != len(chosen.rows):
            raise PysideError(f"{caller}() needs one response, which {formula.text} does not have.")
        if subset is not None:
            chosen = chosen.subset(subset)
        fields = _left_out(chosen, na_action_named(na_action), caller)
        complete = chosen.complete_rows()
        levels = complete.levels(model.variables)
        x = design_matrix(formula, complete.with_levels(levels), {})
        if "contrasts" in x.attributes:
            fields["contrasts"] = x.attributes["contrasts"]
        if model.terms:
            fields["xlevels"] = levels
        fields["terms"] = formula
        if (frame := complete.as_frame()) is not None:
            fields["model"] = droplevels(frame)
        return cls(caller, model.response, complete.values[model.response], x, fields)

    @property
    def omitted(self) -> tuple[str, ...]:
        """The fields that R's fit has, and that are lacking here."""
        return () if "model" in self.fields else ("model",)

    def numbers(self) -> Array:
        """Return the response, which has to be finite numbers."""
        y = doubles(numeric(self.response, self.caller))
        if not np.isfinite(y).all():
            raise PysideError(f"{self.caller}(): {self.name} has an infinite value.")
        return y


def _left_out(variables: Variables, action: str, caller: str) -> dict[str, Any]:
    """Return the field that lists the incomplete rows, if there are any."""
    if not variables.complete.any():
        raise PysideError(f"{caller}(): no row is without a missing value.")
    if variables.complete.all():
        return {}
    if action != "na.omit":
        raise PysideError(
            f"{caller}(): the data have missing values, and na.action is {action}.",
            "Use na.omit, or take the incomplete rows out first.",
        )
    gone = np.flatnonzero(~variables.complete)
    left_out = Value(gone + 1, "integer", (variables.labels[gone],), {"class": "omit"})
    return {"na.action": pack(left_out)}


def least_squares(x: Value, y: Array, tol: float) -> tuple[Householder, Array, dict[str, Any]]:
    """Return the decomposition of `x`, ``t(Q) y``, and the fields of a fit that hold them."""
    names, basis = x.labels[1], Householder.of(x.data, tol)
    if not basis.rank:
        raise PysideError("the model has no coefficient to fit.", "Give it a term or an intercept.")
    effects = basis.times(y[:, None], transpose=True)
    effect_names = np.full(len(y), "", dtype=object)
    effect_names[: basis.rank] = np.asarray(names)[basis.independent]
    qr = basis.fields(x) | {"tol": tol}
    fields = {
        "coefficients": vector(basis.coefficients(effects)[:, 0], names),
        "effects": pack(Value(effects[:, 0], "double", (labels_from(effect_names),))),
        "rank": basis.rank,
        "qr": record(qr, "qr"),
        "df.residual": len(y) - basis.rank,
    }
    return basis, effects, fields
