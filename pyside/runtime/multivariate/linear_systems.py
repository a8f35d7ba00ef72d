"""Linear systems: square, triangular, and by least squares."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.linalg.arrays import EPSILON
from pyside.rtypes import Array, Labels, Value, pack, unpack
from pyside.runtime.base.building import matrix, vector
from pyside.runtime.base.coercion import integer
from pyside.runtime.dispatch import r_class
from pyside.runtime.multivariate.qr import RANK_TOLERANCE, Householder, qr, solve_triangle
from pyside.runtime.multivariate.values import real_matrix, square_matrix
from pyside.runtime.registry import implements


@implements("solve")
def solve(a: Any, b: Any = None, tol: float = EPSILON) -> Any:
    """Solve ``a x = b``; without `b`, invert `a`."""
    from scipy.linalg import lapack

    if "qr" in r_class(a):
        return qr_solve(a, b)
    system = square_matrix(a, "solve")
    size = len(system.data)
    if b is None:
        b = Value(np.eye(size), "double", (None, system.dimnames[0]))
    sides = _right_sides(b, size, "solve")
    factors, _, solution, zero_pivot = lapack.dgesv(system.data, sides.data)
    length = np.linalg.norm(system.data, 1)
    if zero_pivot or np.isfinite(length):
        condition = 0 if zero_pivot else lapack.dgecon(factors, length)[0]
        if zero_pivot or condition < tol:
            raise PysideError(
                f"solve(): the system is singular (reciprocal condition number {condition:g}).",
                "Drop the columns that depend on others, or use the generalised inverse ginv().",
            )
    return _shaped_like(b, solution, system.dimnames[1], sides.dimnames[1])


@implements("chol2inv", kind="matrix")
def chol2inv(x: Any, size: Any = None) -> Any:
    """Return the inverse of the matrix whose Cholesky factor is the upper triangle of `x`."""
    from scipy.linalg import lapack

    inverse, _ = lapack.dpotri(_triangle(x, size, "chol2inv"))
    return np.triu(inverse) + np.triu(inverse, 1).T


@implements("backsolve")
def backsolve(
    r: Any, x: Any, k: Any = None, upper_tri: bool = True, transpose: bool = False
) -> Any:
    """Solve a triangular system, in the first `k` rows and columns of `r`."""
    triangle = _triangle(r, k, "backsolve")
    size = len(triangle)
    sides = _right_sides(real_matrix(x, "backsolve").data[:size], size, "backsolve")
    solution = solve_triangle(triangle, sides.data, not upper_tri, transpose)
    return _shaped_like(x, solution, None, None)


@implements("forwardsolve")
def forwardsolve(
    l: Any,  # noqa: E741
    x: Any,
    k: Any = None,
    upper_tri: bool = False,
    transpose: bool = False,
) -> Any:
    """Solve a lower triangular system."""
    return backsolve(l, x, k, upper_tri, transpose)


def _triangle(x: Any, size: Any, caller: str) -> Array:
    data = real_matrix(x, caller).data
    count = data.shape[1] if size is None else integer(size)
    if not 0 < count <= min(data.shape):
        raise PysideError(f"{caller}(): the matrix has no triangle of size {count}.")
    if not (diagonal := data.diagonal()[:count]).all():
        place = np.abs(diagonal).argmin() + 1
        raise PysideError(f"{caller}(): the matrix is singular, as diagonal element {place} is 0.")
    return data[:count, :count]


@implements("qr.coef")
def qr_coef(qr: Any, y: Any) -> Any:
    """Return the least-squares coefficients, NA for columns that depend on earlier ones."""
    parts = Householder.from_r(qr)
    sides = _right_sides(y, len(parts.compact), "qr.coef")
    solution = parts.coefficients(parts.times(sides.data, transpose=True))
    names = unpack(qr["qr"]).dimnames[1]
    unpivoted = None if names is None else names[parts.pivot.argsort()]
    return _shaped_like(y, solution, unpivoted, sides.dimnames[1])


@implements("qr.resid")
def qr_resid(qr: Any, y: Any) -> Any:
    """Return the least-squares residuals."""
    parts = Householder.from_r(qr)
    sides = _right_sides(y, len(parts.compact), "qr.resid")
    return _shaped_like(
        y, parts.residuals(parts.times(sides.data, transpose=True)), *sides.dimnames
    )


@implements("qr.solve")
def qr_solve(a: Any, b: Any = None, tol: float = RANK_TOLERANCE) -> Any:
    """Solve ``a x = b``, by least squares if `a` is tall; without `b`, invert `a`."""
    decomposed = a if "qr" in r_class(a) else qr(a, tol)
    rows, columns = np.shape(decomposed["qr"])
    if decomposed["rank"] < min(rows, columns):
        raise PysideError(f"qr.solve(): the matrix is singular, of rank {decomposed['rank']}.")
    if b is None and rows != columns:
        raise PysideError(f"qr.solve() cannot invert a matrix of {rows} x {columns}.")
    solution = unpack(qr_coef(decomposed, np.eye(rows) if b is None else b))
    return pack(solution.with_data(np.where(solution.missing, 0.0, solution.data)))


def _right_sides(b: Any, rows: int, caller: str) -> Value:
    """Return the right-hand sides of a system of `rows` equations, as columns."""
    sides = real_matrix(b, caller)
    if len(sides.data) != rows:
        raise PysideError(f"{caller}(): {rows} equations have {len(sides.data)} right-hand sides.")
    return sides


def _shaped_like(b: Any, solution: Array, rows: Labels, columns: Labels) -> Any:
    """Return a solution as a vector if the right-hand side `b` is one."""
    is_vector = unpack(b).data.ndim == 1 and unpack(b).type != "list"
    return vector(solution[:, 0], rows) if is_vector else matrix(solution, rows, columns)
