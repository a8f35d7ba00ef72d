"""The independence of a table's factors, which is what its ``summary`` tests."""

from functools import reduce
from typing import Any

import numpy as np

from pyside.rtypes import (
    Array,
    RList,
    unpack,
)
from pyside.runtime.base.building import record
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.dispatch import method
from pyside.runtime.printing.values import emit
from pyside.runtime.text.cells import atomic_cells
from pyside.runtime.text.formatting import format_pval
from pyside.runtime.text.numbers import number_text
from pyside.runtime.text.settings import OPTIONS


def expected_counts(counts: Array) -> Array:
    """Return the counts that a table's margins imply if all its factors are independent."""
    axes, total = set(range(counts.ndim)), float(counts.sum())
    margins = (counts.sum(axis=tuple(axes - {axis}), dtype=float) for axis in sorted(axes))
    return np.asarray(reduce(np.multiply.outer, margins) / total ** (counts.ndim - 1))


@method("summary", "table")
def summary_table(object: Any) -> RList:
    """Test whether all the factors of a contingency table are independent."""
    from scipy.special import chdtrc

    value = unpack(object)
    counts, total = value.data, value.data.sum()
    facts: dict[str, Any] = {"n.vars": counts.ndim, "n.cases": total.item()}
    if counts.ndim > 1:
        expected = expected_counts(counts)
        with np.errstate(invalid="ignore"):
            statistic = float(((counts - expected) ** 2 / expected).sum())
        freedom = float(counts.size - 1 - sum(extent - 1 for extent in counts.shape))
        facts |= {
            "statistic": statistic,
            "parameter": freedom,
            "approx.ok": bool((expected >= 5).all()),
            "p.value": float(chdtrc(freedom, statistic)),
            "call": value.attributes.get("call"),
        }
    return record(facts, "summary.table")


@method("print", "summary.table")
def print_table_summary(x: RList, digits: float | None = None) -> None:
    """Print the test of independence."""
    digits = max(1, OPTIONS["digits"] - 3) if digits is None else digits
    cases = atomic_cells(unpack(x["n.cases"]))[0]
    lines = [f"Number of cases in table: {cases} ", f"Number of factors: {x['n.vars']} "]
    if x["n.vars"] > 1:
        statistic = round_(x["statistic"], max(0, digits - np.log10(x["statistic"] or 1)))
        lines += [
            "Test for independence of all factors:",
            f"\tChisq = {number_text(statistic, None)}, df = {number_text(x['parameter'])}, "
            f"p-value = {format_pval(x['p.value'], digits, eps=0)}",
        ]
        if not x["approx.ok"]:
            lines.append("\tChi-squared approximation may be incorrect")
    emit(lines)
