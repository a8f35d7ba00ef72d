"""``model.matrix``: a formula's terms as columns of numbers, factors as indicators."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Formula, Value, unpack
from pyside.runtime.base.arguments import as_arguments
from pyside.runtime.base.building import matrix, vector
from pyside.runtime.base.coercion import convert
from pyside.runtime.base.dataframes.filtering import incomplete_rows
from pyside.runtime.base.dataframes.parts import row_labels
from pyside.runtime.base.factor_codes import codes_of
from pyside.runtime.base.models.contrasts import (
    as_model_factor,
    coding_of,
    contrasts,
    default_contrasts,
)
from pyside.runtime.base.models.formulas import Term, Terms
from pyside.runtime.base.models.model_frames import as_model_data, frame_of, model_variables
from pyside.runtime.base.objects.naming import numbered_if_absent
from pyside.runtime.registry import implements

_Block: TypeAlias = list[tuple[str, Array]]


@implements("model.matrix", kind="matrix")
def model_matrix(object: Any, data: Any = None, contrasts_arg: Any = None) -> Any:
    """Return the design matrix. A factor loses its first level where the model has it already."""
    if not isinstance(object, Formula):
        raise PysideError("model.matrix() needs a formula here.", "Give the formula and the data.")
    data = as_model_data(data)
    parsed, variables = model_variables(object, data)
    frame = frame_of(variables, data)
    complete = ~incomplete_rows(frame)
    values = {name: _predictor(variables[name], complete) for name in parsed.variables}
    given = dict(as_arguments(contrasts_arg))
    codings = {
        name: given.get(name, default_contrasts(value))
        for name, value in values.items()
        if value.is_factor
    }
    ones = np.ones(complete.sum())
    blocks = [[("(Intercept)", ones)] * parsed.intercept, *_blocks(parsed, values, codings)]
    names = [name for block in blocks for name, _ in block]
    cells = np.reshape([column for block in blocks for _, column in block], (len(names), len(ones)))
    owners = np.repeat(np.arange(len(blocks)), [len(block) for block in blocks])
    attributes = {"assign": vector(owners)} | ({"contrasts": codings} if codings else {})
    return matrix(cells.T, row_labels(frame)[complete], names or None, attributes)


def _predictor(variable: Any, complete: Array) -> Value:
    """Return the complete rows of a variable, as numbers or as a factor."""
    value = unpack(variable)
    value = Value(value.data[complete], value.type, (None, *value.labels[1:]), value.attributes)
    is_category = value.is_factor or value.type in ("character", "logical")
    return as_model_factor(value) if is_category else value


def _blocks(parsed: Terms, values: dict[str, Value], codings: dict[str, Any]) -> Iterator[_Block]:
    """Yield the columns of each term."""
    spanned: list[Term] = [()] if parsed.intercept else []
    for term in parsed.terms:
        block: _Block = []
        for name in term:
            coding = None
            if name in codings:
                rest = set(term) - {name}
                # A factor needs all its levels unless the term without it is in the model.
                reduced = any(rest <= set(earlier) and (rest or not earlier) for earlier in spanned)
                factor = values[name]
                coding = coding_of(factor, codings[name]) if reduced else contrasts(factor, False)
                # Without an intercept, the first factor's indicators stand in for it.
                spanned += [] if rest else [()]
            block = _interaction(block, _columns(name, values[name], coding))
        spanned.append(term)
        yield block


def _interaction(first: _Block, second: _Block) -> _Block:
    if not first:
        return second
    return [(f"{a}:{b}", left * right) for b, right in second for a, left in first]


def _columns(name: str, value: Value, coding: Any) -> _Block:
    if coding is None and len(value) == len(value.data):
        return [(name, convert(value, "double").ravel())]
    source = value if coding is None else unpack(coding)
    cells = convert(source, "double").reshape(len(source.data), -1)
    cells = cells if coding is None else cells[codes_of(value)]
    suffixes = numbered_if_absent((*source.dimnames, None)[1], cells.shape[1])
    return [(f"{name}{suffix}", column) for suffix, column in zip(suffixes, cells.T, strict=True)]
