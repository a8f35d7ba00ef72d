"""A Dask array or DataFrame as a source: each partition is worked on where it lies."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from itertools import accumulate
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from dask.delayed import delayed

from pyside.errors import PysideError
from pyside.methods.inputs import NumericTable, numeric_table
from pyside.methods.sources import Scorer, no_rows, score_frame

T = TypeVar("T")

_MERGED_AT_ONCE = 8


class Distributed:
    whole = None

    def __init__(self, collection: Any) -> None:
        self._is_frame = hasattr(collection, "columns")
        if getattr(collection, "ndim", None) != 2:
            raise PysideError("A Dask table needs two dimensions.", "Pass rows by columns.")
        if self._is_frame:
            self._table = collection
            self.head = numeric_table(pd.DataFrame(columns=collection.columns, dtype=float))
            self._first_rows = [0] * collection.npartitions
        else:
            self._table = collection.rechunk({1: -1})
            self.head = numeric_table(np.empty((0, collection.shape[1])))
            heights = np.nan_to_num(self._table.chunks[0][:-1]).astype(int).tolist()
            self._first_rows = list(accumulate(heights, initial=0))

    def fold(self, work: Callable[[NumericTable], T], merge: Callable[[T, T], T]) -> T:
        parts = self._table.to_delayed()
        parts = parts if self._is_frame else parts[:, 0]
        # Wrapped once, so that what `work` holds travels to each worker once.
        shipped = delayed(partial(_work_on, work), traverse=False)
        level = [shipped(*part) for part in zip(parts, self._first_rows, strict=True)]
        # A fixed tree, so that the result does not depend on which worker finishes first.
        while len(level) > 1:
            level = [
                delayed(_merge_all)(merge, level[start : start + _MERGED_AT_ONCE])
                for start in range(0, len(level), _MERGED_AT_ONCE)
            ]
        results: list[T] = level[0].compute()
        if not results:
            raise no_rows()
        return results[0]

    def scores(self, scorer: Scorer, labels: "pd.Index[Any]") -> Any:
        if self._is_frame:
            like = pd.DataFrame(index=self._table._meta.index, columns=labels, dtype=float)
            return self._table.map_partitions(partial(_score, scorer, labels), meta=like)
        return self._table.map_blocks(
            partial(_score_array, scorer),
            chunks=(self._table.chunks[0], (len(labels),)),
            meta=np.empty((0, 0)),
        )


def _work_on(work: Callable[[NumericTable], T], partition: Any, first_row: int) -> list[T]:
    if not partition.shape[0]:
        return []
    return [work(replace(numeric_table(partition), first_row=first_row))]


def _merge_all(merge: Callable[[T, T], T], groups: list[list[T]]) -> list[T]:
    results = [result for group in groups for result in group]
    return [reduce(merge, results)] if results else []


def _score(scorer: Scorer, labels: "pd.Index[Any]", partition: pd.DataFrame) -> pd.DataFrame:
    return score_frame(numeric_table(partition), scorer, labels)


def _score_array(scorer: Scorer, partition: Any) -> Any:
    return scorer(numeric_table(partition))
