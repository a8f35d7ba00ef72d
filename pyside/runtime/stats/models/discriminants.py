"""MASS's `lda`, with its print and predict methods."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.methods.conventions.lda import Within, posterior
from pyside.methods.labels import axis_labels
from pyside.rtypes import Array, Formula, RList, Value, is_frame, pack, unpack
from pyside.runtime import dispatch
from pyside.runtime.base.arguments import ALL, choice
from pyside.runtime.base.building import NO_CALL, characters, fields_of, matrix, record, vector
from pyside.runtime.base.coercion import doubles, integer, integers
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.base.models.formulas import terms
from pyside.runtime.base.vectors.factors import as_factor, factor
from pyside.runtime.base.vectors.searching import max_col
from pyside.runtime.multivariate.orientation import Orient, oriented
from pyside.runtime.multivariate.values import finite_matrix, real_matrix
from pyside.runtime.printing.values import print_
from pyside.runtime.registry import implements
from pyside.runtime.stats.models.prediction import new_design
from pyside.runtime.stats.models.regression import Regression


@dataclass(repr=False, eq=False)
class _Fit(RList):
    """R's list, and the rows that were fitted, which R finds again by evaluating the call."""

    fitted_rows: Value | None = None


@implements("lda", kind="list", package="MASS")
def lda(
    x: Any,
    grouping: Any = None,
    prior: Any = None,
    tol: float = 1e-4,
    *,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
    method: Any = "moment",
    cv: bool = False,
    orient: Orient = None,
) -> Any:
    """Find the linear discriminants of groups, or with `cv` classify each row by the others.

    As in R, a second argument without a name is the `data` of a formula.
    """
    model: dict[str, Any] = {}
    if isinstance(x, Formula):
        given = Regression.of("lda", x, grouping if data is None else data, subset, na_action)
        x = take(pack(given.x), ALL, given.x.labels[1] != "(Intercept)", drop=False)
        grouping = pack(given.response)
        names = ("terms", "xlevels", "na.action")
        model = {name: given.fields[name] for name in names if name in given.fields}
    elif na_action is not None:
        raise PysideError("lda(): na.action is supported with a formula.", "Use na.omit() first.")
    elif subset is not None:
        x, grouping = take(x, subset, ALL, drop=False), take(grouping, subset)
    rows, classes = finite_matrix(x, "lda"), unpack(as_factor(grouping))
    if len(classes) != len(rows.data) or classes.missing.any():
        raise PysideError(f"lda() needs a group for each of the {len(rows.data)} rows.")
    levels = np.asarray(classes.levels)
    present, groups, counts = np.unique(
        integers(classes) - 1, return_inverse=True, return_counts=True
    )
    if len(present) < 2:
        raise PysideError("lda() needs two groups or more.")
    if len(present) < len(levels):
        warn(f"lda(): these groups are empty: {', '.join(np.delete(levels, present))}.")
    shares = counts / counts.sum() if prior is None else _checked(prior, len(levels))[present]
    unbiased = choice(method, ("moment", "mle")) == "moment"
    within, names = Within.of(rows.data.astype(float), groups, tol, unbiased), levels[present]
    if cv:
        chances = posterior(within.held_out_distances(), shares)
        found = _classified(matrix(chances, rows.dimnames[0], names), levels)
        return {**found, **({"terms": model["terms"]} if model else {}), **NO_CALL, **model}
    scaling, ratios = within.discriminants(shares, tol)
    variables = rows.dimnames[1]
    numbered = axis_labels("", len(scaling)) if variables is None else variables
    fields = {
        "prior": vector(shares, names),
        "counts": vector(counts, names),
        "means": matrix(within.means, names, numbered),
        "scaling": matrix(scaling, variables, axis_labels("LD", len(ratios))),
        "lev": characters(levels),
        "svd": vector(ratios),
        "N": len(groups),
        **NO_CALL,
    }
    fit = record(fields | model, "lda")
    return oriented(_Fit(fit.elements, fit.element_names, fit.attributes, rows), orient)


def _checked(prior: Any, count: int) -> Array:
    shares = doubles(prior)
    if len(shares) != count or (shares < 0).any() or round(shares.sum(), 5) != 1:
        raise PysideError(f"The prior needs {count} probabilities that sum to 1, one a group.")
    return shares


def _classified(chances: Any, levels: Any) -> dict[str, Any]:
    likeliest = take(characters(chances.columns), max_col(chances))
    return {"class": factor(likeliest, levels), "posterior": chances}


@dispatch.method("predict", "lda")
def _predict_lda(
    fit: RList, newdata: Any = None, prior: Any = None, dimen: Any = None, method: Any = "plug-in"
) -> dict[str, Any]:
    choice(method, ("plug-in",))
    means, scaling = unpack(fit["means"]).data, unpack(fit["scaling"]).data
    scaling = scaling if dimen is None else scaling[:, : integer(dimen)]
    shares = doubles(fit["prior"]) if prior is None else _checked(prior, len(means))
    rows, x = _rows_to_classify(fit, newdata, len(scaling))
    scores, centres = ((table - shares @ means) @ scaling for table in (x, means))
    chances = posterior((centres**2).sum(axis=1) - 2 * scores @ centres.T, shares)
    found = _classified(matrix(chances, rows, fit["prior"].index), fit["lev"])
    return found | {"x": matrix(scores, rows, axis_labels("LD", scaling.shape[1]))}


def _rows_to_classify(fit: RList, newdata: Any, width: int) -> tuple[Any, Array]:
    if newdata is None:
        newdata = getattr(fit, "fitted_rows", None)
        if newdata is None:
            raise PysideError("predict(): this fit has lost its data.", "Give them as newdata.")
    elif "terms" in fields_of(fit):
        intercept = ["(Intercept)"] * terms(fit["terms"]).intercept
        rows, x = new_design(fit, newdata, [*intercept, *fit["means"].columns])
        return rows, x[:, -width:]
    elif not is_frame(newdata) and unpack(newdata).data.ndim == 1:
        newdata = doubles(newdata)[None]
    table = real_matrix(newdata, "predict")
    if table.data.shape[1] != width:
        raise PysideError(f"newdata has {table.data.shape[1]} columns, and the fit has {width}.")
    if (names := table.dimnames[1]) is not None and not names.equals(fit["means"].columns):
        warn("predict(): the columns of newdata are taken in order, though their names differ.")
    return table.dimnames[0], table.data


@dispatch.method("coef", "lda")
def _coefficients(fit: RList) -> Any:
    return fit["scaling"]


@dispatch.method("print", "lda")
def _print_lda(x: RList, digits: int | None = None) -> RList:
    squares = doubles(x["svd"]) ** 2
    parts = {
        "Prior probabilities of groups": x["prior"],
        "Group means": x["means"],
        "Coefficients of linear discriminants": x["scaling"],
    }
    if len(squares) > 1:
        shares = vector(squares / squares.sum(), x["scaling"].columns)
        parts["Proportion of trace"] = round_(shares, 4)
    for heading, part in parts.items():
        print(f"\n{heading}:")
        print_(part, digits=digits)
    return x
