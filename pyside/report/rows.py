"""Tables read row by row, so that one report serves data in memory and data that is streamed."""

import pickle
import tempfile
import weakref
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyside.batches import Batches
from pyside.tables.sheet import block_rows

Rows = pd.DataFrame | Batches

SAMPLE_SIZE = 200_000


def batches_of(rows: Rows) -> Iterator[pd.DataFrame]:
    """Start a pass over `rows`. A table in memory comes in parts too, to keep copies small."""
    if isinstance(rows, Batches):
        return iter(rows)
    size = block_rows(rows.shape[1])
    return (rows.iloc[start : start + size] for start in range(0, len(rows), size))


def whole(rows: Rows) -> pd.DataFrame:
    """Return all of `rows` in memory."""
    return pd.concat(rows) if isinstance(rows, Batches) else rows


def leading(rows: Rows, count: int) -> Batches:
    """Keep the first `count` columns."""
    # Without the copy, each part would keep all of its batch in memory.
    return mapped(rows, lambda batch: batch.iloc[:, :count].copy())


def mapped(rows: Rows, change: Callable[[pd.DataFrame], pd.DataFrame]) -> Batches:
    """Apply `change` to each batch, when it is read."""
    return Batches(lambda: map(change, batches_of(rows)))


def positioned(rows: Rows) -> Iterator[tuple[slice, pd.DataFrame]]:
    """Yield each batch with its place in the whole table."""
    start = 0
    for batch in batches_of(rows):
        yield slice(start, start + len(batch)), batch
        start += len(batch)


def head(rows: Rows, count: int) -> pd.DataFrame:
    """Return the first `count` rows, reading no further."""
    parts = []
    for place, batch in positioned(rows):
        parts.append(batch.iloc[: count - place.start])
        if place.stop >= count:
            break
    return pd.concat(parts)


def sample(rows: Rows, size: int = SAMPLE_SIZE) -> tuple[pd.DataFrame, NDArray[np.intp]]:
    """Return up to `size` random rows, the same on every run, and their positions."""
    random = np.random.default_rng(0)
    kept, positions, keys = pd.DataFrame(), np.empty(0, np.intp), np.empty(0)
    for place, batch in positioned(rows):
        # The rows with the smallest random keys are a uniform sample, however many are to come.
        new_keys = random.random(len(batch))
        entering = np.flatnonzero(new_keys < (keys.max() if len(keys) == size else 1))
        kept = pd.concat([kept, batch.iloc[entering]]) if len(kept) else batch.iloc[entering]
        positions = np.concatenate([positions, place.start + entering])
        keys = np.concatenate([keys, new_keys[entering]])
        if len(keys) > size:
            staying = np.sort(np.argpartition(keys, size)[:size])
            kept, positions, keys = kept.iloc[staying], positions[staying], keys[staying]
    return kept, positions


def spooled(rows: Rows) -> Rows:
    """Keep streamed batches in a nameless scratch file, so that later passes parse nothing."""
    if isinstance(rows, pd.DataFrame):
        return rows
    spool = tempfile.TemporaryFile()  # noqa: SIM115
    offsets = []
    for batch in rows:
        offsets.append(spool.tell())
        pickle.dump(batch, spool, pickle.HIGHEST_PROTOCOL)

    def read() -> Iterator[pd.DataFrame]:
        for offset in offsets:
            spool.seek(offset)
            yield pickle.load(spool)

    weakref.finalize(read, spool.close)
    return Batches(read)
