"""One threaded pass over a table in blocks of rows, with no copy of the whole."""

import math
from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any, TypeVar

import numpy as np

from pyside.linalg.arrays import Columns, Table, Vector, dense, is_sparse, shift_sparse
from pyside.linalg.threads import CELLS_PER_THREAD, map_stripes

T = TypeVar("T")

# Half a megabyte of doubles, which stays in a core's own cache.
CACHE_CELLS = 1 << 16
# Where each column is a run of memory of its own, shorter runs defeat the prefetcher.
_COLUMN_RUN = 320
_SLICED_RUN = 2560


def add(left: Any, right: Any) -> Any:
    """Merge two partial sums: arrays, or tuples of them."""
    if isinstance(left, tuple):
        return tuple(a + b for a, b in zip(left, right, strict=True))
    return left + right


def fold_blocks(
    table: Table,
    kernel: Callable[[slice, Table], T],
    merge: Callable[[T, T], T] = add,
    *,
    shift: Vector | None = None,
    min_rows: int = 16,
    threaded: bool = True,
) -> T:
    """Merge ``kernel(rows, table[rows] - shift)`` over consecutive blocks of rows.

    `shift` has one entry a column, or shape (n, 1) for one a row. A block holds doubles, is sparse
    if the table is, and is valid only during the call. `kernel` may write to it only if it is dense
    and `shift` is given. Unless `threaded`, the threads are left to BLAS.
    """
    row_count, column_count = table.shape
    cells = row_count * column_count
    height = max(min_rows, CACHE_CELLS // column_count)
    if isinstance(table, Columns):
        # Each column of each block is sliced in Python, so blocks are as few as memory allows.
        height = max(height, min(_SLICED_RUN, row_count // 32))
    elif isinstance(table, np.ndarray) and not table.flags.c_contiguous:
        height = max(height, min(_COLUMN_RUN, 16 * CACHE_CELLS // column_count))
    if is_sparse(table):
        table, shift = table if shift is None else shift_sparse(table, shift), None
        cells = table.nnz
        height = max(min_rows, 2 * CACHE_CELLS * row_count // max(cells, 1))

    def fold_stripe(stripe: range) -> T:
        # Callers look for non-finite results, which says more than NumPy's warning would.
        with np.errstate(all="ignore"):
            blocks = _blocks(table, stripe, height, shift)
            return reduce(merge, (kernel(rows, block) for rows, block in blocks))

    most = cells // CELLS_PER_THREAD if threaded else 1
    return reduce(merge, map_stripes(fold_stripe, row_count, most))


def each_block(
    table: Table,
    kernel: Callable[[slice, Table], None],
    *,
    shift: Vector | None = None,
    min_rows: int = 16,
    threaded: bool = True,
) -> None:
    """Run a kernel that writes its own part of a result. See `fold_blocks`."""
    fold_blocks(
        table, kernel, lambda _, __: None, shift=shift, min_rows=min_rows, threaded=threaded
    )


def column_extremes(table: Table, *, skip_gaps: bool = False) -> tuple[Vector, Vector]:
    """The least and the greatest value of each column."""
    least, greatest = (np.fmin, np.fmax) if skip_gaps else (np.minimum, np.maximum)

    def extremes(_: slice, block: Table) -> tuple[Vector, Vector]:
        if is_sparse(block):
            return dense(block.min(axis=0)), dense(block.max(axis=0))
        return least.reduce(block), greatest.reduce(block)

    return fold_blocks(table, extremes, lambda a, b: (least(a[0], b[0]), greatest(a[1], b[1])))


def _blocks(
    table: Table, stripe: range, height: int, shift: Vector | None
) -> Iterator[tuple[slice, Table]]:
    # The rows left over are shared out, since a short last block would cost as much as a full one.
    height = math.ceil(len(stripe) / max(1, len(stripe) // height))
    buffer = None
    for start in stripe[::height]:
        rows = slice(start, min(start + height, stripe.stop))
        block = table[rows]
        if shift is None:
            yield rows, block.astype(np.float64, copy=False)
            continue
        if isinstance(table, Columns):
            # Already a copy.
            buffer = block
        elif buffer is None:
            buffer = np.empty_like(block, dtype=np.float64)
        out = buffer[: len(block)]
        yield rows, np.subtract(block, shift if shift.ndim == 1 else shift[rows], out=out)
