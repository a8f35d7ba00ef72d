"""Fisher's exact test of a two-way table."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.linalg.arrays import EPSILON
from pyside.rtypes import Array, RArray, RList
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import record
from pyside.runtime.multivariate.values import finite_matrix
from pyside.runtime.registry import implements
from pyside.runtime.stats.inference.chi_squared import cross_table
from pyside.runtime.stats.inference.htest import ALTERNATIVES, data_name, labelled
from pyside.runtime.stats.optimising.roots import brent_root

# Tables whose chances are this close count as equally likely.
_TIED = 1e-7
# A few seconds of work, in which NumPy's calls for one step cost as much as so many cells.
_MOST_CELLS, _CELLS_PER_STEP = 10**8, 500


@implements("fisher.test", kind="list")
def fisher_test(
    x: Any,
    y: Any = None,
    workspace: Any = None,
    *,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
    arg_names: Sequence[str] = (),
) -> RList:
    """Test a table, or two factors, for independence. No `workspace` has to be set aside."""
    table = x if y is None else cross_table(x, y, ("x", "y"))
    counts = np.rint(finite_matrix(table, "fisher.test").data).astype(int)
    if min(counts.shape) < 2 or counts.min() < 0 or not 0 < conf_level < 1:
        raise PysideError(
            "fisher.test() needs counts in two or more rows and columns, and a conf.level "
            "between 0 and 1."
        )
    if counts.shape == (2, 2):
        alternative = choice(alternative, ALTERNATIVES)
        fields = _fourfold(counts, alternative, conf_level)
    else:
        fields = {"p.value": _chance_of_no_likelier(counts)}
    fields |= {"alternative": alternative, "method": "Fisher's Exact Test for Count Data"}
    return record(fields | {"data.name": data_name(arg_names, 1 + (y is not None))}, "htest")


def _log_factorial(counts: Any) -> Any:
    from scipy.special import gammaln

    return gammaln(np.add(counts, 1))


def _fourfold(counts: Array, alternative: str, level: float) -> dict[str, Any]:
    """Infer the odds ratio from the distribution of the first cell, given the margins."""
    from scipy.special import softmax

    shifts = np.arange(-counts.diagonal().min(), min(counts[0, 1], counts[1, 0]) + 1)
    logs = -_log_factorial(counts.ravel() + np.outer(shifts, [1, -1, -1, 1])).sum(axis=1)

    def odds_at(target: float, of_shift: Array) -> float:
        """Find the odds ratio at which `of_shift`, which rises, has the mean `target`."""

        def excess(odds: float) -> float:
            mean = softmax(logs + shifts * np.log(odds)) @ of_shift if odds else of_shift[0]
            return float(mean - target)

        # R's search, which stops at about four digits.
        if excess(1) > 0:
            return brent_root(excess, 0, 1)
        return 1 / brent_root(lambda inverse: excess(1 / inverse), EPSILON, 1)

    is_least, is_most, chances = shifts[0] == 0, shifts[-1] == 0, softmax(logs)
    tails = {"less": shifts <= 0, "greater": shifts >= 0}
    tail = tails.get(alternative, chances <= chances[shifts == 0] * (1 + _TIED))
    alpha = (1 - level) / (1 if alternative in tails else 2)
    low = 0 if is_least or alternative == "less" else odds_at(alpha, shifts >= 0)
    high = np.inf if is_most or alternative == "greater" else odds_at(1 - alpha, shifts > 0)
    estimate = 0.0 if is_least else np.inf if is_most else odds_at(0, shifts)
    return {
        "p.value": min(chances[tail].sum(), 1.0),
        "conf.int": RArray(np.array([low, high], dtype=float), {"conf.level": level}),
        "estimate": labelled("odds ratio", estimate),
        "null.value": labelled("odds ratio", 1.0),
    }


def _chance_of_no_likelier(counts: Array) -> float:
    """Add up the tables with these margins that are no likelier, by joining their two halves."""
    counts = counts if counts.shape[0] <= counts.shape[1] else counts.T
    rows, columns = counts.sum(axis=1), np.sort(counts.sum(axis=0))
    tables, first, second = _Tables(rows.sum()), columns[::2], columns[1::2]
    logs, chance = tables.logs, 0.0
    scale, least = logs[rows].sum() + logs[columns].sum() - logs[-1], logs[counts].sum() - _TIED
    for part in tables.columns(rows, first.sum()):
        (a, a_ways), (b, b_ways) = tables.sums(part, first), tables.sums(rows - part, second)
        from_each_on = np.append(np.cumsum((b_ways * np.exp(b[0] - b))[::-1])[::-1], 0)
        chance += a_ways * np.exp(scale - b[0] - a) @ from_each_on[np.searchsorted(b, least - a)]
    return min(float(chance), 1.0)


class _Tables:
    """Goes through tables of counts. A table's chance rests on the log factorials of its cells."""

    def __init__(self, total: int) -> None:
        self.logs, self._work = _log_factorial(np.arange(total + 1)), 0

    def columns(self, rows: Array, total: int) -> Array:
        """List each column that adds up to `total` and exceeds none of the totals of `rows`."""
        cells = np.zeros((1, 0), dtype=int)
        for at, most in enumerate(rows):
            left = total - cells.sum(axis=1)
            low = np.maximum(left - rows[at + 1 :].sum(), 0)
            choices = np.minimum(left, most) - low + 1
            self._spend(choices.sum())
            cell = np.arange(choices.sum()) + (low + choices - choices.cumsum()).repeat(choices)
            cells = np.column_stack([cells.repeat(choices, axis=0), cell])
        return cells

    def sums(self, rows: Array, columns: Array) -> tuple[Array, Array]:
        """Return the distinct sums of log factorials, in order, and how many tables have each."""
        cells = self.columns(rows, columns[0])
        own = self.logs[cells].sum(axis=1)
        if len(columns) <= 2:
            return np.sort(own + self.logs[rows - cells].sum(axis=1)), np.ones(len(own))
        rests = [self.sums(rest, columns[1:]) for rest in rows - cells]
        sums, ways = np.hstack([(s + x, w) for x, (s, w) in zip(own, rests, strict=True)])
        _, firsts, places = np.unique(sums.round(10), return_index=True, return_inverse=True)
        return sums[firsts], np.bincount(places, ways)

    def _spend(self, cells: int) -> None:
        self._work += cells + _CELLS_PER_STEP
        if self._work > _MOST_CELLS or cells > _MOST_CELLS // 20:
            raise PysideError(
                "fisher.test(): too many tables have these margins to go through them all.",
                "Use chisq.test(), or port with --keep-r.",
            )
