"""psych's checks that variables are correlated enough for a PCA."""

from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.methods.conventions.tables import is_singular
from pyside.rtypes import (
    Array,
    RList,
    unpack,
)
from pyside.runtime.base.building import matrix, record, vector
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.dispatch import method
from pyside.runtime.multivariate.association import cor, cov2cor, pairwise_correlations
from pyside.runtime.multivariate.factanal import bartlett_size
from pyside.runtime.multivariate.values import numbers, square_matrix
from pyside.runtime.printing.values import print_
from pyside.runtime.registry import implements
from pyside.runtime.stats.distributions.continuous import pchisq

# What psych takes a correlation matrix to come from, if it is not told.
ASSUMED_ROWS = 100


def is_correlation(cells: Array) -> bool:
    """Return whether psych takes a table for correlations, and not for data."""
    is_square = cells.shape[0] == cells.shape[1]
    return is_square and np.allclose(cells, cells.T) and np.allclose(cells.diagonal(), 1)


@implements("tr", kind="scalar", package="psych")
def tr(m: Any) -> Any:
    """Return the sum of the diagonal."""
    return np.nansum(square_matrix(m, "tr").data.diagonal())


@implements("KMO", kind="list", package="psych")
def kmo(r: Any) -> RList:
    """Return Kaiser's measure of sampling adequacy, for data or their correlations."""
    given = numbers(r, "KMO")
    if not is_correlation(given.data):
        given = unpack(cor(given, use="pairwise.complete.obs"))
    if not np.isfinite(given.data).all() or is_singular(given.data):
        raise PysideError(
            "KMO(): the correlations have no inverse, so there are no partial correlations.",
            "Leave out a variable that is constant or depends on others. Turn covariances into "
            "correlations with cov2cor().",
        )
    image, names = cov2cor(np.linalg.inv(given.data)), given.dimnames[1]
    apart = ~np.eye(len(image), dtype=bool)
    plain, partial = (np.square(part * apart).sum(axis=0) for part in (given.data, image))
    fields = {
        "MSA": plain.sum() / (plain + partial).sum(),
        "MSAi": vector(plain / (plain + partial), names),
        "Image": matrix(image, names, names),
        "ImCov": image,
        "Call": None,
    }
    return record(fields, "psych", "KMO")


@method("print", "KMO")
def _print_adequacy(x: RList, digits: int = 2) -> None:
    print("Kaiser-Meyer-Olkin factor adequacy")
    print(f"Overall MSA =  {round_(x['MSA'], digits):.7g}\nMSA for each item = ")
    print_(round_(x["MSAi"], digits))


@implements("cortest.bartlett", kind="list", package="psych")
def cortest_bartlett(r: Any, n: Any = None) -> dict[str, Any]:
    """Test whether correlations, given or those of data, could be an identity matrix."""
    cells = numbers(r, "cortest.bartlett").data
    size = cells.shape[1]
    if len(cells) != size:
        n, cells = len(cells), pairwise_correlations(cells)
    elif n is None:
        warn(f"n not specified, {ASSUMED_ROWS} used")
        n = ASSUMED_ROWS
    cells = np.where(np.eye(size), 1.0, cells)
    with np.errstate(all="ignore"):
        statistic = -np.log(np.linalg.det(cells)) * bartlett_size(n, size)
    freedom = size * (size - 1) / 2
    return {
        "chisq": statistic,
        "p.value": pchisq(statistic, freedom, lower_tail=False),
        "df": np.float64(freedom),
    }
