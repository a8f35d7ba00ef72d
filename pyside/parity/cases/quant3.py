"""`quant3` under each solver, against ``MASS::corresp``."""

from functools import partial
from typing import Any

from pyside.linalg.decompose import SOLVERS, Solver
from pyside.methods.quantification import quant3
from pyside.parity.cases.case import Case, RFunction

REAL = ("caith", "farms", "HairEyeColor", "occupationalStatus", "foods")
HARD = (
    "wide counts",
    "two blocks",
    "three blocks",
    "tied counts",
    "repeated columns",
    "rare column",
    "two by two",
)


def quant3_case(
    table: str, setting: str = "", solvers: tuple[Solver, ...] = SOLVERS, **arguments: Any
) -> Case:
    """Return the case for one table."""

    def fit(solver: Solver, x: Any, axes: int | None = None) -> object:
        return quant3(x, axes or (1 if solver == "truncated" else None), solver)

    python = {str(solver): partial(fit, solver) for solver in solvers}
    r = RFunction("parity/methods.R", "quant3")
    options = {"name": "fit"}
    return Case("MASS::corresp", table, r, python, arguments, setting, options, with_data=True)


CASES = [
    *(quant3_case(table) for table in (*REAL, *HARD)),
    quant3_case("foods", "2 axes", axes=2),
    quant3_case("three blocks", "1 axis", axes=1),
    # Its correlations are near 1e-9, whose squares the eigen route cannot tell from 0.
    quant3_case("nearly independent", solvers=("auto", "svd", "truncated")),
]
