"""Work out, from R's fit, the units and bounds in which a decomposition is judged."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.linalg.arrays import EPSILON
from pyside.parity import tolerances
from pyside.parity.fits.fit import Fit, table_masses
from pyside.parity.tolerances import AxisBounds, Floats, Tolerance


@dataclass(frozen=True)
class Yardstick:
    """What makes two fits comparable.

    Attributes
    ----------
    unit
        The largest singular value, by which all are divided so that none overflows.
    row_weights, column_weights
        The square roots of a table's masses, under which its scores are unit vectors.
    """

    bounds: AxisBounds
    unit: float
    row_weights: Floats | None = None
    column_weights: Floats | None = None

    def unit_axes(self, fit: Fit) -> Floats:
        """Return a fit's axes as the unit vectors that they should be."""
        weights = self.column_weights
        return fit.axes.array if weights is None else fit.axes.array * weights[:, None]

    def preparation_bounds(self, fit: Fit) -> tuple[Floats, Floats]:
        """Return how far a PCA's centre, and its scale, may be from those of `fit`."""
        p, precision = len(fit.axes.array), self.bounds.orthonormality
        center = np.zeros(p) if fit.center is None else np.abs(fit.center.array)
        scale = np.ones(p) if fit.scale is None else np.abs(fit.scale.array)
        steps = np.minimum(_centre_steps(fit), tolerances.LARGEST_CENTRING)
        return (
            precision * center + precision * self.unit * scale,
            (precision + tolerances.MARGIN * steps**2) * scale,
        )


def yardstick_for(actual: Fit, expected: Fit, data: Any, tolerance: Tolerance) -> Yardstick | None:
    """Return the yardstick for two fits, or None if R's is not one with orthogonal axes."""
    family = expected.layout.family
    p = len(expected.axes.array)
    n = expected.rows or actual.rows or (p if data is None else data.shape[0])
    if data is not None and family != "eigen" and data.shape != (n, p):
        raise PysideError(
            f"data is {data.shape[0]} x {data.shape[1]}, but R decomposed a table of {n} x {p}.",
            "Pass the table that was analysed, with the same rows and columns.",
        )
    rows = columns = None
    if family == "table":
        masses = expected.masses or (actual.masses if data is None else table_masses(data))
        # Supplementary rows have no mass, so weighting would hide their errors.
        fitting = masses and masses[1].shape == (p,) and masses[0].shape == (expected.rows or n,)
        if not masses or not fitting or not all((side > 0).all() for side in masses):
            return None
        rows, columns = np.sqrt(masses[0]), np.sqrt(masses[1])
    # The trivial axis, with a correlation of 1, is the largest of a table.
    largest = 1.0 if family == "table" else float(np.abs(expected.values.array).max(initial=0))
    unit = largest if 0 < largest < np.inf else 1.0
    steps = _centre_steps(expected)
    bounds = AxisBounds(
        decomposition=tolerances.rounding(n, p),
        centring=min(float(np.hypot.reduce(steps)) / unit, tolerances.LARGEST_CENTRING),
        scaling=min(float(steps.max(initial=0)), tolerances.LARGEST_CENTRING) ** 2
        if expected.is_scaled
        else 0.0,
        squared=actual.squared or expected.squared,
        relative=actual.relative if tolerance.rtol is None else tolerance.rtol,
        absolute=tolerance.atol / unit,
    )
    yardstick = Yardstick(bounds, unit, rows, columns)
    # `eigen` of a matrix that is not symmetric has oblique axes.
    if family != "table" and orthonormality_error(expected.axes.array).max(initial=0) > (
        tolerances.RELATIVE
    ):
        return None
    return yardstick


def _centre_steps(fit: Fit) -> Floats:
    """Return how far each column's mean may be off by rounding, in the units of the analysis."""
    p = len(fit.axes.array)
    if fit.center is None:
        return np.zeros(p)
    scale = 1.0 if fit.scale is None else fit.scale.array
    steps = tolerances.CENTRE_STEPS * EPSILON * np.abs(fit.center.array / scale)
    return np.where(np.isfinite(steps), steps, 0.0)


def orthonormality_error(axes: Floats) -> Floats:
    """Return how far each product of two axes is from that of orthogonal unit vectors."""
    return np.abs(axes.T @ axes - np.eye(axes.shape[1]))
