"""Matrix products."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Labels, Value, is_frame, pack, unpack
from pyside.runtime.base.arguments import bound
from pyside.runtime.base.arrays.matrices import transposed
from pyside.runtime.base.elements import elements_at
from pyside.runtime.base.numbers import as_doubles, numeric
from pyside.runtime.base.objects.conversion import as_matrix
from pyside.runtime.base.recycling import shape_text
from pyside.runtime.registry import implements


def _operand(x: Any) -> Value:
    if is_frame(x):
        raise PysideError(
            "a matrix product requires numeric matrix or vector arguments, not a data frame.",
            "Use as.matrix first.",
        )
    return numeric(x, "a matrix product")


def _as_matrix(value: Value, as_column: bool) -> Value:
    if value.data.ndim == 2:
        return value
    column = Value(value.flat[:, None], value.type, (value.names if value.dim else None, None))
    return column if as_column else transposed(column)


def _product(left: Value, right: Value) -> Any:
    """Multiply, taking a vector as a row or a column, whichever fits."""
    if left.data.ndim != 2:
        left = _as_matrix(left, len(left) != len(right.data) and len(right.data) == 1)
    right = _as_matrix(right, len(right) == left.data.shape[1])
    if left.data.shape[1] != len(right.data):
        raise PysideError(f"non-conformable arguments: {shape_text(left)} and {shape_text(right)}.")
    with np.errstate(all="ignore"):
        data: Array = as_doubles(left) @ as_doubles(right)
    labels = (left.dimnames[0], right.dimnames[1])
    return pack(Value(data, "complex" if data.dtype.kind == "c" else "double", labels))


@implements("%*%", kind="matrix")
def matmul(x: Any, y: Any, *further: Any) -> Any:
    """R's ``x %*% y %*% ...``, taken from the left, which is always a matrix."""
    product = _product(_operand(x), _operand(y))
    return matmul(product, *further) if further else product


@implements("crossprod", kind="matrix")
def crossprod(x: Any, y: Any = None) -> Any:
    """Return ``t(x) %*% y``, or ``t(x) %*% x``."""
    left = _operand(x)
    right = left if y is None else _operand(y)
    return _product(transposed(left) if left.data.ndim == 2 else left, right)


@implements("tcrossprod", kind="matrix")
def tcrossprod(x: Any, y: Any = None) -> Any:
    """Return ``x %*% t(y)``, or ``x %*% t(x)``."""
    left = _operand(x)
    right = left if y is None else _operand(y)
    if left.data.ndim != 2 and right.data.ndim != 2:
        left, right = _as_matrix(left, True), _as_matrix(right, True)
    return _product(left, transposed(right) if right.data.ndim == 2 else right)


@implements("outer", "%o%")
def outer(x: Any, y: Any, fun: Any = "*", *args: Any, **named: Any) -> Any:
    """Return `fun`, by default the product, of every pair of elements."""
    left, right = unpack(x), unpack(y)
    shape = left.data.shape + right.data.shape
    labels: tuple[Labels, ...] = left.dimnames + right.dimnames
    if isinstance(fun, str) and fun == "*":
        with np.errstate(all="ignore"):
            data = np.multiply.outer(as_doubles(_operand(x)), as_doubles(_operand(y)))
        return pack(unpack(data).with_labels(*labels))
    columns, rows = np.divmod(np.arange(len(left) * len(right)), max(len(left), 1))
    pairs = (
        pack(elements_at(left.with_labels(), rows)),
        pack(elements_at(right.with_labels(), columns)),
    )
    result = unpack(bound(fun, args, named)(*pairs))
    if len(result) != len(rows):
        raise PysideError(
            f"outer's function gave {len(result)} values for {len(rows)} pairs.",
            "It has to work on whole vectors: wrap it in Vectorize.",
        )
    return pack(Value(result.data.reshape(shape, order="F"), result.type, labels))


@implements("kronecker", "%x%")
def kronecker(x: Any, y: Any) -> Any:
    """Return the Kronecker product."""
    left, right = (as_doubles(_operand(as_matrix(side))) for side in (x, y))
    return np.kron(left, right)
