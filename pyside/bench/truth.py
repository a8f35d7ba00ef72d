"""Singular values in more than double precision, to measure every contestant against.

Given nearly right vectors v, the lengths of Z v are the singular values, with an error that is the
square of the vectors'. So it is enough to form Z v with some 20 bits to spare, which splitting both
factors does with ordinary matrix products.
"""

import numpy as np

from pyside.bench.workloads import Workload
from pyside.linalg.arrays import EPSILON, Matrix, Vector, power_of_two
from pyside.linalg.decompose import decompose
from pyside.linalg.moments import Centre
from pyside.methods.inputs import numeric_table
from pyside.methods.standardisation import finite_moments


def exact_values(workload: Workload) -> Vector:
    """The sdevs or correlations of a workload, without those that are zero to rounding."""
    table = numeric_table(workload.table)
    x = table.to_array()
    if workload.method == "quant3":
        factors = x.sum(axis=1) ** -0.5, x.sum(axis=0) ** -0.5
        return _singular_values(x, np.zeros_like(x), *factors)[1:]
    found = finite_moments(table.without_origin(), cross=False)
    centred = Centre.of(x, -found.centre.high)
    # What rounding left of the mean is too small for the high parts to hold.
    left_over = centred.high.mean(axis=0, dtype=np.longdouble) + centred.low.mean(axis=0)
    low = centred.low - left_over.astype(np.float64)
    divisor = found.spread() if workload.scale else np.ones(x.shape[1])
    by_row = np.full(len(x), (len(x) - 1) ** -0.5)
    values = _singular_values(centred.high, low, by_row, 1 / divisor)
    # A column of totals leaves an axis that holds only the rounding of the cells to doubles.
    varying = found.spread() > 0
    noise = EPSILON * float(np.hypot.reduce(varying * found.centre.high / divisor))
    return values[values > noise]


def worst_error(values: Vector, exact: Vector) -> float:
    """The largest relative error among the values that both have."""
    count = min(len(values), len(exact))
    return float(np.abs(values[:count] / exact[:count] - 1).max(initial=0))


def _singular_values(high: Matrix, low: Matrix, by_row: Vector, by_column: Vector) -> Vector:
    """Those of diag(by_row) (high + low) diag(by_column).

    Rounding a row's or column's factor changes every value by a relative eps at most.
    """
    if high.shape[0] < high.shape[1]:
        return _singular_values(high.T, low.T, by_column, by_row)
    rows, columns = power_of_two(by_row)[:, None], power_of_two(by_column)
    unit = power_of_two(np.abs(high * rows * columns).max())
    high, low = high * rows * (columns / unit), low * rows * (columns / unit)
    by_row, by_column = by_row / rows[:, 0], by_column / columns

    vectors = decompose((high + low) * by_row[:, None] * by_column, "svd").vectors
    weights = vectors * by_column[:, None]
    # With so few bits in each factor, no product or sum of the leading parts is rounded.
    bits = (52 - int(np.log2(high.shape[1]) + 1)) // 2 - 1
    leading, leading_weights = _leading_bits(high, bits, 1), _leading_bits(weights, bits, 0)
    rest = leading @ (weights - leading_weights) + (high - leading + low) @ weights
    # Column order, because NumPy sums pairwise only along contiguous memory.
    image = np.asfortranarray((leading @ leading_weights + rest) * by_row[:, None])
    values = np.sort(np.sqrt(np.square(image).sum(axis=0) / np.square(vectors).sum(axis=0)))[::-1]
    resolved: Vector = values[values > 64 * EPSILON * values[0]] * unit
    return resolved


def _leading_bits(matrix: Matrix, bits: int, axis: int) -> Matrix:
    step = power_of_two(np.abs(matrix).max(axis=axis, keepdims=True)) * 2.0 ** (1 - bits)
    return np.round(matrix / step) * step
