"""Tests of a sample's shape and spread, and the adjustment of p-values."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Formula, RList, pack, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.groups.splitting import split
from pyside.runtime.base.indexing.items import item
from pyside.runtime.base.models.formulas import model_frame
from pyside.runtime.base.numbers import numeric
from pyside.runtime.base.vectors.sorting import rank
from pyside.runtime.registry import implements
from pyside.runtime.stats.distributions import pchisq, pf, qf
from pyside.runtime.stats.inference.htest import (
    ALTERNATIVES,
    data_name,
    interval,
    labelled,
    p_value,
)

_LARGEST_SHAPIRO = 5000


def _present(x: Any, caller: str) -> Array:
    data = doubles(numeric(x, caller))
    return np.asarray(data[~np.isnan(data)])


def _groups(
    x: Any, g: Any, data: Any, arg_names: Sequence[str], caller: str
) -> tuple[list[Array], str]:
    """Return the samples that a formula, a list or a vector with its groups gives, and a name."""
    name = data_name(arg_names, 1 + (g is not None))
    if isinstance(x, Formula):
        frame = model_frame(x, g if data is None else data)
        if frame.shape[1] != 2:
            raise PysideError(f"{caller}(): {x.text} must name one value and one grouping.")
        x, g, name = item(frame, 1), item(frame, 2), " by ".join(frame.columns)
    parts = unpack(x if g is None else split(x, g, drop=True))
    if parts.type != "list" or len(parts) < 2:
        raise PysideError(f"{caller}() needs two or more groups.")
    return [_present(part, caller) for part in parts.data], name


def _chi_squared(title: str, statistic: float, freedom: float) -> dict[str, Any]:
    return {
        "statistic": labelled(title, statistic),
        "parameter": labelled("df", freedom),
        "p.value": pchisq(statistic, freedom, lower_tail=False),
    }


@implements("shapiro.test", kind="list")
def shapiro_test(x: Any, *, arg_names: Sequence[str] = ()) -> RList:
    """Test whether a sample is normal, by Royston's approximation."""
    from pyside.runtime.stats.inference.normality import shapiro_wilk

    sample = np.sort(_present(x, "shapiro.test"))
    if not 3 <= len(sample) <= _LARGEST_SHAPIRO or sample[0] == sample[-1]:
        raise PysideError(f"shapiro.test() needs 3 to {_LARGEST_SHAPIRO} values, not all equal.")
    w, p = shapiro_wilk(sample)
    fields = {"statistic": labelled("W", w), "p.value": p, "method": "Shapiro-Wilk normality test"}
    return record(fields | {"data.name": data_name(arg_names, 1)}, "htest")


@implements("bartlett.test", kind="list")
def bartlett_test(
    x: Any, g: Any = None, *, data: Any = None, arg_names: Sequence[str] = ()
) -> RList:
    """Test whether groups have one variance."""
    samples, name = _groups(x, g, data, arg_names, "bartlett.test")
    freedom = np.array([len(sample) - 1.0 for sample in samples])
    if freedom.min() < 1:
        raise PysideError("bartlett.test() needs at least 2 observations in each group.")
    variances, whole = np.array([sample.var(ddof=1) for sample in samples]), freedom.sum()
    spread = whole * np.log(freedom @ variances / whole) - freedom @ np.log(variances)
    correction = 1 + ((1 / freedom).sum() - 1 / whole) / (3 * (len(samples) - 1))
    fields = _chi_squared("Bartlett's K-squared", spread / correction, len(samples) - 1.0)
    title = "Bartlett test of homogeneity of variances"
    return record(fields | {"data.name": name, "method": title}, "htest")


@implements("kruskal.test", kind="list")
def kruskal_test(
    x: Any, g: Any = None, *, data: Any = None, arg_names: Sequence[str] = ()
) -> RList:
    """Test whether groups have one location, by their ranks."""
    samples, name = _groups(x, g, data, arg_names, "kruskal.test")
    ranks = doubles(rank(np.concatenate(samples)))
    ranks = ranks - ranks.mean()
    groups = np.split(ranks, np.cumsum([len(sample) for sample in samples])[:-1])
    statistic = sum(group.sum() ** 2 / len(group) for group in groups) / ranks.var(ddof=1)
    fields = _chi_squared("Kruskal-Wallis chi-squared", statistic, len(samples) - 1)
    return record(fields | {"method": "Kruskal-Wallis rank sum test", "data.name": name}, "htest")


@implements("var.test", kind="list")
def var_test(
    x: Any,
    y: Any = None,
    ratio: float = 1,
    alternative: Any = "two.sided",
    conf_level: float = 0.95,
    *,
    data: Any = None,
    arg_names: Sequence[str] = (),
) -> RList:
    """Test the ratio of two variances; `x` may be a formula, ``value ~ group``."""
    alternative = choice(alternative, ALTERNATIVES)
    given: tuple[Any, Any] = (x, y) if isinstance(x, Formula) else ([x, y], None)
    samples, name = _groups(*given, data, arg_names, "var.test")
    if len(samples) != 2 or min(map(len, samples)) < 2:
        raise PysideError("var.test() needs two samples of two or more values.")
    freedom = np.array([len(sample) - 1 for sample in samples])
    estimate = samples[0].var(ddof=1) / samples[1].var(ddof=1)
    f = estimate / ratio
    fields = {
        "statistic": labelled("F", f),
        "parameter": vector(freedom, ["num df", "denom df"]),
        "p.value": p_value(pf(f, *freedom), pf(f, *freedom, lower_tail=False), alternative),
        "conf.int": interval(lambda p: estimate * qf(p, *freedom[::-1]), alternative, conf_level),
        "estimate": labelled("ratio of variances", estimate),
        "null.value": labelled("ratio of variances", float(ratio)),
        "alternative": alternative,
        "method": "F test to compare two variances",
        "data.name": name if isinstance(x, Formula) else data_name(arg_names, 2),
    }
    return record(fields, "htest")


@implements("p.adjust", kind="vector")
def p_adjust(p: Any, method: Any = "holm") -> Any:
    """Adjust p-values for the number of tests."""
    method = choice(method, ["holm", "hochberg", "bonferroni", "BH", "BY", "fdr", "none"])
    data = doubles(p).copy()
    order = np.argsort(data)[: np.count_nonzero(~np.isnan(data))]
    count, ranks = len(order), np.arange(1, len(order) + 1)
    factors = {"bonferroni": count, "none": 1, "BY": count / ranks * (1 / ranks).sum()}
    factors |= dict.fromkeys(["BH", "fdr"], count / ranks)
    scaled = data[order] * factors.get(method, count + 1 - ranks)
    if method == "holm":
        data[order] = np.maximum.accumulate(scaled)
    else:
        data[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return pack(unpack(np.minimum(data, 1)).with_labels(unpack(p).names))
