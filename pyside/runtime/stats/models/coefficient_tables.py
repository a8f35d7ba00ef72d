"""Printing tables of estimates and tests, with significance stars."""

import numpy as np

from pyside.rtypes import Array, Labels, objects
from pyside.runtime.base.building import matrix
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.printing.values import print_default
from pyside.runtime.text.formatting import format_pval
from pyside.runtime.text.numbers import format_numbers

_LEVELS = (0.001, 0.01, 0.05, 0.1)
_STARS = objects(["***", "**", "*", ".", " "])
_LEGEND = "---\nSignif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1"


def statistic_digits(digits: int) -> int:
    """Return the digits of a test's statistic and p-value, in a table of `digits`."""
    return max(1, min(5, digits - 1))


def rounded_texts(values: Array, places: float, digits: int) -> Array:
    """Write numbers in a common format, rounded to so many decimal `places`."""
    texts = format_numbers(doubles(round_(values.ravel(), places)), digits)
    return objects(texts).reshape(values.shape)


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
