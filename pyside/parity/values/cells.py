"""Compare two grids: shapes, labels, missing values and cells."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyside.parity.findings import Report, Words
from pyside.parity.tolerances import Tolerance
from pyside.parity.values.grids import Grid, as_grid, is_mixed, labels_of
from pyside.parity.values.labels import compare_labels, label_text, number_the_axes
from pyside.parity.values.tally import BLOCK_CELLS, column_signs, tally_numbers
from pyside.parity.values.text import different_lines, same_text
from pyside.rtypes import Labels

_DOUBLES = (float, np.float64)
_EXACT = (str, int, bool)


@dataclass
class CellRules:
    """How the grids of one comparison are compared, and the report that takes the findings."""

    report: Report
    tolerance: Tolerance = field(default_factory=Tolerance)
    strict: bool = False
    # Shared by all the matrices of one result, so that loadings and scores flip together.
    signs: dict[int, float] = field(default_factory=dict)

    def accept_scalars(self, actual: Any, expected: Any) -> bool:
        """Count two scalars if they plainly agree, which spares a long list an array for each."""
        if type(actual) in _DOUBLES and type(expected) in _DOUBLES:
            gap, size = abs(actual - expected), abs(expected)
            if agree := bool(gap <= self.tolerance.relative * size < math.inf and gap < 1):
                self.report.count(1, gap / size if gap else 0.0)
        elif agree := type(actual) is type(expected) in _EXACT and actual == expected:
            self.report.count(1)
        return agree

    def arrays(self, path: str, actual: Any, expected: Any, *, free_signs: bool = False) -> None:
        """Compare two scalars, arrays or pandas objects in every respect."""
        if not (is_mixed(actual) or is_mixed(expected)):
            self._grids(path, as_grid(actual), as_grid(expected), free_signs)
        elif self.shapes(path, np.shape(actual), np.shape(expected)):
            self._columns(path, actual, expected, free_signs)

    def shapes(self, path: str, actual: tuple[int, ...], expected: tuple[int, ...]) -> bool:
        """Compare two shapes, and return whether the cells can be paired."""
        # R has no scalars, and gives a product of two vectors as a 1 x 1 matrix.
        if actual == expected or (not self.strict and {*actual, *expected} == {1}):
            return True
        self.report.differ(path, "shape", actual, expected, detail="the shapes")
        return False

    def labels(
        self,
        path: str,
        actual: tuple[Labels, ...],
        expected: tuple[Labels, ...],
        *,
        columns_are_axes: bool = False,
    ) -> None:
        """Compare the labels along each side of two values of one shape."""
        for side, ours, theirs in zip(("index", "columns"), actual, expected, strict=False):
            # Each library has its own word for an axis.
            may_differ = side == "columns" and columns_are_axes and not self.strict
            if not (may_differ and number_the_axes(ours) and number_the_axes(theirs)):
                compare_labels(self.report, f"{path}.{side}", ours, theirs, self.strict)

    def _columns(self, path: str, actual: Any, expected: Any, free_signs: bool) -> None:
        ours, theirs = (
            x if isinstance(x, pd.DataFrame) else pd.DataFrame(np.atleast_1d(x))
            for x in (actual, expected)
        )
        self.labels(path, labels_of(ours), labels_of(theirs))
        by_label = isinstance(actual, pd.DataFrame) and actual.columns.is_unique
        names = ours.columns.tolist()
        for column in np.flatnonzero(~self._accept_short_columns(ours, theirs)).tolist():
            label = names[column]
            place = f"{path}[{label!r}]" if by_label else f"pd.DataFrame({path}).iloc[:, {column}]"
            a, e = (as_grid(x.iloc[:, column].reset_index(drop=True)) for x in (ours, theirs))
            flipped = len(self.report.flipped)
            replace(self, signs={})._grids(place, a, e, free_signs)
            self.report.flipped[flipped:] = [str(label)] * (len(self.report.flipped) - flipped)

    def _accept_short_columns(self, ours: pd.DataFrame, theirs: pd.DataFrame) -> NDArray[np.bool_]:
        """Count and mark the columns of numbers that agree, taking many in one step."""
        accepted = np.zeros(ours.shape[1], dtype=bool)
        if len(ours) > BLOCK_CELLS:
            return accepted
        by_dtypes: dict[tuple[Any, Any], list[int]] = {}
        for column, dtypes in enumerate(zip(ours.dtypes, theirs.dtypes, strict=True)):
            by_dtypes.setdefault(dtypes, []).append(column)
        for dtypes, columns in by_dtypes.items():
            if all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in dtypes):
                a, e = (x.iloc[:, columns].to_numpy() for x in (ours, theirs))
                tally = tally_numbers(a, e, self.tolerance)
                if not tally.wrong:
                    self.report.count(tally.compared, tally.error)
                    accepted[columns] = True
        return accepted

    def _grids(self, path: str, actual: Grid, expected: Grid, free_signs: bool) -> None:
        if not self.shapes(path, actual.values.shape, expected.values.shape):
            return
        if actual.values.shape != expected.values.shape:
            shape = actual.values.shape
            expected = Grid(expected.values.reshape(shape), expected.kind, (None,) * len(shape))
        self.labels(path, actual.labels, expected.labels, columns_are_axes=free_signs)
        if actual.levels != expected.levels and (
            self.strict or None not in (actual.levels, expected.levels)
        ):
            self.report.differ(path, "label", actual.levels, expected.levels, detail="the levels")
        if actual.kind == expected.kind and actual.kind in ("numeric", "logical"):
            if free_signs and actual.kind == "numeric" and actual.values.ndim <= 2:
                expected = self._oriented(actual, expected)
            self._numbers(path, actual, expected)
        else:
            self._objects(path, *_factors_as_labels(actual, expected))

    def _oriented(self, actual: Grid, expected: Grid) -> Grid:
        found = column_signs(actual.as_columns().values, expected.as_columns().values)
        for column, sign in enumerate(found):
            if sign and column not in self.signs:
                self.signs[column] = sign
                if sign < 0:
                    self.report.flipped.append(expected.column_name(column))
        signs = np.array([self.signs.get(column, 1) for column in range(len(found))], dtype=np.int8)
        return replace(expected, values=expected.values * signs) if -1 in signs else expected

    def _numbers(self, path: str, actual: Grid, expected: Grid) -> None:
        tally = tally_numbers(actual.values, expected.values, self.tolerance)
        self.report.count(tally.compared, tally.error)
        if tally.wrong:
            self._wrong_cell(path, actual, expected, tally.worst, tally.wrong, tally.worst_size)
        if tally.may_be_cancellation:
            self.report.notes.append(
                f"{actual.cell_path(path, tally.worst)} is off by less than the rounding error of "
                "the largest in its column. If it is a difference of such numbers, pass atol."
            )

    def _objects(self, path: str, actual: Grid, expected: Grid) -> None:
        ours_missing, theirs_missing = pd.isna(actual.values), pd.isna(expected.values)
        present = ~ours_missing & ~theirs_missing
        if actual.kind != expected.kind and present.any():
            self.report.differ(path, "type", Words(actual.kind), Words(expected.kind))
            return
        self.report.count(int(present.sum()))
        wrong = ours_missing != theirs_missing
        if present.any():
            ours, theirs = actual.values[present], expected.values[present]
            wrong[present] = self._unequal(ours, theirs, actual.kind)
        if wrong.any():
            first = tuple(map(int, np.unravel_index(wrong.argmax(), wrong.shape)))
            self._wrong_cell(path, actual, expected, first, int(wrong.sum()), np.inf)

    def _unequal(self, ours: NDArray[Any], theirs: NDArray[Any], kind: str) -> Any:
        if kind == "other":
            return [not np.array_equal(a, e) for a, e in zip(ours, theirs, strict=True)]
        unequal = ours != theirs
        if kind == "text":
            pairs = zip(ours[unequal], theirs[unequal], strict=True)
            unequal[unequal] = [not same_text(a, e, self.tolerance, self.strict) for a, e in pairs]
        return unequal

    def _wrong_cell(
        self, path: str, actual: Grid, expected: Grid, at: tuple[int, ...], count: int, size: float
    ) -> None:
        a, e = actual.cell(at), expected.cell(at)
        kind = "missing" if pd.isna(a) is True or pd.isna(e) is True else "value"
        total = actual.values.size
        details = [f"{count:,} of {total:,} values differ"] if total > 1 else []
        if isinstance(a, str) and isinstance(e, str) and ("\n" in a or "\n" in e):
            line, a, e = next(different_lines(a, e, self.tolerance, self.strict))
            details.insert(0, f"line {line}")
        self.report.differ(actual.cell_path(path, at), kind, a, e, size, "; ".join(details))


def _factors_as_labels(actual: Grid, expected: Grid) -> tuple[Grid, Grid]:
    """Spell numbers as text where the other side is a factor, whose levels are text."""
    if actual.levels is None and expected.levels is None:
        return actual, expected
    spell = np.frompyfunc(lambda cell: None if pd.isna(cell) else label_text(cell), 1, 1)
    ours, theirs = (
        replace(grid, values=spell(grid.values), kind="text") if grid.kind == "numeric" else grid
        for grid in (actual, expected)
    )
    return ours, theirs
