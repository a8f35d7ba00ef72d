"""The ways of coding a factor's levels as columns of numbers."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, objects, unpack
from pyside.runtime.base.arguments import match_fun
from pyside.runtime.base.building import matrix
from pyside.runtime.base.coercion import integer, strings
from pyside.runtime.base.factor_codes import factor_value, is_ordered, with_levels
from pyside.runtime.registry import implements
from pyside.runtime.text.settings import OPTIONS

_USUAL = ("contr.treatment", "contr.poly")


def _level_names(n: Any) -> Array:
    return strings(range(1, integer(n) + 1) if len(unpack(n)) == 1 else n)


@implements("contr.treatment", kind="matrix")
def contr_treatment(n: Any, base: Any = 1, contrasts: Any = True) -> Any:
    """Return an indicator for each of `n` levels (a count, or their names) but the base."""
    names = _level_names(n)
    kept = np.arange(len(names)) != (integer(base) - 1 if contrasts else -1)
    return matrix(np.eye(len(names))[:, kept], names, names[kept])


@implements("contr.SAS", kind="matrix")
def contr_sas(n: Any) -> Any:
    """Return an indicator for each of `n` levels but the last."""
    return contr_treatment(n, len(_level_names(n)))


@implements("contr.sum", kind="matrix")
def contr_sum(n: Any) -> Any:
    """Return columns that set each of `n` levels against the last, so that effects sum to 0."""
    names = _level_names(n)
    count = len(names) - 1
    return matrix(np.vstack([np.eye(count), -np.ones(count)]), names)


@implements("contr.helmert", kind="matrix")
def contr_helmert(n: Any) -> Any:
    """Return columns that set each of `n` levels against those before it."""
    names = _level_names(n)
    steps = np.diag(np.arange(len(names))) - np.tri(len(names), k=-1).T
    return matrix(steps[:, 1:], names)


@implements("contr.poly", kind="matrix")
def contr_poly(n: Any) -> Any:
    """Return orthonormal polynomials over `n` evenly spaced levels."""
    count = len(_level_names(n))
    q, r = np.linalg.qr(np.vander(np.arange(count) - (count - 1) / 2, increasing=True))
    names = [".L", ".Q", ".C", *(f"^{degree}" for degree in range(4, count))][: count - 1]
    return matrix((q * np.sign(np.diag(r)))[:, 1:], None, names)


def as_model_factor(value: Value) -> Value:
    """Return a factor, text or truth values as a factor. Truth values always have both levels."""
    factor = factor_value(value)
    return with_levels(factor, objects(["FALSE", "TRUE"])) if value.type == "logical" else factor


def default_contrasts(factor: Value) -> str:
    """Return the name of the function that the option ``contrasts`` gives for a factor."""
    unordered, ordered = strings(OPTIONS.get("contrasts")).tolist() or _USUAL
    return str(ordered if is_ordered(factor) else unordered)


def coding_of(factor: Value, given: Any) -> Any:
    """Return a matrix with a row for each level, given as itself or by the function to make it."""
    if len(factor.levels) < 2:
        raise PysideError("contrasts can be applied only to factors with 2 or more levels.")
    return match_fun(given)(factor.levels) if callable(given) or isinstance(given, str) else given


@implements("contrasts", kind="matrix")
def contrasts(x: Any, contrasts: Any = True) -> Any:
    """Return the columns by which a factor's levels are coded; one for each if not `contrasts`."""
    factor = as_model_factor(unpack(x))
    coding = coding_of(factor, default_contrasts(factor))
    return coding if contrasts else contr_treatment(factor.levels, contrasts=False)
