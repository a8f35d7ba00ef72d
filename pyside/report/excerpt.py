"""The part of a table that a person reads, as text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pyside.report.document import STRONG, Style, Table
from pyside.report.rows import head, whole
from pyside.wording import Words

# Below this share of the largest number in a table, a number is rounding error.
_NOISE = 1e-14


@dataclass(frozen=True)
class Column:
    """One column's heading and cells. `strong` says which cells stand out."""

    heading: str
    cells: Sequence[str]
    numeric: bool
    strong: Sequence[bool]


@dataclass(frozen=True)
class Excerpt:
    """Columns of text, the labels of the rows first, and sentences on what was cut."""

    columns: Sequence[Column]
    rows_cut: str
    columns_cut: str


def percent(share: float) -> str:
    """Write a fraction as a percentage with one decimal."""
    return f"{share:.1%}"


def _number(value: float, magnitude: float, table_size: float) -> str:
    """Write `value` with the decimals that numbers of this `magnitude` need."""
    if np.isnan(value):
        return ""
    if magnitude <= _NOISE * table_size or 0.01 <= magnitude < 1e9:
        return f"{value:z,.3f}"
    return f"{value:z.5f}" if 1e-4 <= magnitude < 0.01 else f"{value:.3e}"


def _column(heading: str, values: pd.Series, table: Table, table_size: float) -> Column:
    numeric = values.dtype.kind in "fiu"
    strong = [False] * len(values)
    if not numeric:
        cells = ["" if pd.isna(value) else str(value) for value in values]
    elif table.style is Style.MARKS:
        cells = [f"{value:,.6g}" if value else "" for value in values]
    elif values.dtype.kind != "f":
        cells = [f"{value:,}" for value in values]
    elif heading in table.shares:
        cells = [percent(value) for value in values]
    else:
        # Scores and correlations share a unit, so that their small values can round to zero.
        one_unit = table.shown_columns is not None or table.style is Style.CORRELATIONS
        cells = [_number(v, table_size if one_unit else abs(v), table_size) for v in values]
        if table.style is Style.CORRELATIONS:
            strong = (values.abs() >= STRONG).tolist()
    return Column(heading, cells, numeric, strong)


def excerpt(table: Table, words: Words, most_rows: int, most_columns: int) -> Excerpt:
    """Cut `table` to size and format its cells."""
    row_count, column_count = table.shape
    rows_cut = columns_cut = ""
    if row_count > most_rows and table.prominence is not None:
        strongest = np.argsort(-table.prominence, kind="stable")[:most_rows]
        frame = whole(table.rows).iloc[np.sort(strongest)]
        rows_cut = words("prominent_rows", shown=most_rows, count=row_count)
    else:
        frame = head(table.rows, most_rows)
        if row_count > most_rows:
            rows_cut = words("first_rows", shown=most_rows, count=row_count)
    frame = frame.iloc[:, : min(table.shown_columns or most_columns, most_columns)]
    if frame.shape[1] < column_count:
        columns_cut = words("first_columns", shown=frame.shape[1], count=column_count)
    if table.style is Style.MARKS and frame.isin([0, 1]).all(axis=None):
        frame = frame.map(lambda marked: "○" if marked else "")
    numbers = np.abs(frame.select_dtypes(float).to_numpy(dtype=float))
    size = numbers.max(initial=0, where=np.isfinite(numbers))
    labels = Column(str(frame.index.name), list(map(str, frame.index)), False, [False] * len(frame))
    columns = [_column(str(name), values, table, size) for name, values in frame.items()]
    return Excerpt([labels, *columns], rows_cut, columns_cut)
