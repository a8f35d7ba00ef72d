"""``shapiro.test``, after Royston (1992, 1995).

SciPy's version has a less exact normal quantile, which moves the results in the seventh digit.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.polynomial.polynomial import polyval

from pyside.errors import PysideError
from pyside.rtypes import Array, RList
from pyside.runtime.base.building import record
from pyside.runtime.registry import implements
from pyside.runtime.stats.distributions.continuous import pnorm, ppoints, qnorm
from pyside.runtime.stats.inference.htest import data_name, labelled
from pyside.runtime.stats.inference.samples import present

_LARGEST_SAMPLE = 5000
# Polynomials, lowest power first, that correct the two outermost weights.
_CORRECTIONS = (
    (0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056),
    (0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
)


@implements("shapiro.test", kind="list")
def shapiro_test(x: Any, *, arg_names: Sequence[str] = ()) -> RList:
    """Test whether a sample is normal, by Royston's approximation."""
    sample = np.sort(present(x, "shapiro.test"))
    if not 3 <= len(sample) <= _LARGEST_SAMPLE or sample[0] == sample[-1]:
        raise PysideError(f"shapiro.test() needs 3 to {_LARGEST_SAMPLE} values, not all equal.")
    w, p = _shapiro_wilk(sample)
    fields = {"statistic": labelled("W", w), "p.value": p, "method": "Shapiro-Wilk normality test"}
    return record(fields | {"data.name": data_name(arg_names, 1)}, "htest")


def _weights(count: int) -> Array:
    scores = qnorm(ppoints(count, 3 / 8))
    weights: Array = scores / np.linalg.norm(scores)
    if count == 3:
        return weights
    ends = 1 if count <= 5 else 2
    outer = np.array([weights[-1 - k] + polyval(count**-0.5, _CORRECTIONS[k]) for k in range(ends)])
    inner = scores[ends:-ends]
    inner = inner * np.sqrt(1 - 2 * outer @ outer) / np.linalg.norm(inner)
    return np.concatenate([-outer, inner, outer[::-1]])


def _shapiro_wilk(ordered: Array) -> tuple[float, float]:
    """Return W and its p-value for a sorted sample."""
    count = len(ordered)
    w = np.corrcoef(_weights(count), ordered)[0, 1] ** 2
    if count == 3:
        return w, np.maximum(6 / np.pi * (np.arcsin(np.sqrt(w)) - np.pi / 3), 0)
    # This transform of W is nearly normal, with a mean and a log spread fitted to the count.
    y = np.log1p(-w)
    if count <= 11:
        y = -np.log(0.459 * count - 2.273 - y)
        centre = polyval(count, (0.544, -0.39978, 0.025054, -6.714e-4))
        spread = polyval(count, (1.3822, -0.77857, 0.062767, -0.0020322))
    else:
        centre = polyval(np.log(count), (-1.5861, -0.31082, -0.083751, 0.0038915))
        spread = polyval(np.log(count), (-0.4803, -0.082676, 0.0030302))
    return w, pnorm((centre - y) / np.exp(spread))
