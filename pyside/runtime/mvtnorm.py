"""The mvtnorm package's draws and density."""

from typing import Any

import numpy as np

from pyside.errors import PysideError, located, warn
from pyside.linalg.arrays import EPSILON
from pyside.rtypes import Array, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import matrix, vector
from pyside.runtime.base.coercion import doubles, integer
from pyside.runtime.multivariate.matrix_functions import chol
from pyside.runtime.multivariate.qr import solve_triangle
from pyside.runtime.multivariate.values import numbers
from pyside.runtime.registry import implements
from pyside.runtime.stats.random.stream import random_state


def _moments(mean: Any, sigma: Any, count: int, caller: str) -> tuple[Array, Array]:
    covariance = np.eye(count) if sigma is None else numbers(sigma, caller).data.astype(float)
    centre = np.zeros(len(covariance)) if mean is None else doubles(mean)
    if covariance.shape != (len(centre),) * 2 or not np.allclose(covariance, covariance.T):
        raise PysideError(f"{caller}(): sigma must be symmetric, with a row for each mean.")
    return centre, covariance


@implements("rmvnorm", kind="matrix", package="mvtnorm")
def rmvnorm(n: Any, mean: Any = None, sigma: Any = None, method: Any = "eigen") -> Any:
    """Draw `n` rows from a multivariate normal, through the symmetric root of `sigma`."""
    choice(method, ["eigen", "svd"])
    centre, covariance = _moments(mean, sigma, len(unpack(mean)), "rmvnorm")
    values, vectors = np.linalg.eigh(covariance)
    if values[0] < -(EPSILON**0.5) * abs(values[-1]):
        warn("rmvnorm(): sigma has a negative eigenvalue, which is taken as 0.")
    root = (vectors * np.sqrt(values.clip(0))) @ vectors.T
    noise = random_state.normal(integer(n) * len(centre)).reshape(-1, len(centre))
    return matrix(noise @ root + centre, None, unpack(mean).names)


@implements("dmvnorm", kind="vector", package="mvtnorm")
def dmvnorm(x: Any, mean: Any = None, sigma: Any = None, log: bool = False) -> Any:
    """Return the density of a multivariate normal at each row, or at one vector."""
    is_vector = unpack(x).type != "list" and unpack(x).dim is None
    rows = unpack(doubles(x)[None]) if is_vector else numbers(x, "dmvnorm")
    centre, covariance = _moments(mean, sigma, rows.data.shape[1], "dmvnorm")
    with located("dmvnorm()"):
        root = unpack(chol(covariance)).data
    whitened = solve_triangle(root, (rows.data - centre).T, transpose=True)
    logs = -np.square(whitened).sum(axis=0) / 2 - np.log(np.sqrt(2 * np.pi) * root.diagonal()).sum()
    return vector(logs if log else np.exp(logs), rows.dimnames[0])
