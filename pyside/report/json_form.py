"""A report's tables as JSON, in full precision."""

from typing import Any

import numpy as np

from pyside.report.document import Document, Table
from pyside.report.rows import head

MOST_CELLS = 100_000


def _table_as_json(table: Table) -> dict[str, Any] | None:
    if table.shape[0] * table.shape[1] > MOST_CELLS:
        return None
    frame = head(table.rows, table.shape[0])
    known = frame.notna() & ~frame.isin([np.inf, -np.inf])
    cells = frame.astype(object).where(known, None).to_numpy().tolist()
    return {"index": frame.index.tolist(), "columns": frame.columns.tolist(), "data": cells}


def tables_as_json(document: Document) -> dict[str, dict[str, Any] | None]:
    """Return each table in pandas' "split" layout, or None if it has more than `MOST_CELLS`."""
    return {table.name: _table_as_json(table) for table in document.tables()}
