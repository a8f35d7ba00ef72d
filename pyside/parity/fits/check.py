"""Compare two decompositions, with no sign rule and no threshold for ties.

Two axes may overlap only as far as their values are equal: the overlap times the gap between
the values is bounded by rounding. So tied axes mix freely, well separated ones not at all.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyside.parity import tolerances
from pyside.parity.findings import abridge
from pyside.parity.fits.fit import Fit, Part
from pyside.parity.fits.pairing import pair_axes
from pyside.parity.fits.scores import from_data, from_reference, gives_scores_of, score_errors
from pyside.parity.fits.spectrum import next_value, whole_spectrum
from pyside.parity.fits.yardstick import Yardstick, orthonormality_error
from pyside.parity.tolerances import Floats
from pyside.parity.values.cells import CellRules
from pyside.parity.values.grids import as_grid


@dataclass
class FitCheck:
    """One comparison of a candidate's fit with R's."""

    actual: Fit
    expected: Fit
    yardstick: Yardstick
    rules: CellRules
    data: Any = None
    free_signs: bool = True

    def run(self) -> None:
        """Add what differs to the report."""
        report = self.rules.report
        found = len(report.differences)
        paired = pair_axes(self.actual, self.expected, self.yardstick, self.rules)
        if paired is None:
            return
        self.actual, self.expected = paired
        if not self._finite():
            return
        self._centre_and_scale()
        self._values()
        overlap = self._directions()
        if len(report.differences) == found:
            self._scores()
            self._spread_outside(overlap)
        if len(report.differences) == found:
            self._describe(overlap)

    def _finite(self) -> bool:
        """Report the first NaN or infinity, which no bound would notice."""
        for name in ("values", "axes"):
            ours, theirs = getattr(self.actual, name), getattr(self.expected, name)
            shared = min(ours.array.shape[-1], theirs.array.shape[-1])
            ours, theirs = ours.first(shared), theirs.first(shared)
            broken = ~(np.isfinite(ours.array) & np.isfinite(theirs.array))
            if broken.any():
                cell = tuple(np.argwhere(broken)[0])
                self._differ(ours, "missing", cell, theirs.array[cell], "a fit must be finite")
                return False
        return True

    def _centre_and_scale(self) -> None:
        actual, expected, p = self.actual, self.expected, len(self.expected.axes.array)
        if actual.layout.family != "pca":
            return
        bounds = self.yardstick.preparation_bounds(expected)
        for name, neutral, allowed in zip(("center", "scale"), (0.0, 1.0), bounds, strict=True):
            if name in actual.unstated | expected.unstated:
                continue
            ours, theirs = getattr(actual, name), getattr(expected, name)
            a, e = (np.full(p, neutral) if part is None else part.array for part in (ours, theirs))
            wrong = ~(np.abs(a - e) <= allowed) & ~(np.isnan(a) & np.isnan(e))
            if ours and theirs:
                self.rules.labels(ours.path, ours.grid.labels, theirs.grid.labels)
            if wrong.any() and ours and theirs:
                at = int(wrong.argmax())
                self._differ(ours, "value", (at,), e[at], f"{wrong.sum()} of {p} values differ")
            elif wrong.any():
                path = (ours or theirs).path
                self.rules.report.differ(path, "value", bool(ours), bool(theirs))

    def _values(self) -> None:
        count = min(len(self.actual.values.array), len(self.expected.values.array))
        ours, theirs = (self._unit_values(fit, count) for fit in (self.actual, self.expected))
        gap = np.abs(ours - theirs)
        self.rules.report.count(count, gap.max(initial=0))
        wrong = ~(gap <= self.yardstick.bounds.between(np.abs(ours), np.abs(theirs)))
        if wrong.any():
            at = int(np.where(wrong, gap, -1).argmax())
            detail = f"{wrong.sum()} of {count} values differ"
            self._differ(self.actual.values, "value", (at,), self.expected.values.array[at], detail)

    def _directions(self) -> Floats:
        """Check the axes, and return the cosines between R's (rows) and the candidate's."""
        bounds = self.yardstick.bounds
        ours, theirs = (
            self.yardstick.unit_axes(self.actual),
            self.yardstick.unit_axes(self.expected),
        )
        # R's values place both sides' axes, so that a wrong value is not reported twice.
        s = self._unit_values(self.expected, theirs.shape[1])
        t = s[: ours.shape[1]]
        overlap: Floats = theirs.T @ ours
        leaning = np.abs(overlap) * np.abs(s[:, None] - t)
        outside = np.linalg.norm(ours - theirs @ overlap, axis=0)
        wrong = (
            ~(leaning <= bounds.between(np.abs(s[:, None]), np.abs(t))).all(axis=0)
            | self._straying(outside, np.abs(t))
            | ~(orthonormality_error(ours) <= bounds.orthonormality).all(axis=0)
        )
        self.rules.report.count(ours.size, leaning.max(initial=0))
        if wrong.any():
            signs = np.where(overlap.diagonal() < 0, -1, 1)
            partners = self.expected.axes.array[:, : len(t)] * signs
            gaps = np.where(wrong, np.abs(self.actual.axes.array - partners), -1)
            cell = np.unravel_index(gaps.argmax(), gaps.shape)
            detail = f"with signs aligned; axes that differ: {self._names(wrong)}"
            self._differ(self.actual.axes, "axis", cell, partners[cell], detail)
        return overlap

    def _straying(self, outside: Floats, values: Floats) -> Any:
        """Mark the axes that lie further outside R's than a tie with the next one explains."""
        count = self.expected.axes.array.shape[1]
        beyond = next_value(self.actual, self.expected, count) / self.yardstick.unit
        allowed = self.yardstick.bounds.between(np.full_like(values, beyond), values)
        straying = ~(outside * (values - beyond) <= allowed)
        data = self.expected.table if self.data is None else self.data
        if straying.any() and data is not None and len(self.expected.values.array) == count:
            # Both sides may stop short of the next value. Only now is it worth a decomposition.
            following = whole_spectrum(self.expected, self.yardstick, data)[count : count + 1]
            if following.size:
                longer = Part("", as_grid(np.r_[self.expected.values.array, following]))
                self.expected = replace(self.expected, values=longer)
                return self._straying(outside, values)
        return straying

    def _scores(self) -> None:
        actual, expected, scores = self.actual, self.expected, self.actual.scores
        if scores is None or (expected.scores is None and self.data is None):
            if scores or expected.scores:
                self.rules.report.notes.append("Scores were not compared: only one side has them.")
            return
        if expected.layout.family == "svd":
            lengths = orthonormality_error(scores.array)
            if not (lengths <= self.yardstick.bounds.orthonormality).all():
                detail = "its columns are not orthogonal unit vectors"
                self.rules.report.differ(scores.path, "axis", lengths.max(), 0.0, detail=detail)
        count = min(scores.array.shape[1], actual.axes.array.shape[1], len(actual.values.array))
        actual = replace(actual, axes=actual.axes.first(count))
        ours = scores.array[:, :count]
        present = None
        if (reference := self._reference_scores()) is None:
            projection = from_data(actual, expected, self.yardstick, self.data)
        else:
            projection = from_reference(actual, expected, reference, self.yardstick)
            # Under na.exclude, R pads its scores with rows of NA.
            if (padding := np.isnan(reference.array[:, :1]).any(axis=1)).any():
                present = ~(padding & np.isnan(ours).all(axis=1))
        errors, allowed = score_errors(actual, ours, projection, self.yardstick, present)
        self.rules.report.count(ours.size, float(np.nanmax(errors, initial=0)))
        wrong = ~(errors <= allowed)
        if wrong.any():
            axis = int(wrong.argmax())
            wanted = projection.rows(slice(None))[:, axis]
            gaps = np.abs(ours[:, axis] - wanted)
            row = int((gaps if present is None else np.where(present, gaps, -1)).argmax())
            detail = f"on these axes; scores that differ: {self._names(wrong)}"
            self._differ(scores, "value", (row, axis), wanted[row], detail)

    def _reference_scores(self) -> Part | None:
        """Return R's scores, unless the table is at hand to give the same ones more exactly."""
        scores = self.expected.scores
        if scores is None or self.data is None:
            return scores
        if gives_scores_of(self.expected, scores, self.yardstick, self.data):
            return None
        self.rules.report.notes.append("data does not give R's scores, so it was not used.")
        return scores

    def _spread_outside(self, overlap: Floats) -> None:
        """Check that an axis outside R's, as a tie across the cut allows, has its stated spread."""
        scores = self.actual.scores
        outside = np.flatnonzero(np.linalg.norm(overlap, axis=0) < 1 - tolerances.SAME_DIRECTION**2)
        if scores is None or self.actual.layout.family == "svd":
            return
        for axis in outside:
            value, column = (
                self.actual.values.array[axis] / self.yardstick.unit,
                scores.array[:, axis],
            )
            if self.yardstick.row_weights is None:
                column = column[~np.isnan(column)] / self.yardstick.unit
                spread = np.linalg.norm(column) / max(len(column) - 1, 1) ** 0.5
            else:
                spread = np.linalg.norm(column * self.yardstick.row_weights) * value
            if not abs(spread - value) <= self.yardstick.bounds.between(spread, value):
                detail = "the spread of the scores on this axis"
                self._differ(
                    self.actual.values, "axis", (axis,), spread * self.yardstick.unit, detail
                )

    def _describe(self, overlap: Floats) -> None:
        """Say which of the agreeing axes are flipped, mixed, or too small to be judged."""
        report, cosines = self.rules.report, overlap.diagonal()
        values = np.abs(self._unit_values(self.expected, len(cosines)))
        unresolved = values <= self.yardstick.bounds.resolution
        mixed = (np.abs(cosines) < 1 - tolerances.SAME_DIRECTION) | (unresolved & (cosines < 0))
        flipped = (cosines < 0) & ~mixed
        report.mixed += self._axis_names(mixed)
        if self.free_signs:
            report.flipped += self._axis_names(flipped)
        elif flipped.any():
            axis = int(flipped.argmax())
            cell = (int(np.abs(self.actual.axes.array[:, axis]).argmax()), axis)
            detail = f"axes with the opposite sign: {self._names(flipped)}"
            self._differ(self.actual.axes, "axis", cell, self.expected.axes.array[cell], detail)
        lost = unresolved & (values > self.yardstick.bounds.decomposition)
        if lost.any():
            report.notes.append(
                f"Lost to rounding in the cross-product, so not checked: {self._names(lost)}."
            )

    def _unit_values(self, fit: Fit, count: int) -> Floats:
        values = fit.values.array[:count] / self.yardstick.unit
        return np.pad(values, (0, count - len(values)))

    def _names(self, marked: Any) -> str:
        return abridge(self._axis_names(marked))

    def _axis_names(self, marked: Any) -> list[str]:
        named = self.actual if self.expected.axes.grid.labels[1] is None else self.expected
        return [named.axes.grid.column_name(int(axis)) for axis in np.flatnonzero(marked)]

    def _differ(self, part: Part, kind: str, cell: Any, wanted: float, detail: str) -> None:
        cell = tuple(map(int, cell))
        found, path = part.array[cell], part.grid.cell_path(part.path, cell)
        size = abs(found - wanted)
        self.rules.report.differ(path, kind, found, wanted, size if size >= 0 else np.inf, detail)
