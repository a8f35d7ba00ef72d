"""Tell rounding error from a real difference, by running R again with its rounding turned upward.

The mean of a standardised column is 1e-17 in R and -3e-17 in Python, and no relative tolerance
accepts that; yet a p-value of 1e-17 is a real number. Only the first moves in the second run.
"""

import numpy as np
from numpy.typing import NDArray

from pyside.linalg.arrays import EPSILON
from pyside.parity.findings import Report
from pyside.parity.scripts.leaves import largest, leaves
from pyside.parity.scripts.steps import Probe
from pyside.parity.tolerances import RELATIVE, Floats
from pyside.parity.values.tally import may_be_probabilities
from pyside.rtypes import RList

SHAKE = Probe("scripts/round_upward.R")

CEILING = 1e-4
"""No number above this is taken for pure rounding error, unless it stands beside huge ones."""

BESIDE_HUGE = 1e-13
"""The most that rounding error can be, as a share of the largest number printed with it."""

REACH = 100
"""How many times further than R's two runs lie apart Python's number may lie."""

SUMMED = 1e-12
"""No number above this is taken for a mean or sum of rounding errors."""

CLEARED = 1e-7
"""The root of a rounding error, relative to its neighbours. R sets those that are negative to 0."""

_LEAST_REAL = 1e-9
"""Below this, a rounding error is too often the same in both of R's runs to pass for real."""
_STEADY = 1e-6
_FEW_STEPS = 64


def may_be_noise(report: Report) -> bool:
    """Tell whether a failed comparison is worth the second run."""
    return all(difference.kind == "value" for difference in report.differences)


def is_unstable(expected: object, shaken: object) -> bool:
    """Tell whether rounding changes R's own result outright, as where it decides a tie."""
    if isinstance(expected, RList) and "hclust" in expected.r_class:
        # Respondents with the same answers are 0 or 1e-17 apart, which sets the order of merging.
        steps = np.diff(np.sort(expected.height, axis=None), prepend=0)
        if ((steps > 0) & (steps < SUMMED * steps.sum())).any():
            return True
    sizes = (np.abs(pair) for pair in leaves(shaken, expected))
    return not all(np.allclose(s, e, CEILING, CEILING, equal_nan=True) for s, e in sizes)


def is_real_if_steady(size: Floats, blur: Floats | float = 0.0) -> NDArray[np.bool_]:
    """Mark the sizes that are no rounding error, if R gives them again with other rounding.

    `blur` is the relative error to which the sizes are known.
    """
    return np.asarray((size > _LEAST_REAL) & _has_all_its_bits(size, blur))


def _has_all_its_bits(size: Floats, blur: Floats | float = 0.0) -> NDArray[np.bool_]:
    """A few steps of a larger number's last bit can come again by chance."""
    steps = np.frexp(size)[0] * _FEW_STEPS
    return np.asarray(np.abs(steps - np.round(steps)) > blur * _FEW_STEPS)


def is_noise(actual: Floats, expected: Floats, shaken: Floats) -> NDArray[np.bool_]:
    """Mark the cells that differ by no more than R's own rounding error."""
    size, gap = np.abs(expected), np.abs(actual - expected)
    # By size, because the second run may come out with other signs.
    movement = np.abs(size - np.abs(shaken))
    tiny = np.maximum(size, np.abs(shaken)) <= CEILING
    level = min(REACH * movement[tiny].max(initial=0.0), CEILING)
    near_zero = np.minimum(REACH * largest(movement), RELATIVE * largest(size))
    # Only the sizes of axes are cleared, and those come largest first.
    falls = (np.diff(expected, axis=0) <= 0).all(axis=0) & (actual >= 0)
    cleared = falls & (expected == 0) & (gap <= np.minimum(CLEARED * largest(size), CEILING))
    # A sum of many rounding errors moves little, but far more than a real number does.
    summed = (size <= SUMMED) & (movement > REACH * RELATIVE * size) & (gap <= REACH * size)
    # One number near 1 taken from another leaves a few whole steps of the last bit.
    steps = np.abs([actual, expected]) / (EPSILON / 8)
    cancelled = ((steps <= 8 * REACH) & (steps == np.round(steps))).all(axis=0)
    is_steady = movement <= _STEADY * size
    is_error = (np.maximum(size, np.abs(actual)) <= level) & ~(is_steady & is_real_if_steady(size))
    # One rounding error may come again by chance, but hardly all those of a column.
    are_p_values = ~(movement > _STEADY * size).any(axis=0) & may_be_probabilities(actual, expected)
    is_p_value = are_p_values & _has_all_its_bits(size)
    return np.asarray((is_error | (gap <= near_zero)) & ~is_p_value | cleared | summed | cancelled)
