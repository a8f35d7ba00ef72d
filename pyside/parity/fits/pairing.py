"""Check that two fits have the same form, and settle which of their axes are compared."""

from dataclasses import replace

import numpy as np

from pyside.parity.fits.fit import Fit, Part
from pyside.parity.fits.yardstick import Yardstick
from pyside.parity.values.cells import CellRules


def pair_axes(
    actual: Fit, expected: Fit, yardstick: Yardstick, rules: CellRules
) -> tuple[Fit, Fit] | None:
    """Return both fits with the axes to compare, or report why they cannot be paired."""
    family = expected.layout.family
    ours, theirs = actual.axes.array.shape[1], expected.axes.array.shape[1]
    values = len(actual.values.array), len(expected.values.array)
    if family == "table" and not rules.strict:
        values = _live(actual, yardstick), _live(expected, yardstick)
        ours, theirs = min(ours, values[0]), min(theirs, values[1])
    cut = (actual.partial and ours <= theirs) or (expected.partial and theirs <= ours)
    if cut and not rules.strict and min(ours, theirs):
        if ours != theirs:
            rules.report.notes.append(f"Only the first {min(ours, theirs)} axes are on both sides.")
        ours = theirs = min(ours, theirs)
        values = min(values), min(values)

    parts = [
        (actual.values.first(values[0]), expected.values.first(values[1])),
        (actual.axes.first(ours), expected.axes.first(theirs)),
    ]
    if actual.scores and expected.scores and (cut or family == "table"):
        parts.append((actual.scores.first(ours), expected.scores.first(theirs)))
    elif actual.scores and expected.scores:
        parts.append((actual.scores, expected.scores))
    # Each function has its own names for the axes.
    axis_names = actual.layout == expected.layout
    matching = [_same_form(a, e, axis_names, rules) for a, e in parts]
    if not all(matching):
        return None

    if family == "table":
        # The scores of a null axis are arbitrary, and R's are not even centred.
        ours = min(ours, _live(expected, yardstick))
        expected = replace(expected, axes=expected.axes.first(_live(expected, yardstick)))
    # `svd` may give more left vectors than right ones.
    scores = actual.scores.first(ours) if actual.scores and family != "svd" else actual.scores
    return replace(actual, axes=actual.axes.first(ours), scores=scores), expected


def _live(fit: Fit, yardstick: Yardstick) -> int:
    """Count the axes that are not null. NaN counts, so that it is reported."""
    return int((~(np.abs(fit.values.array) <= yardstick.bounds.resolution)).sum())


def _same_form(actual: Part, expected: Part, axis_names: bool, rules: CellRules) -> bool:
    if not rules.shapes(actual.path, actual.array.shape, expected.array.shape):
        return False
    sides = slice(None if axis_names else -1)
    rules.labels(actual.path, actual.grid.labels[sides], expected.grid.labels[sides])
    return True
