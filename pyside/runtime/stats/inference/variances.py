"""Tests that groups have one variance: ``bartlett.test`` and ``var.test``."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Formula, RList
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import record, vector
from pyside.runtime.registry import implements
from pyside.runtime.stats.distributions.continuous import pf, qf
from pyside.runtime.stats.inference.htest import (
    ALTERNATIVES,
    chi_squared_fields,
    data_name,
    interval,
    labelled,
    p_value,
)
from pyside.runtime.stats.inference.samples import grouped


@implements("bartlett.test", kind="list")
@np.errstate(divide="ignore", invalid="ignore")
def bartlett_test(
    x: Any, g: Any = None, *, data: Any = None, arg_names: Sequence[str] = ()
) -> RList:
    """Test whether groups have one variance."""
    groups, name = grouped(x, g, data, arg_names, "bartlett.test")
    samples = list(groups.values())
    freedom = np.array([len(sample) - 1.0 for sample in samples])
    if freedom.min() < 1:
        raise PysideError("bartlett.test() needs at least 2 observations in each group.")
    variances, whole = np.array([sample.var(ddof=1) for sample in samples]), freedom.sum()
    spread = whole * np.log(freedom @ variances / whole) - freedom @ np.log(variances)
    correction = 1 + ((1 / freedom).sum() - 1 / whole) / (3 * (len(samples) - 1))
    fields = chi_squared_fields("Bartlett's K-squared", spread / correction, len(samples) - 1.0)
    title = "Bartlett test of homogeneity of variances"
    return record(fields | {"data.name": name, "method": title}, "htest")


@implements("var.test", kind="list")
@np.errstate(divide="ignore", invalid="ignore")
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
    groups, name = grouped(*given, data, arg_names, "var.test")
    samples = [sample[np.isfinite(sample)] for sample in groups.values()]
    if len(samples) != 2 or min(map(len, samples)) < 2:
        raise PysideError("var.test() needs two samples of two or more values.")
    freedom = np.array([len(sample) - 1 for sample in samples])
    estimate = samples[0].var(ddof=1) / samples[1].var(ddof=1)
    f = estimate / ratio
    below = pf(f, *freedom)
    fields = {
        "statistic": labelled("F", f),
        "parameter": vector(freedom, ["num df", "denom df"]),
        # R subtracts, which shows in the digits of a tiny p-value.
        "p.value": p_value(below, 1 - below, alternative),
        "conf.int": interval(lambda p: estimate * qf(p, *freedom[::-1]), alternative, conf_level),
        "estimate": labelled("ratio of variances", estimate),
        "null.value": labelled("ratio of variances", float(ratio)),
        "alternative": alternative,
        "method": "F test to compare two variances",
        "data.name": name if isinstance(x, Formula) else data_name(arg_names, 2),
    }
    return record(fields, "htest")
