"""R's `princomp`, with its print, summary and predict methods."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import warn
from pyside.methods.conventions import princomp as conventions
from pyside.methods.conventions.tables import is_symmetric
from pyside.rtypes import RList
from pyside.runtime.base.building import NO_CALL, fields_of, matrix, record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.dispatch import method
from pyside.runtime.io.console import cat
from pyside.runtime.multivariate.formulas import disregard, rows_to_analyse
from pyside.runtime.multivariate.loadings import as_loadings, print_large_loadings
from pyside.runtime.multivariate.orientation import Orient, oriented
from pyside.runtime.multivariate.prcomp import IMPORTANCE
from pyside.runtime.multivariate.prediction import projected
from pyside.runtime.multivariate.values import as_r, table_of
from pyside.runtime.printing.values import print_
from pyside.runtime.registry import implements


@implements("princomp", kind="list")
def princomp(
    x: Any = None,
    cor: bool = False,
    scores: bool = True,
    covmat: Any = None,
    subset: Any = None,
    *,
    data: Any = None,
    na_action: Any = None,
    center: Any = None,
    scale: Any = None,
    orient: Orient = None,
) -> Any:
    """Find principal components with divisor n. `x` is a table or a formula."""
    disregard("princomp", center=center, scale=scale)
    rows = None if x is None else rows_to_analyse(x, data, subset, na_action, "princomp")
    if covmat is None:
        fit = conventions.princomp(rows.table if rows else None, bool(cor))
        means, n_obs = as_r(fit.center), fit.n_obs
    else:
        listed = fields_of(covmat) if isinstance(covmat, RList | dict) else {"cov": covmat}
        means, n_obs = listed.get("center"), listed.get("n.obs", pd.NA)
        if rows and means is None:
            warn("princomp(): both x and covmat were given, so x is ignored, as in R.")
        fit = conventions.princomp(
            rows.table.to_numpy() if rows and means is not None else None,
            bool(cor),
            _mirrored(table_of(listed["cov"], "princomp")),
            None if means is None else doubles(means),
        )
    found = None
    if scores and rows and fit.scores is not None:
        found = rows.padded(matrix(fit.scores, rows.table.index, fit.scores.columns))
    fields = {
        "sdev": as_r(fit.sdev),
        "loadings": as_loadings(fit.loadings),
        "center": vector(fit.center) if means is None else means,
        "scale": as_r(fit.scale),
        "n.obs": n_obs,
        "scores": found,
        **NO_CALL,
    }
    return oriented(record(fields | (rows.fields() if rows else {}), "princomp"), orient)


def _mirrored(covmat: pd.DataFrame) -> pd.DataFrame:
    """Read the lower triangle alone, as R does. A matrix typed from a book often has a slip."""
    if covmat.shape[0] != covmat.shape[1] or is_symmetric(covmat):
        return covmat
    warn("princomp(): covmat is not symmetric. Only its lower triangle is used, as in R.")
    lower = np.tril(covmat)
    return pd.DataFrame(lower + np.tril(lower, -1).T, covmat.index, covmat.columns)


@method("print", "princomp")
def _print_princomp(x: RList, digits: int | None = None) -> RList:
    print("\nStandard deviations:")
    print_(x.sdev, digits=digits)
    cat("\n", np.size(x.scale), " variables and ", x.n_obs, "observations.\n")
    return x


@method("summary", "princomp")
def _summarise_princomp(fit: RList, loadings: bool = False, cutoff: float = 0.1) -> RList:
    return record(
        fields_of(fit) | {"cutoff": cutoff, "print.loadings": loadings}, "summary.princomp"
    )


@method("print", "summary.princomp")
def _print_summary(
    x: RList, digits: int = 3, loadings: bool | None = None, cutoff: float | None = None
) -> RList:
    sdev = doubles(x.sdev)
    shares = sdev**2 / np.sum(sdev**2)
    print("Importance of components:")
    print_(matrix(np.vstack([sdev, shares, np.cumsum(shares)]), IMPORTANCE, x.sdev.index))
    if x.print_loadings if loadings is None else loadings:
        print_large_loadings(x.loadings, digits, x.cutoff if cutoff is None else cutoff)
    return x


@method("predict", "princomp")
def _predict_princomp(fit: RList, newdata: Any = None) -> Any:
    return (
        fit.scores if newdata is None else projected(newdata, fit.loadings, fit.center, fit.scale)
    )
