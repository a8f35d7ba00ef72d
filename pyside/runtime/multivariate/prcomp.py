"""R's `prcomp`, with its print, summary and predict methods."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.methods import pca
from pyside.methods.inputs import numeric_table
from pyside.methods.pca_result import PCAResult
from pyside.rtypes import Formula, RList, pack, unpack
from pyside.runtime.base.building import NO_CALL, fields_of, matrix, record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.dispatch import method
from pyside.runtime.multivariate import last_bits
from pyside.runtime.multivariate.formulas import disregard, rows_to_analyse
from pyside.runtime.multivariate.orientation import Orient, oriented
from pyside.runtime.multivariate.prediction import projected
from pyside.runtime.multivariate.values import as_r, setting
from pyside.runtime.printing.values import print_
from pyside.runtime.registry import implements
from pyside.runtime.text.settings import summary_digits

IMPORTANCE = ("Standard deviation", "Proportion of Variance", "Cumulative Proportion")


@implements("prcomp", kind="list")
def prcomp(
    x: Any,
    retx: bool = True,
    center: Any = True,
    scale: Any = False,
    tol: float | None = None,
    rank: int | None = None,
    *,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
    cor: Any = None,
    orient: Orient = None,
) -> Any:
    """Find principal components by R's SVD route, with its signs. `x` is a table or a formula."""
    if not isinstance(x, Formula):
        disregard("prcomp", subset=subset)
        subset = None
    disregard("prcomp", cor=cor)
    rows = rows_to_analyse(x, data, subset, na_action, "prcomp")
    fit = pca.prcomp(rows.table, setting(center), setting(scale), rank, tol, signs="r")
    fields = {
        "sdev": vector(fit.sdev),
        "rotation": as_r(fit.rotation),
        "center": _as_used(center, fit.center),
        "scale": _as_used(scale, fit.scale),
    }
    # A table that scale() has made passes on what was done to it.
    for name in ("center", "scale"):
        if fields[name] is False:
            fields[name] = getattr(x, "attrs", {}).get(f"scaled:{name}", False)
    if retx:
        fields["x"] = rows.padded(_scores(fit, rows.table, setting(center), setting(scale)))
    if isinstance(x, Formula):
        fields |= NO_CALL
    return oriented(record(fields | rows.fields(), "prcomp"), orient)


def _scores(fit: PCAResult, table: Any, center: Any, scale: Any) -> Any:
    """Give ``scale(x) %*% rotation`` to the last bit for a small table, as scripts check that."""
    scores, is_plain = as_r(fit.x), center is True and isinstance(scale, bool)
    if is_plain and (exact := last_bits.standardised(numeric_table(table), scale)):
        return pack(unpack(scores).with_data(exact.values @ fit.rotation.to_numpy()))
    return scores


def _as_used(argument: Any, computed: Any) -> Any:
    if computed is False:
        return False
    return as_r(computed) if setting(argument) is True else argument


@method("print", "prcomp")
def _print_prcomp(x: RList, print_x: bool = False, digits: int | None = None) -> RList:
    print(f"Standard deviations (1, .., p={np.size(x.sdev)}):")
    print_(x.sdev, digits=digits)
    print("\nRotation (n x k) = ({} x {}):".format(*np.shape(x.rotation)))
    print_(x.rotation, digits=digits)
    if print_x and "x" in fields_of(x):
        print("\nRotated variables:")
        print_(x.x, digits=digits)
    return x


@method("summary", "prcomp")
def _summarise_prcomp(fit: RList, loadings: Any = None) -> RList:
    disregard("summary", loadings=loadings)
    sdev = doubles(fit.sdev)
    with np.errstate(all="ignore"):
        shares = sdev**2 / np.sum(sdev**2)
    kept = list(fit.rotation.columns)
    importance = matrix(
        np.vstack([sdev, round_(shares, 5), round_(np.cumsum(shares), 5)]),
        IMPORTANCE,
        kept + [""] * (len(sdev) - len(kept)),
    )
    return record(fields_of(fit) | {"importance": importance}, "summary.prcomp")


@method("print", "summary.prcomp")
def _print_summary(x: RList, digits: int | None = None) -> RList:
    kept, count = unpack(x.rotation).data.shape[1], np.size(x.sdev)
    which = f"first k={kept} (out of {count}) " if kept < count else ""
    print(f"Importance of {which}components:")
    print_(x.importance.iloc[:, :kept], digits=summary_digits(digits))
    return x


@method("predict", "prcomp")
def _predict_prcomp(fit: RList, newdata: Any = None, data: Any = None) -> Any:
    disregard("predict", data=data)
    if newdata is not None:
        return projected(newdata, fit.rotation, fit.center, fit.scale)
    if "x" not in fields_of(fit):
        raise PysideError("predict(): the fit has no scores.", "Give newdata, or fit with retx.")
    return fit.x
