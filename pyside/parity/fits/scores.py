"""Check that a fit's scores are the data projected on the fit's own axes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyside.linalg.arrays import dense
from pyside.parity.fits.bounds import Frame
from pyside.parity.fits.fit import Fit, Part
from pyside.parity.tolerances import Floats

BLOCK_CELLS = 1 << 18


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


def from_data(actual: Fit, expected: Fit, frame: Frame, data: Any) -> Projection:
    """Project the table itself."""
    axes, values = actual.axes.array, actual.values.array[: actual.axes.array.shape[1]]
    if expected.layout.family == "pca":
        center = 0.0 if expected.center is None else expected.center.array
        # The candidate's own scales were checked already, and may be better than R's.
        scaled_by = actual.scale or expected.scale
        scale = 1.0 if scaled_by is None else scaled_by.array
        return Projection(lambda rows: ((dense(data[rows]) - center) / scale) @ axes)
    values = np.where(values > 0, values, np.inf)
    if frame.column_weights is None:
        return Projection(lambda rows: dense(data[rows]) @ axes / values)
    mean = frame.column_weights**2 @ axes

    def averaged(rows: slice) -> Floats:
        counts = dense(data[rows])
        scores: Floats = (counts @ axes / counts.sum(axis=1, keepdims=True) - mean) / values
        return scores

    return Projection(averaged)


def from_reference(actual: Fit, expected: Fit, scores: Part, frame: Frame) -> Projection:
    """Turn R's scores as the candidate's axes are turned against R's."""
    known = min(scores.array.shape[1], expected.axes.array.shape[1], len(expected.values.array))
    ours, theirs = frame.unit_axes(actual), frame.unit_axes(expected)[:, :known]
    turn = theirs.T @ ours
    # What lies outside R's axes can hold no more variance than the first that R left out.
    beyond = next_value(actual, expected, known) / frame.unit
    slack = np.linalg.norm(ours - theirs @ turn, axis=0) * beyond
    if actual.scale is not None and expected.scale is not None:
        slack = slack + np.abs(actual.scale.array / expected.scale.array - 1).max()
    if expected.layout.family != "pca":
        values = actual.values.array[: ours.shape[1]]
        turn = turn * expected.values.array[:known, None] / np.where(values > 0, values, np.inf)
    return Projection(lambda rows: scores.array[rows, :known] @ turn, slack)


def next_value(actual: Fit, expected: Fit, count: int) -> float:
    """Return the singular value after the first `count`, or 0 if neither side has one."""
    following = (fit.values.array[count : count + 1] for fit in (expected, actual))
    return next((abs(float(value[0])) for value in following if value.size), 0.0)


def spectrum(expected: Fit, frame: Frame, data: Any) -> Floats:
    """Return all the singular values of the table, prepared as R prepared it."""
    table = dense(data)
    if expected.layout.family == "eigen" or table.shape[1] != len(expected.axes.array):
        return np.empty(0)
    if expected.layout.family == "pca":
        table = table - (0.0 if expected.center is None else expected.center.array)
        table /= (1.0 if expected.scale is None else expected.scale.array) * (len(table) - 1) ** 0.5
    elif frame.row_weights is not None and frame.column_weights is not None:
        roots = np.outer(frame.row_weights, frame.column_weights)
        table = table / table.sum() / roots - roots
    return np.linalg.svd(table, compute_uv=False) if np.isfinite(table).all() else np.empty(0)


def score_errors(
    actual: Fit, scores: Floats, projection: Projection, frame: Frame, present: Any
) -> tuple[Floats, Floats]:
    """Return, for each axis, the error of its scores and the error allowed, in `frame.unit`.

    `present` marks the rows that have scores.
    """
    count = scores.shape[1]
    values = np.abs(actual.values.array[:count]) / frame.unit
    allowed = frame.bounds.scores(values) + projection.slack
    is_pca = actual.layout.family == "pca"
    total, squares, shift = np.zeros(count), np.zeros(count), None
    height = max(BLOCK_CELLS // max(len(actual.axes.array), 1), 16)
    for top in range(0, len(scores), height):
        rows = slice(top, top + height)
        residual = scores[rows] - projection.rows(rows)[:, :count]
        if frame.row_weights is not None:
            residual *= frame.row_weights[rows, None]
        residual = residual[present[rows]] / frame.unit if is_pca else residual * values
        if is_pca and len(residual):
            # Summed about a rough mean, or the spread would drown in the shift.
            shift = residual.mean(axis=0) if shift is None else shift
            residual -= shift
            total += residual.sum(axis=0)
        squares += np.einsum("ij,ij->j", residual, residual)
    if shift is None:
        return np.sqrt(squares), allowed
    n = int(present.sum())
    spread = np.sqrt(np.maximum(squares - total**2 / n, 0) / max(n - 1, 1))
    # A rounded centre moves every score of an axis alike, and does nothing else.
    unexplained_shift = np.abs(shift + total / n) - frame.bounds.centring
    return np.maximum(spread, unexplained_shift), allowed
