"""Functions of one matrix: its determinant, Cholesky factor, norms and generalised inverse."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.linalg.arrays import EPSILON
from pyside.rtypes import RList, Value, pack
from pyside.runtime.base.building import record
from pyside.runtime.multivariate.decompositions import svd
from pyside.runtime.multivariate.values import numbers, real_matrix, square_matrix
from pyside.runtime.registry import implements

_NORMS: dict[str, Any] = {"O": 1, "1": 1, "I": np.inf, "F": "fro", "E": "fro", "2": 2}


@implements("det", kind="scalar")
def det(x: Any) -> Any:
    """Return the determinant."""
    with np.errstate(all="ignore"):
        return np.linalg.det(square_matrix(x, "det").data)


@implements("determinant", kind="list")
def determinant(x: Any, logarithm: bool = True) -> RList:
    """Return the determinant's `modulus`, by default as a logarithm, and its `sign`."""
    sign, modulus = np.linalg.slogdet(square_matrix(x, "determinant").data)
    size = np.array([modulus if logarithm else np.exp(modulus)])
    fields = {"modulus": pack(Value(size, "double", (), {"logarithm": logarithm}))}
    return record(fields | {"sign": -1 if sign < 0 else 1}, "det")


@implements("chol", kind="matrix")
def chol(x: Any) -> Any:
    """Return the upper triangular `r` for which ``t(r) %*% r`` is `x`."""
    from scipy.linalg import lapack

    value = square_matrix(x, "chol")
    factor, minor = lapack.dpotrf(value.data)
    if minor or np.isnan(factor).any():
        place = f"the leading minor of order {minor}" if minor else "a matrix with missing values"
        raise PysideError(f"chol(): {place} is not positive.")
    return pack(value.with_data(factor))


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
