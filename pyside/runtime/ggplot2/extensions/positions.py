"""Positions that plotnine computes otherwise than ggplot2."""

from typing import Any

import numpy as np
import pandas as pd
from plotnine.positions.position import position
from plotnine.scales.scale_discrete import scale_discrete

from pyside.linalg.arrays import EPSILON
from pyside.runtime.stats.random.stream import Stream


class position_scatter(position):
    """ggplot2's jitter. Each panel starts from the seed, and leaves the script's stream alone."""

    REQUIRED_AES = {"x", "y"}  # noqa: RUF012

    def __init__(self, width: Any = None, height: Any = None, seed: Any = None) -> None:
        self.is_seeded = not pd.isna(seed)
        self.params = {"x": width, "y": height, "seed": seed if self.is_seeded else 0}

    @classmethod
    def compute_panel(cls, data: pd.DataFrame, scales: Any, params: Any) -> pd.DataFrame:
        stream = Stream()
        stream.seed(int(params["seed"]))
        for axis in ("x", "y"):
            if (amount := params[axis]) is None:
                gaps = np.diff(np.unique(data[axis]))
                gaps = gaps[gaps > EPSILON**0.5]
                is_numeric = len(gaps) and not isinstance(getattr(scales, axis), scale_discrete)
                amount = 0.4 * (gaps.min() if is_numeric else 1)
            if amount > 0:
                data[axis] = data[axis] + amount * (2 * stream.uniform(len(data)) - 1)
        return data
