"""Awkward variations of a table. Each keeps its columns, so that scripts can still name them."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from pyside.parity.tolerances import Floats

FURTHEST_OFFSET = 6
"""In powers of ten times the spread. Beyond it, two right answers differ in the eighth digit."""


def numeric_positions(table: pd.DataFrame) -> list[int]:
    """Return the positions of the columns that hold numbers."""
    kinds = enumerate(table.dtypes)
    return [at for at, kind in kinds if is_numeric_dtype(kind) and not is_bool_dtype(kind)]


def with_numbers(table: pd.DataFrame, change: Callable[[Floats, float], Floats]) -> pd.DataFrame:
    """Replace each numeric column by `change(values, spread)`."""
    # Built anew, since pandas splits a wide table's block at each column that is set.
    columns: dict[int, Any] = {at: column for at, (_, column) in enumerate(table.items())}
    for position in numeric_positions(table):
        values = columns[position].to_numpy(dtype=float, na_value=np.nan)
        finite = values[np.isfinite(values)]
        spread = float(finite.std()) if finite.size else 0.0
        columns[position] = change(values, spread or 1.0)
    return pd.DataFrame(columns, index=table.index).set_axis(table.columns, axis=1)


def take_rows(table: pd.DataFrame, rows: "slice | np.ndarray") -> pd.DataFrame:
    """Take rows by position. Rows that were merely numbered are numbered afresh."""
    part = table.iloc[rows]
    return part.reset_index(drop=True) if table.index.dtype.kind == "i" else part


def shuffled(table: pd.DataFrame, random: Generator) -> pd.DataFrame:
    return take_rows(table, random.permutation(len(table)))


def rescaled(table: pd.DataFrame, random: Generator) -> pd.DataFrame:
    unit = 10.0 ** random.integers(-6, 7)
    return with_numbers(table, lambda values, _: values * unit * 10.0 ** random.integers(-1, 2))


def offset(table: pd.DataFrame, random: Generator) -> pd.DataFrame:
    power = FURTHEST_OFFSET - random.integers(2)
    return with_numbers(table, lambda x, spread: x + 10 ** (power + np.floor(np.log10(spread))))


def tied(table: pd.DataFrame, random: Generator) -> pd.DataFrame:
    """Repeat rows, and leave each column only a few distinct values."""

    def coarse(values: Floats, _: float) -> Floats:
        levels = np.unique(np.quantile(values, (0, 0.25, 0.5, 0.75, 1), method="nearest"))
        nearest: Floats = levels[np.abs(values[:, None] - levels).argmin(axis=1)]
        return values if np.isnan(values).any() else nearest

    repeated = take_rows(table, random.integers(len(table), size=len(table)))
    return with_numbers(repeated.set_axis(table.index), coarse)


def with_gaps(table: pd.DataFrame, random: Generator) -> pd.DataFrame:
    gaps = np.zeros(table.shape, dtype=bool)
    columns = numeric_positions(table) or list(range(table.shape[1]))
    cells = 1 + random.integers(1 + len(table) // 10)
    gaps[random.integers(len(table), size=cells), random.choice(columns, cells)] = True
    return table.mask(gaps)


def wide(table: pd.DataFrame, random: Generator) -> pd.DataFrame:
    columns = len(numeric_positions(table)) or table.shape[1]
    return _some_rows(table, max(2, columns - int(random.integers(1, 3))), random)


def tiny(table: pd.DataFrame, random: Generator) -> pd.DataFrame:
    return _some_rows(table, int(random.integers(3, 8)), random)


def _some_rows(table: pd.DataFrame, size: int, random: Generator) -> pd.DataFrame:
    return take_rows(table, np.sort(random.permutation(len(table))[:size]))


VARIATIONS = (shuffled, rescaled, offset, tied, with_gaps, wide, tiny)


def variations(table: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """Yield variations without end, each kind in turn, and the same ones every time."""
    for seed in count():
        vary = VARIATIONS[seed % len(VARIATIONS)]
        yield vary.__name__.replace("_", " "), vary(table, np.random.default_rng(seed))
