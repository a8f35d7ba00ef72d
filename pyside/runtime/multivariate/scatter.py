"""The scatter of rows about a centre: ``cov.wt`` and ``mahalanobis``."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import matrix, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.multivariate.association import cov2cor
from pyside.runtime.multivariate.linear_systems import solve
from pyside.runtime.multivariate.values import real_matrix, setting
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
        result["cor"] = cov2cor(result["cov"])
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
