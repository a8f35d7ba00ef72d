"""`prcomp` under each solver."""

from functools import partial
from typing import Any

import numpy as np

from pyside.linalg.decompose import SOLVERS, Solver
from pyside.methods.pca import prcomp
from pyside.parity.cases.case import Case, RFunction

REAL = ("USArrests", "iris", "mtcars", "longley", "state.x77", "swiss", "attitude", "marks")
HARD = (
    "condition 1e4",
    "condition 1e8",
    "condition 1e12",
    "offset 1e6",
    "offset 1e12",
    "times 1e-200",
    "times 1e200",
    "mixed units",
    "duplicate columns",
    "constant column",
    "tied",
    "nearly tied",
    "one-hot",
    "wide",
    "wide, condition 1e10",
    "square",
    "two rows",
    "one column",
)
HARD_SCALED = ("condition 1e12", "offset 1e12", "mixed units", "duplicate columns", "wide")


def pca_case(table: str, setting: str = "", dtype: type | None = None, **arguments: Any) -> Case:
    """Return the case for one table. Python gets it as `dtype`, if that is given."""

    def fit(solver: Solver, x: Any, **options: Any) -> object:
        if solver == "truncated":
            options.setdefault("rank", min(2, *x.shape))
        return prcomp(x if dtype is None else x.astype(dtype), solver=solver, **options)

    python = {str(solver): partial(fit, solver) for solver in SOLVERS}
    r = RFunction("parity/methods.R", "pca")
    return Case("prcomp", table, r, python, arguments, setting, {"name": "fit"}, with_data=True)


CASES = [
    *(pca_case(table, "scaled", scale=True) for table in REAL),
    *(pca_case(table) for table in ("USArrests", "longley", "state.x77")),
    pca_case("marks", "not centred", center=False),
    pca_case("marks", "scaled, not centred", center=False, scale=True),
    pca_case("marks", "given centre", center=np.array([30.0, 1.0, 30.0, 30.0]), scale=True),
    pca_case("marks", "given scale", scale=np.array([10.0, 0.1, 10.0, 5.0])),
    pca_case("marks", "rank 2", scale=True, rank=2),
    pca_case("marks", "tol 0.3", scale=True, tol=0.3),
    *(pca_case(table) for table in HARD),
    *(pca_case(table, "scaled", scale=True) for table in HARD_SCALED),
    pca_case("tied", "rank 2", rank=2),
    pca_case("float32", dtype=np.float32),
    pca_case("large integers", dtype=np.int64),
]
