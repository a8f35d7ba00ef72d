"""A report as JSON, in full precision."""

from collections.abc import Sequence
from dataclasses import asdict
from math import isfinite
from pathlib import Path
from typing import Any

import numpy as np

from pyside.methods.pca_result import PCAResult
from pyside.report.analysis import Analysis
from pyside.report.axes import axes_needed
from pyside.report.document import Document, Table
from pyside.report.rows import whole

MOST_CELLS = 100_000


def _table_as_json(table: Table) -> dict[str, Any] | None:
    """Give `table` in pandas' "split" layout, unless it is too large."""
    if table.shape[0] * table.shape[1] > MOST_CELLS:
        return None
    frame = whole(table.rows)
    known = frame.notna() & ~frame.isin([np.inf, -np.inf])
    cells = frame.astype(object).where(known, None).to_numpy().tolist()
    return {"index": frame.index.tolist(), "columns": frame.columns.tolist(), "data": cells}


def as_json(analysis: Analysis, document: Document, files: Sequence[Path]) -> dict[str, Any]:
    fit, verdict = analysis.fit, analysis.verdict
    return {
        "ok": analysis.is_ok,
        "data": analysis.data.account.as_json(),
        "eigenvalues": [value if isfinite(value) else None for value in fit.eigenvalues],
        "proportion": fit.proportion.tolist(),
        "cumulative": fit.cumulative.tolist(),
        "threshold": analysis.threshold,
        "components": axes_needed(fit, analysis.threshold),
        "tables": {table.name: _table_as_json(table) for table in document.tables()},
        "verification": verdict and asdict(verdict),
        "files": [str(path) for path in files],
        **({"scaled": fit.scaled} if isinstance(fit, PCAResult) else {"scaling": analysis.scaling}),
    }
