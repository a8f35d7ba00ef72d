"""The arguments that the random generators share: how many to draw, and from which distribution."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import unpack
from pyside.runtime.base.coercion import doubles, integer


def draw_count(n: Any) -> int:
    """Return `n`, or its length if that is not 1."""
    length = 1 if isinstance(n, int) else len(unpack(n))
    count = integer(n) if length == 1 else length
    if count < 0:
        raise PysideError(f"{count} random numbers cannot be drawn.")
    return count


def for_each_draw(parameter: Any, count: int) -> Any:
    """Return a parameter as one number, or recycled to one for each draw."""
    if isinstance(parameter, int | float):
        return parameter
    values = doubles(parameter)
    return np.resize(values if len(values) else np.nan, count)
