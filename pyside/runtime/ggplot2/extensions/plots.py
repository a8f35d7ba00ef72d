"""A plotnine plot that reads its data as ggplot2 does."""

from copy import deepcopy
from typing import Any, ClassVar, Self

import pandas as pd
import plotnine as p9
from matplotlib.text import Text
from plotnine.layer import layer as Layer  # type: ignore[attr-defined]

from pyside.errors import PysideError
from pyside.report.plots.text import literal
from pyside.runtime.ggplot2.extensions.statistics import stat_curve
from pyside.runtime.ggplot2.mappings import evaluated, for_plotnine, is_sideways, table_columns
from pyside.runtime.ggplot2.marks import LOOKS

_SWAPPED = {
    f"{a}{end}": f"{b}{end}" for a, b in (("x", "y"), ("y", "x")) for end in ("", "min", "max")
}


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
        """Render the plot. Text stays as written, with a font to fall back on for Japanese."""
        figure = super().draw(show=show)
        for text in figure.findobj(Text):
            text.set(**literal())
        return figure

    def settled(self) -> "Plot":
        """Return a copy with its mappings evaluated, safe from later changes to variables."""
        copy = deepcopy(self)
        copy._evaluate()
        return copy

    def _build(self) -> None:
        self._evaluate()
        super()._build()  # type: ignore[no-untyped-call]
        # plotnine fails on a line whose statistic has left no data.
        self.layers[:] = [layer for layer in self.layers if len(layer.data)]

    def _evaluate(self) -> None:
        # facet_wrap has the first of these, and facet_grid the others.
        facets = [
            name for side in ("vars", "rows", "cols") for name in getattr(self.facet, side, ())
        ]
        for layer in self.layers:
            self._evaluate_layer(layer, facets)
        self.data = for_plotnine(table_columns(self.data), facets)

    def _evaluate_layer(self, layer: Any, facets: list[str]) -> None:
        """Give a layer a table of its own, with a column for each of its mappings."""
        mapping = {**self.mapping, **layer.mapping} if layer.inherit_aes else {**layer.mapping}
        mapping = {name: to for name, to in mapping.items() if name not in layer.geom.aes_params}
        frame, mapping = evaluated(
            self.data if layer._data is None else layer._data, mapping, facets
        )
        if isinstance(layer.stat, stat_curve) and frame.empty:
            frame, mapping = pd.DataFrame({"group": [1.0]}), {"group": "group"}
        if isinstance(layer.geom, p9.geom_boxplot):
            mapping.setdefault("x", 0)
        if isinstance(layer.geom, p9.geom_bar | p9.geom_boxplot) and is_sideways(frame, mapping):
            layer.__class__ = SidewaysBars
        if isinstance(layer.geom, p9.geom_tile | p9.geom_point | p9.geom_text):
            looks = [look for look in LOOKS if isinstance(mapping.get(look), str)]
            mapping |= {f"{look}_value": mapping[look] for look in looks}
        layer._data, layer.inherit_aes = frame, False
        layer.mapping = p9.aes(**mapping)  # type: ignore[no-untyped-call]
        self._default_to_blues(frame, mapping)

    def _default_to_blues(self, frame: pd.DataFrame, mapping: dict[str, Any]) -> None:
        """Colour numbers as ggplot2 does: plotnine's scale ends in a yellow, lost on white."""
        for name, scale in (("color", p9.scale_color_gradient), ("fill", p9.scale_fill_gradient)):
            column = mapping.get(name)
            is_numeric = isinstance(column, str) and frame[column].dtype.kind == "f"
            if is_numeric and self.scales.get_scales(name) is None:
                self.scales.append(scale())


class SidewaysBars(Layer):  # type: ignore[misc]
    """Bars that run along x. plotnine sizes and stacks them with the two axes swapped."""

    data: pd.DataFrame

    def compute_statistic(self, layout: Any) -> None:
        if not isinstance(self.stat, p9.stat_identity):
            raise PysideError(
                "plotnine counts bars and makes boxes only along x.",
                "Swap x and y, and add coord_flip().",
            )
        super().compute_statistic(layout)

    def setup_data(self) -> None:
        self.data = self.data.rename(columns=_SWAPPED)
        super().setup_data()

    def compute_position(self, layout: Any) -> None:
        super().compute_position(layout)
        self.data = self.data.rename(columns=_SWAPPED)
