"""R's `scale`."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pyside.errors import PysideError
from pyside.linalg.arrays import Matrix, Table, Vector, is_sparse
from pyside.linalg.blocks import each_block
from pyside.linalg.moments import Centre, moments
from pyside.methods.checks import refuse_infinite, require_size
from pyside.methods.inputs import NumericTable, as_pandas, numeric_table
from pyside.methods.memory import require_room_for_copies
from pyside.methods.standardisation import (
    Setting,
    about_setting,
    divisor_for,
    refuse_constant,
    setting,
    with_origin,
)


class Scaled(NamedTuple):
    """Standardised values, with the centre and scale that were used (0 and 1 if none)."""

    values: Matrix
    center: Vector
    scale: Vector


def scale(x: Any, center: bool | ArrayLike = True, scale: bool | ArrayLike = True) -> Any:
    """Centre and scale the columns of a table, as R's ``scale`` does.

    Parameters
    ----------
    x : array, DataFrame or Series of shape (n, p) or (n,)
        Missing values are left out of the centre and the scale, and stay missing.
    center : bool or array of shape (p,)
        True subtracts the column means.
    scale : bool or array of shape (p,)
        True divides by the root mean square about the centre, with divisor n - 1. About the mean,
        that is the standard deviation.

    Returns
    -------
    The kind of object that `x` is, with its labels.

    Raises
    ------
    PysideError
        For text, an infinite value, or a constant column that is to be scaled.
    """
    x = as_pandas(x)
    table = numeric_table(x)
    if is_sparse(table.values):
        raise PysideError(
            "Centring would fill in a sparse table.",
            "Pass x.toarray(), or give x to prcomp(x, scale=True), which keeps it sparse.",
        )
    require_size(table.shape, 2 if scale is True else 1, 1, "scale")
    require_room_for_copies(table.shape, 1, "Scaling", "Give it to prcomp with scale=True instead.")
    result = standardise(table, setting("center", center, table), setting("scale", scale, table))
    if not (np.isfinite(result.center).all() and np.isfinite(result.scale).all()):
        refuse_infinite(table)
    refuse_constant(result.scale, result.center, table, "centre alone")
    if isinstance(x, pd.DataFrame):
        return type(x)(result.values, index=x.index, columns=x.columns, copy=False)
    if isinstance(x, pd.Series):
        return pd.Series(result.values[:, 0], index=x.index, name=x.name)
    return result.values[:, 0] if np.ndim(x) == 1 else result.values


def standardise(table: NumericTable, center: Setting, scale: Setting) -> Scaled:
    """Do the arithmetic of `scale` and refuse nothing: a constant column becomes NaN, as in R."""
    centre, spread = _centre_and_spread(table, center)
    divisor = divisor_for(scale, spread)
    local = centre if table.origin is None else centre.plus(-table.origin)
    # Digits of the mean beyond a double show only where the offset dwarfs the spread.
    remainder = np.where(np.abs(local.high) > 1024 * spread, local.low, 0.0)
    by_rows = isinstance(table.values, np.ndarray) and table.values.flags.c_contiguous
    result = np.empty(table.shape, order="C" if by_rows else "F")

    def write(rows: slice, block: Table) -> None:
        np.divide(block - remainder if remainder.any() else block, divisor, out=result[rows])

    each_block(table.values, write, shift=local.high)
    return Scaled(result, centre.high, divisor)


def _centre_and_spread(table: NumericTable, center: Setting) -> tuple[Centre, Vector]:
    with np.errstate(all="ignore"):
        found = moments(table.values, cross=False, skip_gaps=True)
        found = about_setting(with_origin(found, table), center)
        return found.centre, found.spread()
