"""R's `eigen` and `svd`, by the LAPACK routines that R calls."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.linalg.arrays import EPSILON
from pyside.linalg.lapack import r_eigen, r_svd
from pyside.rtypes import Array, RList
from pyside.runtime.base.building import fields_of, record, vector
from pyside.runtime.base.coercion import integer
from pyside.runtime.base.numbers import as_doubles
from pyside.runtime.base.objects.equality import all_equal
from pyside.runtime.dispatch import method
from pyside.runtime.multivariate.orientation import Orient, oriented
from pyside.runtime.multivariate.values import finite_matrix
from pyside.runtime.printing.values import print_
from pyside.runtime.registry import implements

_SYMMETRY_TOLERANCE = 100 * EPSILON


@implements("eigen", kind="list")
def eigen(
    x: Any, symmetric: bool | None = None, only_values: bool = False, *, orient: Orient = None
) -> Any:
    """Return eigenvalues, in decreasing order (of modulus, unless symmetric), and their vectors."""
    square = as_doubles(finite_matrix(x, "eigen"))
    if square.shape[0] != square.shape[1]:
        raise PysideError(
            f"eigen() needs a square matrix, not one of {square.shape[0]} x {square.shape[1]}.",
            "Pass a covariance or correlation matrix, or use svd().",
        )
    if _is_symmetric(square) if symmetric is None else symmetric:
        values, vectors = r_eigen(square)
    else:
        values, vectors = np.linalg.eig(square)
        if not (values.imag.any() or np.iscomplexobj(square)):
            values, vectors = values.real, vectors.real
        order = np.argsort(-np.abs(values), kind="stable")
        values, vectors = values[order], vectors[:, order]
    if only_values:
        return {"values": vector(values), "vectors": None}
    return oriented(record({"values": vector(values), "vectors": vectors}, "eigen"), orient)


@method("print", "eigen")
def _print_eigen(x: RList, digits: int | None = None) -> RList:
    print("eigen() decomposition")
    print_(fields_of(x), digits=digits)
    return x


@implements("svd", kind="list")
def svd(x: Any, nu: Any = None, nv: Any = None, *, orient: Orient = None) -> Any:
    """Return the singular values `d`, with `nu` left vectors `u` and `nv` right vectors `v`."""
    table = as_doubles(finite_matrix(x, "svd"))
    thin = min(table.shape)
    counts = [thin if count is None else integer(count) for count in (nu, nv)]
    if max(counts) > thin:
        left, values, right = np.linalg.svd(table)
        right = right.T
    elif any(counts):
        left, values, right = r_svd(table)
    else:
        return {"d": vector(np.linalg.svd(table, compute_uv=False))}
    result = {"d": vector(values)}
    for name, vectors, count in zip("uv", (left, right.conj()), counts, strict=True):
        if not 0 <= count <= len(vectors):
            raise PysideError(
                f"svd(): n{name} is {count}.", f"Ask for 0 to {len(vectors)} vectors."
            )
        if count:
            result[name] = vectors[:, :count]
    return oriented(result, orient)


def _is_symmetric(square: Array) -> bool:
    mirrored = square.conj().T
    return (square == mirrored).all() or all_equal(square, mirrored, _SYMMETRY_TOLERANCE) is True
