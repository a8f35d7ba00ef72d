"""``model.matrix``: a formula's terms as columns of numbers, factors as indicators."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Formula, Value, labels_from, objects, pack, unpack
from pyside.runtime.base.arguments import as_arguments, match_fun
from pyside.runtime.base.coercion import convert, integer, strings
from pyside.runtime.base.dataframes.parts import row_labels
from pyside.runtime.base.factor_codes import codes_of
from pyside.runtime.base.indexing.items import item
from pyside.runtime.base.models.formulas import Term, model_frame, terms
from pyside.runtime.base.vectors.factors import factor, factor_value
from pyside.runtime.registry import implements


def _level_names(n: Any) -> Array:
    return strings(range(1, integer(n) + 1) if len(unpack(n)) == 1 else n)


@implements("contr.treatment", kind="matrix")
def contr_treatment(n: Any, base: Any = 1, contrasts: Any = True) -> Any:
    """Return an indicator for each of `n` levels (a count, or their names) but the base."""
    names = _level_names(n)
    kept = np.arange(len(names)) != (integer(base) - 1 if contrasts else -1)
    labels = (labels_from(names), labels_from(names[kept]))
    return pack(Value(np.eye(len(names))[:, kept], "double", labels))


@implements("contr.poly", kind="matrix")
def contr_poly(n: Any) -> Any:
    """Return orthonormal polynomials over `n` evenly spaced levels."""
    count = len(_level_names(n))
    q, r = np.linalg.qr(np.vander(np.arange(count) - (count - 1) / 2, increasing=True))
    names = [".L", ".Q", ".C", *(f"^{degree}" for degree in range(4, count))][: count - 1]
    return pack(Value((q * np.sign(np.diag(r)))[:, 1:], "double", (None, labels_from(names))))


@implements("contrasts", kind="matrix")
def contrasts(x: Any, contrasts: Any = True) -> Any:
    """Return the columns by which a factor's levels are coded; one for each if not `contrasts`."""
    value = _as_factor(unpack(x))
    if len(value.levels) < 2:
        raise PysideError("contrasts can be applied only to factors with 2 or more levels.")
    if contrasts and "ordered" in value.classes:
        return contr_poly(value.levels)
    return contr_treatment(value.levels, contrasts=contrasts)


def _as_factor(value: Value) -> Value:
    return factor_value(
        factor(value, objects(["FALSE", "TRUE"])) if value.type == "logical" else value
    )


def _columns(name: str, value: Value, coding: Any) -> list[tuple[str, Array]]:
    if coding is None:
        return [(name, convert(value, "double"))]
    matrix = unpack(coding)
    suffixes = matrix.dimnames[1] if matrix.dimnames[1] is not None else range(1, len(matrix) + 1)
    rows = matrix.data[codes_of(_as_factor(value))].astype(float)
    return [(f"{name}{suffix}", column) for suffix, column in zip(suffixes, rows.T, strict=False)]


@implements("model.matrix", kind="matrix")
def model_matrix(object: Any, data: Any = None, contrasts_arg: Any = None) -> Any:
    """Return the design matrix. A factor loses its first level where the model has it already."""
    if not isinstance(object, Formula):
        raise PysideError("model.matrix() needs a formula here.", "Give the formula and the data.")
    parsed, frame = terms(object, data), model_frame(object, data)
    values = {name: unpack(item(frame, name)) for name in parsed.variables}
    given = dict(as_arguments(contrasts_arg))
    used = {
        name: given.get(name, "contr.poly" if "ordered" in value.classes else "contr.treatment")
        for name, value in values.items()
        if value.is_factor or value.type in ("character", "logical")
    }
    blocks = [[("(Intercept)", np.ones(len(frame)))] if parsed.intercept else []]
    spanned: list[Term] = [()] if parsed.intercept else []
    for term in parsed.terms:
        block = [("", np.ones(len(frame)))]
        for name in sorted(term, key=parsed.variables.index):
            rest = set(term) - {name}
            reduced = any(rest <= set(earlier) and (rest or not earlier) for earlier in spanned)
            coding = None if name not in used else contrasts(values[name], reduced)
            if reduced and name in given:
                coding = given[name]
                if callable(coding) or isinstance(coding, str):
                    coding = match_fun(coding)(_as_factor(values[name]).levels)
            block = [
                (f"{first}:{label}" if first else label, so_far * column)
                for label, column in _columns(name, values[name], coding)
                for first, so_far in block
            ]
            # Without an intercept, the first factor's indicators stand in for it.
            spanned += [()] if name in used and not rest else []
        spanned.append(term)
        blocks.append(block)
    names, columns = zip(*(column for block in blocks for column in block), strict=True)
    owners = np.repeat(np.arange(len(blocks)), [len(block) for block in blocks])
    attributes = {"assign": pack(unpack(owners))} | ({"contrasts": used} if used else {})
    labels = (row_labels(frame), labels_from(names))
    return pack(Value(np.array(columns).T, "double", labels, attributes))
