"""A centred and scaled table, used through its products and never stored."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from pyside.linalg.arrays import Matrix, Table, Vector, dense, is_sparse, scale_rows, shift_sparse
from pyside.linalg.blocks import CACHE_CELLS, each_block, fold_blocks
from pyside.linalg.products import Multiplier, cross_product, cross_rows
from pyside.linalg.threads import BLAS_THREADS_FROM

T = TypeVar("T")


@dataclass(frozen=True)
class Affine:
    """The matrix Z = diag(row_factor) (table - shift) diag(column_factor) - left right'.

    A standardised table and the residuals of a table of marks both have this form. `shift` is
    subtracted cell by cell, which is exact however large it is; the last term is taken off after
    a product, which keeps a sparse table sparse. A part that is None is left out.
    """

    table: Table
    shift: Vector | None = None
    row_factor: Vector | None = None
    column_factor: Vector | None = None
    rank_one: tuple[Vector, Vector] | None = None

    @property
    def shape(self) -> tuple[int, int]:
        row_count, column_count = self.table.shape
        return row_count, column_count

    def transposed(self) -> "Affine":
        shift = None if self.shift is None else self.shift[:, None]
        if is_sparse(self.table):
            table = self.table if self.shift is None else shift_sparse(self.table, self.shift)
            table, shift = table.T.tocsr(), None
        else:
            table = self.table[:].T
        rank_one = None if self.rank_one is None else (self.rank_one[1], self.rank_one[0])
        return Affine(table, shift, self.column_factor, self.row_factor, rank_one)

    def to_array(self) -> Matrix:
        """Z itself, in LAPACK's column order."""
        result = np.empty(self.shape, order="F")

        def write(rows: slice, block: Table) -> None:
            result[rows] = self._finish(rows, block)

        each_block(self.table, write, shift=self.shift)
        return result

    def fold(self, kernel: Callable[[Matrix], T], merge: Callable[[T, T], T], min_rows: int) -> T:
        """Merge `kernel` over dense blocks of Z's rows."""
        height = max(min_rows, CACHE_CELLS // self.shape[1])

        def in_dense_pieces(rows: slice, block: Table) -> T:
            # A sparse block has many more rows than a dense one may.
            result = kernel(self._finish(rows, block[:height]))
            for start in range(height, block.shape[0], height):
                piece = block[start : start + height]
                result = merge(result, kernel(self._finish(slice(rows.start + start, None), piece)))
            return result

        return fold_blocks(self.table, in_dense_pieces, merge, shift=self.shift, min_rows=min_rows)

    def times(self, matrix: Matrix) -> Matrix:
        """Z @ matrix."""
        result = np.empty((self.shape[0], matrix.shape[1]))
        multiply = self._multiplier(matrix)

        def write(rows: slice, block: Table) -> None:
            multiply(rows, block, result[rows])

        if result.size:
            threaded = min(matrix.shape) < BLAS_THREADS_FROM
            min_rows = _rows_for(matrix) if threaded else 4 * BLAS_THREADS_FROM
            each_block(self.table, write, shift=self.shift, min_rows=min_rows, threaded=threaded)
        return result

    def transposed_times(self, matrix: Matrix) -> Matrix:
        """Z' @ matrix."""
        return self._pull_back(lambda rows, _: matrix[rows], _rows_for(matrix))

    def gram_times(self, matrix: Matrix) -> Matrix:
        """Z'Z @ matrix, reading each block once."""
        multiply = self._multiplier(matrix)
        width = matrix.shape[1]
        return self._pull_back(
            lambda rows, block: multiply(rows, block, np.empty((block.shape[0], width))),
            _rows_for(matrix),
        )

    def gram_after(self, matrix: Matrix) -> Matrix:
        """The cross-product of Z @ matrix."""
        multiply = self._multiplier(matrix)

        def cross(rows: slice, block: Table) -> Matrix:
            image = multiply(rows, block, np.empty((block.shape[0], matrix.shape[1])))
            return cross_product(image)

        return fold_blocks(self.table, cross, shift=self.shift, min_rows=cross_rows(self.shape[1]))

    def gram(self) -> Matrix:
        """Z'Z."""

        def cross(rows: slice, block: Table) -> tuple[Matrix, Vector | float]:
            if self.row_factor is not None:
                block = scale_rows(block, self.row_factor[rows], in_place=self.shift is not None)
            along = 0.0 if self.rank_one is None else self.rank_one[0][rows] @ block
            return cross_product(block), along

        gram, along = fold_blocks(
            self.table, cross, shift=self.shift, min_rows=cross_rows(self.shape[1])
        )
        if self.column_factor is not None:
            gram *= np.outer(self.column_factor, self.column_factor)
            along = along * self.column_factor
        if self.rank_one is not None:
            left, right = self.rank_one
            half = np.outer(along - (left @ left) / 2 * right, right)
            gram -= half + half.T
        return gram

    def _finish(self, rows: slice, block: Table) -> Matrix:
        """Turn a shifted block, which starts at `rows.start`, into rows of Z."""
        rows = slice(rows.start, rows.start + block.shape[0])
        values = dense(block)
        if self.row_factor is not None:
            values = values * self.row_factor[rows, None]
        if self.column_factor is not None:
            values = values * self.column_factor
        if self.rank_one is not None:
            values = values - np.outer(self.rank_one[0][rows], self.rank_one[1])
        return values

    def _multiplier(self, matrix: Matrix) -> Callable[[slice, Table, Matrix], Matrix]:
        """Return the function that writes a shifted block's rows of Z @ matrix."""
        scaled = matrix if self.column_factor is None else matrix * self.column_factor[:, None]
        multiplier = Multiplier(scaled)
        removed = None if self.rank_one is None else (self.rank_one[0], self.rank_one[1] @ matrix)

        def multiply(rows: slice, block: Table, out: Matrix) -> Matrix:
            multiplier.write(block, out)
            if self.row_factor is not None:
                out *= self.row_factor[rows, None]
            if removed is not None:
                out -= removed[0][rows, None] * removed[1]
            return out

        return multiply

    def _pull_back(self, image: Callable[[slice, Table], Matrix], min_rows: int) -> Matrix:
        """Z' @ Y, where `image` gives each block's rows of Y."""

        def products(rows: slice, block: Table) -> tuple[Matrix, Vector | float]:
            values = image(rows, block)
            along = 0.0 if self.rank_one is None else self.rank_one[0][rows] @ values
            if self.row_factor is not None:
                values = values * self.row_factor[rows, None]
            return values.T @ block, along

        product, along = fold_blocks(self.table, products, shift=self.shift, min_rows=min_rows)
        if self.column_factor is not None:
            product *= self.column_factor
        if self.rank_one is not None:
            product -= np.outer(along, self.rank_one[1])
        return product.T


def _rows_for(matrix: Matrix) -> int:
    """BLAS reads all of `matrix` for each block, and NumPy keeps the GIL for small results."""
    return max(4 * matrix.shape[1], 120)
