"""The matrixStats package's summaries of a matrix's rows and columns."""

from collections.abc import Callable
from typing import Any

from pyside.runtime import apply, max, median, min, sd, var
from pyside.runtime.multivariate.values import real_matrix
from pyside.runtime.registry import described, exports, implements

_SUMMARIES = {"Vars": var, "Sds": sd, "Medians": median, "Mins": min, "Maxs": max}


def _declare(side: str, margin: int, name: str, summary: Callable[..., Any]) -> None:
    def each(x: Any, *, na_rm: bool = False, use_names: bool = True) -> Any:
        cells = real_matrix(x, side + name)
        return apply(cells if use_names else cells.data, margin, summary, na_rm=na_rm)

    described(each, f"{side}_{name.lower()}", f"R's ``matrixStats::{side}{name}``.")
    implements(side + name, kind="vector", package="matrixStats")(each)


for _margin, _side in enumerate(("row", "col"), 1):
    for _name, _summary in _SUMMARIES.items():
        _declare(_side, _margin, _name, _summary)
globals().update(exports(__name__))
