"""The hunt, for a Python function and a piece of R code."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pyside.parity.hunt.search import Hunt, search
from pyside.parity.output.results import Result
from pyside.parity.scripts.checking import PythonScriptFailed, run_reference
from pyside.parity.scripts.judging import Allowances
from pyside.parity.scripts.runners import RRunner
from pyside.parity.scripts.steps import DEFAULT_TIMEOUT
from pyside.rtypes import Matrix, is_frame


def hunt(
    python: Callable[[Any], object],
    r: str,
    table: "pd.DataFrame | np.ndarray",
    *,
    tries: int = 21,
    rtol: float | None = None,
    atol: float = 0.0,
    timeout: float = DEFAULT_TIMEOUT,
) -> Hunt:
    """Compare a Python function with R code on variations of a table, and shrink a disagreement.

    Parameters
    ----------
    python
        Takes the table, as the kind of object that `table` is, and returns the result.
    r
        R code that computes the same from ``x``. Its last value is the result.
    table
        Ordinary input, of which the variations are made.
    tries
        How many variations to try: shuffled, rescaled, offset, tied, with gaps, wide and tiny,
        in turn. They are the same in every run.
    rtol, atol
        As in `compare`.
    timeout
        Seconds allowed to each run of R.

    Returns
    -------
    Hunt
        True if the two always agreed, so that a test can ``assert hunt(...)``.
    """
    allowed = Allowances(rtol=rtol, atol=atol, degenerate=True)

    def as_given(varied: pd.DataFrame) -> Any:
        if is_frame(table):
            return varied.copy()
        return Matrix(varied.copy()) if isinstance(table, Matrix) else varied.to_numpy(copy=True)

    with RRunner(Path.cwd() / "R code", f"result <- {{{r}\n}}", timeout) as runner:

        def trial(varied: pd.DataFrame) -> list[Result]:
            reference = run_reference(runner, {"x": as_given(varied)})
            try:
                actual = python(as_given(varied))
            except Exception as error:  # Any failure of the caller's function is a finding.
                raise PythonScriptFailed(f"{type(error).__name__}: {error}") from error
            return [Result("result", reference.judge({"result": actual}, allowed)["result"])]

        # Code that fails on the ordinary table is a mistake, and no reason to skip variations.
        run_reference(runner, {"x": table})
        return search(pd.DataFrame(table), trial, tries)
