"""The singular values beyond those that a fit kept, which say whether a tie spans the cut."""

from typing import Any

import numpy as np

from pyside.linalg.arrays import dense
from pyside.parity.fits.fit import Fit
from pyside.parity.fits.yardstick import Yardstick
from pyside.parity.tolerances import Floats


def next_value(actual: Fit, expected: Fit, count: int) -> float:
    """Return the singular value after the first `count`, or 0 if neither side has one."""
    following = (fit.values.array[count : count + 1] for fit in (expected, actual))
    return next((abs(float(value[0])) for value in following if value.size), 0.0)


def whole_spectrum(expected: Fit, yardstick: Yardstick, data: Any) -> Floats:
    """Return all the singular values of the table, prepared as R prepared it."""
    table = dense(data)
    if expected.layout.family == "eigen" or table.shape[1] != len(expected.axes.array):
        return np.empty(0)
    if expected.layout.family == "pca":
        table = table - (0.0 if expected.center is None else expected.center.array)
        table /= (1.0 if expected.scale is None else expected.scale.array) * (len(table) - 1) ** 0.5
    elif yardstick.row_weights is not None and yardstick.column_weights is not None:
        roots = np.outer(yardstick.row_weights, yardstick.column_weights)
        table = table / table.sum() / roots - roots
    return np.linalg.svd(table, compute_uv=False) if np.isfinite(table).all() else np.empty(0)
