"""Try variations of a table until the two sides disagree."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeAlias

import pandas as pd

from pyside.errors import PysideError
from pyside.parity.hunt.variations import variations
from pyside.parity.output.results import Result
from pyside.parity.scripts.checking import PythonScriptFailed, RScriptFailed

Trial: TypeAlias = Callable[[pd.DataFrame], Sequence[Result]]
"""Runs both sides on a table. It raises `RScriptFailed` or `PythonScriptFailed` if one fails."""

ROWS_SHOWN = 25


@dataclass(frozen=True)
class Find:
    """A `table` on which the two sides disagree, the `variation` that led to it, and how."""

    variation: str
    table: pd.DataFrame
    account: str


@dataclass(frozen=True)
class Hunt:
    """The outcome of a hunt. It is true if the two sides always agreed, and prints readably.

    Attributes
    ----------
    agreed, refused
        By kind of variation, how many tables they agreed on, and how many R would not take.
    find
        The first disagreement, shrunk.
    """

    agreed: Counter[str]
    refused: Counter[str]
    find: Find | None = None

    @property
    def ok(self) -> bool:
        """Whether some variation was compared, and none disagreed."""
        return self.find is None and bool(self.agreed)

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        if self.find is not None:
            table = self.find.table
            shown = table.to_string(max_rows=ROWS_SHOWN, max_cols=10, float_format="{:.15g}".format)
            size = f"{len(table):,} x {table.shape[1]:,}"
            heading = f"Python and R disagree on this table ({self.find.variation}, {size}):"
            return f"{heading}\n{shown}\n{self.find.account}"
        lines = [f"Variations on which Python agrees with R: {_tally(self.agreed)}."]
        if self.refused:
            lines.append(f"Variations that R would not take: {_tally(self.refused)}.")
        return "\n".join(lines)

    __repr__ = __str__

    def as_json(self) -> dict[str, Any]:
        """Return the outcome as values that strict JSON can hold."""
        find = self.find and {
            "variation": self.find.variation,
            "shape": list(self.find.table.shape),
            "account": self.find.account,
        }
        return {"ok": self.ok, "agreed": self.agreed, "refused": self.refused, "find": find}


def _tally(counts: Counter[str]) -> str:
    kinds = ", ".join(f"{count} {kind}" for kind, count in counts.items())
    return f"{counts.total()} ({kinds})" if counts else "none"


def search(table: pd.DataFrame, trial: Trial, tries: int) -> Hunt:
    """Run `trial` on `tries` variations of `table`, and shrink the first disagreement."""
    if tries < 1 or table.empty:
        raise PysideError(
            f"{tries} variations of a {len(table)} x {table.shape[1]} table would test nothing.",
            "Give a table with rows and columns, and ask for 1 variation or more.",
        )
    agreed, refused = Counter[str](), Counter[str]()
    for kind, varied in islice(variations(table), tries):
        faults = _faults(trial, varied)
        if faults:
            return Hunt(agreed, refused, _shrunk(kind, varied, trial, faults))
        (refused if faults is None else agreed)[kind] += 1
    return Hunt(agreed, refused)


def _faults(trial: Trial, table: pd.DataFrame) -> dict[tuple[str, ...], str] | None:
    """Describe each disagreement, under a key for its sort. None means that R refused the table."""
    try:
        results = trial(table)
    except RScriptFailed:
        return None
    except PythonScriptFailed as failure:
        return {("error",): f"R finishes, but Python fails: {failure.problem}"}
    return {
        (result.name, *{d.kind for d in result.report.differences[:1]}): str(result.report)
        for result in results
        if result.report is not None and not result.report.ok
    } | {(result.name,): result.problem for result in results if result.report is None}


def _shrunk(
    kind: str, table: pd.DataFrame, trial: Trial, faults: dict[tuple[str, ...], str]
) -> Find:
    from pyside.parity.hunt.shrinking import shrink

    # A smaller table may fail for a reason of its own, which would hide the one that was found.
    sort = next(iter(faults))
    small = shrink(table, lambda part: sort in (_faults(trial, part) or {}))
    return Find(kind, small, "\n".join((_faults(trial, small) or faults).values()))
