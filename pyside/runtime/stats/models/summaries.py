"""``summary`` of a linear model, and its printing."""

from typing import Any

import numpy as np

from pyside.rtypes import RList, unpack
from pyside.runtime.base.building import fields_of, matrix, record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.maths.rounding import signif, zapsmall
from pyside.runtime.dispatch import method
from pyside.runtime.printing.values import print_
from pyside.runtime.stats.distributions import pf, pt
from pyside.runtime.stats.models.coefficient_tables import (
    print_tests,
    rounded_texts,
    statistic_digits,
)
from pyside.runtime.stats.models.designs import terms_of
from pyside.runtime.stats.models.linear import deviance, residual_variance, unscaled_covariance
from pyside.runtime.text.c_formats import format_c
from pyside.runtime.text.formatting import format_pval
from pyside.runtime.text.numbers import format_numbers
from pyside.runtime.text.settings import summary_digits

_TITLES = ["Estimate", "Std. Error", "t value", "Pr(>|t|)"]


@method("summary", "lm")
def _summarise(fit: RList) -> RList:
    (kept, unscaled), freedom = unscaled_covariance(fit), fit["df.residual"]
    coefficients, variance = fit["coefficients"], residual_variance(fit)
    names, estimates = coefficients.index[kept], doubles(coefficients)[kept]
    errors = np.sqrt(unscaled.diagonal() * variance)
    with np.errstate(divide="ignore", invalid="ignore"):
        t = estimates / errors
        table = np.column_stack([estimates, errors, t, 2 * doubles(pt(-np.abs(t), freedom))])
        fields = {
            "terms": fit["terms"],
            "residuals": fit["residuals"],
            "coefficients": matrix(table, names, _TITLES),
            "aliased": coefficients.isna(),
            "sigma": np.sqrt(variance),
            "df": np.array([len(kept), freedom, len(coefficients)]),
            **_explained(fit, variance),
            "cov.unscaled": matrix(unscaled, names, names),
        }
    if (left_out := fields_of(fit).get("na.action")) is not None:
        fields["na.action"] = left_out
    return record(fields, "summary.lm")


def _explained(fit: RList, variance: float) -> dict[str, Any]:
    intercept, fitted = terms_of(fit).intercept, doubles(fit["fitted.values"])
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
    sigma = format_numbers(doubles(signif(x["sigma"], digits)))[0]
    print(f"\nResidual standard error: {sigma} on {freedom} degrees of freedom")
    print_left_out(x)
    if "fstatistic" in fields:
        test = doubles(x["fstatistic"])
        share, adjusted, f = (
            format_c(number, digits=digits) for number in (x.r_squared, x.adj_r_squared, test[0])
        )
        p = format_pval(pf(*test, lower_tail=False), digits)
        print(f"Multiple R-squared:  {share},\tAdjusted R-squared:  {adjusted} ")
        print(f"F-statistic: {f} on {test[1]:.0f} and {freedom} DF,  p-value: {p}")
    print()


def print_left_out(x: RList) -> None:
    """Say how many rows had a missing value, if any did."""
    if count := len(unpack(fields_of(x).get("na.action"))):
        print(f"  ({count} observation{'s' * (count > 1)} deleted due to missingness)")


def print_coefficients(x: RList, digits: int, stars: bool) -> None:
    """Print a summary's table of estimates and tests."""
    aliased = x["aliased"].to_numpy()
    note = f" ({aliased.sum()} not defined because of singularities)" if aliased.any() else ""
    print(f"\nCoefficients:{note}")
    table = np.full((len(aliased), len(_TITLES)), np.nan)
    table[~aliased] = x["coefficients"]
    # Estimates and errors share their decimals: enough for the smallest to show `digits`.
    sizes = np.abs(table[:, :2])
    shown = sizes[(sizes > 0) & np.isfinite(sizes)]
    places = max(1, digits - 1 - np.floor(np.log10(shown.min() if len(shown) else 1)))
    texts = [
        rounded_texts(table[:, :2], places, digits),
        rounded_texts(table[:, 2], statistic_digits(digits), digits),
    ]
    titles = list(x["coefficients"].columns)
    print_tests(table, np.column_stack(texts), x["aliased"].index, titles, digits, stars, "NA")
