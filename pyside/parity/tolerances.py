"""How far two right answers may lie apart. Every tolerance of the package is here."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyside.linalg.arrays import EPSILON

Floats = NDArray[np.floating[Any]]

RELATIVE = 1.5e-8
"""The relative tolerance for a plain number: that of R's ``all.equal``."""

NEGLIGIBLE = RELATIVE
"""The gap between two numbers near zero that ``all.equal`` accepts, whatever their units."""

LARGEST_COUNT = 1e13
"""Below this, a double has digits to spare, so a column is not whole by chance or by rounding."""

MARGIN = 32
"""How many times the typical rounding error a right answer may be off by."""

CENTRE_STEPS = 2
"""How many rounding steps apart two right column means may be."""

LARGEST_CENTRING = 1e-2
"""The most, as a share of the spread, that is put down to rounded means, however large they are."""

SAME_DIRECTION = 1e-6
"""How far the cosine of two agreeing axes may be from 1 before they are called mixed."""

NOISE = 1e-12
"""The size below which a report suggests that two values may both be rounded zeros."""

SCREEN = 1e-9
"""How near a sample of rows must come for an explanation to be tried on all of them."""

COINCIDENCE = 1e-13
"""How exactly a ratio must fit a formula in n for n to be inferred from it."""

PROJECTED = 1e-10
"""How exactly vectors must solve a projection of the table to be called a randomized solver's."""

FLOAT32 = MARGIN * float(np.finfo(np.float32).eps)
"""The error, relative to a column's size, that working in single precision explains."""


def rounding(*sizes: int, single: bool = False) -> float:
    """Return the relative error allowed to sums over a table with these sides."""
    return (FLOAT32 if single else MARGIN * EPSILON) * math.sqrt(max((*sizes, 1)))


@dataclass(frozen=True)
class Tolerance:
    """The caller's tolerances. `rtol` is None where the default holds."""

    rtol: float | None = None
    atol: float = 0.0

    @property
    def relative(self) -> float:
        """The relative tolerance for a plain number."""
        return RELATIVE if self.rtol is None else self.rtol

    def cancellation(self, column_sizes: Floats, rows: int) -> Floats:
        """Return the most error that subtracting numbers as large as each column's can leave."""
        return min(rounding(rows), self.relative) * column_sizes

    def floor(self, column_sizes: Floats, rows: int, noise: Floats | float = 0.0) -> Floats:
        """Return what each cell of a column may be off by, however small the cell is.

        A small cell may be the difference of numbers as large as its neighbours, or just a number
        in other units, and sizes alone cannot tell which. So a gap that is not negligible is put
        down to cancellation only as far as the column's other cells show such `noise`.
        """
        credible = np.maximum(NEGLIGIBLE, MARGIN * noise)
        return self.atol + np.minimum(self.cancellation(column_sizes, rows), credible)


@dataclass(frozen=True)
class AxisBounds:
    """The bounds for two decompositions, in units of the largest singular value.

    Attributes
    ----------
    decomposition
        The backward error of a stable decomposition.
    centring
        How far apart the rounded column means of two right answers may be.
    scaling
        The relative error that the rounded means leave in the column scales.
    squared
        Whether a side worked on the cross-product, so that the bounds hold for variances.
    relative, absolute
        What the caller allows besides.
    """

    decomposition: float
    centring: float = 0.0
    scaling: float = 0.0
    squared: bool = False
    relative: float = 0.0
    absolute: float = 0.0

    def between(self, a: Floats, b: Floats) -> Floats:
        """Return how far apart singular values `a` and `b` may be and still count as one."""
        # A shift of the centre is orthogonal to the centred data, so it enters the variances.
        variance = self.centring**2 + self.scaling
        shift = MARGIN * variance / (a + b + math.sqrt(variance)) if variance else 0.0
        return self._solver(a + b) + shift + self.relative * np.minimum(a, b)

    def scores(self, values: Floats) -> Floats:
        """Return the root mean square error allowed in the scores of axes with these values."""
        return self._solver(values) + self.relative * values

    @property
    def orthonormality(self) -> float:
        """The error allowed in the products of unit vectors."""
        return self.decomposition + self.relative

    @property
    def resolution(self) -> float:
        """The singular value below which an axis cannot be told from a null one."""
        return math.sqrt(self.decomposition) if self.squared else self.decomposition

    def _solver(self, size: Floats) -> Floats:
        divisor = np.maximum(size, self.resolution) if self.squared else np.ones_like(size)
        return self.decomposition / divisor + self.absolute
