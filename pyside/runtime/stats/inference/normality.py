"""The Shapiro-Wilk statistic and its p-value, after Royston (1992, 1995).

SciPy's version has a less exact normal quantile, which moves both in the seventh digit.
"""

import numpy as np
from numpy.polynomial.polynomial import polyval
from scipy.special import ndtr, ndtri

from pyside.rtypes import Array

# Polynomials, lowest power first, that correct the two outermost weights.
_CORRECTIONS = (
    (0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056),
    (0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
)


def _weights(count: int) -> Array:
    scores = ndtri((np.arange(1, count + 1) - 0.375) / (count + 0.25))
    weights: Array = scores / np.linalg.norm(scores)
    if count == 3:
        return weights
    ends = 1 if count <= 5 else 2
    outer = np.array([weights[-1 - k] + polyval(count**-0.5, _CORRECTIONS[k]) for k in range(ends)])
    inner = scores[ends:-ends]
    inner = inner * np.sqrt(1 - 2 * outer @ outer) / np.linalg.norm(inner)
    return np.concatenate([-outer, inner, outer[::-1]])


def shapiro_wilk(ordered: Array) -> tuple[float, float]:
    """Return W and its p-value for a sorted sample."""
    count = len(ordered)
    w = np.corrcoef(_weights(count), ordered)[0, 1] ** 2
    if count == 3:
        return w, np.maximum(6 / np.pi * (np.arcsin(np.sqrt(w)) - np.pi / 3), 0)
    y = np.log1p(-w)
    if count <= 11:
        y = -np.log(0.459 * count - 2.273 - y)
        centre = polyval(count, (0.544, -0.39978, 0.025054, -6.714e-4))
        spread = polyval(count, (1.3822, -0.77857, 0.062767, -0.0020322))
    else:
        centre = polyval(np.log(count), (-1.5861, -0.31082, -0.083751, 0.0038915))
        spread = polyval(np.log(count), (-0.4803, -0.082676, 0.0030302))
    return w, ndtr((centre - y) / np.exp(spread))
