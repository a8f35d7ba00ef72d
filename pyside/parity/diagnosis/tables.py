"""Explain why two scalars, arrays or tables differ: by their labels, or else by their numbers."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.parity.diagnosis.arrangements import permuted
from pyside.parity.diagnosis.arrays import explain_array
from pyside.parity.diagnosis.evidence import Evidence
from pyside.parity.findings import Cause, Report
from pyside.parity.values.cells import CellRules
from pyside.parity.values.grids import as_grid, labels_of


def explain_table(actual: Any, expected: Any, evidence: Evidence) -> list[Cause]:
    """Return the causes that together account for the difference, or none."""
    actual, causes = _in_order_of(actual, expected)
    if causes and _agree(actual, expected, evidence):
        return causes
    if all(isinstance(side, pd.DataFrame) for side in (actual, expected)):
        # Text that agrees is no bar to explaining the numbers beside it.
        texts = [side.select_dtypes(exclude="number") for side in (actual, expected)]
        if any(text.shape[1] for text in texts) and not _agree(texts[0], texts[1], evidence):
            return []
        actual, expected = (side.select_dtypes("number") for side in (actual, expected))
    ours, theirs = as_grid(actual), as_grid(expected)
    if not all(side.kind == "numeric" and np.isrealobj(side.values) for side in (ours, theirs)):
        return []
    found = explain_array(ours.values, theirs.values, evidence)
    return [*causes, *found.causes] if found and found.causes else []


def _in_order_of(actual: Any, expected: Any) -> tuple[Any, list[Cause]]:
    """Put rows and columns in R's order where they bear R's labels."""
    causes = []
    sides = zip(("rows", "columns"), labels_of(actual), labels_of(expected), strict=False)
    for axis, (side, ours, theirs) in enumerate(sides):
        if ours is not None and theirs is not None and ours.is_unique and not ours.equals(theirs):
            order = ours.get_indexer(theirs)
            if np.array_equal(np.sort(order), np.arange(len(ours))):
                actual = actual.take(order, axis=axis)
                causes.append(permuted(side))
    return actual, causes


def _agree(actual: Any, expected: Any, evidence: Evidence) -> bool:
    report = Report()
    CellRules(report, evidence.tolerance).arrays(
        "", actual, expected, free_signs=evidence.free_signs
    )
    return report.ok
