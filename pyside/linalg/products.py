"""Matrix products of one block, cut to the sizes at which BLAS runs fastest."""

import numpy as np

from pyside.linalg.arrays import Matrix, Table, Vector, dense, is_sparse

# OpenBLAS multiplies up to this many terms straight from cache, without packing them first,
# which on AVX-512 is half as fast again. Other processors lose little by the cut.
_UNPACKED_TERMS = 1_000_000
_PANEL_COLUMNS = 64
_FEWEST_TILE_ROWS = 24


def cross_rows(column_count: int) -> int:
    """The least height of a block whose cross-product is taken."""
    # The p x p result is stored and added once a block, which large p must spread over more rows.
    return 640 if column_count <= 320 else 2048


def cross_product(block: Table) -> Matrix:
    """block' block."""
    row_count, column_count = block.shape
    height = cross_rows(column_count)
    if is_sparse(block) or column_count < 24 or row_count < 2 * height:
        return dense(block.T @ block)
    # Taller pieces of narrow tables were measured to fall out of the first-level cache.
    whole = row_count // height * height
    pieces, rest = block[:whole].reshape(-1, height, column_count), block[whole:]
    products: Matrix = (pieces.mT @ pieces).sum(axis=0)
    products += rest.T @ rest
    return products


def column_squares(block: Table) -> Vector:
    """The diagonal of `cross_product`."""
    if is_sparse(block):
        return dense(block.power(2).sum(axis=0))
    return dense(np.einsum("ij,ij->j", block, block))


class Multiplier:
    """Multiplies many blocks by one matrix."""

    def __init__(self, matrix: Matrix) -> None:
        depth, width = matrix.shape
        self._matrix = np.ascontiguousarray(matrix)
        step = width if width <= 2 * _PANEL_COLUMNS - 16 else _PANEL_COLUMNS
        self._tile_rows = _UNPACKED_TERMS // max(depth * step, 1) // 8 * 8
        self._panels = [
            (columns, np.ascontiguousarray(matrix[:, columns]))
            for columns in (slice(start, start + step) for start in range(0, width, step or 1))
            if self._tile_rows >= _FEWEST_TILE_ROWS
        ]

    def write(self, block: Table, out: Matrix) -> None:
        """Set `out` to block @ matrix."""
        if is_sparse(block):
            out[:] = block @ self._matrix
            return
        if not self._panels or len(block) <= self._tile_rows:
            np.matmul(block, self._matrix, out=out)
            return
        whole = len(block) // self._tile_rows * self._tile_rows
        tiles = block[:whole].reshape(-1, self._tile_rows, block.shape[1])
        for columns, panel in self._panels:
            np.matmul(tiles, panel, out=out[:whole, columns].reshape(*tiles.shape[:2], -1))
            np.matmul(block[whole:], panel, out=out[whole:, columns])
