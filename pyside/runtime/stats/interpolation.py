"""Functions drawn through a sample's points: ``ecdf`` and ``approx``."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array
from pyside.runtime.base.building import vector
from pyside.runtime.base.coercion import doubles, integers
from pyside.runtime.base.vectors.sequences import seq_int
from pyside.runtime.dispatch import method
from pyside.runtime.registry import implements
from pyside.runtime.stats.inference.samples import present


@dataclass(frozen=True, eq=False)
class _Ecdf:
    """The function that ``ecdf`` returns, of a sorted `sample`."""

    R_CLASS: ClassVar = ("ecdf", "stepfun", "function")

    sample: Array

    def __call__(self, v: Any) -> Any:
        points = doubles(v)
        counts = np.searchsorted(self.sample, points, "right")
        return vector(np.where(np.isnan(points), np.nan, counts / len(self.sample)))


@implements("ecdf")
def ecdf(x: Any) -> Callable[[Any], Any]:
    """Return the function that gives the share of `x` at or below a value."""
    if not len(sample := present(x, "ecdf")):
        raise PysideError("ecdf() needs at least one value that is not missing.")
    return _Ecdf(np.sort(sample))


@method("print", "ecdf")
@method("summary", "ecdf")
def _refuse(x: _Ecdf, *args: Any, **named: Any) -> None:
    raise PysideError(
        "The result of ecdf() can be called and drawn, but not printed or summarised.",
        "Port with --keep-r.",
    )


@implements("approx", kind="list")
def approx(x: Any, y: Any, xout: Any = None, *, n: Any = 50, rule: Any = 1) -> dict[str, Any]:
    """Interpolate linearly. Beyond either end the result is NA, or by rule 2 the nearest value."""
    across, up = doubles(x), doubles(y)
    if len(across) != len(up):
        raise PysideError(f"approx(): x has {len(across)} values, and y has {len(up)}.")
    known = ~(np.isnan(across) | np.isnan(up))
    knots, places = np.unique(across[known], return_inverse=True)
    if len(knots) < 2:
        raise PysideError("approx() needs complete points at two or more values of x.")
    heights = np.bincount(places, up[known]) / np.bincount(places)
    if xout is None:
        xout = seq_int(knots[0], knots[-1], length_out=n)
    left, right = np.where(np.resize(integers(rule), 2) == 2, heights[[0, -1]], np.nan)
    return {"x": xout, "y": vector(np.interp(doubles(xout), knots, heights, left, right))}
