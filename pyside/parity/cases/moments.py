"""`scale`, `cor` and `cov`."""

from collections.abc import Callable
from typing import Any

from pyside.methods.correlation import cor, cov
from pyside.methods.scaling import scale
from pyside.parity.cases.case import Case, RFunction

_IN_R = {"scale": "standardise", "cor": "correlation", "cov": "covariance"}


def _case(function: Callable[..., object], table: str, **arguments: Any) -> Case:
    name = function.__name__
    setting = ", ".join([name, *(f"{key} = {value}" for key, value in arguments.items())])
    r = RFunction("parity/methods.R", _IN_R[name])
    return Case("scale, cor, cov", table, r, {"Python": function}, arguments, setting)


CASES = [
    _case(scale, "marks"),
    _case(scale, "marks", center=False),
    _case(scale, "airquality"),
    _case(cor, "longley"),
    _case(cor, "offset 1e6"),
    _case(cor, "attitude", method="spearman"),
    _case(cor, "attitude", method="kendall"),
    _case(cor, "airquality"),
    _case(cor, "airquality", use="complete.obs"),
    _case(cor, "airquality", use="pairwise.complete.obs"),
    _case(cov, "state.x77"),
    _case(cov, "airquality", use="pairwise.complete.obs"),
]
