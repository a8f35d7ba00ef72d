"""Make a table on which the two sides disagree as small and as round as it will go."""

import time
from collections.abc import Callable
from contextlib import suppress
from itertools import compress
from random import Random
from typing import NamedTuple

import numpy as np
import pandas as pd
from hypothesis import HealthCheck, Phase, find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

from pyside.parity.hunt.variations import take_rows, with_numbers
from pyside.parity.tolerances import Floats

MOST_TRIALS = 90
MOST_SECONDS = 60
FEW_COLUMNS = 16
MOST_COLUMNS = 1000
"""Columns are halved down to a few, then left out one by one unless more than the most remain."""
MOST_DIGITS = 4
"""Numbers keep up to this many digits of their spread, or else all that they have."""


class Cut(NamedTuple):
    """Some columns of the `rows` before row `end` of a table, rounded to `digits`."""

    rows: int
    columns: range | tuple[int, ...]
    digits: int
    end: int

    def of(self, table: pd.DataFrame) -> pd.DataFrame:
        def rounded(values: Floats, spread: float) -> Floats:
            return np.round(values, self.digits - 1 - int(np.floor(np.log10(spread))))

        table = table.iloc[:, list(self.columns)]
        if self.digits <= MOST_DIGITS:
            table = with_numbers(table, rounded)
        return take_rows(table, slice(self.end - self.rows, self.end))


def shrink(table: pd.DataFrame, fails: Callable[[pd.DataFrame], bool]) -> pd.DataFrame:
    """Return the smallest part of `table` found on which `fails` still holds."""
    n, p = table.shape
    fewest = min(n, 2)
    whole = Cut(n, range(p), MOST_DIGITS + 1, n)
    known = {whole: True}
    deadline = time.monotonic() + MOST_SECONDS

    def still_fails(cut: Cut) -> bool:
        if cut not in known and len(known) <= MOST_TRIALS and time.monotonic() < deadline:
            known[cut] = bool(cut.columns) and fails(cut.of(table))
        return known.get(cut, False)

    # Scripts often name their columns, so every column is kept until the rows are few.
    digits = st.integers(1, MOST_DIGITS + 1)
    heads = st.builds(
        lambda rows, d: Cut(rows, whole.columns, d, rows), st.integers(fewest, n), digits
    )
    head = _least(heads, still_fails) or whole
    tails = st.integers(fewest, head.rows).map(lambda rows: head._replace(rows=rows))
    tail = _least(tails, still_fails) or head
    tail = _narrowed(tail, still_fails)
    if len(tail.columns) <= MOST_COLUMNS:
        marks = st.tuples(*[st.booleans()] * len(tail.columns))
        columns = marks.map(lambda kept: tuple(compress(tail.columns, kept)))
        rows = st.integers(fewest, tail.rows)
        _least(st.builds(Cut, rows, columns, st.just(tail.digits), st.just(tail.end)), still_fails)
    failing = [cut for cut, failed in known.items() if failed]
    return min(failing, key=lambda cut: (cut.rows * len(cut.columns), cut.digits)).of(table)


def _narrowed(cut: Cut, condition: Callable[[Cut], bool]) -> Cut:
    """Halve the columns for as long as they are many, and one half is enough."""
    while len(cut.columns) > FEW_COLUMNS:
        middle = len(cut.columns) // 2
        halves = (cut._replace(columns=x) for x in (cut.columns[:middle], cut.columns[middle:]))
        if (half := next(filter(condition, halves), None)) is None:
            break
        cut = half
    return cut


def _least(cuts: st.SearchStrategy[Cut], condition: Callable[[Cut], bool]) -> Cut | None:
    quietly = settings(
        max_examples=MOST_TRIALS // 6,
        database=None,
        deadline=None,
        phases=(Phase.generate, Phase.shrink),
        suppress_health_check=list(HealthCheck),
    )
    with suppress(NoSuchExample):
        return find(cuts, condition, settings=quietly, random=Random(0))
    return None
