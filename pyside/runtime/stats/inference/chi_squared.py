"""``chisq.test`` and ``t.test``."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.linalg.arrays import EPSILON
from pyside.rtypes import Array, Formula, RList, Value, is_frame, pack, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import characters, record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.groups.tables import table
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.indexing.items import item
from pyside.runtime.base.maths.summaries import mean
from pyside.runtime.base.models.formulas import model_frame
from pyside.runtime.base.numbers import numeric
from pyside.runtime.base.objects.conversion import as_matrix
from pyside.runtime.base.vectors.factors import factor
from pyside.runtime.registry import implements
from pyside.runtime.stats.distributions import pchisq, pt, qt
from pyside.runtime.stats.inference.htest import (
    ALTERNATIVES,
    data_name,
    interval,
    labelled,
    p_value,
)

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
        observed = _crossed(pack(observed), y, arg_names or ("x", "y"))
    counts = numeric(observed, "chisq.test").data.astype(float)
    if counts.ndim > 2 or len(counts) < 2 or not (counts >= 0).all() or not counts.any():
        raise PysideError(
            "chisq.test() needs a vector or two-way table of counts, none negative or missing."
        )
    if counts.ndim == 2:
        title, freedom = "Pearson's Chi-squared test", int(np.prod(np.subtract(counts.shape, 1)))
        rows, columns, total = counts.sum(axis=1), counts.sum(axis=0), counts.sum()
        means = np.outer(rows, columns) / total
        variances = means * np.outer(1 - rows / total, 1 - columns / total)
        expected = pack(Value(means, "double", observed.labels))
    else:
        title, freedom = "Chi-squared test for given probabilities", len(counts) - 1.0  # type: ignore[assignment]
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
            "statistic": labelled("X-squared", statistic),
            "parameter": labelled("df", freedom),
            "p.value": pchisq(statistic, freedom, lower_tail=False),
            "method": f"{title} with Yates' continuity correction" if yates else title,
            "data.name": data_name(arg_names, 1 + is_crossed),
            "observed": pack(observed),
            "expected": expected,
            "residuals": pack(observed.with_data(gaps / np.sqrt(means), "double")),
            "stdres": pack(observed.with_data(gaps / np.sqrt(variances), "double")),
        }
    return record(fields, "htest")


def _crossed(x: Any, y: Any, names: Sequence[str]) -> Value:
    if len(unpack(x)) != len(unpack(y)):
        raise PysideError("chisq.test(): x and y differ in length.")
    complete = ~(unpack(x).missing | unpack(y).missing)
    titles = characters(name if len(name) <= _LONGEST_TITLE else "" for name in names)
    crossed = unpack(table(factor(take(x, complete)), factor(take(y, complete)), dnn=titles))
    if min(crossed.data.shape) < 2:
        raise PysideError("chisq.test(): x and y need two or more levels each.")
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


@implements("t.test", kind="list")
def t_test(
    x: Any = None,
    y: Any = None,
    alternative: Any = "two.sided",
    mu: float = 0,
    paired: bool = False,
    var_equal: bool = False,
    conf_level: float = 0.95,
    *,
    formula: Any = None,
    data: Any = None,
    arg_names: Sequence[str] = (),
) -> RList:
    """Test a mean, or the difference of two; `x` may be a formula, ``value ~ group``."""
    alternative = choice(alternative, ALTERNATIVES)
    name, subject = data_name(arg_names, 1 + (y is not None)), "difference in means"
    labels = ["mean of x", "mean of y"]
    if isinstance(formula := formula or x, Formula):
        x, y, name, (first, second) = _by_group(formula, y if data is None else data, paired)
        subject += f" between group {first} and group {second}"
        labels = [f"mean in group {first}", f"mean in group {second}"]
    samples = [doubles(numeric(sample, "t.test")) for sample in (x, y) if sample is not None]
    title = " Two Sample t-test" if var_equal else "Welch Two Sample t-test"
    if paired:
        if len(samples) != 2 or len(samples[0]) != len(samples[1]):
            raise PysideError("t.test(): a paired test needs x and y of one length.")
        samples, title, subject = [samples[0] - samples[1]], "Paired t-test", "mean difference"
        labels = [subject]
    elif y is None:
        title, subject, labels = "One Sample t-test", "mean", labels[:1]
    samples = [sample[~np.isnan(sample)] for sample in samples]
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
        "null.value": labelled(subject, float(mu)),
        "stderr": error,
        "alternative": alternative,
        "method": title,
        "data.name": name,
    }
    return record(fields, "htest")


def _by_group(formula: Formula, data: Any, paired: bool) -> tuple[Array, Array, str, Array]:
    frame = model_frame(formula, data)
    groups = unpack(factor(item(frame, frame.shape[1])))
    if paired or frame.shape[1] != 2 or len(groups.levels) != 2:
        raise PysideError(f"t.test(): {formula.text} must name a value and two unpaired groups.")
    values = doubles(item(frame, 1))
    name = " by ".join(frame.columns)
    return values[groups.data == 1], values[groups.data == 2], name, groups.levels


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
