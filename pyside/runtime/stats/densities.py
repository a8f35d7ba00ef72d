"""Kernel density estimates."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, RList
from pyside.runtime.base.building import record
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.dataframes.making import data_frame
from pyside.runtime.base.numbers import numeric
from pyside.runtime.dispatch import dispatch, method
from pyside.runtime.printing.values import print_
from pyside.runtime.registry import implements
from pyside.runtime.text.c_formats import format_c

# R's grid has at least so many nodes, and reaches so many bandwidths past the places asked for.
_FEWEST_NODES, _REACH = 512, 4


@implements("bw.nrd0", kind="scalar")
def bw_nrd0(x: Any) -> float:
    """Return Silverman's rule of thumb for the bandwidth."""
    sample = doubles(x)
    if len(sample) < 2:
        raise PysideError("need at least 2 points to select a bandwidth automatically.")
    deviation = sample.std(ddof=1)
    spread = min(deviation, np.ptp(np.quantile(sample, [0.25, 0.75])) / 1.34)
    return float(0.9 * (spread or deviation or abs(sample[0]) or 1) * len(sample) ** -0.2)


@implements("density", kind="list")
def density(
    x: Any,
    bw: Any = "nrd0",
    adjust: float = 1,
    *,
    n: int = 512,
    from_: float | None = None,
    to: float | None = None,
    cut: float = 3,
    na_rm: bool = False,
    arg_names: Sequence[str] = ("x",),
) -> Any:
    """Estimate a density with a Gaussian kernel. Like R, smooth the sample on a grid."""
    sample = doubles(numeric(x, "density"))
    if not np.isfinite(sample[~np.isnan(sample)] if na_rm else sample).all():
        raise PysideError("density(): 'x' contains missing or infinite values.", "Remove them.")
    if isinstance(bw, str) and bw.lower() != "nrd0":
        raise PysideError(f'The bandwidth "{bw}" is not supported.', 'Use "nrd0" or a number.')
    sample = sample[~np.isnan(sample)]
    width = adjust * (bw_nrd0(sample) if isinstance(bw, str) else doubles(bw)[0])
    if not (len(sample) and width > 0):
        raise PysideError("density() needs at least one value, and a positive bandwidth.")
    first = sample.min() - cut * width if from_ is None else doubles(from_)[0]
    last = sample.max() + cut * width if to is None else doubles(to)[0]
    count = max(_FEWEST_NODES, 2 ** int(np.ceil(np.log2(n))))
    grid, step = np.linspace(first - _REACH * width, last + _REACH * width, count, retstep=True)
    kernel = np.exp(-0.5 * (step * np.arange(1 - count, count) / width) ** 2)
    masses = _binned((sample - grid[0]) / step, count)
    smooth = np.convolve(kernel, masses, "valid") / (width * np.sqrt(2 * np.pi))
    places = np.linspace(first, last, int(n))
    fields = {"x": places, "y": np.interp(places, grid, smooth), "bw": width, "n": len(sample)}
    fields |= {"old.coords": False, "data.name": arg_names[0], "has.na": False}
    return record(fields, "density")


def _binned(positions: Array, count: int) -> Array:
    """Share each position between the two nodes around it, of those from 0 to ``count - 1``."""
    # One more node at each end takes what lies beyond the grid.
    whole, part = np.divmod(np.clip(positions + 1, 0, count + 1), 1)
    nodes = whole.astype(int)
    masses = np.bincount(nodes, 1 - part, count + 3) + np.bincount(nodes + 1, part, count + 3)
    return masses[1 : count + 1] / len(positions)


@method("print", "density")
def _print_density(x: RList) -> None:
    width = format_c(x["bw"], digits=4)
    print(f"\nData: {x['data.name']} ({x['n']} obs.);\tBandwidth 'bw' = {width}\n")
    print_(dispatch("summary", data_frame(x=x["x"], y=x["y"])))
