"""A plotnine plot that reads its data as ggplot2 does."""

from copy import deepcopy
from typing import Any, ClassVar, Self

import pandas as pd
import plotnine as p9
from matplotlib.text import Text
from plotnine.layer import layer as Layer  # type: ignore[attr-defined]

from pyside.errors import PysideError
from pyside.report.plots.text import literal
from pyside.runtime.ggplot2.arrangements import is_plot, joined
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
        total: Any = joined("+", self, other) if is_plot(other) else super().__add__(other)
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
        if unknown := set(facets).difference(
            *(layer._data for layer in self.layers), table_columns(self.data)
        ):
            raise PysideError(
                f"The facet {min(unknown)} is not a column.", "Add it to the data first."
            )
        self.data = _with_na_panels(for_plotnine(table_columns(self.data), facets), facets)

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
        layer._data, layer.inherit_aes = _with_na_panels(frame, facets), False
        layer.mapping = p9.aes(**mapping)  # type: ignore[no-untyped-call]
        self._settle_scales(
            {name: frame[to] for name, to in mapping.items() if isinstance(to, str)}
        )

    def _settle_scales(self, columns: dict[str, "pd.Series[Any]"]) -> None:
        """Give the mapped columns ggplot2's scales, where plotnine's would hide data or fail."""
        for name, column in columns.items():
            scale: Any = self.scales.get_scales(name)
            if name in ("color", "fill") and column.dtype.kind == "f" and scale is None:
                # plotnine's own gradient ends in a yellow that is lost on white.
                self.scales.append(getattr(p9, f"scale_{name}_gradient")())
            elif name in ("shape", "linetype") and column.hasnans:
                if scale is None:
                    self.scales.append(scale := getattr(p9, f"scale_{name}")())
                scale.na_value = "none"


def _with_na_panels(frame: pd.DataFrame, facets: list[str]) -> pd.DataFrame:
    """Make NA the last level of each facet that has it. plotnine has no panel for it."""
    for name in frame.columns.intersection(facets):
        if frame[name].hasnans:
            column = frame[name].astype("category")
            levels = list(dict.fromkeys([*column.cat.categories, "NA"]))
            frame[name] = column.cat.set_categories(levels).fillna("NA")
    return frame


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
