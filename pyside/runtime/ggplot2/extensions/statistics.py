"""Statistics that plotnine lacks, or computes otherwise than ggplot2."""

from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from plotnine.stats.stat import stat

from pyside.errors import PysideError, warn
from pyside.runtime.ggplot2.ellipses import data_ellipse
from pyside.runtime.stats.densities import density


class stat_bin(p9.stat_bin):
    """Bins whose edges fall where ggplot2 puts them."""

    def compute_group(self, data: pd.DataFrame, scales: Any) -> Any:
        given = self.params
        if all(given[name] is None for name in ("breaks", "binwidth", "center", "boundary")):
            low, high = scales.x.dimension()
            if high > low and given["bins"] > 1:
                half = (high - low) / (given["bins"] - 1) / 2
                edges = np.linspace(low - half, high + half, int(given["bins"]) + 1)
                self.params = given | {"breaks": edges}
        binned = super().compute_group(data, scales)  # type: ignore[no-untyped-call]
        self.params = given
        return binned


class stat_density(p9.stat_density):
    """R's own estimate, across the whole axis."""

    def compute_group(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame:
        if len(data) < 2:
            return pd.DataFrame()
        low, high = scales.x.dimension()
        curve = density(data["x"].to_numpy(), adjust=self.params["adjust"], from_=low, to=high)
        y = curve["y"]
        return pd.DataFrame(
            {"x": curve["x"], "density": y, "count": y * len(data), "scaled": y / y.max()}
        )


class stat_ellipse(p9.stat_ellipse):
    """ggplot2's ellipse around each group."""

    def compute_group(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame:
        options = (self.params[name] for name in ("type", "level", "segments"))
        try:
            outline = data_ellipse(data[["x", "y"]].to_numpy(dtype=float), *options)
        except np.linalg.LinAlgError:
            warn("A group's points lie on a line, so it has no ellipse.")
            return pd.DataFrame()
        return pd.DataFrame(outline, columns=["x", "y"])


class stat_curve(stat):
    """What `curve` makes of the range of the x axis."""

    DEFAULT_PARAMS = p9.stat_identity.DEFAULT_PARAMS | {"curve": None}

    def compute_group(self, data: pd.DataFrame, scales: Any) -> Any:
        if scales.x is None:
            return self.params["curve"]((0, 1))
        if not isinstance(scales.x, p9.scale_x_continuous):
            raise PysideError("stat_function() is supported on a plain numeric x axis only.")
        return self.params["curve"](scales.x.dimension())  # type: ignore[no-untyped-call]


class stat_outline(stat):
    """What `outline`, a function of a group's points of shape (n, 2), makes of each group."""

    REQUIRED_AES = {"x", "y"}  # noqa: RUF012
    DEFAULT_PARAMS = p9.stat_identity.DEFAULT_PARAMS | {"outline": None}

    def compute_group(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame:
        points = self.params["outline"](data[["x", "y"]].to_numpy(dtype=float))
        return pd.DataFrame(np.reshape(points, (-1, 2)), columns=["x", "y"])
