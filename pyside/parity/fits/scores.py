"""Check that a fit's scores are the data projected on the fit's own axes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyside.linalg.arrays import dense
from pyside.linalg.blocks import CACHE_CELLS
from pyside.parity.fits.fit import Fit, Part
from pyside.parity.fits.spectrum import next_value
from pyside.parity.fits.yardstick import Yardstick
from pyside.parity.tolerances import RELATIVE, Floats


@dataclass(frozen=True)
class Projection:
    """The scores that the candidate's axes should have, in the candidate's own scaling.

    Attributes
    ----------
    rows
        Gives them for a block of rows, so that no second table is held.
    slack
        What each axis may be off by because the reference is not known well enough.
    """

    rows: Callable[[slice], Floats]
    slack: Floats | float = 0.0


def from_data(actual: Fit, expected: Fit, yardstick: Yardstick, data: Any) -> Projection:
    """Project the table itself."""
    axes, values = actual.axes.array, actual.values.array[: actual.axes.array.shape[1]]
    if expected.layout.family == "pca":
        center = 0.0 if expected.center is None else expected.center.array
        # The candidate's own scales were checked already, and may be better than R's.
        scaled_by = actual.scale or expected.scale
        weights = axes if scaled_by is None else axes / scaled_by.array[:, None]
        return Projection(lambda rows: (dense(data[rows]) - center) @ weights)
    values = np.where(values > 0, values, np.inf)
    if yardstick.column_weights is None:
        return Projection(lambda rows: dense(data[rows]) @ axes / values)
    mean = yardstick.column_weights**2 @ axes

    def averaged(rows: slice) -> Floats:
        counts = dense(data[rows])
        scores: Floats = (counts @ axes / counts.sum(axis=1, keepdims=True) - mean) / values
        return scores

    return Projection(averaged)


def from_reference(actual: Fit, expected: Fit, scores: Part, yardstick: Yardstick) -> Projection:
    """Turn R's scores as the candidate's axes are turned against R's."""
    known = min(scores.array.shape[1], expected.axes.array.shape[1], len(expected.values.array))
    ours, theirs = yardstick.unit_axes(actual), yardstick.unit_axes(expected)[:, :known]
    turn = theirs.T @ ours
    # What lies outside R's axes can hold no more variance than the first that R left out.
    beyond = next_value(actual, expected, known) / yardstick.unit
    slack = np.linalg.norm(ours - theirs @ turn, axis=0) * beyond
    if actual.scale is not None and expected.scale is not None:
        slack = slack + np.abs(actual.scale.array / expected.scale.array - 1).max()
    if expected.layout.family != "pca":
        values = actual.values.array[: ours.shape[1]]
        turn = turn * expected.values.array[:known, None] / np.where(values > 0, values, np.inf)
    return Projection(lambda rows: scores.array[rows, :known] @ turn, slack)


def gives_scores_of(fit: Fit, scores: Part, yardstick: Yardstick, data: Any) -> bool:
    """Whether the table gives a fit's own scores, as it does unless its rows are other ones."""
    leading = replace(fit, axes=fit.axes.first(1))
    projection = from_data(leading, fit, yardstick, data)
    first = scores.array[:, : leading.axes.array.shape[1]]
    errors, allowed = score_errors(leading, first, projection, yardstick)
    return bool((errors <= np.maximum(allowed, RELATIVE)).all())


def score_errors(
    actual: Fit, scores: Floats, projection: Projection, yardstick: Yardstick, present: Any = None
) -> tuple[Floats, Floats]:
    """Return, for each axis, the error of its scores and the error allowed, in `yardstick.unit`.

    `present` marks the rows that have scores, if some have none.
    """
    count = scores.shape[1]
    values = np.abs(actual.values.array[:count]) / yardstick.unit
    allowed = yardstick.bounds.scores(values) + projection.slack
    is_pca = actual.layout.family == "pca"
    total, squares, shift = np.zeros(count), np.zeros(count), None
    height = max(CACHE_CELLS // max(len(actual.axes.array), 1), count, 16)
    for top in range(0, len(scores), height):
        rows = slice(top, top + height)
        residual = scores[rows] - projection.rows(rows)[:, :count]
        if yardstick.row_weights is not None:
            residual *= yardstick.row_weights[rows, None]
        if is_pca and present is not None:
            residual = residual[present[rows]]
        residual = residual / yardstick.unit if is_pca else residual * values
        if is_pca and len(residual):
            # Summed about a rough mean, or the spread would drown in the shift.
            shift = residual.mean(axis=0) if shift is None else shift
            residual -= shift
            total += residual.sum(axis=0)
        squares += np.einsum("ij,ij->j", residual, residual)
    if shift is None:
        return np.sqrt(squares), allowed
    n = len(scores) if present is None else int(present.sum())
    spread = np.sqrt(np.maximum(squares - total**2 / n, 0) / max(n - 1, 1))
    # A rounded centre moves every score of an axis alike, and does nothing else.
    unexplained_shift = np.abs(shift + total / n) - yardstick.bounds.centring
    return np.maximum(spread, unexplained_shift), allowed
