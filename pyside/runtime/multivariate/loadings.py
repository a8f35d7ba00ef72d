"""R's class "loadings": extracting, printing and rotating them."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from pyside.methods.conventions import rotation
from pyside.rtypes import unpack
from pyside.runtime.base.building import matrix
from pyside.runtime.base.indexing.items import field
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.dispatch import method
from pyside.runtime.multivariate.values import table_of
from pyside.runtime.printing.values import print_
from pyside.runtime.registry import implements
from pyside.runtime.text.cells import rounded_cells

# When sorting, a variable belongs to a factor only if it loads at least this much on it.
_SALIENT = 0.5


@implements("loadings")
def loadings(x: Any) -> Any:
    """Return a fit's loadings, or `None` if it has none, as for `prcomp`."""
    return field(x, "loadings")


@implements("varimax")
def varimax(x: Any, normalize: bool = True, eps: float = 1e-5) -> Any:
    """Rotate loadings orthogonally, returning them with the rotation matrix."""
    return _rotate(x, "varimax", lambda table: rotation.varimax(table, normalize, eps))


@implements("promax")
def promax(x: Any, m: float = 4) -> Any:
    """Rotate loadings obliquely, returning them with the rotation matrix."""
    return _rotate(x, "promax", lambda table: rotation.promax(table, m))


def _rotate(x: Any, caller: str, rotate: Callable[[pd.DataFrame], rotation.Rotation]) -> Any:
    table = table_of(x, caller)
    if table.shape[1] < 2:
        return x
    rotated = rotate(table)
    return {"loadings": as_loadings(rotated.loadings), "rotmat": rotated.rotmat}


def as_loadings(table: pd.DataFrame) -> Any:
    """Return a table as a matrix of R's class "loadings"."""
    return matrix(table.to_numpy(), table.index, table.columns, {"class": "loadings"})


def print_large_loadings(x: Any, digits: int, cutoff: float) -> None:
    """Print loadings, leaving blank those smaller than `cutoff`."""
    value = unpack(x)
    rows, columns = value.dimnames
    cells = rounded_cells(value.data, digits)
    cells[np.abs(value.data) < cutoff] = " " * len(cells[0, 0])
    print("\nLoadings:")
    print_(matrix(cells, rows, columns), quote=False)


@method("print", "loadings")
def _print_loadings(x: Any, digits: int = 3, cutoff: float = 0.1, sort: bool = False) -> Any:
    value = unpack(x)
    rows, columns = value.dimnames
    sizes = np.abs(value.data)
    order = np.arange(len(sizes))
    if sort:
        homes = np.where(sizes.max(axis=1) < _SALIENT, sizes.shape[1], sizes.argmax(axis=1))
        order = np.argsort(homes, kind="stable")
    print_large_loadings(
        matrix(value.data[order], None if rows is None else rows[order], columns), digits, cutoff
    )
    sums = (sizes**2).sum(axis=0)
    lines = {"SS loadings": sums}
    if "covariance" not in value.attributes:
        lines["Proportion Var"] = sums / len(sizes)
        if len(sums) > 1:
            lines["Cumulative Var"] = np.cumsum(sums / len(sizes))
    print()
    print_(round_(matrix(np.vstack(list(lines.values())), lines, columns), digits))
    return x
