"""``model.matrix``: a formula's terms as columns of numbers."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Formula, Value, labels_from, pack, unpack
from pyside.runtime.base.arguments import as_arguments
from pyside.runtime.base.building import vector
from pyside.runtime.base.coercion import convert
from pyside.runtime.base.factor_codes import codes_of
from pyside.runtime.base.models.formulas import Term, terms
from pyside.runtime.base.models.model_frames import as_model_data
from pyside.runtime.base.objects.naming import numbered_if_absent
from pyside.runtime.registry import implements
from pyside.runtime.stats.models.contrasts import (
    as_model_factor,
    coding_of,
    contrasts,
    default_contrasts,
)
from pyside.runtime.stats.models.variables import Variables, label_of, written_out


class _Column(NamedTuple):
    name: str
    numbers: Array


@implements("model.matrix", kind="matrix")
def model_matrix(object: Any, data: Any = None, contrasts_arg: Any = None) -> Any:
    """Return the design matrix of the complete rows."""
    if not isinstance(object, Formula):
        raise PysideError("model.matrix() needs a formula here.", "Give the formula and the data.")
    data = as_model_data(data)
    formula = written_out(object, data)
    variables = Variables.of(formula, data).complete_rows()
    return pack(design_matrix(formula, variables, dict(as_arguments(contrasts_arg))))


def design_matrix(formula: Formula, variables: Variables, given: Mapping[str, Any]) -> Value:
    """Return the columns of every term. Factors are coded by the contrasts `given`, if any."""
    model = terms(formula)
    values = {name: variables.values[name] for name in model.variables}
    codings = {
        name: given[name] if name in given else default_contrasts(value)
        for name, value in values.items()
        if value.is_factor or value.type in ("character", "logical")
    }
    count, has_intercept = len(variables.rows), model.intercept
    columns = [_Column("(Intercept)", np.ones(count))] if has_intercept else []
    owners = [0] * len(columns)
    earlier: list[Term] = [()] if has_intercept else []
    for number, term in enumerate(model.terms, 1):
        product: list[_Column] = []
        for name in term:
            value, label = values[name], label_of(name, formula)
            if name in codings:
                coding = codings[name] if _has_margin(term, name, earlier) else None
                own = _factor_columns(label, as_model_factor(value), coding)
            else:
                own = _numeric_columns(label, value)
            product = _crossed(product, own) if product else own
        # Without an intercept, the first factor's indicators stand in for it.
        earlier += [term, ()] if len(term) == 1 and term[0] in codings else [term]
        columns += product
        owners += [number] * len(product)

    numbers = np.array([column.numbers for column in columns]).reshape(len(columns), count).T
    labels = (variables.labels, labels_from(column.name for column in columns) if columns else None)
    attributes = {"assign": vector(np.array(owners, dtype=int))}
    return Value(
        numbers, "double", labels, attributes | ({"contrasts": codings} if codings else {})
    )


def _has_margin(term: Term, name: str, earlier: list[Term]) -> bool:
    """Return whether the model has the term without this factor, which makes a level redundant."""
    rest = set(term) - {name}
    return any(rest <= set(other) for other in earlier) if rest else () in earlier


def _factor_columns(label: str, factor: Value, coding: Any) -> list[_Column]:
    matrix = unpack(contrasts(factor, False) if coding is None else coding_of(factor, coding))
    by_level = np.atleast_2d(convert(matrix, "double").T)
    return _named(label, by_level[:, codes_of(factor)], matrix)


def _numeric_columns(label: str, value: Value) -> list[_Column]:
    numbers = np.atleast_2d(convert(value, "double").T)
    return [_Column(label, numbers[0])] if len(numbers) == 1 else _named(label, numbers, value)


def _named(label: str, columns: Array, matrix: Value) -> list[_Column]:
    """Name columns after those of `matrix`, or by their numbers."""
    suffixes = numbered_if_absent((*matrix.dimnames, None)[1], len(columns))
    pairs = zip(suffixes, columns, strict=True)
    return [_Column(f"{label}{suffix}", column) for suffix, column in pairs]


def _crossed(left: list[_Column], right: list[_Column]) -> list[_Column]:
    return [_Column(f"{a.name}:{b.name}", a.numbers * b.numbers) for b in right for a in left]
