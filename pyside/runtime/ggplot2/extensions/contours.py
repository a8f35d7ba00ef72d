"""The contours of a density in the plane, as ggplot2 estimates and traces them."""

from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from contourpy import contour_generator
from plotnine.stats.stat import stat

from pyside.errors import PysideError
from pyside.rtypes import Array
from pyside.runtime.base.vectors.intervals import pretty

_LEVELS = 10


def _kernels(sample: Array, places: Array, adjust: float) -> Array:
    """Return each point's Gaussian kernel at `places`, with the bandwidth of MASS's ``kde2d``."""
    spread = min(sample.std(ddof=1), np.ptp(np.quantile(sample, [0.25, 0.75])) / 1.34)
    width = adjust * 1.06 * spread * len(sample) ** -0.2
    if not width > 0:
        raise PysideError(
            "geom_density_2d(): the middle half of a group's points have the same x or y.",
            "Leave out that group, or the layer.",
        )
    return np.asarray(np.exp(-0.5 * ((places[:, None] - sample) / width) ** 2) / width)


class stat_density_2d(stat):
    """Each group's contours, at round heights that all groups and panels share."""

    REQUIRED_AES = {"x", "y"}  # noqa: RUF012
    DEFAULT_PARAMS = p9.stat_identity.DEFAULT_PARAMS | {"n": 100, "adjust": 1}

    def compute_group(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame:
        count, adjust = int(self.params["n"]), np.resize(self.params["adjust"], 2)
        ranges = scales.x.dimension(), scales.y.dimension()
        x, y = (np.linspace(low, high, count) for low, high in ranges)
        across = _kernels(data["x"].to_numpy(dtype=float), x, adjust[0])
        up = _kernels(data["y"].to_numpy(dtype=float), y, adjust[1])
        heights = up @ across.T / (2 * np.pi * len(data))
        return pd.DataFrame(
            {"x": np.tile(x, count), "y": y.repeat(count), "level": heights.ravel()}
        )

    def compute_layer(self, data: pd.DataFrame, layout: Any) -> pd.DataFrame:
        grids, count = super().compute_layer(data, layout), int(self.params["n"])
        levels = pretty(grids["level"].to_numpy(), _LEVELS)
        lines: list[pd.DataFrame] = []
        for _, grid in grids.groupby(["PANEL", "group"], observed=True):
            surface = (grid[name].to_numpy().reshape(count, count) for name in ("x", "y", "level"))
            tracer: Any = contour_generator(*surface)
            for level in levels[levels > 0]:
                for line in tracer.lines(level):
                    traced = {"x": line[:, 0], "y": line[:, 1], "level": level, "group": len(lines)}
                    lines.append(grid.iloc[np.zeros(len(line), dtype=int)].assign(**traced))
        return pd.concat(lines, ignore_index=True)
