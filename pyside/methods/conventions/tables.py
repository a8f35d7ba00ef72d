"""The tables that the conventions take, checked and labelled."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.linalg.arrays import EPSILON, Matrix, Vector
from pyside.methods.checks import refuse_infinite, require_finite, require_size
from pyside.methods.inputs import numeric_table

# Two computations of one covariance can differ by this much of the largest.
_ASYMMETRY = 1e-12
# Leaves room within a double for the sums and ratios of variances.
_LARGEST = 1e250


def any_frame(x: Any) -> pd.DataFrame:
    """Return a table whose columns may be of any kind."""
    if not isinstance(x, pd.DataFrame):
        cells = np.asarray(x, dtype=None if isinstance(x, np.ndarray) else object)
        if cells.ndim != 2:
            raise PysideError(
                f"A table of rows and columns is needed, not this {type(x).__name__}.",
                "Pass a DataFrame or a dense 2-D array.",
            )
        x = pd.DataFrame(cells).infer_objects()
    require_size(x.shape, 2, 1, "the analysis")
    return pd.DataFrame(x)


def numeric_frame(x: Any, *, allow_missing: bool = False) -> pd.DataFrame:
    """Return a table of finite doubles, which may share the caller's memory."""
    table = numeric_table(x)
    require_size(table.shape, 1, 1, "the analysis")
    values = table.to_array()
    if not np.isfinite(values).all():
        (refuse_infinite if allow_missing else require_finite)(table)
    return pd.DataFrame(values, table.row_labels, table.column_labels, copy=False)


def is_symmetric(table: pd.DataFrame) -> bool:
    """Return whether a table equals its transpose, to rounding."""
    values = table.to_numpy()
    if values.shape[0] != values.shape[1]:
        return False
    return bool(np.abs(values - values.T).max() <= _ASYMMETRY * np.abs(values).max())


def is_singular(square: Matrix) -> bool:
    """Return whether R's ``solve`` would refuse to invert a matrix."""
    return bool(np.linalg.cond(square, 1) * EPSILON > 1)


def correlations_of(covariances: pd.DataFrame) -> tuple[Matrix, Vector]:
    """Return the correlation matrix and the standard deviations that covariances imply."""
    variances = np.diag(covariances)
    if not (variances > 0).all():
        first = int(np.argmin(variances > 0))
        raise PysideError(
            f'The variance of "{covariances.columns[first]}" is {variances[first]:g}, so it has '
            "no correlations.",
            "Leave that variable out.",
        )
    spread = np.sqrt(variances)
    correlations = covariances.to_numpy() / spread[:, None] / spread
    np.fill_diagonal(correlations, 1.0)
    return correlations, spread


def centred(values: Matrix, weights: Vector) -> tuple[Matrix, Vector, Vector]:
    """Return the deviations from the weighted means, those means, and the standard deviations.

    The weights sum to 1.
    """
    # Starting from the first row loses no digits to an offset, and leaves a constant exactly 0.
    deviations = values - values[0]
    shift = weights @ deviations
    deviations -= shift
    variances = np.einsum("ij,ij,i->j", deviations, deviations, weights)
    for column in np.flatnonzero(~((variances > 1 / _LARGEST) & (variances < _LARGEST))):
        if deviations[:, column].any():
            raise PysideError(
                f"The values in numeric column {column} (counting from 0) are too large or too "
                "small to be squared.",
                "Give them in another unit, or use prcomp().",
            )
    return deviations, values[0] + shift, np.sqrt(variances)
