"""``chisq.test``."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.linalg.arrays import EPSILON
from pyside.rtypes import Array, RList, Value, is_frame, pack, unpack
from pyside.runtime.base.building import characters, record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.groups.tables import table
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.numbers import numeric
from pyside.runtime.base.objects.conversion import as_matrix
from pyside.runtime.base.vectors.factors import factor
from pyside.runtime.registry import implements
from pyside.runtime.stats.inference.htest import (
    chi_squared_fields,
    data_name,
)
from pyside.runtime.stats.inference.independence import expected_counts

# R does not title a side of the table with source text longer than this.
_LONGEST_TITLE = 30


@implements("chisq.test", kind="list")
def chisq_test(
    x: Any,
    y: Any = None,
    correct: bool = True,
    p: Any = None,
    rescale_p: bool = False,
    *,
    arg_names: Sequence[str] = (),
) -> RList:
    """Test a table, or two factors, for independence; or a vector of counts for fit to `p`."""
    observed = unpack(as_matrix(x) if is_frame(x) else x)
    if observed.data.ndim == 2 and 1 in observed.data.shape:
        observed = Value(observed.flat, observed.type)
    is_crossed = y is not None and observed.data.ndim == 1
    if is_crossed:
        observed = cross_table(pack(observed), y, arg_names or ("x", "y"))
    counts = numeric(observed, "chisq.test").data.astype(float)
    if counts.ndim > 2 or len(counts) < 2 or not (counts >= 0).all() or not counts.any():
        raise PysideError(
            "chisq.test() needs a vector or two-way table of counts, none negative or missing."
        )
    freedom: float
    if counts.ndim == 2:
        title, freedom = "Pearson's Chi-squared test", int(np.prod(np.subtract(counts.shape, 1)))
        rows, columns, total = counts.sum(axis=1), counts.sum(axis=0), counts.sum()
        means = expected_counts(counts)
        variances = means * np.outer(1 - rows / total, 1 - columns / total)
        expected = pack(Value(means, "double", observed.labels))
    else:
        title, freedom = "Chi-squared test for given probabilities", len(counts) - 1.0
        chances = _chances(p, len(counts), rescale_p)
        means = counts.sum() * chances
        variances, expected = means * (1 - chances), vector(means, observed.names)
    gaps = counts - means
    yates = min(0.5, np.abs(gaps).min()) if correct and counts.shape == (2, 2) else 0
    if (means < 5).any():
        warn("Chi-squared approximation may be incorrect")
    with np.errstate(invalid="ignore", divide="ignore"):
        statistic = ((np.abs(gaps) - yates) ** 2 / means).sum()
        fields = {
            **chi_squared_fields("X-squared", statistic, freedom),
            "method": f"{title} with Yates' continuity correction" if yates else title,
            "data.name": data_name(arg_names, 1 + is_crossed),
            "observed": pack(observed),
            "expected": expected,
            "residuals": pack(observed.with_data(gaps / np.sqrt(means), "double")),
            "stdres": pack(observed.with_data(gaps / np.sqrt(variances), "double")),
        }
    return record(fields, "htest")


def cross_table(x: Any, y: Any, names: Sequence[str]) -> Value:
    """Count the complete pairs of two vectors."""
    if len(unpack(x)) != len(unpack(y)):
        raise PysideError("The two vectors to be tested differ in length.")
    complete = ~(unpack(x).missing | unpack(y).missing)
    titles = characters(name if len(name) <= _LONGEST_TITLE else "" for name in names)
    crossed = unpack(table(factor(take(x, complete)), factor(take(y, complete)), dnn=titles))
    if min(crossed.data.shape) < 2:
        raise PysideError("The two vectors to be tested need two or more levels each.")
    return crossed


def _chances(p: Any, count: int, rescale: bool) -> Array:
    chances = np.full(count, 1 / count) if p is None else doubles(p)
    if len(chances) != count or not (chances >= 0).all():
        raise PysideError(f"chisq.test() needs {count} probabilities, none negative.")
    if abs(chances.sum() - 1) <= EPSILON**0.5:
        return chances
    if not rescale:
        raise PysideError("chisq.test(): the probabilities do not sum to 1.", "Set rescale.p.")
    return np.asarray(chances / chances.sum())
