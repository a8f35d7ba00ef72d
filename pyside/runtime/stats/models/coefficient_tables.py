"""Tables of estimates and tests, and their printing with significance stars."""

from typing import Any

import numpy as np

from pyside.rtypes import Array, Labels, RList, objects, unpack
from pyside.runtime.base.building import matrix
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.printing.values import print_default
from pyside.runtime.stats.distributions.continuous import pnorm, pt
from pyside.runtime.stats.models.estimates import unscaled_covariance
from pyside.runtime.text.cells import rounded_cells
from pyside.runtime.text.formatting import format_pval
from pyside.runtime.text.numbers import format_numbers

_LEVELS = (0.001, 0.01, 0.05, 0.1)
_STARS = objects(["***", "**", "*", ".", " "])
_LEGEND = "---\nSignif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1"


def coefficient_table(fit: RList, variance: float, freedom: float | None) -> tuple[Any, Any]:
    """Return the estimates with their tests, and their covariance at unit variance.

    They are t tests with these degrees of `freedom`, or z tests if the `variance` is known.
    """
    kept, unscaled = unscaled_covariance(fit)
    names, estimates = fit["coefficients"].index[kept], doubles(fit["coefficients"])[kept]
    errors = np.sqrt(unscaled.diagonal() * variance)
    with np.errstate(divide="ignore", invalid="ignore"):
        ratios = estimates / errors
    letter, far = "z" if freedom is None else "t", -np.abs(ratios)
    tails = doubles(pnorm(far) if freedom is None else pt(far, freedom))
    titles = ["Estimate", "Std. Error", f"{letter} value", f"Pr(>|{letter}|)"]
    table = np.column_stack([estimates, errors, ratios, 2 * tails])
    return matrix(table, names, titles), matrix(unscaled, names, names)


def statistic_digits(digits: int) -> int:
    """Return the digits of a test's statistic and p-value, in a table of `digits`."""
    return max(1, min(5, digits - 1))


def print_tests(
    numbers: Array, texts: Array, rows: Labels, titles: list[str], digits: int, stars: bool, na: str
) -> None:
    """Print `numbers`, whose last column is of p-values; `texts` has the others, written out."""
    estimates, p = numbers[:, :-1], numbers[:, -1]
    vanished = np.isfinite(estimates) & (estimates != 0)
    vanished[vanished] = texts[vanished].astype(float) == 0
    cells = np.column_stack([texts, np.full(len(p), na, dtype=object)])
    cells[:, :-1][vanished] = format_numbers(estimates[vanished], max(1, digits - 1))
    cells[:, :-1][np.isnan(estimates)] = na
    if (known := ~np.isnan(p)).any():
        cells[known, -1] = strings(format_pval(p[known], statistic_digits(digits)))
    if stars := stars and bool((p < _LEVELS[-1]).any()):
        marks = _STARS[np.searchsorted(_LEVELS, p)]
        width = max(map(len, marks))
        cells = np.column_stack([cells, objects(mark.ljust(width) for mark in marks)])
    print_default(matrix(cells, rows, titles + [""] * stars), quote=False, right=True)
    if stars:
        print(_LEGEND)


def print_coefficients(x: RList, digits: int, stars: bool) -> None:
    """Print a summary's table of estimates and tests."""
    aliased = x["aliased"].to_numpy()
    note = f" ({aliased.sum()} not defined because of singularities)" if aliased.any() else ""
    print(f"\nCoefficients:{note}")
    table = np.full((len(aliased), x["coefficients"].shape[1]), np.nan)
    table[~aliased] = x["coefficients"]
    # Estimates and errors share their decimals: enough for the smallest to show `digits`.
    sizes = np.abs(table[:, :2])
    shown = sizes[(sizes > 0) & np.isfinite(sizes)]
    places = max(1, digits - 1 - np.floor(np.log10(shown.min() if len(shown) else 1)))
    texts = [
        rounded_cells(table[:, :2], places, digits),
        rounded_cells(table[:, 2], statistic_digits(digits), digits),
    ]
    titles = list(x["coefficients"].columns)
    print_tests(table, np.column_stack(texts), x["aliased"].index, titles, digits, stars, "NA")


def print_left_out(na_action: Any, pattern: str = "  ({})") -> None:
    """Say how many rows had a missing value, if any did."""
    if count := len(unpack(na_action)):
        print(pattern.format(f"{count} observation{'s' * (count > 1)} deleted due to missingness"))
