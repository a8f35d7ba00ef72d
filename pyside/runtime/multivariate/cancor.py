"""``cancor``: canonical correlation."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Labels, unpack
from pyside.runtime.base.building import matrix, vector
from pyside.runtime.multivariate.decompositions import svd
from pyside.runtime.multivariate.orientation import Orient, oriented
from pyside.runtime.multivariate.qr import Householder, solve_triangle
from pyside.runtime.multivariate.values import real_matrix, setting
from pyside.runtime.registry import implements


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
    cosines = left.times(right.q(right.rank), transpose=True)[: left.rank]
    parts = svd(cosines, left.rank, right.rank)
    result = {
        "cor": parts["d"],
        "xcoef": matrix(solve_triangle(left.triangle, parts["u"]), x_names),
        "ycoef": matrix(solve_triangle(right.triangle, parts["v"]), y_names),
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
    kept = None if names is None else names[basis.independent]
    return basis, kept, vector(means, names if wanted is True else None)
