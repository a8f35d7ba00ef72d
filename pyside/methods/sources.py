"""One way to pass over a table, whether it is in memory, in batches or on a cluster."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any, Protocol, TypeVar

import pandas as pd

from pyside.batches import Batches
from pyside.errors import PysideError
from pyside.linalg.affine import Affine
from pyside.linalg.arrays import Matrix, is_sparse
from pyside.linalg.problem import Fold
from pyside.methods.inputs import NumericTable, is_dask, numeric_table
from pyside.methods.memory import require_room_for_copies

T = TypeVar("T")

Scorer = Callable[[NumericTable], Matrix]


class Source(Protocol):
    """A table in parts, each a run of its rows."""

    @property
    def whole(self) -> NumericTable | None:
        """The table, if all of it is in memory."""

    @property
    def head(self) -> NumericTable:
        """A part with the table's columns and their labels."""

    def fold(self, work: Callable[[NumericTable], T], merge: Callable[[T, T], T]) -> T:
        """Merge `work` over the parts that have rows, in order."""

    def scores(self, scorer: Scorer, labels: "pd.Index[Any]") -> Any:
        """Score the rows: at once in memory, else lazily and in the source's own form."""


def source_of(x: object) -> Source:
    if isinstance(x, Batches):
        return Batched(x)
    if is_dask(x):
        from pyside.methods.dask_source import Distributed

        return Distributed(x)
    return InMemory(numeric_table(x))


def shape_of(source: Source) -> tuple[int | None, int]:
    """The shape as far as it is known before a pass."""
    return (None, source.head.shape[1]) if source.whole is None else source.whole.shape


def fold_as(source: Source, transform: Callable[[NumericTable], Affine]) -> Fold:
    """Let a solver pass over the transformed parts."""
    return lambda work, merge: source.fold(lambda part: work(transform(part)), merge)


def score_frame(part: NumericTable, scorer: Scorer, labels: "pd.Index[Any]") -> pd.DataFrame:
    return pd.DataFrame(scorer(part), index=part.row_labels, columns=labels, copy=False)


def no_rows() -> PysideError:
    return PysideError("The table has no rows.", "Check where it is read from.")


@dataclass(frozen=True)
class InMemory:
    whole: NumericTable

    @property
    def head(self) -> NumericTable:
        return self.whole

    def fold(self, work: Callable[[NumericTable], T], merge: Callable[[T, T], T]) -> T:
        return work(self.whole)

    def scores(self, scorer: Scorer, labels: "pd.Index[Any]") -> pd.DataFrame:
        return score_frame(self.whole, scorer, labels)


class Batched:
    whole = None

    def __init__(self, batches: Batches) -> None:
        self._batches = batches
        self._row_count: int | None = None
        # The first pass carries on from this look at its first batch.
        self._begun: Iterator[NumericTable] | None = _parts(batches)
        first = next(self._begun, None)
        if first is None:
            raise no_rows()
        self.head = first

    def fold(self, work: Callable[[NumericTable], T], merge: Callable[[T, T], T]) -> T:
        return reduce(merge, map(work, self._pass()))

    def scores(self, scorer: Scorer, labels: "pd.Index[Any]") -> Batches:
        return Batches(partial(_score_batches, self._batches, scorer, labels, self._row_count))

    def _pass(self) -> Iterator[NumericTable]:
        if self._begun is None:
            yield from _parts(self._batches, self._row_count)
            return
        begun, self._begun = self._begun, None
        self._row_count = self.head.shape[0]
        yield self.head
        for part in begun:
            self._row_count += part.shape[0]
            yield part


def _score_batches(
    batches: Batches, scorer: Scorer, labels: "pd.Index[Any]", row_count: int | None
) -> Iterator[pd.DataFrame]:
    return (score_frame(part, scorer, labels) for part in _parts(batches, row_count))


def _parts(batches: Batches, row_count: int | None = None) -> Iterator[NumericTable]:
    """Read one pass, which must have the same columns throughout and `row_count` rows in all."""
    labels, rows_read = None, 0
    for number, batch in enumerate(batches, 1):
        part = replace(numeric_table(batch), first_row=rows_read)
        if not part.shape[0]:
            continue
        labels = part.column_labels if labels is None else labels
        if not part.column_labels.equals(labels):
            raise PysideError(
                f"Batch {number} does not have the columns of the batches before it.",
                "Give every batch the same columns in the same order.",
            )
        rows_read += part.shape[0]
        yield part
    if row_count not in (None, rows_read):
        raise PysideError(
            f"The batches gave {row_count:,} rows on the first pass and {rows_read:,} on this one.",
            "Give Batches a function that starts again from the first row each time it is called.",
        )


def whole_for_r_signs(source: Source, solver: str) -> NumericTable:
    """Return the table for R's own route, which is an SVD of all of it at once."""
    if solver not in ("auto", "svd"):
        raise PysideError(
            f'signs="r" takes R\'s SVD route, so it cannot use solver="{solver}".',
            "Leave out one of the two.",
        )
    if source.whole is None or is_sparse(source.whole.values):
        raise PysideError(
            'signs="r" needs the whole table in memory and dense, as R does.',
            'Load it, or use signs="stable".',
        )
    require_room_for_copies(source.whole.shape, 2, 'signs="r" on', 'Use signs="stable".')
    return source.whole
