"""What a difference with no proven cause looks like. A hint is a guess, and says so."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.parity.findings import Difference
from pyside.parity.tolerances import NOISE, RELATIVE
from pyside.parity.values.grids import as_grid, real_numbers

# The share by which a randomized solver's values fall short on pure noise, its worst case.
_LARGEST_SHORTFALL = 0.2


def hints(path: str, actual: Any, expected: Any, difference: Difference) -> list[str]:
    """Return notes on two scalars or arrays, of which `difference` is the worst cell."""
    cells = difference.actual, difference.expected
    if all(isinstance(cell, float) and abs(cell) < NOISE for cell in cells):
        return [f"If {path} is zero but for rounding, pass atol."]
    if difference.kind in ("value", "shape") and _fall_short(actual, expected):
        return [
            f"Every value of {path} is a little below R's. A randomized solver, such as prince's "
            "default, does that. To have it checked, compare the vectors and pass data."
        ]
    return []


def _fall_short(actual: Any, expected: Any) -> bool:
    """Whether eigenvalues are all a little too small, and not by one factor."""
    sides = actual, expected
    if not all(isinstance(side, np.ndarray | pd.Series) and side.ndim == 1 for side in sides):
        return False
    a, e = (real_numbers(as_grid(side)) for side in sides)
    if a is None or e is None or not 1 < len(a) <= len(e):
        return False
    shortfall = 1 - a / e[: len(a)]
    are_eigenvalues = (np.diff(e) <= 0).all() and (a > 0).all()
    are_short = ((shortfall >= -NOISE) & (shortfall <= _LARGEST_SHORTFALL)).all()
    are_uneven = (shortfall > NOISE).sum() > 1 and np.ptp(shortfall) > RELATIVE
    return bool(are_eigenvalues and are_short and are_uneven)
