"""``cmdscale``: classical multidimensional scaling."""

from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.rtypes import unpack
from pyside.runtime.base.building import matrix
from pyside.runtime.base.coercion import integer
from pyside.runtime.multivariate.decompositions import eigen
from pyside.runtime.multivariate.orientation import Orient, oriented
from pyside.runtime.multivariate.values import real_matrix
from pyside.runtime.registry import implements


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
