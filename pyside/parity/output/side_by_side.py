"""Small excerpts of both sides of a comparison, for the HTML report."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from pyside.parity.fits.fit import Fit
from pyside.parity.fits.recognition import as_fits
from pyside.parity.output.results import Result
from pyside.parity.tolerances import RELATIVE, Tolerance
from pyside.parity.values.grids import Grid, as_grid, as_vector, is_gridlike, materialise
from pyside.parity.values.labels import label_text
from pyside.parity.values.lists import ABSENT, elements_of, field_of, field_path
from pyside.parity.values.tally import aligning_signs, tally_numbers

ROWS, COLUMNS, PANELS, CHARACTERS = 6, 4, 8, 2000


@dataclass(frozen=True)
class Excerpt:
    """A window on one value. A row is its label, then each cell's text and whether it differs."""

    shape: str
    columns: list[str]
    rows: list[tuple[str, list[tuple[str, bool]]]]


@dataclass(frozen=True)
class Panel:
    """The same window on both sides."""

    path: str
    python: Excerpt | None
    r: Excerpt | None


def panels(result: Result) -> list[Panel]:
    """Return the excerpts for one result. Where it failed, they show its worst cells."""
    if result.actual is None and result.expected is None:
        return []
    name = result.name if result.report is None else result.report.name
    with np.errstate(all="ignore"):
        pairs = islice(_pairs(name, result.actual, result.expected), 20 * PANELS)
        found = [_panel(*pair, mark=not result.ok) for pair in pairs]
    return sorted(found, key=lambda panel: not _has_marks(panel))[:PANELS]


def _pairs(
    path: str, actual: object, expected: object
) -> Iterator[tuple[str, Grid | None, Grid | None, bool]]:
    """Yield each pair of arrays, and whether the signs of its columns are free."""
    actual, expected = materialise(actual), materialise(expected)
    elements = elements_of(expected)
    if fits := as_fits(actual, expected, path):
        yield from _fit_pairs(*fits)
    elif elements and not is_gridlike(actual):
        named, listed = elements.by_name(), elements_of(actual)
        for name, value in (named or {}).items():
            yield from _pairs(field_path(path, actual, name), field_of(actual, name), value)
        if listed and not named:
            for position, pair in enumerate(zip(listed.values, elements.values, strict=False)):
                yield from _pairs(f"{path}[{position}]", *pair)
    elif any(grids := (_grid(actual), _grid(expected))):
        yield path, *grids, False


def _fit_pairs(ours: Fit, theirs: Fit) -> Iterator[tuple[str, Grid | None, Grid | None, bool]]:
    yield ours.values.path, ours.values.grid, theirs.values.grid, False
    yield ours.axes.path, ours.axes.grid, theirs.axes.grid, True
    if ours.scores and theirs.scores:
        yield ours.scores.path, ours.scores.grid, theirs.scores.grid, True


def _grid(value: Any) -> Grid | None:
    value = as_vector(value)
    if value is ABSENT or not is_gridlike(value):
        return None
    grid = as_grid(value)
    if grid.values.ndim > 2:
        return Grid(grid.values.ravel(), grid.kind, (None,))
    return grid


def _panel(path: str, ours: Grid | None, theirs: Grid | None, free: bool, *, mark: bool) -> Panel:
    corner, wrong = (0, 0), None
    if mark and ours and theirs and ours.values.shape == theirs.values.shape and ours.values.size:
        a, e = ours.as_columns().values, theirs.as_columns().values
        if ours.kind == theirs.kind == "numeric":
            e = e * aligning_signs(a, e) if free else e
            worst = tally_numbers(a, e, Tolerance()).worst or corner
            wrong = ~np.isclose(a, e, rtol=RELATIVE, atol=0, equal_nan=True)
        else:
            spell = np.frompyfunc(_text, 1, 1)
            wrong = spell(a) != spell(e)
            worst = tuple(map(int, np.unravel_index(wrong.argmax(), wrong.shape)))
        corner = max(worst[0] + 1 - ROWS, 0), max(worst[1] + 1 - COLUMNS, 0)
    python, r = (_excerpt(grid, corner, wrong) if grid else None for grid in (ours, theirs))
    return Panel(path, python, r)


def _excerpt(grid: Grid, corner: tuple[int, int], wrong: Any) -> Excerpt:
    shape = " × ".join(f"{side:,}" for side in grid.values.shape)
    is_vector, grid = grid.values.ndim == 1, grid.as_columns()
    rows, columns = (
        range(start, min(start + count, size))
        for start, count, size in zip(corner, (ROWS, COLUMNS), grid.values.shape, strict=True)
    )

    def label(axis: int, position: int) -> str:
        found = grid.label(axis, position)
        return f"[{position + 1}]" if found is None else str(found)

    def cell(row: int, column: int) -> tuple[str, bool]:
        return _text(grid.cell((row, column))), wrong is not None and bool(wrong[row, column])

    body = [(label(0, row), [cell(row, column) for column in columns]) for row in rows]
    return Excerpt(shape, [] if is_vector else [label(1, column) for column in columns], body)


def _text(value: Any) -> str:
    if pd.isna(value) is True:
        return "NA"
    return f"{value:.9g}" if isinstance(value, float) else label_text(value)[:CHARACTERS]


def _has_marks(panel: Panel) -> bool:
    rows = panel.python.rows if panel.python else []
    return any(wrong for _, cells in rows for _, wrong in cells)
