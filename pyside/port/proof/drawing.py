"""Compare the data that two scripts drew: points, lines, bars and labels, in whatever order."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np
import pandas as pd

from pyside.parity.comparison import compare
from pyside.parity.scripts.steps import Probe, StepResult
from pyside.parity.tolerances import RELATIVE
from pyside.port.proof.verdicts import Finding, Verdict

DRAWN = "what it draws"
R_PROBE = Probe("port/drawn.R")
PYTHON_PROBE = Probe("pyside.runtime.graphics.drawn")

Marks = Mapping[str, pd.DataFrame]
"""A table for each kind of mark, as ``r_reference/port/drawn.R`` describes them."""

_SORTING_DIGITS = 6


def drawing_findings(ours: StepResult, theirs: StepResult) -> Iterator[Finding]:
    """Yield the verdict on what one step drew, if it drew anything."""
    actual: Marks = dict(ours.reports.get(PYTHON_PROBE.target) or {})
    expected: Marks = dict(theirs.reports.get(R_PROBE.target) or {})
    if "other" in expected:
        kind = expected["other"]["label"].iloc[0]
        yield Finding(
            DRAWN, Verdict.UNCHECKED, f"The data of this figure ({kind}) are not compared."
        )
    elif actual or expected:
        kinds = sorted({*actual, *expected})
        problems = [
            p for kind in kinds if (p := _problem(kind, actual.get(kind), expected.get(kind)))
        ]
        yield Finding(DRAWN, Verdict.DIFFERS if problems else Verdict.AGREES, "\n".join(problems))


def _problem(kind: str, actual: pd.DataFrame | None, expected: pd.DataFrame | None) -> str:
    if actual is None or expected is None or len(actual) != len(expected):
        ours, theirs = (0 if table is None else len(table) for table in (actual, expected))
        return f"The port draws {ours:,} {kind}, and R {theirs:,}."
    # No one can see an error of the eighth digit of a figure's size.
    numbers = expected.select_dtypes("number").to_numpy(dtype=float)
    size = float(np.abs(numbers[np.isfinite(numbers)]).max(initial=0.0))
    tables = [table.reset_index(drop=True) for table in (actual, expected)]
    check = partial(compare, name=kind, allow_empty=True, atol=RELATIVE * size)
    report = check(*tables) or check(*(_sorted(table, size) for table in tables))
    return "" if report.ok else f"What it draws differs from R.\n{report}"


def _sorted(table: pd.DataFrame, size: float) -> pd.DataFrame:
    def key(column: "pd.Series[float]") -> "pd.Series[float]":
        is_number = column.dtype.kind in "fiu"
        return (column / (size or 1.0)).round(_SORTING_DIGITS) if is_number else column

    return table.sort_values(list(table.columns), key=key, ignore_index=True)
