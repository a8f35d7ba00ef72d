"""Linear systems, determinants, Cholesky factors, norms and the generalised inverse."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.linalg.arrays import EPSILON
from pyside.rtypes import Array, Labels, RList, Value, pack, unpack
from pyside.runtime.base.building import matrix, record, vector
from pyside.runtime.base.coercion import integer
from pyside.runtime.dispatch import r_class
from pyside.runtime.multivariate.decompositions import svd
from pyside.runtime.multivariate.values import numbers
from pyside.runtime.registry import implements

_NORMS: dict[str, Any] = {"O": 1, "1": 1, "I": np.inf, "F": "fro", "E": "fro", "2": 2}


def real_matrix(x: Any, caller: str) -> Value:
    """Return ``as.matrix(x)`` as doubles, without other attributes than its labels."""
    value = numbers(x, caller)
    if value.type == "complex":
        raise PysideError(f"{caller}() of complex numbers is not supported.")
    return Value(value.data.astype(float, copy=False), "double", value.labels)


def right_side(b: Any, rows: int, caller: str) -> Value:
    """Return the right-hand sides of a system of `rows` equations, as columns."""
    sides = real_matrix(b, caller)
    if len(sides.data) != rows:
        raise PysideError(f"{caller}(): {rows} equations have {len(sides.data)} right-hand sides.")
    return sides


def shaped_like(b: Any, solution: Array, rows: Labels, columns: Labels) -> Any:
    """Return a solution as a vector if the right-hand side `b` is one."""
    is_vector = unpack(b).data.ndim == 1 and unpack(b).type != "list"
    return vector(solution[:, 0], rows) if is_vector else matrix(solution, rows, columns)


def _square(x: Any, caller: str) -> Value:
    value = real_matrix(x, caller)
    rows, columns = value.data.shape
    if rows != columns or not rows:
        raise PysideError(f"{caller}() needs a square matrix, not one of {rows} x {columns}.")
    return value


@implements("solve")
def solve(a: Any, b: Any = None, tol: float = EPSILON) -> Any:
    """Solve ``a x = b``; without `b`, invert `a`."""
    from scipy.linalg import lapack

    if "qr" in r_class(a):
        from pyside.runtime.multivariate.householder import qr_solve

        return qr_solve(a, b)
    system = _square(a, "solve")
    size = len(system.data)
    if b is None:
        b = Value(np.eye(size), "double", (None, system.dimnames[0]))
    sides = right_side(b, size, "solve")
    factors, _, solution, zero_pivot = lapack.dgesv(system.data, sides.data)
    length = np.linalg.norm(system.data, 1)
    if zero_pivot or np.isfinite(length):
        condition = 0 if zero_pivot else lapack.dgecon(factors, length)[0]
        if zero_pivot or condition < tol:
            raise PysideError(
                f"solve(): the system is singular (reciprocal condition number {condition:g}).",
                "Drop the columns that depend on others, or use the generalised inverse ginv().",
            )
    return shaped_like(b, solution, system.dimnames[1], sides.dimnames[1])


@implements("det", kind="scalar")
def det(x: Any) -> Any:
    """Return the determinant."""
    with np.errstate(all="ignore"):
        return np.linalg.det(_square(x, "det").data)


@implements("determinant", kind="list")
def determinant(x: Any, logarithm: bool = True) -> RList:
    """Return the determinant's `modulus`, by default as a logarithm, and its `sign`."""
    sign, modulus = np.linalg.slogdet(_square(x, "determinant").data)
    size = np.array([modulus if logarithm else np.exp(modulus)])
    fields = {"modulus": pack(Value(size, "double", (), {"logarithm": logarithm}))}
    return record(fields | {"sign": -1 if sign < 0 else 1}, "det")


@implements("chol", kind="matrix")
def chol(x: Any) -> Any:
    """Return the upper triangular `r` for which ``t(r) %*% r`` is `x`."""
    from scipy.linalg import lapack

    value = _square(x, "chol")
    factor, minor = lapack.dpotrf(value.data)
    if minor or np.isnan(factor).any():
        place = f"the leading minor of order {minor}" if minor else "a matrix with missing values"
        raise PysideError(f"chol(): {place} is not positive.")
    return pack(value.with_data(factor))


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
    from scipy.linalg import solve_triangular

    triangle = _triangle(r, k, "backsolve")
    sides = right_side(
        real_matrix(x, "backsolve").data[: len(triangle)], len(triangle), "backsolve"
    )
    solution = solve_triangular(
        triangle, sides.data, int(transpose), lower=not upper_tri, check_finite=False
    )
    return shaped_like(x, solution, None, None)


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


@implements("norm", kind="scalar")
def norm(x: Any, type: str = "O") -> Any:
    """Return the one ("O"), infinity ("I"), Frobenius ("F"), maximum ("M") or "2" norm."""
    data, letter = real_matrix(x, "norm").data, type[:1].upper()
    if letter not in (*_NORMS, "M"):
        raise PysideError(f'norm() has no type "{type}".', 'Use "O", "I", "F", "M" or "2".')
    if letter == "M" or not np.isfinite(data).all():
        return np.abs(data).max()
    return np.linalg.norm(data, _NORMS[letter])


@implements("ginv", kind="matrix", package="MASS")
def ginv(x: Any, tol: float = EPSILON**0.5) -> Any:
    """Return the Moore-Penrose inverse, taking singular values below `tol` of the first as 0."""
    parts = svd(real_matrix(x, "ginv"))
    values = np.atleast_1d(parts["d"])
    kept = values > max(tol * values[0], 0)
    return parts["v"][:, kept] / values[kept] @ parts["u"][:, kept].T


@implements("kappa", kind="scalar")
def kappa(z: Any, exact: bool = False) -> Any:
    """Return the ratio of the largest singular value to the smallest that is not zero."""
    if not exact:
        raise PysideError("kappa()'s estimate is not supported.", "Set exact to TRUE.")
    values = np.linalg.svd(numbers(z, "kappa").data, compute_uv=False)
    return values[0] / values[values > 0][-1]
