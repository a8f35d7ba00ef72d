"""R's `cor`, `cov`, `var` and `cov2cor`."""

from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.methods.association import METHODS
from pyside.methods.correlation import association
from pyside.methods.inputs import NumericTable, numeric_table
from pyside.rtypes import Array, is_frame, pack, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import matrix
from pyside.runtime.base.coercion import NAN
from pyside.runtime.multivariate import last_bits
from pyside.runtime.multivariate.values import numbers, table_of
from pyside.runtime.registry import implements

# With no gap in the table, these all come to the same.
_USES = ("everything", "complete.obs", "na.or.complete")


@implements("cor")
def cor(x: Any, y: Any = None, use: str = "everything", method: Any = "pearson") -> Any:
    """Return the correlation of two vectors, or those of the columns of one or two tables."""
    return _association("cor", x, y, use, method)


@implements("cov")
def cov(x: Any, y: Any = None, use: str = "everything", method: Any = "pearson") -> Any:
    """Return the covariance of two vectors, or those of the columns of one or two tables."""
    return _association("cov", x, y, use, method)


@implements("var")
def var(x: Any, y: Any = None, na_rm: bool = False, use: str | None = None) -> Any:
    """Return the variance of a vector, or else what `cov` does."""
    return _association("var", x, y, use or ("na.or.complete" if na_rm else "everything"), None)


@implements("cov2cor", kind="matrix")
def cov2cor(v: Any) -> Any:
    """Scale a covariance matrix to a correlation matrix."""
    value = numbers(v, "cov2cor")
    if value.data.shape[0] != value.data.shape[1]:
        raise PysideError("cov2cor() needs a square matrix.", "For a table of data, use cor().")
    variances = np.diag(value.data)
    if not (variances > 0).all():
        warn("cov2cor(): a variance is not positive, so its correlations are not finite.")
    with np.errstate(all="ignore"):
        inverse = np.sqrt(1 / variances)
        correlations = inverse[:, None] * value.data * inverse
    np.fill_diagonal(correlations, 1.0)
    return pack(value.with_data(correlations, "double"))


def pairwise_correlations(table: Array, method: Any = "pearson") -> Array:
    """Correlate each pair of columns, over the rows that have both."""
    use = "pairwise.complete.obs" if np.isnan(table).any() else "everything"
    return np.asarray(cor(table, use=use, method=method))


def _association(caller: str, x: Any, y: Any, use: str, method: Any) -> Any:
    left, left_is_table = _operand(x, caller)
    right, right_is_table = (None, False) if y is None else _operand(y, caller)
    if y is None and not left_is_table and caller != "var":
        raise PysideError(f"{caller}() was given one vector.", "Give a second one, or a table.")
    method, correlate = choice(method, METHODS), caller == "cor"
    result = None
    if right is None and method == "pearson" and use in _USES:
        result = last_bits.association(left, correlate)
    if result is None:
        result = association(left, right, use, method, correlate=correlate)
    undefined = np.isnan(result)
    if undefined.any():
        # A gap or a constant gives NA, and only an infinite value gives NaN.
        infinite = [np.isinf(table.to_array()).any(axis=0) for table in (left, right or left)]
        result = np.where(undefined, np.where(np.logical_or.outer(*infinite), NAN, np.nan), result)
    if not (left_is_table or right_is_table):
        return result[0, 0]
    return matrix(result, left.columns, (right or left).columns)


def _operand(x: Any, caller: str) -> tuple[NumericTable, bool]:
    """Return an argument as a table, and whether it was one rather than a vector."""
    if not is_frame(x):
        value = unpack(x)
        if value.data.ndim != 2:
            if value.is_factor or value.type not in ("logical", "integer", "double"):
                kind = "a factor" if value.is_factor else f"{value.type} values"
                raise PysideError(f"{caller}() needs numbers, not {kind}.")
            return NumericTable(value.flat[:, None]), False
    return numeric_table(table_of(x, caller)), True
