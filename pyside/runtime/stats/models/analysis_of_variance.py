"""``aov``, and ``anova`` of one linear model, term by term, or of several nested ones."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.linalg.arrays import EPSILON
from pyside.rtypes import Array, RList, labels_from, objects, pack_frame, unpack
from pyside.runtime.base.building import fields_of, matrix
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.dataframes.parts import row_labels
from pyside.runtime.base.maths.rounding import zapsmall
from pyside.runtime.base.models.formulas import terms
from pyside.runtime.dispatch import method
from pyside.runtime.multivariate.qr import Householder
from pyside.runtime.printing.classes import print_frame
from pyside.runtime.printing.values import emit, print_default
from pyside.runtime.registry import implements
from pyside.runtime.stats.distributions.continuous import pf
from pyside.runtime.stats.models.coefficient_tables import (
    print_left_out,
    print_tests,
    statistic_digits,
)
from pyside.runtime.stats.models.estimates import deviance, linear_fit, residual_variance
from pyside.runtime.stats.models.linear import lm
from pyside.runtime.stats.models.variables import label_of
from pyside.runtime.text.cells import rounded_cells
from pyside.runtime.text.numbers import format_numbers, number_text
from pyside.runtime.text.settings import OPTIONS, summary_digits
from pyside.runtime.text.widths import aligned


@implements("anova", kind="frame")
def anova(object: Any, *args: Any) -> pd.DataFrame:
    """Return the sequential analysis of variance of a fit, or F tests between nested fits."""
    for fit in (object, *args):
        linear_fit(fit, "anova")
    with np.errstate(divide="ignore", invalid="ignore"):
        return _between([object, *args]) if args else _by_term(object)


def _by_term(fit: RList) -> pd.DataFrame:
    model, rank, spare = terms(fit["terms"]), fit["rank"], fit["df.residual"]
    owners = unpack(fit["assign"]).flat[Householder.from_r(fit["qr"]).independent]
    present = np.unique(owners[owners > 0])
    freedom = np.bincount(owners)[present]
    squares = np.bincount(owners, doubles(fit["effects"])[:rank] ** 2)[present]
    f = squares / freedom / residual_variance(fit)
    columns = {
        "Df": np.r_[freedom, spare],
        "Sum Sq": np.r_[squares, deviance(fit)],
        "Mean Sq": np.r_[squares / freedom, residual_variance(fit)],
        "F value": np.r_[f, np.nan],
        "Pr(>F)": np.r_[pf(f, freedom, spare, lower_tail=False), np.nan],
    }
    names = [
        ":".join(label_of(name, fit["terms"]) for name in model.terms[at - 1]) for at in present
    ]
    return _table(columns, [*names, "Residuals"], f"Response: {model.response}")


def _between(fits: list[RList]) -> pd.DataFrame:
    if len({(terms(fit["terms"]).response, len(fit["residuals"])) for fit in fits}) > 1:
        raise PysideError("anova() compares fits of one response to the same rows.")
    spare = np.array([fit["df.residual"] for fit in fits], dtype=float)
    left = np.array([deviance(fit) for fit in fits])
    freedom, squares = (np.r_[np.nan, -np.diff(column)] for column in (spare, left))
    f = squares / freedom / residual_variance(fits[spare.argmin()])
    f[(freedom == 0) | (f < 0)] = np.nan
    p = pf(f, np.abs(freedom), spare.min(), lower_tail=False)
    columns = {"Res.Df": spare, "RSS": left, "Df": freedom, "Sum of Sq": squares, "F": f}
    models = (f"Model {at}: {fit['terms'].text}" for at, fit in enumerate(fits, 1))
    rows = list(strings(range(1, len(fits) + 1)))
    return _table(columns | {"Pr(>F)": p}, rows, "\n".join(models))


def _table(columns: dict[str, Array], rows: list[str], subject: str) -> pd.DataFrame:
    frame = pack_frame([unpack(column) for column in columns.values()], columns, labels_from(rows))
    frame.attrs["class"] = objects(["anova", "data.frame"])
    frame.attrs["heading"] = objects(["Analysis of Variance Table\n", subject])
    return frame


@method("print", "anova")
def _print_anova(x: pd.DataFrame, digits: int | None = None, signif_stars: bool = True) -> None:
    digits, titles = int(digits or max(OPTIONS["digits"] - 2, 3)), list(x.columns)
    emit(x.attrs.get("heading", ()))
    if titles[-1] != "Pr(>F)":
        print_frame(x, digits=digits, na_print="")
        return
    numbers = x.to_numpy(dtype=float, na_value=np.nan)
    texts = [_column_texts(*pair, digits) for pair in zip(titles[:-1], numbers.T, strict=False)]
    print_tests(numbers, np.column_stack(texts), row_labels(x), titles, digits, signif_stars, "")


def _column_texts(title: str, numbers: Array, digits: int) -> Array:
    if title in ("F", "F value"):
        return rounded_cells(numbers, statistic_digits(digits), digits)
    is_zapped = title.startswith(("Sum ", "Mean "))
    return objects(
        format_numbers(doubles(zapsmall(numbers, digits)) if is_zapped else numbers, digits)
    )


@implements("aov", kind="list")
def aov(formula: Any, data: Any = None) -> RList:
    """Fit a linear model whose summary is its analysis of variance."""
    fit = lm(formula, data)
    fit.attributes["class"] = objects(["aov", "lm"])
    return fit


@method("summary", "aov")
def _summarise_aov(fit: RList) -> RList:
    table = anova(fit)
    table["Df"] = table["Df"].to_numpy(float)
    table = table.set_axis(labels_from(aligned(table.index, "left", 11)))
    table.attrs = {"class": objects(["anova", "data.frame"])}
    left_out = {"na.action": fit["na.action"]} if "na.action" in (fit.element_names or ()) else {}
    return RList([table], None, {"class": objects(["summary.aov", "listof"])} | left_out)


@method("print", "summary.aov")
def _print_aov_summary(x: RList, digits: int | None = None) -> None:
    _print_anova(x[0], summary_digits(digits))
    print_left_out(x.attributes.get("na.action"), "{}")


@method("print", "aov")
def _print_aov(x: RList) -> None:
    table, count = anova(x), len(x["coefficients"])
    squares = format_numbers(doubles(zapsmall(table["Sum Sq"].to_numpy())))
    cells = np.array([squares, list(strings(table["Df"].to_numpy()))], dtype=object)
    print("\nTerms:")
    titles = ["Sum of Squares", "Deg. of Freedom"]
    print_default(matrix(cells, titles, table.index), quote=False, right=True)
    print(f"\nResidual standard error: {number_text(residual_variance(x) ** 0.5, None)}")
    if x["rank"] < count:
        print(f"{count - x['rank']} out of {count} effects not estimable")
    triangle = np.abs(Householder.from_r(x["qr"]).triangle)
    is_balanced = np.triu(triangle, 1).sum() <= triangle.trace() * EPSILON**0.5
    print(f"Estimated effects {'are balanced' if is_balanced else 'may be unbalanced'}")
    print_left_out(fields_of(x).get("na.action"), "{}")
