"""Making and rearranging matrices and arrays."""

from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.linalg.arrays import EPSILON
from pyside.rtypes import Array, Value, labels_from, pack, unpack
from pyside.runtime.base.arrays.margins import axes_of
from pyside.runtime.base.coercion import integer, integers, plain
from pyside.runtime.base.constants import NA
from pyside.runtime.base.indexing.assignment import put
from pyside.runtime.base.indexing.extraction import dropped
from pyside.runtime.base.numbers import numeric
from pyside.runtime.base.objects.conversion import matrix_value
from pyside.runtime.base.objects.equality import all_equal
from pyside.runtime.base.objects.naming import with_dimnames
from pyside.runtime.base.objects.shapes import count_columns, count_rows
from pyside.runtime.base.recycling import recycled
from pyside.runtime.registry import implements


@implements("matrix", kind="matrix")
def matrix(
    data: Any = NA, nrow: Any = None, ncol: Any = None, byrow: Any = False, dimnames: Any = None
) -> Any:
    """Fill a matrix with `data`, recycled, down the columns or along the rows."""
    value = plain(unpack(data))
    if value.type == "NULL":
        raise PysideError("a matrix cannot be made from NULL.")
    count = len(value)
    columns = 1 if ncol is None else integer(ncol)
    rows = -(-count // max(columns, 1)) if nrow is None else integer(nrow)
    if ncol is None and nrow is not None:
        columns = -(-count // max(rows, 1))
    if min(rows, columns) < 0:
        raise PysideError(f"a matrix cannot have {rows} rows and {columns} columns.")
    if count > 1 and (rows * columns) % count:
        warn(f"data length [{count}] does not fit the size of the matrix [{rows} x {columns}]")
    cells = recycled(value, rows * columns).reshape((rows, columns), order="C" if byrow else "F")
    return pack(with_dimnames(Value(cells, value.type), dimnames))


@implements("array")
def array(data: Any = NA, dim: Any = None, dimnames: Any = None) -> Any:
    """Fill an array with `data`, recycled, the first subscript moving fastest."""
    value = plain(unpack(data))
    shape = integers(len(value) if dim is None else dim)
    cells = recycled(value, int(shape.prod())).reshape(shape, order="F")
    return pack(with_dimnames(Value(cells, value.type, (), {}, len(shape) == 1), dimnames))


def transposed(value: Value) -> Value:
    """Return an unpacked matrix with rows and columns swapped, and no other attributes."""
    return Value(value.data.T, value.type, value.labels[::-1])


@implements("t", kind="matrix")
def t(x: Any) -> Any:
    """Transpose. A vector becomes one row."""
    value = matrix_value(x)
    if value.data.ndim > 2 or value.type == "NULL":
        raise PysideError("the argument of t is not a matrix.", "For an array, use aperm.")
    if value.data.ndim == 1:
        return pack(Value(value.data[None], value.type, (None, value.names), value.attributes))
    return pack(transposed(value).with_attributes(value.attributes))


@implements("aperm")
def aperm(a: Any, perm: Any = None) -> Any:
    """Put the dimensions in another order, by default the reverse."""
    value = unpack(a)
    axes = list(range(value.data.ndim))[::-1] if perm is None else axes_of(value, perm)
    labels = tuple(value.dimnames[axis] for axis in axes)
    kept = {"class": "table"} if "table" in value.classes else {}
    return pack(Value(value.data.transpose(axes), value.type, labels, kept, value.one_dimensional))


@implements("drop")
def drop(x: Any) -> Any:
    """Return `x` without its dimensions of length 1."""
    value = unpack(x)
    return x if value.dim is None else pack(dropped(value))


@implements("diag")
def diag(x: Any = None, nrow: Any = None, ncol: Any = None, names: Any = True) -> Any:
    """Take a matrix's diagonal, put a vector on one, or make the identity of size `x`."""
    value = unpack(1.0 if x is None else x)
    if value.data.ndim == 2:
        data = value.data.diagonal().copy()
        rows, columns = ([] if side is None else list(side[: len(data)]) for side in value.dimnames)
        agreed = names and rows and rows == columns
        return pack(Value(data, value.type, (labels_from(rows),) if agreed else ()))
    if value.type == "list":
        raise PysideError("diag cannot take a list or a data frame.", "Use as.matrix first.")
    if len(value) == 1 and nrow is None and ncol is None:
        value, nrow = unpack(1.0), integer(x)
    height = len(value) if nrow is None else integer(nrow)
    width = height if ncol is None else integer(ncol)
    cells = np.zeros((height, width), dtype=numeric(value, "diag").data.dtype)
    np.fill_diagonal(cells, recycled(value, min(height, width)))
    return pack(Value(cells, value.type))


@implements("diag<-", kind="same")
def set_diag(x: Any, value: Any) -> Any:
    """Return the matrix with another diagonal."""
    places = np.arange(1, min(count_rows(x), count_columns(x)) + 1)
    if len(unpack(value)) not in (1, len(places)):
        raise PysideError(f"the replacement diagonal needs 1 value or {len(places)}.")
    return put(x, np.column_stack([places, places]), value=value)


def _numbers_along(x: Any, axis: int) -> Array:
    return np.asarray(np.indices((count_rows(x), count_columns(x)))[axis] + 1)


@implements("row", kind="matrix")
def row(x: Any) -> Array:
    """Return each cell's row number."""
    return _numbers_along(x, 0)


@implements("col", kind="matrix")
def col(x: Any) -> Array:
    """Return each cell's column number."""
    return _numbers_along(x, 1)


@implements("upper.tri", kind="matrix")
def upper_tri(x: Any, diag: Any = False) -> Array:
    """Return which cells are above the diagonal, or on it too."""
    return ~np.tri(count_rows(x), count_columns(x), -int(bool(diag)), dtype=bool)


@implements("lower.tri", kind="matrix")
def lower_tri(x: Any, diag: Any = False) -> Array:
    """Return which cells are below the diagonal, or on it too."""
    return ~upper_tri(x, not diag)


@implements("isSymmetric", kind="scalar")
def is_symmetric(object: Any, tol: float = 100 * EPSILON) -> bool:
    """Return whether a matrix equals its transpose, labels included."""
    square = unpack(object).data.ndim == 2 and count_rows(object) == count_columns(object)
    return square and all_equal(object, t(object), tol) is True


@implements("toeplitz", kind="matrix")
def toeplitz(x: Any) -> Any:
    """Return the symmetric matrix whose first row is `x` and whose diagonals are constant."""
    value = numeric(x, "toeplitz")
    steps = np.arange(len(value))
    return pack(Value(value.flat[abs(steps[:, None] - steps)], value.type))
