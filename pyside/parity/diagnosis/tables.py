"""Explain why two scalars, arrays or tables differ: by their labels, or else by their numbers."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.parity.diagnosis.arrangements import permuted
from pyside.parity.diagnosis.arrays import explain_array
from pyside.parity.diagnosis.attempts import SAMPLE_ROWS, Evidence
from pyside.parity.findings import Cause, Report
from pyside.parity.values.cells import CellRules
from pyside.parity.values.grids import as_grid, labels_of, real_numbers
from pyside.parity.values.labels import label_texts

SYNTACTIC_NAMES = Cause(
    "syntactic names",
    "R's labels are Python's after make.names, which read.csv and data.frame apply to columns.",
    "Pass check.names = FALSE in R, or rename in Python with pyside.runtime.make_names.",
)


def explain_table(actual: Any, expected: Any, evidence: Evidence) -> list[Cause]:
    """Return the causes that together account for the difference, or none."""
    actual, renaming = _with_names_of(actual, expected)
    actual, reordering = _in_order_of(actual, expected)
    causes = [*renaming, *reordering]
    if causes and _agree(actual, expected, evidence):
        return causes
    if all(isinstance(side, pd.DataFrame) for side in (actual, expected)):
        # Text that agrees is no bar to explaining the numbers beside it.
        texts = [side.select_dtypes(exclude="number") for side in (actual, expected)]
        if any(text.shape[1] for text in texts) and not _agree(texts[0], texts[1], evidence):
            return []
        actual, expected = (side.select_dtypes("number") for side in (actual, expected))
    ours, theirs = (real_numbers(as_grid(side)) for side in (actual, expected))
    if ours is None or theirs is None:
        return []
    found = explain_array(ours, theirs, evidence)
    return [*causes, *found.causes] if found and found.causes else []


def _with_names_of(actual: Any, expected: Any) -> tuple[Any, list[Cause]]:
    """Give Python's side R's labels where those are its own, made into valid names."""
    causes = []
    sides = zip(labels_of(actual), labels_of(expected), strict=False)
    for axis, (ours, theirs) in enumerate(sides):
        if ours is not None and theirs is not None and _are_made_valid(ours, theirs):
            actual, causes = actual.set_axis(theirs, axis=axis), [SYNTACTIC_NAMES]
    return actual, causes


def _are_made_valid(ours: "pd.Index[Any]", theirs: "pd.Index[Any]") -> bool:
    if len(ours) != len(theirs) or theirs.inferred_type != "string" or ours.equals(theirs):
        return False
    from pyside.runtime import make_names

    # The first few rule out a long list of other labels quickly.
    return all(
        np.array_equal(np.atleast_1d(make_names(label_texts(ours[:count]), True)), theirs[:count])
        for count in (SAMPLE_ROWS, len(ours))
    ) and not np.array_equal(label_texts(ours), theirs)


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
