"""Refusals that name the cell at fault. They scan the table, so they run once a sum looks wrong."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyside.errors import PysideError
from pyside.linalg.arrays import Table, dense, is_sparse
from pyside.linalg.blocks import fold_blocks
from pyside.methods.inputs import NumericTable

CellTest = Callable[[NDArray[Any]], NDArray[np.bool_]]


def refuse_cells(
    table: NumericTable, test: CellTest, what: str, fix: str, command_fix: str = ""
) -> None:
    """Raise if `test` holds for any cell (it must not for 0), naming the first."""

    def find(rows: slice, block: Table) -> tuple[int, tuple[int, int] | None]:
        if is_sparse(block):
            cells = block.tocoo()
            hits = test(cells.data)
            found_rows, found_columns = cells.row[hits], cells.col[hits]
        else:
            found_rows, found_columns = np.nonzero(test(block))
        if not len(found_rows):
            return 0, None
        return len(found_rows), (rows.start + int(found_rows[0]), int(found_columns[0]))

    if 0 in table.shape:
        return
    count, first = fold_blocks(table.values, find, lambda a, b: (a[0] + b[0], a[1] or b[1]))
    if first is not None:
        row, column = first
        value = dense(table.values[row : row + 1])[0, column]
        shown = "" if np.isnan(value) else f" ({value:g})"
        more = f", like {count - 1:,} more" if count > 1 else ""
        place = f"{table.name_row(row)}, {table.name_column(column)}"
        raise PysideError(f"The value in {place} is {what}{shown}{more}.", fix, command_fix)


def refuse_infinite(table: NumericTable) -> None:
    refuse_cells(table, np.isinf, "infinite", "Correct the value, or leave out its row.")


def require_finite(table: NumericTable) -> None:
    """Raise on the first missing or infinite value."""
    refuse_cells(
        table,
        np.isnan,
        "missing",
        "Fill it in, or leave out incomplete rows with dropna().",
        "Fill it in, or leave out incomplete rows with --na omit.",
    )
    refuse_infinite(table)


def require_size(shape: tuple[int | None, int], rows: int, columns: int, analysis: str) -> None:
    """Raise unless the table has at least so many rows (where known) and columns."""
    for kind, present, needed in (("row", shape[0], rows), ("column", shape[1], columns)):
        if present is not None and present < needed:
            raise PysideError(
                f"The table has {present} {kind}{'s' * (present != 1)}, "
                f"and {analysis} needs at least {needed}.",
                "Check that each row is one observation and each column one variable.",
            )
