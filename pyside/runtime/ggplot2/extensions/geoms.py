"""Geoms that plotnine lacks, or draws slowly when there are many."""

from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from matplotlib.markers import MarkerStyle

from pyside.report.plots.labels import add_labels
from pyside.rtypes import Array
from pyside.runtime.graphics.rendering.crowds import CROWD, LabelCrowd
from pyside.runtime.graphics.rendering.points import add_points, groups_to_draw, part_of
from pyside.runtime.graphics.rendering.styles import one_if_alike, rgba

_POINTS_PER_SIZE = np.sqrt(np.pi)
"""plotnine's unit for the sizes of symbols and the widths of their edges."""
_SHARES = {"left": 0, "bottom": 0, "center": 0.5, "right": 1, "top": 1}


def _translucent(colours: Array, alpha: Array) -> Array:
    """Return rows of channels. A colour's own transparency comes before the layer's."""
    colours, alpha = np.broadcast_arrays(colours, alpha)
    channels = rgba(np.where(pd.isna(colours), "none", colours))
    channels[:, 3] = np.where(channels[:, 3] == 1, alpha, channels[:, 3])
    return channels


class geom_point(p9.geom_point):
    """The same points, with each distinct colour read once and each distinct look stamped."""

    @staticmethod
    def draw_group(data: pd.DataFrame, panel_params: Any, coord: Any, ax: Any, params: Any) -> None:
        if len(data) <= CROWD:
            p9.geom_point.draw_group(data, panel_params, coord, ax, params)
            return
        places = coord.transform(data, panel_params)[["x", "y"]].to_numpy(dtype=float)
        symbols = data["shape"].to_numpy()
        names = "color", "fill", "alpha", "size", "stroke"
        looks = {name: one_if_alike(data[name].to_numpy()) for name in names}
        for members in groups_to_draw(symbols, *looks.values()):
            own = {name: part_of(values, members) for name, values in looks.items()}
            marker = MarkerStyle(symbols[members[0]])
            inside = own["color"] if pd.isna(own["fill"]).all() else own["fill"]
            add_points(
                ax,
                places[members],
                marker.get_path().transformed(marker.get_transform()),
                sizes=((own["size"] + own["stroke"]) * _POINTS_PER_SIZE) ** 2,
                facecolors=_translucent(inside, own["alpha"]),
                edgecolors=_translucent(own["color"], own["alpha"]),
                linewidths=own["stroke"] * _POINTS_PER_SIZE,
                zorder=params["zorder"],
            )


class geom_text(p9.geom_text):
    """The same labels, of which a crowd is stamped."""

    def draw_panel(self, data: pd.DataFrame, panel_params: Any, coord: Any, ax: Any) -> None:
        if len(data) <= CROWD or data["angle"].nunique() > 1:
            super().draw_panel(data, panel_params, coord, ax)
            return
        data = coord.transform(data, panel_params).dropna(subset="label")
        crowd = LabelCrowd(
            data[["x", "y"]].to_numpy(dtype=float),
            data["label"].astype(str).to_numpy(),
            _translucent(data["color"].to_numpy(), data["alpha"].to_numpy()),
            data["size"].to_numpy(dtype=float),
            np.column_stack([data[side].map(_SHARES).fillna(0.5) for side in ("ha", "va")]),
            angle=data["angle"].max(),
        )
        ax.add_artist(crowd).set_zorder(self.params["zorder"])


class geom_text_repel(p9.geom_text):
    """Labels that keep clear of each other. One that finds no room is hidden."""

    @staticmethod
    def draw_group(data: pd.DataFrame, panel_params: Any, coord: Any, ax: Any, params: Any) -> None:
        data = coord.transform(data, panel_params)
        if len(data) > CROWD:
            # Only those at the edge of a crowd could find room.
            places = data[["x", "y"]]
            distances = (((places - places.mean()) / places.std()) ** 2).sum(axis=1)
            data = data.loc[distances.nlargest(CROWD).index]
        for (color, size), part in data.groupby(["color", "size"], sort=False):
            look: Any = {"color": color, "size": size}
            add_labels(ax, part[["x", "y"]], part["label"], **look)
