"""Compare the data that two scripts drew: points, lines, bars and labels, in whatever order."""

import re
from collections.abc import Iterator, Mapping
from math import isclose
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyside.parity.scripts.steps import Probe, StepResult
from pyside.parity.tolerances import RELATIVE
from pyside.port.proof.verdicts import Finding, Verdict

DRAWN = "what it draws"
R_PROBE = Probe("port/drawn.R")
PYTHON_PROBE = Probe("pyside.runtime.graphics.drawn")

Marks = Mapping[str, pd.DataFrame]
"""A table for each kind of mark, as ``r_reference/port/drawn.R`` describes them."""

_NOISE = 1e-13
# A number with decimals, or a share: what a title takes from the results, unlike the 1 of "PC1".
_FIGURE_IN_A_TITLE = re.compile(r"-?(?:\d+\.\d+(?:e[-+]\d+)?|\d+(?= ?%))")
_SIGNIFICANT = 7


def drawing_findings(ours: StepResult, theirs: StepResult) -> Iterator[Finding]:
    """Yield the verdict on what one step drew, if it drew anything."""
    actual = dict(ours.reports.get(PYTHON_PROBE.target) or {})
    expected = dict(theirs.reports.get(R_PROBE.target) or {})
    reach = float(expected.pop("window")["reach"].max()) if "window" in expected else 0.0
    if "other" in expected:
        kind = expected["other"]["label"].iloc[0]
        yield Finding(
            DRAWN, Verdict.UNCHECKED, f"The data of this figure ({kind}) are not compared."
        )
    elif actual or expected:
        problems = list(_title_problems(_titles(actual), _titles(expected)))
        for kind in sorted({*actual, *expected} - {"titles"}):
            if problem := _problem(kind, actual.get(kind), expected.get(kind), reach):
                problems.append(problem)
        yield Finding(DRAWN, Verdict.DIFFERS if problems else Verdict.AGREES, "\n".join(problems))


def _titles(marks: Marks) -> list[str]:
    return marks["titles"]["label"].tolist() if "titles" in marks else []


def _title_problems(actual: list[str], expected: list[str]) -> Iterator[str]:
    """Require the numbers in R's titles. Their words may differ, since R's spell out its code."""
    shown = {number for title in actual for number in _numbers_in(title)}
    for title in expected:
        if not shown.issuperset(_numbers_in(title)):
            yield f"R's figure has the title \"{title}\", and the port's titles are {actual}."


def _numbers_in(title: str) -> list[str]:
    return [f"{float(number):.{_SIGNIFICANT}g}" for number in _FIGURE_IN_A_TITLE.findall(title)]


def _problem(
    kind: str, actual: pd.DataFrame | None, expected: pd.DataFrame | None, reach: float
) -> str:
    if actual is None or expected is None or len(actual) != len(expected):
        ours, theirs = (0 if table is None else len(table) for table in (actual, expected))
        return f"The port draws {ours:,} {kind}, and R {theirs:,}."
    slack = _slack(expected, reach)
    tables = [table[expected.columns].reset_index(drop=True) for table in (actual, expected)]
    in_order = _differing(*tables, slack=slack)
    if not in_order.any():
        return ""
    ordered = [_sorted(table, slack) for table in tables]
    wrong = _differing(*ordered, slack=slack)
    if not wrong.any():
        return ""
    if in_order.sum() <= wrong.sum():
        ordered, wrong = tables, in_order
    first, second = (_described(table.iloc[wrong.argmax()]) for table in ordered)
    return (
        f"What it draws differs from R in {wrong.sum():,} of {len(wrong):,} {kind}. The first:\n"
        f"  port  {first}\n  R     {second}"
    )


def _slack(table: pd.DataFrame, reach: float) -> dict[str, float]:
    """Return the error allowed in each column of numbers: the eighth digit of its axis's size."""
    numbers = table.select_dtypes("number").abs().replace(np.inf, 0).fillna(0)
    sizes = {str(name): float(column.max()) for name, column in numbers.items()}
    # An axis that holds nothing but rounding errors is judged by the others, and by the plot.
    floor = _NOISE * max([reach, *sizes.values()]) or np.finfo(float).tiny
    return {
        name: floor + RELATIVE * max(s for n, s in sizes.items() if _axis(n) == _axis(name))
        for name in sizes
    }


def _axis(column: str) -> str:
    return column.rstrip("01").removeprefix("group_")


def _differing(*tables: pd.DataFrame, slack: Mapping[str, float]) -> NDArray[np.bool_]:
    """Return where the rows of two tables disagree."""
    actual, expected = tables
    same = [
        np.isclose(actual[name].astype(float), column, 0, slack[str(name)], equal_nan=True)
        if name in slack
        else [_same_label(*pair) for pair in zip(actual[name], column, strict=True)]
        for name, column in expected.items()
    ]
    return np.asarray(~np.array(same).all(axis=0))


def _same_label(ours: str, theirs: str) -> bool:
    """Compare labels, of which one that is an unrounded number has noise in its last digits."""
    try:
        return ours == theirs or (
            len(theirs) > 12 and isclose(float(ours), float(theirs), rel_tol=RELATIVE)
        )
    except ValueError:
        return False


def _sorted(table: pd.DataFrame, slack: Mapping[str, float]) -> pd.DataFrame:
    def key(column: "pd.Series[Any]") -> "pd.Series[Any]":
        """Rank numbers, with those that are within the slack of the one before as ties."""
        if column.name not in slack:
            return column
        ordered = column.astype(float).sort_values()
        ranks = (ordered.diff() > slack[str(column.name)]).cumsum().where(ordered.notna())
        return ranks.sort_index()

    return table.sort_values(list(table.columns), key=key, ignore_index=True)


def _described(mark: "pd.Series[float]") -> str:
    texts = {k: f'"{v}"' if isinstance(v, str) else f"{v:.10g}" for k, v in mark.dropna().items()}
    return ", ".join(f"{name} = {text}" for name, text in texts.items())
