"""Compare any Python result with R's."""

import math
from numbers import Real
from typing import Any, get_args

import numpy as np

from pyside.errors import PysideError
from pyside.parity.findings import Report
from pyside.parity.tolerances import Tolerance
from pyside.parity.values.cells import CellRules
from pyside.parity.values.grids import sketch
from pyside.parity.walk import Signs, Walk


def compare(
    actual: object,
    expected: object,
    *,
    data: object = None,
    signs: Signs = "axes",
    rtol: float | None = None,
    atol: float = 0.0,
    strict: bool = False,
    allow_empty: bool = False,
    name: str = "result",
) -> Report:
    """Compare a Python result with R's: values, labels, shapes and missing values.

    Parameters
    ----------
    actual, expected
        Python's and R's result: a scalar, text, array, Series, DataFrame, factor, fit, or nested
        lists of these. A fit may be this package's, R's, NumPy's, SciPy's or scikit-learn's.
    data
        The table that was analysed. Scores are then checked against it and not against R's, and
        more causes can be named.
    signs
        ``"axes"``: each axis of a fit may flip, together with its scores; nothing else may.
        ``"columns"``: so may the columns of bare arrays. ``"exact"``: nothing may.
    rtol, atol
        Relative and absolute tolerance. Plain numbers default to a relative 1.5e-8. Fits default
        to what rounding explains, and these are added to that.
    strict
        Also require what only R's printing shows: labels on both sides or on neither, the same
        class and attributes, the same order of names, and the same spelling of numbers in text.
    allow_empty
        Accept two results that match but hold no value, such as NULL or NA.
    name
        What to call the result in paths.

    Returns
    -------
    Report
        With ``ok``, ``differences`` and ``causes``. It prints as a readable account.
    """
    if signs not in get_args(Signs):
        raise PysideError(f"signs is {signs!r}.", 'Pass "axes", "columns" or "exact".')
    for option, value in {"rtol": rtol or 0.0, "atol": atol}.items():
        if not (isinstance(value, Real) and 0 <= value < math.inf):
            raise PysideError(f"{option} is {value!r}.", "Pass a finite number, 0 or more.")
    report = Report(name)
    walk = Walk(CellRules(report, Tolerance(rtol, atol), strict), signs, data)
    with np.errstate(all="ignore"):
        walk.values(name, actual, expected, depth=0)
    if report.ok and not report.compared and not allow_empty:
        detail = "nothing was compared, which is no agreement"
        report.differ(name, "empty", sketch(actual), sketch(expected), detail=detail)
    return report


def assert_parity(actual: object, expected: object, **options: Any) -> Report:
    """Raise `AssertionError`, with the report as its text, unless the two results agree.

    It takes the options of `compare`, and returns the report.
    """
    __tracebackhide__ = True
    report = compare(actual, expected, **options)
    if not report.ok:
        raise AssertionError(str(report))
    return report
