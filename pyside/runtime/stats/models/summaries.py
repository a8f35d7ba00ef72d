"""``summary`` of a linear model, and its printing."""

from typing import Any

import numpy as np

from pyside.rtypes import RList
from pyside.runtime.base.building import fields_of, record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.maths.rounding import signif, zapsmall
from pyside.runtime.base.models.formulas import terms
from pyside.runtime.dispatch import method
from pyside.runtime.printing.values import print_
from pyside.runtime.stats.distributions.continuous import pf
from pyside.runtime.stats.models.coefficient_tables import (
    coefficient_table,
    print_coefficients,
    print_left_out,
)
from pyside.runtime.stats.models.estimates import deviance, residual_variance
from pyside.runtime.text.c_formats import format_c
from pyside.runtime.text.formatting import format_pval
from pyside.runtime.text.numbers import number_text
from pyside.runtime.text.settings import summary_digits


@method("summary", "lm")
def _summarise(fit: RList) -> RList:
    variance, freedom = residual_variance(fit), fit["df.residual"]
    table, unscaled = coefficient_table(fit, variance, freedom)
    fields = {
        "terms": fit["terms"],
        "residuals": fit["residuals"],
        "coefficients": table,
        "aliased": fit["coefficients"].isna(),
        "sigma": np.sqrt(variance),
        "df": np.array([fit["rank"], freedom, len(fit["coefficients"])]),
        **_explained(fit, variance),
        "cov.unscaled": unscaled,
    }
    if (left_out := fields_of(fit).get("na.action")) is not None:
        fields["na.action"] = left_out
    return record(fields, "summary.lm")


@np.errstate(divide="ignore", invalid="ignore")
def _explained(fit: RList, variance: float) -> dict[str, Any]:
    intercept, fitted = terms(fit["terms"]).intercept, doubles(fit["fitted.values"])
    slopes, freedom = fit["rank"] - intercept, fit["df.residual"]
    if not slopes:
        return {"adj.r.squared": 0.0, "r.squared": 0.0}
    squares = np.square(fitted - fitted.mean() * intercept).sum()
    share = squares / (squares + deviance(fit))
    test = [squares / slopes / variance, slopes, freedom]
    return {
        "r.squared": share,
        "adj.r.squared": 1 - (1 - share) * (len(fitted) - intercept) / freedom,
        "fstatistic": vector(np.array(test), ["value", "numdf", "dendf"]),
    }


@method("print", "summary.lm")
def _print_summary(x: RList, digits: int | None = None, signif_stars: bool = True) -> None:
    digits, fields, (rank, freedom, _) = summary_digits(digits), fields_of(x), x["df"]
    print("\nResiduals:")
    if freedom > 5:
        quartiles = np.quantile(doubles(x["residuals"]), np.linspace(0, 1, 5))
        labels = ["Min", "1Q", "Median", "3Q", "Max"]
        print_(vector(zapsmall(quartiles, digits + 1), labels), digits=digits)
    elif freedom:
        print_(x["residuals"], digits=digits)
    else:
        print(f"ALL {rank} residuals are 0: no residual degrees of freedom!")
    print_coefficients(x, digits, signif_stars)
    sigma = number_text(signif(x["sigma"], digits), None)
    print(f"\nResidual standard error: {sigma} on {freedom} degrees of freedom")
    print_left_out(fields.get("na.action"))
    if "fstatistic" in fields:
        test = doubles(x["fstatistic"])
        share, adjusted, f = (
            format_c(number, digits=digits) for number in (x.r_squared, x.adj_r_squared, test[0])
        )
        p = format_pval(pf(*test, lower_tail=False), digits)
        print(f"Multiple R-squared:  {share},\tAdjusted R-squared:  {adjusted} ")
        print(f"F-statistic: {f} on {test[1]:.0f} and {freedom} DF,  p-value: {p}")
    print()
