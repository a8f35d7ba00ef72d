"""``cor.test``: Pearson's, Kendall's and Spearman's tests of association."""

from collections.abc import Sequence
from functools import reduce
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, Formula, RList
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import record
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.indexing.items import item
from pyside.runtime.base.models.model_frames import model_frame
from pyside.runtime.base.numbers import numeric
from pyside.runtime.multivariate.association import cor
from pyside.runtime.registry import implements
from pyside.runtime.stats.distributions.continuous import pnorm, pt, qnorm
from pyside.runtime.stats.inference.htest import (
    ALTERNATIVES,
    data_name,
    interval,
    labelled,
    p_value,
)

_WORDING = {
    "pearson": ("Pearson's product-moment correlation", "cor", "correlation"),
    "kendall": ("Kendall's rank correlation tau", "tau", "tau"),
    "spearman": ("Spearman's rank correlation rho", "rho", "rho"),
}
# R's limits: on an exact test of tau by default, on one of rho, and on counting rho's permutations.
_LARGEST_EXACT_TAU, _LARGEST_EXACT_RHO, _LARGEST_COUNTED = 49, 1290, 9
# Best and Roberts's series. Rows go with the powers of x squared, and columns with those of 1 / n.
_EDGEWORTH = np.array(
    [
        [0.2274, 0.2531, 0.1745],
        [-0.0758, 0.1033, 0.3932],
        [0, -0.0879, -0.0151],
        [0, 0.0072, -0.0831],
        [0, 0, 0.0131],
        [0, 0, -0.00046],
    ]
)


class _Test(NamedTuple):
    """A statistic, and the chances of a correlation as low and as high as the one found."""

    statistic: Any
    below: float
    above: float


@implements("cor.test", kind="list")
def cor_test(
    x: Any = None,
    y: Any = None,
    alternative: Any = "two.sided",
    method: Any = "pearson",
    exact: bool | None = None,
    conf_level: float = 0.95,
    continuity: bool = False,
    *,
    formula: Any = None,
    data: Any = None,
    arg_names: Sequence[str] = (),
) -> RList:
    """Test whether `x` and `y`, or the two variables of a formula ``~ a + b``, are correlated."""
    alternative = choice(alternative, ALTERNATIVES)
    method = choice(method, ("pearson", "kendall", "spearman"))
    if isinstance(formula := formula or x, Formula):
        frame = model_frame(formula, y if data is None else data)
        if frame.shape[1] != 2:
            raise PysideError(f"cor.test() needs a formula like ~ a + b, not {formula.text}.")
        x, y, arg_names = item(frame, 1), item(frame, 2), list(frame.columns)
    first, second = (doubles(numeric(variable, "cor.test")) for variable in (x, y))
    if len(first) != len(second):
        raise PysideError("cor.test(): x and y differ in length.")
    complete = ~(np.isnan(first) | np.isnan(second))
    first, second = first[complete], second[complete]
    if len(first) < 3:
        raise PysideError("cor.test() needs three or more complete pairs.")
    r = np.float64(cor(first, second, method=method))
    if method == "pearson":
        test = _pearson(r, len(first))
    else:
        runs = [np.unique(variable, return_counts=True)[1] * 1.0 for variable in (first, second)]
        is_exact = (
            (method == "spearman" or len(first) <= _LARGEST_EXACT_TAU) if exact is None else exact
        )
        if is_exact and max(run.max() for run in runs) > 1:
            warn("Cannot compute exact p-value with ties")
            is_exact = False
        test = (_spearman if method == "spearman" else _kendall)(r, runs, is_exact, continuity)
    title, symbol, subject = _WORDING[method]
    fields = {
        "statistic": test.statistic,
        "parameter": labelled("df", len(first) - 2) if method == "pearson" else None,
        "p.value": p_value(test.below, test.above, alternative),
        "estimate": labelled(symbol, r),
        "null.value": labelled(subject, 0.0),
        "alternative": alternative,
        "method": title,
        "data.name": data_name(arg_names, 2),
    }
    if method == "pearson" and len(first) > 3:
        with np.errstate(divide="ignore"):
            fisher, error = np.arctanh(r), 1 / np.sqrt(len(first) - 3)
        fields["conf.int"] = interval(
            lambda p: np.tanh(fisher + error * qnorm(p)), alternative, conf_level
        )
    return record(fields, "htest")


def _pearson(r: float, n: int) -> _Test:
    with np.errstate(divide="ignore"):
        t = np.sqrt(n - 2) * r / np.sqrt(1 - r**2)
    return _Test(labelled("t", t), pt(t, n - 2), pt(-t, n - 2))


def _kendall(tau: float, runs: list[Array], exact: bool, continuity: bool) -> _Test:
    """Test by the concordant pairs. `runs` has the sizes of each variable's groups of ties."""
    n = int(runs[0].sum())
    pairs = n * (n - 1)
    if exact:
        concordant = round((tau + 1) * pairs / 4)
        # Each new element adds from 0 to all of the pairs that it is in, with equal chances.
        chances = reduce(np.convolve, (np.full(size, 1 / size) for size in range(1, n + 1)))
        tails = chances[: concordant + 1].sum(), chances[concordant:].sum()
        return _Test(labelled("T", float(concordant)), *tails)
    tied = np.array([(t * (t - 1)).sum() for t in runs])
    triples = np.array([(t * (t - 1) * (t - 2)).sum() for t in runs])
    variance = (
        (pairs * (2 * n + 5) - (2 * triples + 9 * tied).sum()) / 18
        + tied.prod() / (2 * pairs)
        + triples.prod() / (9 * pairs * (n - 2))
    )
    score = tau * np.sqrt((pairs - tied).prod()) / 2
    z = (score - continuity * np.sign(score)) / np.sqrt(variance)
    return _Test(labelled("z", z), pnorm(z), pnorm(-z))


def _spearman(rho: float, runs: list[Array], exact: bool, continuity: bool) -> _Test:
    """Test by S, the sum of the squared differences of the ranks."""
    n = int(runs[0].sum())
    centre = (n**3 - n) / 6
    s = centre * (1 - rho)
    if exact and n <= _LARGEST_EXACT_RHO:
        tails = _at_least(round(s), n), _at_least(round(2 * centre - s), n)
        return _Test(labelled("S", s), *tails)
    approximate = _pearson(1 - s / (centre + continuity), n)
    return approximate._replace(statistic=labelled("S", s))


def _at_least(s: int, n: int) -> float:
    """Return the chance that Spearman's S reaches `s`: Best and Roberts's (1975) series past 9."""
    if n <= _LARGEST_COUNTED:
        ranks = np.array(list(permutations(range(n))))
        return float((np.square(ranks - np.arange(n)).sum(axis=1) >= s).mean())
    if s <= 0:
        return 1.0
    x = (6 * (s - 1) / (n**3 - n) - 1) * np.sqrt(n - 1)
    series = np.polynomial.polynomial.polyval2d(x * x, 1 / n, _EDGEWORTH)
    return float(np.clip(x / n * series * np.exp(-x * x / 2) + pnorm(-x), 0, 1))
