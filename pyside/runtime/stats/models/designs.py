"""A linear model's variables and its design matrix, for the data of the fit or for new data."""

import re
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Self

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Formula, Value, is_frame, labels_from, pack, unpack
from pyside.runtime.base.arguments import ALL
from pyside.runtime.base.building import vector
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.indexing.items import item
from pyside.runtime.base.models.design_matrices import model_matrix
from pyside.runtime.base.models.formulas import Terms, terms
from pyside.runtime.base.models.model_frames import model_frame, variable
from pyside.runtime.base.vectors.factors import factor

_PLACEHOLDER = "(response)"
# A matrix's columns may have equal names, or none. In the frame, a tag with its place parts them.
_TAG, _TAG_PATTERN = "<column {}>", r"<column \d+>"


def formula_text(model: Terms) -> str:
    """Write a model out term by term, each variable between backticks."""
    parts = [":".join(f"`{name}`" for name in term) for term in model.terms]
    response = f"`{model.response}` " if model.response else ""
    return f"{response}~ {' + '.join(parts) or '1'}{'' if model.intercept else ' - 1'}"


@dataclass(frozen=True)
class Design:
    """The variables of `model` in a `frame`, where a matrix is spread over the `columns` named."""

    model: Terms
    frame: pd.DataFrame
    columns: dict[str, list[str]]

    @classmethod
    def of(cls, formula: Formula, model: Terms, data: Any, subset: Any = None) -> Self:
        """Gather the variables, incomplete rows included."""
        if data is not None and unpack(data).dim is not None:
            data = as_data_frame(data)
        found: dict[str, Any] = {}
        columns = {}
        for name in filter(None, (model.response, *model.variables)):
            parts = _spread(name, variable(formula, name, data))
            found, columns[name] = found | parts, list(parts)
        if len({len(unpack(part)) for part in found.values()}) > 1:
            raise PysideError(f"the variables of {formula.text} differ in length.")
        listed = Formula(formula_text(Terms(None, [(name,) for name in found], True)), found)
        frame = model_frame(listed, None, None, None)
        if is_frame(data) and (len(data) == len(frame) or not found):
            frame = frame.set_axis(data.index) if found else data[[]]
        elif unpack(found.get(model.response or "")).names is None:
            frame = frame.set_axis(pd.RangeIndex(1, len(frame) + 1))
        return cls(
            model, frame if subset is None else take(frame, subset, ALL, drop=False), columns
        )

    @property
    def complete(self) -> Array:
        """Which rows have no missing value."""
        return self.frame.notna().all(axis=1).to_numpy()

    def complete_rows(self) -> Self:
        """Return the design without the rows that have a missing value."""
        return self if self.complete.all() else replace(self, frame=self.frame[self.complete])

    def levels(self) -> dict[str, Any]:
        """Return the levels that occur, for each factor or text among the predictors."""
        present = (name for name in self.model.variables if name in self.frame)
        values = {name: unpack(item(self.frame, name)) for name in present}
        return {
            name: vector(unpack(factor(value)).levels)
            for name, value in values.items()
            if value.is_factor or value.type == "character"
        }

    def matrix(self, levels: dict[str, Any], contrasts: Any = None) -> Value:
        """Return the design matrix, with the factors coded over `levels`, by any `contrasts`."""
        frame = self.frame.copy(deep=False)
        for name, known in levels.items():
            frame[name] = coded = factor(item(frame, name), known)
            if (unknown := unpack(coded).missing).any():
                level = strings(item(self.frame, name))[unknown][0]
                raise PysideError(f'the factor {name} has a level, "{level}", that the fit lacks.')
        pieces = [list(product(*map(self.columns.__getitem__, term))) for term in self.model.terms]
        spread = Terms(None, [term for piece in pieces for term in piece], self.model.intercept)
        # Any response will do: it gives a model with only an intercept its number of rows.
        frame[_PLACEHOLDER] = 0.0
        text = formula_text(spread._replace(response=_PLACEHOLDER))
        design = unpack(model_matrix(Formula(text), frame, contrasts))
        owners = np.repeat(np.arange(len(pieces) + 1), [1, *map(len, pieces)])
        assign = vector(owners[unpack(design.attributes["assign"]).flat])
        rows, tagged = design.labels
        names = labels_from(re.sub(_TAG_PATTERN, "", name) for name in strings(tagged))
        return Value(design.data, "double", (rows, names), design.attributes | {"assign": assign})


def _spread(name: str, column: Any) -> dict[str, Any]:
    """Return a variable as columns of a data frame, which cannot hold a matrix as one."""
    value = unpack(column)
    if value.type == "list":
        raise PysideError(f"the variable {name} is a list or a data frame.", "Use as.matrix().")
    if value.data.ndim == 1:
        return {name: column}
    width, suffixes = value.data.shape[1], value.dimnames[1]
    labels = range(1, width + 1) if suffixes is None else suffixes
    names = [f"{name}{label}{_TAG.format(place)}" for place, label in enumerate(labels)]
    parts = (pack(Value(part, value.type, value.dimnames[:1])) for part in value.data.T)
    return dict(zip(names if width > 1 else [name], parts, strict=True))


def terms_of(fit: Any) -> Terms:
    """Return the terms of a fitted model."""
    return terms(fit["terms"])
