"""Tests of where samples lie: ``t.test`` and ``kruskal.test``."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.linalg.arrays import EPSILON
from pyside.rtypes import Array, Formula, RList
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.maths.summaries import mean
from pyside.runtime.base.numbers import numeric
from pyside.runtime.base.vectors.sorting import rank
from pyside.runtime.registry import implements
from pyside.runtime.stats.distributions.continuous import pt, qt
from pyside.runtime.stats.inference.htest import (
    ALTERNATIVES,
    chi_squared_fields,
    data_name,
    interval,
    labelled,
    p_value,
)
from pyside.runtime.stats.inference.samples import grouped, present


@implements("t.test", kind="list")
def t_test(
    x: Any = None,
    y: Any = None,
    alternative: Any = "two.sided",
    mu: Any = 0,
    paired: bool = False,
    var_equal: bool = False,
    conf_level: float = 0.95,
    *,
    formula: Any = None,
    data: Any = None,
    arg_names: Sequence[str] = (),
) -> RList:
    """Test a mean, or the difference of two; `x` may be a formula, ``value ~ group``."""
    alternative, mu = choice(alternative, ALTERNATIVES), doubles(mu)[0]
    name, subject = data_name(arg_names, 1 + (y is not None)), "difference in means"
    labels = ["mean of x", "mean of y"]
    if isinstance(formula := formula or x, Formula):
        groups, name = grouped(formula, y, data, arg_names, "t.test")
        if paired or len(groups) != 2:
            raise PysideError(f"t.test(): {formula.text} must give two groups that are not paired.")
        (first, x), (second, y) = groups.items()
        subject += f" between group {first} and group {second}"
        labels = [f"mean in group {first}", f"mean in group {second}"]
    samples = [doubles(numeric(sample, "t.test")) for sample in ([x] if y is None else [x, y])]
    title = " Two Sample t-test" if var_equal else "Welch Two Sample t-test"
    if paired:
        if len(samples) != 2 or len(samples[0]) != len(samples[1]):
            raise PysideError("t.test(): a paired test needs x and y of one length.")
        samples, title, subject = [samples[0] - samples[1]], "Paired t-test", "mean difference"
        labels = [subject]
    elif y is None:
        title, subject, labels = "One Sample t-test", "mean", labels[:1]
    samples = [present(sample, "t.test") for sample in samples]
    error, freedom = _standard_error(samples, var_equal)
    means = np.array([mean(sample) for sample in samples])
    if error <= 10 * EPSILON * np.abs(means).max():
        raise PysideError("t.test(): the data are constant.")
    estimate = means[0] - means[1:].sum()
    t = (estimate - mu) / error
    fields = {
        "statistic": labelled("t", t),
        "parameter": labelled("df", freedom),
        "p.value": p_value(pt(t, freedom), pt(-t, freedom), alternative),
        "conf.int": interval(lambda p: estimate + error * qt(p, freedom), alternative, conf_level),
        "estimate": vector(means, labels),
        "null.value": labelled(subject, mu),
        "stderr": error,
        "alternative": alternative,
        "method": title,
        "data.name": name,
    }
    return record(fields, "htest")


def _standard_error(samples: list[Array], pooled: bool) -> tuple[float, float]:
    """Return the standard error of the mean or the difference, and its degrees of freedom."""
    sizes = np.array([len(sample) for sample in samples], dtype=float)
    if sizes.min() < (1 if pooled else 2) or sizes.sum() <= len(sizes):
        raise PysideError("t.test() has too few observations.")
    squares = np.array([sample.var() for sample in samples]) * sizes
    if pooled or len(samples) == 1:
        freedom = (sizes - 1).sum()
        return np.sqrt(squares.sum() / freedom * (1 / sizes).sum()), freedom
    shares = squares / (sizes - 1) / sizes
    with np.errstate(invalid="ignore"):
        return np.sqrt(shares.sum()), shares.sum() ** 2 / (shares**2 / (sizes - 1)).sum()


@implements("kruskal.test", kind="list")
def kruskal_test(
    x: Any, g: Any = None, *, data: Any = None, arg_names: Sequence[str] = ()
) -> RList:
    """Test whether groups have one location, by their ranks."""
    groups, name = grouped(x, g, data, arg_names, "kruskal.test")
    sizes = np.array([len(sample) for sample in groups.values()])
    ranks = doubles(rank(np.concatenate(list(groups.values())))) - (sizes.sum() + 1) / 2
    sums = np.add.reduceat(ranks, sizes.cumsum() - sizes)
    with np.errstate(invalid="ignore"):
        statistic = (sums**2 / sizes).sum() / ranks.var(ddof=1)
    fields = chi_squared_fields("Kruskal-Wallis chi-squared", statistic, len(sizes) - 1)
    return record(fields | {"method": "Kruskal-Wallis rank sum test", "data.name": name}, "htest")
