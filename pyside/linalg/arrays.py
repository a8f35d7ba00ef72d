"""The kinds of table that the solvers read, and the few operations that differ between them."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = NDArray[np.float64]
# A 2-D array of any real dtype, `Columns`, or a SciPy CSR array (which ships no types).
Table: TypeAlias = Any

EPSILON = sys.float_info.epsilon


@dataclass(frozen=True)
class Columns:
    """A table whose columns lie apart in memory, as a DataFrame's may, read without a join."""

    arrays: Sequence[NDArray[Any]]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.arrays[0]), len(self.arrays)

    def __getitem__(self, rows: slice) -> Matrix:
        joined = np.concatenate([array[rows] for array in self.arrays], dtype=np.float64)
        return joined.reshape(len(self.arrays), -1).T


def is_sparse(table: object) -> bool:
    """Tell whether `table` is a SciPy sparse table, without importing SciPy."""
    sparse = sys.modules.get("scipy.sparse")
    return sparse is not None and bool(sparse.issparse(table))


def dense(table: Table) -> Matrix:
    """Return `table` as one array of doubles, which may be the table itself."""
    return np.asarray(table.toarray() if is_sparse(table) else table[:], dtype=np.float64)


def scale_rows(block: Table, factors: Vector, *, in_place: bool = False) -> Table:
    """Multiply each row by its factor. A sparse block stays sparse."""
    if not is_sparse(block):
        return np.multiply(block, factors[:, None], out=block if in_place else None)
    data = block.data * np.repeat(factors, np.diff(block.indptr))
    return type(block)((data, block.indices, block.indptr), shape=block.shape)


def compress(block: Matrix) -> Table:
    """Return a dense block as a sparse one, several times faster than SciPy's constructor."""
    from scipy.sparse import csr_array

    row_count, column_count = block.shape
    places = np.flatnonzero(block != 0)
    rows = places // column_count
    columns = places - rows * column_count
    starts = np.searchsorted(rows, np.arange(row_count + 1))
    index = columns.astype(np.int32), starts.astype(np.int32)
    return csr_array((block[rows, columns], *index), shape=block.shape)


def shift_sparse(table: Table, shift: Vector) -> Table:
    """Subtract `shift` from each row, filling in only the columns where it is not zero."""
    from scipy.sparse import csr_array

    return table - csr_array(np.ones((table.shape[0], 1))) @ csr_array(shift[None, :])


def power_of_two(sizes: Vector) -> Vector:
    """Return a power of two near each size (1 for 0): dividing by it does not round."""
    powers: Vector = np.ldexp(1.0, np.frexp(sizes)[1] - (sizes > 0))
    return powers


def rounding_level(shape: tuple[int, int]) -> float:
    """The relative error that rounding leaves in a stable decomposition of such a matrix."""
    return EPSILON * float(max(shape) ** 0.5)
