"""Compare two grids: shapes, labels, missing values and cells."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from pyside.parity.findings import Report, Words
from pyside.parity.tolerances import Tolerance
from pyside.parity.values.grids import Grid, as_grid, is_mixed, label_text, labels_of
from pyside.parity.values.tally import column_signs, tally_numbers
from pyside.parity.values.text import first_different_line, same_text


@dataclass
class CellRules:
    """How the grids of one comparison are compared, and the report that takes the findings."""

    report: Report
    tolerance: Tolerance = field(default_factory=Tolerance)
    strict: bool = False
    # Shared by all the matrices of one result, so that loadings and scores flip together.
    signs: dict[int, float] = field(default_factory=dict)

    def arrays(self, path: str, actual: Any, expected: Any, *, free_signs: bool = False) -> None:
        """Compare two scalars, arrays or pandas objects in every respect."""
        if not (is_mixed(actual) or is_mixed(expected)):
            self._grids(path, as_grid(actual), as_grid(expected), free_signs)
        elif self.shapes(path, np.shape(actual), np.shape(expected)):
            self._columns(path, actual, expected, free_signs)

    def _columns(self, path: str, actual: Any, expected: Any, free_signs: bool) -> None:
        tables = [
            x if isinstance(x, pd.DataFrame) else pd.DataFrame(np.atleast_1d(x))
            for x in (actual, expected)
        ]
        self.labels(path, *map(labels_of, tables))
        by_label = isinstance(actual, pd.DataFrame) and actual.columns.is_unique
        for column, label in enumerate(tables[0].columns.tolist()):
            place = f"{path}[{label!r}]" if by_label else f"pd.DataFrame({path}).iloc[:, {column}]"
            ours, theirs = (as_grid(x.iloc[:, column].reset_index(drop=True)) for x in tables)
            flipped = len(self.report.flipped)
            replace(self, signs={})._grids(place, ours, theirs, free_signs)
            self.report.flipped[flipped:] = [str(label)] * (len(self.report.flipped) - flipped)

    def _grids(self, path: str, actual: Grid, expected: Grid, free_signs: bool) -> None:
        if not self.shapes(path, actual.values.shape, expected.values.shape):
            return
        if actual.values.shape != expected.values.shape:
            shape = actual.values.shape
            expected = Grid(expected.values.reshape(shape), expected.kind, (None,) * len(shape))
        self.labels(path, actual.labels, expected.labels)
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
        actual: tuple["pd.Index[Any] | None", ...],
        expected: tuple["pd.Index[Any] | None", ...],
    ) -> None:
        """Compare the labels along each side of two values of one shape."""
        for side, ours, theirs in zip(("index", "columns"), actual, expected, strict=False):
            if ours is None or theirs is None:
                given = theirs if ours is None else ours
                if self.strict and given is not None and not _count_from_one(given):
                    a, e = (None if x is None else x[:3].tolist() for x in (ours, theirs))
                    detail = "only one side has labels"
                    self.report.differ(f"{path}.{side}", "label", a, e, detail=detail)
            elif not ours.equals(theirs) and (self.strict or not _same_row_numbers(ours, theirs)):
                self._label_texts(f"{path}.{side}", _texts(ours), _texts(theirs))

    def _label_texts(self, path: str, ours: list[str], theirs: list[str]) -> None:
        wrong = [at for at, (a, e) in enumerate(zip(ours, theirs, strict=True)) if a != e]
        if wrong:
            at, detail = wrong[0], f"{len(wrong):,} of {len(ours):,} labels differ"
            self.report.differ(f"{path}[{at}]", "label", ours[at], theirs[at], detail=detail)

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
        elif tally.drowned:
            self.report.notes.append(
                f"Too small to check beside the largest of their column: {tally.drowned:,} of the "
                f"values of {path}. If their units differ, compare them one by one."
            )

    def _objects(self, path: str, actual: Grid, expected: Grid) -> None:
        ours_missing, theirs_missing = pd.isna(actual.values), pd.isna(expected.values)
        present = ~ours_missing & ~theirs_missing
        if actual.kind != expected.kind and present.any():
            self.report.differ(path, "type", Words(actual.kind), Words(expected.kind))
            return
        self.report.count(int(present.sum()))
        wrong = ours_missing != theirs_missing
        wrong[present] = [
            not (same_text(a, e, self.tolerance) if actual.kind == "text" else np.array_equal(a, e))
            for a, e in zip(actual.values[present], expected.values[present], strict=True)
        ]
        if wrong.any():
            first = tuple(np.argwhere(wrong)[0].tolist())
            self._wrong_cell(path, actual, expected, first, int(wrong.sum()), np.inf)

    def _wrong_cell(
        self, path: str, actual: Grid, expected: Grid, at: tuple[int, ...], count: int, size: float
    ) -> None:
        a, e = _cell(actual, at), _cell(expected, at)
        kind = "missing" if pd.isna(a) is True or pd.isna(e) is True else "value"
        total = actual.values.size
        details = [f"{count:,} of {total:,} values differ"] if total > 1 else []
        if isinstance(a, str) and isinstance(e, str) and "\n" in a + e:
            line, a, e = first_different_line(a, e, self.tolerance)
            details.insert(0, f"line {line}")
        self.report.differ(actual.cell_path(path, at), kind, a, e, size, "; ".join(details))


def _cell(grid: Grid, at: tuple[int, ...]) -> Any:
    value = grid.values.item(at)
    return bool(value) if grid.kind == "logical" and not pd.isna(value) else value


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


def _texts(labels: "pd.Index[Any]") -> list[str]:
    return [label_text(label) for label in labels.tolist()]


def _same_row_numbers(ours: "pd.Index[Any]", theirs: "pd.Index[Any]") -> bool:
    """After a filter, pandas keeps row numbers that count from 0, and R from 1."""
    # An index with a name holds a column's values, such as years, and not row numbers.
    return ours.dtype.kind == "i" and ours.name is None and _texts(ours + 1) == _texts(theirs)


def _count_from_one(labels: "pd.Index[Any]") -> bool:
    return _texts(labels) == [str(number + 1) for number in range(len(labels))]
