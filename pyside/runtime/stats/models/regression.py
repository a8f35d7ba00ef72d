"""What `lm` and `glm` share: from a formula to a design matrix, and least squares on it."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Formula, Value, labels_from, pack, unpack
from pyside.runtime.base.building import record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.dataframes.parts import row_labels
from pyside.runtime.base.indexing.items import item
from pyside.runtime.base.models.formulas import formula as as_formula
from pyside.runtime.base.models.formulas import terms
from pyside.runtime.base.models.model_frames import variable
from pyside.runtime.base.numbers import numeric
from pyside.runtime.base.vectors.factors import droplevels
from pyside.runtime.multivariate.formulas import left_out, na_action_named
from pyside.runtime.multivariate.qr import Householder
from pyside.runtime.stats.models.designs import Design, formula_text


@dataclass(frozen=True)
class Regression:
    """The complete rows of a model, and the `fields` of a fit that describe them."""

    caller: str
    name: str
    response: Any
    x: Value
    fields: dict[str, Any]

    @classmethod
    def of(cls, caller: str, formula: Any, data: Any, subset: Any, na_action: Any) -> Self:
        """Gather the response and the design matrix."""
        formula = as_formula(formula)
        model = terms(formula, data)
        every_row = Design.of(formula, model, data, subset)
        if model.response is None or model.response not in every_row.frame:
            raise PysideError(f"{caller}() needs one response, which {formula.text} does not have.")
        action = na_action_named(na_action)
        if action != "na.omit" and not every_row.complete.all():
            raise PysideError(
                f"{caller}(): the data have missing values, and na.action is {action}.",
                "Use na.omit, or take the incomplete rows out first.",
            )
        design = every_row.complete_rows()
        if design.frame.empty:
            raise PysideError(f"{caller}(): every row has a missing value.")
        levels = design.levels()
        x, fields = design.matrix(levels), {}
        if not every_row.complete.all():
            omitted = left_out(~every_row.complete, row_labels(every_row.frame), action)
            fields["na.action"] = pack(omitted)
        if "contrasts" in x.attributes:
            fields["contrasts"] = x.attributes["contrasts"]
        if model.terms:
            fields["xlevels"] = levels
        # A dot is written out, as it would mean other columns in new data.
        written_out = Formula(formula_text(model), formula.variables)
        fields["terms"] = formula if model == terms(formula) else written_out
        # R's model frame holds a matrix as one column, which a DataFrame cannot.
        if all(unpack(variable(formula, name, data)).data.ndim == 1 for name in design.columns):
            fields["model"] = droplevels(design.frame)
        return cls(caller, model.response, item(design.frame, model.response), x, fields)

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


def least_squares(x: Value, y: Array, tol: float) -> tuple[Householder, Array, dict[str, Any]]:
    """Return the decomposition of `x`, ``t(Q) y``, and the fields of a fit that hold them."""
    names, basis = x.labels[1], Householder.of(x.data, tol)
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
