"""A table of marks or counts, as the matrix that Quantification III decomposes."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.linalg.affine import Affine
from pyside.linalg.arrays import Matrix, Table, Vector, compress, is_sparse, scale_rows
from pyside.linalg.blocks import fold_blocks
from pyside.linalg.products import column_squares, cross_product, cross_rows
from pyside.methods.checks import refuse_cells, require_finite
from pyside.methods.inputs import NumericTable

_THIN_SHARE = 0.055
# A smaller cross-product is done before SciPy would be imported.
_THIN_FROM_TERMS = 1 << 31
_THIN_BLOCK_ROWS = 5000


@dataclass(frozen=True)
class Margins:
    """What one pass over a table F tells, with X its row totals as a diagonal matrix.

    Attributes
    ----------
    products
        F' X^-1 F, or its diagonal alone.
    row_totals
        Kept only for a table that is whole.
    """

    row_count: int
    column_totals: Vector
    products: Matrix
    row_totals: Vector | None = None

    @property
    def total(self) -> float:
        return float(self.column_totals.sum())

    @property
    def root_mass(self) -> Vector:
        """The trivial solution, as a unit vector."""
        return np.sqrt(self.column_totals / self.total)

    def merge(self, other: "Margins") -> "Margins":
        return Margins(
            self.row_count + other.row_count,
            self.column_totals + other.column_totals,
            self.products + other.products,
        )

    def gram(self) -> Matrix | None:
        """The cross-product of the residuals, if the pass took all products."""
        if self.products.ndim == 1:
            return None
        roots = np.sqrt(self.column_totals)
        return self.products / roots / roots[:, None] - np.outer(self.root_mass, self.root_mass)

    def inertia(self) -> float:
        """The sum of all eigenvalues but the trivial one: chi-squared over the total."""
        squares = self.products.diagonal() if self.products.ndim == 2 else self.products
        return float((squares / self.column_totals).sum()) - 1

    def residuals(self, table: NumericTable) -> Affine:
        """X^-1/2 F Y^-1/2 less the independence model, which is exactly its trivial solution."""
        table = table.without_origin()
        roots = np.sqrt(row_totals(table) if self.row_totals is None else self.row_totals)
        independence = roots / self.total**0.5, self.root_mass
        return Affine(table.values, None, 1 / roots, 1 / np.sqrt(self.column_totals), independence)


def margins(table: NumericTable, *, cross: bool) -> Margins:
    """Check the marks and take their margins: with all products if `cross`."""
    table = table.without_origin()
    totals = np.empty(table.shape[0])
    ones = np.ones(table.shape[1])
    thin = cross and _is_thinly_marked(table.values)

    def sums(rows: slice, block: Table) -> tuple[Vector, Matrix, Any]:
        block = compress(block) if thin else block
        totals[rows] = block @ ones
        roots = np.sqrt(totals[rows])
        weighted = scale_rows(block, 1 / roots)
        products = cross_product(weighted) if cross else column_squares(weighted)
        return np.ones(len(roots)) @ block, products, _has_negative(block)

    min_rows = _THIN_BLOCK_ROWS if thin else cross_rows(len(ones)) if cross else 16
    column_totals, products, negative = fold_blocks(table.values, sums, min_rows=min_rows)
    _require_marks(table, totals, negative)
    return Margins(len(totals), column_totals, products, totals)


def _is_thinly_marked(values: Table) -> bool:
    """Whether a dense table is large and empty enough for sparse products to be faster."""
    row_count, column_count = values.shape
    if is_sparse(values) or row_count * column_count**2 < _THIN_FROM_TERMS:
        return False
    sample = values[:: row_count // 64 or 1]
    return bool(np.count_nonzero(sample) < _THIN_SHARE * sample.size)


def row_totals(table: NumericTable) -> Vector:
    """Check the marks of a table that has rows, and total each row's."""
    totals = np.empty(table.shape[0])
    ones = np.ones(table.shape[1])

    def write(rows: slice, block: Table) -> bool:
        totals[rows] = block @ ones
        return _has_negative(block)

    _require_marks(table, totals, fold_blocks(table.values, write))
    return totals


def _has_negative(block: Table) -> bool:
    return bool((block.data if is_sparse(block) else block).min(initial=0) < 0)


def _require_marks(table: NumericTable, totals: Vector, negative: bool) -> None:
    """Raise on a cell that is not a count, or on a row without any."""
    if not negative and np.isfinite(totals.sum()) and totals.all():
        return
    require_finite(table)
    refuse_cells(table, lambda cells: cells < 0, "negative", "Counts must be 0 or more.")
    if not np.isfinite(totals.sum()):
        raise PysideError("The table's total is too large for a double.", "Use a larger unit.")
    refuse_empty(totals, table, "row")


def refuse_empty(totals: Vector, table: NumericTable, kind: str) -> None:
    """Raise on a row or column without marks, which can have no score."""
    empty = np.flatnonzero(totals == 0)
    if not len(empty):
        return
    position = int(empty[0])
    place = table.name_row(position) if kind == "row" else table.name_column(position)
    others = f" (nor do {len(empty) - 1:,} more)" if len(empty) > 1 else ""
    raise PysideError(
        f"{place} has no marks{others}, so it cannot be given a score.",
        f"Leave out the empty {kind}s.",
        "" if kind == "row" else f"Leave it out with --drop {table.column_labels[position]}.",
    )
