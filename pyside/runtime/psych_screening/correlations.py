"""psych's ``corr.test``: all the correlations of a table, with their tests."""

from typing import Any

import numpy as np

from pyside.rtypes import RList, pack, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.dispatch import method
from pyside.runtime.multivariate.association import cor
from pyside.runtime.multivariate.values import real_matrix
from pyside.runtime.printing.values import print_
from pyside.runtime.registry import implements
from pyside.runtime.stats.distributions.continuous import pt
from pyside.runtime.stats.inference.adjustment import p_adjust

# Where a variable meets itself, R's `t` and `se` are rounding error.
_OMITTED = ("t", "se", "sef", "ci", "ci2", "ci.adj", "stars")


@implements("corr.test", kind="list", package="psych")
def corr_test(
    x: Any, y: Any = None, use: str = "pairwise", method: str = "pearson", adjust: str = "holm"
) -> RList:
    """Test each correlation. Of one table, the p-values above the diagonal are adjusted."""
    choice(use, ["pairwise.complete.obs"])
    r = unpack(cor(x, y, use, method))
    first, second = (~real_matrix(t, "corr.test").missing for t in (x, x if y is None else y))
    n = (first.T.astype(float) @ second).reshape(r.data.shape)
    with np.errstate(divide="ignore", invalid="ignore"):
        t = r.data * np.sqrt((n - 2) / (1 - r.data**2))
    p = 2 * doubles(pt(-np.abs(t).ravel(), n.ravel() - 2)).reshape(t.shape)

    def like_r(cells: Any) -> Any:
        return pack(r.with_data(cells))

    if adjust == "none":
        adjusted = like_r(p)
    elif y is None:
        above = np.tril_indices(len(p), -1)[::-1]
        p[above] = doubles(adjusted := p_adjust(p[above], adjust))
    else:
        adjusted = like_r(doubles(p_adjust(p.ravel(), adjust)).reshape(p.shape))
    fields = {
        "r": pack(r),
        "n": vector(n.max()) if n.min() == n.max() else like_r(n),
        "p": like_r(p),
        "p.adj": adjusted,
        "adjust": adjust,
        "sym": y is None,
        "Call": None,
    }
    return record(fields, "psych", "corr.test", omitted=_OMITTED)


@method("print", "corr.test")
def _print(x: RList, digits: int = 2) -> None:
    print("Correlation matrix ")
    print_(round_(x["r"], digits))
    print("Sample Size ")
    print_(x["n"])
    if x["sym"]:
        print("Probability values (Entries above the diagonal are adjusted for multiple tests.) ")
    elif x["adjust"] != "none":
        print("These are the unadjusted probability values.")
        print("  The probability values  adjusted for multiple tests are in the p.adj object. ")
    print_(round_(x["p"], digits))
    print("\n To see confidence intervals of the correlations, print with the short=FALSE option")
