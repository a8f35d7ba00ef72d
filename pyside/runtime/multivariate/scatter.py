"""Weighted covariance, Mahalanobis distance, canonical correlation and classical scaling."""

from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.rtypes import Labels, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import matrix, vector
from pyside.runtime.base.coercion import doubles, integer
from pyside.runtime.multivariate.decompositions import eigen, svd
from pyside.runtime.multivariate.householder import Householder
from pyside.runtime.multivariate.linear_algebra import backsolve, real_matrix, solve
from pyside.runtime.multivariate.orientation import Orient, oriented
from pyside.runtime.multivariate.values import setting
from pyside.runtime.registry import implements


@implements("cov.wt", kind="list")
def cov_wt(
    x: Any, wt: Any = None, cor: bool = False, center: Any = True, method: Any = "unbiased"
) -> dict[str, Any]:
    """Return the weighted covariance matrix and means, and the correlations if `cor`."""
    table = real_matrix(x, "cov.wt")
    data, names = table.data, table.dimnames[1]
    if not np.isfinite(data).all():
        raise PysideError("cov.wt() cannot take missing or infinite values.")
    weights = np.ones(len(data)) if wt is None else doubles(wt)
    if len(weights) != len(data) or not (weights >= 0).all() or not weights.any():
        raise PysideError(f"cov.wt() needs {len(data)} weights, none negative and not all 0.")
    weights = weights / weights.sum()
    if isinstance(wanted := setting(center), bool):
        center = vector(weights @ data, names) if wanted else 0.0
    elif len(wanted) != data.shape[1]:
        raise PysideError(f"cov.wt(): center has {len(wanted)} values, not one for each column.")
    deviations = (data - doubles(center)) * np.sqrt(weights)[:, None]
    covariance = deviations.T @ deviations
    if choice(method, ("unbiased", "ML")) == "unbiased":
        covariance /= 1 - weights @ weights
    result = {"cov": matrix(covariance, names, names), "center": center, "n.obs": len(data)}
    if wt is not None:
        result["wt"] = vector(weights, unpack(wt).names)
    if cor:
        spread = np.sqrt(covariance.diagonal())
        result["cor"] = matrix(covariance / np.outer(spread, spread), names, names)
    return result


@implements("mahalanobis", kind="vector")
def mahalanobis(x: Any, center: Any, cov: Any, inverted: bool = False) -> Any:
    """Return the squared Mahalanobis distance of each row from `center`."""
    is_one_row = np.ndim(x) < 2
    table = real_matrix(doubles(x)[None, :] if is_one_row else x, "mahalanobis")
    precision = real_matrix(cov if inverted else solve(cov), "mahalanobis").data
    width = table.data.shape[1]
    if precision.shape != (width, width):
        raise PysideError(f"mahalanobis(): x has {width} columns, and cov {len(precision)}.")
    deviations = table.data - np.resize(doubles(center), width)
    return vector(np.einsum("ij,ij->i", deviations @ precision, deviations), table.dimnames[0])


@implements("cancor", kind="list")
def cancor(
    x: Any, y: Any, xcenter: Any = True, ycenter: Any = True, *, orient: Orient = None
) -> Any:
    """Return the canonical correlations of two sets of columns, and their coefficients."""
    left, x_names, x_center = _centred_basis(x, xcenter)
    right, y_names, y_center = _centred_basis(y, ycenter)
    rows = len(left.compact)
    if rows != len(right.compact):
        raise PysideError(f"cancor(): x has {rows} rows, and y has {len(right.compact)}.")
    cosines = left.times(right.times(np.eye(rows, right.rank)), transpose=True)[: left.rank]
    parts = svd(cosines, left.rank, right.rank)
    result = {
        "cor": parts["d"],
        "xcoef": matrix(backsolve(left.triangle, parts["u"]), x_names),
        "ycoef": matrix(backsolve(right.triangle, parts["v"]), y_names),
        "xcenter": x_center,
        "ycenter": y_center,
    }
    return oriented(result, orient)


def _centred_basis(x: Any, center: Any) -> tuple[Householder, Labels, Any]:
    """Return the QR decomposition, the names of the independent columns, and the centre."""
    table = real_matrix(x, "cancor")
    data, names, wanted = table.data, table.dimnames[1], setting(center)
    given = np.zeros(1) if wanted is False else unpack(center).flat
    means = data.mean(axis=0) if wanted is True else np.resize(given, data.shape[1])
    basis = Householder.of(data - means)
    if not basis.rank:
        raise PysideError("cancor(): a set of columns has rank 0, as none of them varies.")
    kept = None if names is None else names[basis.pivot[: basis.rank]]
    return basis, kept, vector(means, names if wanted is True else None)


@implements("cmdscale")
def cmdscale(
    d: Any,
    k: Any = 2,
    eig: bool = False,
    x_ret: bool = False,
    list_: bool | None = None,
    *,
    orient: Orient = None,
) -> Any:
    """Return points in `k` dimensions whose distances are near `d`; with `eig`, eigenvalues too."""
    table, wanted = real_matrix(d, "cmdscale"), integer(k)
    size = len(table.data)
    if table.data.shape != (size, size) or table.missing.any():
        raise PysideError("cmdscale() needs what dist() returns or a square matrix, without NA.")
    if not 0 < wanted < size:
        raise PysideError(f"cmdscale(): k is {wanted}.", f"Ask for 1 to {size - 1} dimensions.")
    centred = table.data**2
    # Summed in order, as R does: the last bits can decide an eigenvector's sign.
    centred -= centred.cumsum(axis=1)[:, -1:] / size
    centred -= centred.cumsum(axis=0)[-1] / size
    values, vectors = eigen(-centred / 2, symmetric=True)
    found = np.count_nonzero(values[:wanted] > 0)
    if found < wanted:
        warn(f"only {found} of the first {wanted} eigenvalues are > 0")
    unlabelled = "dist" in unpack(d).classes and unpack(d).attributes.get("Labels") is None
    rows = None if unlabelled else table.dimnames[0]
    result = {
        "points": matrix(vectors[:, :found] * np.sqrt(values[:found]), rows),
        "eig": values if eig else None,
        "x": centred if x_ret else None,
        "ac": 0.0,
        "GOF": values[:found].sum() / np.array([np.abs(values).sum(), values.clip(0).sum()]),
    }
    result = oriented(result, orient)
    return result if (eig or x_ret if list_ is None else list_) else result["points"]
