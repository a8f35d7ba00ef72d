"""MASS's `mca`, with its print and predict methods."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.methods.conventions import mca as conventions
from pyside.methods.conventions.factors import Factors
from pyside.rtypes import RList
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import NO_CALL, matrix, record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.dispatch import method
from pyside.runtime.io.console import cat
from pyside.runtime.multivariate.orientation import Orient, oriented
from pyside.runtime.multivariate.values import as_r, frame_of, with_factors
from pyside.runtime.registry import implements
from pyside.runtime.text.cells import rounded_cells


@implements("mca", kind="list", package="MASS")
def mca(df: Any, nf: Any = 2, abbrev: bool = False, *, orient: Orient = None) -> Any:
    """Run a multiple correspondence analysis of a data frame of factors."""
    fit = conventions.mca(with_factors(frame_of(df)), nf, abbrev)
    fields = {
        "rs": as_r(fit.rs),
        "cs": as_r(fit.cs),
        "fs": as_r(fit.fs),
        "d": vector(fit.d),
        "p": fit.p,
        **NO_CALL,
    }
    return oriented(record(fields, "mca"), orient)


@method("print", "mca")
def _print_mca(x: RList) -> RList:
    print(f"\nMultiple correspondence analysis of {len(x.rs)} cases of {x.p} factors")
    correlations = doubles(x.d)
    # MASS sums correlations, not their squares, so this can pass 100.
    explained = rounded_cells(100 * np.cumsum(correlations) / (x.p - 1), 2)
    cat("\nCorrelations", *rounded_cells(correlations, 3), " cumulative % explained", *explained)
    print(" ")
    return x


@method("predict", "mca")
def _predict_mca(fit: RList, newdata: Any, type: Any = "row") -> Any:
    answers = with_factors(frame_of(newdata))
    if choice(type, ("row", "factor")) == "factor":
        factors = Factors.of(answers)
        _require_same(len(answers), len(fit.fs), "rows")
        profiles = factors.indicator / factors.indicator.sum(axis=0)
        return matrix(profiles.T @ fit.fs.to_numpy(), factors.mass_labels(), fit.fs.columns)
    marks = Factors.of(answers, keep_unused=True).indicator
    _require_same(marks.shape[1], len(fit.cs), "levels")
    return matrix(marks @ fit.cs.to_numpy() / fit.p, None, fit.cs.columns)


def _require_same(given: int, fitted: int, what: str) -> None:
    if given != fitted:
        raise PysideError(f"newdata has {given} {what}, and the fit has {fitted}.")
