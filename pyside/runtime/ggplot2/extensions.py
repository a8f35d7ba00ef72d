"""The classes that extend plotnine's. Import this through `declaring.extensions`."""

from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
import plotnine as p9
from plotnine.stats.stat import stat

from pyside.report.plots.labels import add_labels
from pyside.report.plots.text import font_families
from pyside.runtime.ggplot2.mappings import check_upright, evaluated, for_plotnine, table_columns


class Plot(p9.ggplot):
    """A plotnine plot whose mappings are evaluated, and whose categories are ordered, as in R."""

    R_CLASS = ("ggplot", "gg")
    latest: ClassVar["Plot | None"] = None
    """The last one that was made, added to or shown, which is what ``ggsave`` saves."""

    def __add__(self, other: Any) -> Self:
        total: Any = super().__add__(other)
        Plot.latest = total
        return total  # type: ignore[no-any-return]

    def draw(self, *, show: bool = False) -> Any:
        """Render the plot, with a font to fall back on for Japanese."""
        self.theme += p9.theme(text=p9.element_text(family=font_families()))
        return super().draw(show=show)

    def _build(self) -> None:
        for layer in self.layers:
            mapping = {**self.mapping, **layer.mapping} if layer.inherit_aes else {**layer.mapping}
            mapping = {k: to for k, to in mapping.items() if k not in layer.geom.aes_params}
            frame, mapping = evaluated(self.data if layer._data is None else layer._data, mapping)
            if isinstance(layer.geom, p9.geom_bar | p9.geom_boxplot):
                check_upright(frame, mapping)
            if isinstance(layer.geom, p9.geom_tile) and isinstance(mapping.get("fill"), str):
                mapping["fill_value"] = mapping["fill"]
            layer._data, layer.mapping, layer.inherit_aes = frame, p9.aes(**mapping), False
        self.data = for_plotnine(table_columns(self.data))
        super()._build()  # type: ignore[no-untyped-call]


class geom_text_repel(p9.geom_text):
    """Labels that keep clear of each other. One that finds no room is hidden."""

    @staticmethod
    def draw_group(data: pd.DataFrame, panel_params: Any, coord: Any, ax: Any, params: Any) -> None:
        data = coord.transform(data, panel_params)
        for (color, size), part in data.groupby(["color", "size"], sort=False):
            look: Any = {"color": color, "size": size}
            add_labels(ax, part[["x", "y"]], part["label"], **look)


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


class stat_outline(stat):
    """What `outline`, a function of a group's points of shape (n, 2), makes of each group."""

    REQUIRED_AES: ClassVar = {"x", "y"}  # type: ignore[misc]
    DEFAULT_PARAMS: ClassVar = {
        "geom": "path",
        "position": "identity",
        "na_rm": False,
        "outline": None,
    }  # type: ignore[misc]

    def compute_group(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame:
        points = self.params["outline"](data[["x", "y"]].to_numpy(dtype=float))
        return pd.DataFrame(np.reshape(points, (-1, 2)), columns=["x", "y"])
