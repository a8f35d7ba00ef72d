"""``plot`` of a linear model: its residuals, from five points of view."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array
from pyside.runtime.base.building import fields_of
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.dispatch import method
from pyside.runtime.graphics import canvas
from pyside.runtime.graphics.arguments import Par
from pyside.runtime.graphics.canvas import extent
from pyside.runtime.graphics.charts.quantiles import qqline, qqnorm
from pyside.runtime.graphics.charts.scatter import scatter
from pyside.runtime.graphics.marks import decorate, draw
from pyside.runtime.graphics.parts.axes import axis
from pyside.runtime.graphics.parts.shapes import abline
from pyside.runtime.graphics.parts.titles import mtext
from pyside.runtime.graphics.smoothers import panel_smooth
from pyside.runtime.stats.models.diagnostics import cooks_distance, hatvalues, rstandard
from pyside.runtime.stats.models.estimates import linear_fit

_GUIDE: dict[str, Any] = {"lty": 3, "col": "gray"}
_STANDARDIZED = "Standardized residuals"


@dataclass
class _Views:
    """The plots of one fit. Each names its `count` most extreme rows, and returns its caption."""

    fit: Any
    names: Array
    count: int
    is_smoothed: bool
    cook_levels: Array
    par: Par

    def __post_init__(self) -> None:
        self.fitted = doubles(self.fit["fitted.values"])
        self.leverage = doubles(hatvalues(self.fit))
        self.standardized = doubles(rstandard(self.fit))
        self.cook = doubles(cooks_distance(self.fit))

    def _name_extremes(self, x: Array, y: Array, sizes: Array) -> None:
        rows = np.argsort(-abs(sizes), kind="stable")[: self.count]
        style = {"cex": 0.75, "offset": 0.25, "xpd": True}
        sides = np.where(x[rows] > np.mean(extent(x)), 2, 4)
        draw("text", style | {"pos": sides}, x=x[rows], y=y[rows], label=self.names[rows])

    def _cloud(self, x: Array, y: Array, sizes: Array, **usual: Any) -> None:
        ends = np.array(extent(y))
        usual.setdefault("ylim", ends + np.ptp(ends) * np.array([-0.08, 0.08]))
        scatter(x, y, "n" if self.is_smoothed else "p", **{**usual, **self.par})
        if self.is_smoothed:
            panel_smooth(x, y, **self.par)
        self._name_extremes(x, y, sizes)

    def against_fitted(self) -> str:
        residuals = doubles(self.fit["residuals"])
        self._cloud(self.fitted, residuals, residuals, xlab="Fitted values", ylab="Residuals")
        abline(h=0, **_GUIDE)
        return "Residuals vs Fitted"

    def quantiles(self) -> str:
        places = qqnorm(self.standardized, **{"main": "", "ylab": _STANDARDIZED, **self.par})
        qqline(self.standardized, **_GUIDE)
        self._name_extremes(places["x"], self.standardized, self.standardized)
        return "Q-Q Residuals"

    def spread(self) -> str:
        roots = np.sqrt(abs(self.standardized))
        titles = {"xlab": "Fitted values", "ylab": f"√|{_STANDARDIZED}|"}
        self._cloud(self.fitted, roots, roots, ylim=(0, np.nanmax(roots)), **titles)
        return "Scale-Location"

    def distances(self) -> str:
        rows, limits = np.arange(1.0, len(self.cook) + 1), (0, 1.075 * np.nanmax(self.cook))
        usual = {"xlab": "Obs. number", "ylab": "Cook's distance", "ylim": limits}
        scatter(rows, self.cook, "h", **{**usual, **self.par})
        self._name_extremes(rows, self.cook, self.cook)
        return "Cook's distance"

    def against_leverage(self) -> str:
        if np.ptp(self.leverage) < 1e-10 * self.leverage.mean():
            return self._against_levels()
        leverage = np.where(np.isnan(self.standardized), np.nan, self.leverage)
        usual = {"xlim": (0, np.nanmax(leverage)), "xlab": "Leverage", "ylab": _STANDARDIZED}
        self._cloud(leverage, self.standardized, self.cook, **usual)
        abline(h=0, v=0, **_GUIDE)
        across = np.linspace(0, min(canvas.panel().xlim[1], 0.999), 102)[1:]
        for level in self.cook_levels:
            up = np.sqrt(level * self.fit["rank"] * (1 - across) / across)
            for side in (up, -up):
                decorate("path", _GUIDE | {"lty": 2}, x=across, y=side)
                style = {"col": "gray", "cex": 0.75, "pos": 2}
                decorate("text", style, x=across[-1], y=side[-1], label=f"Cook's {level:g}")
        return "Residuals vs Leverage"

    def _against_levels(self) -> str:
        """In a balanced design every row has one leverage, so the factors' cells take its place."""
        factors = fields_of(fields_of(self.fit).get("xlevels", {}))
        if not factors:
            return ""
        levels = [strings(each).tolist() for each in factors.values()]
        codes = [
            pd.Index(known).get_indexer(pd.Index(strings(self.fit["model"][name])))
            for name, known in zip(factors, levels, strict=True)
        ]
        shape = [len(known) for known in levels]
        cells, total = np.ravel_multi_index(codes, shape).astype(float), np.prod(shape)
        usual = {"xlim": (-0.5, total - 0.5), "xaxt": "n", "xlab": "Factor Level Combinations"}
        self._cloud(cells, self.standardized, self.standardized, ylab=_STANDARDIZED, **usual)
        edges = np.linspace(0, total, shape[0] + 1) - 0.5
        axis(1, (edges[:-1] + edges[1:]) / 2, np.array(levels[0], dtype=object))
        abline(h=0, v=edges, **_GUIDE)
        return "Constant Leverage: Residuals vs Factor Levels"


@method("plot", "lm")
def _diagnostics(
    x: Any,
    which: Any = (1, 2, 3, 5),
    *,
    id_n: Any = 3,
    labels_id: Any = None,
    add_smooth: bool = True,
    cook_levels: Any = (0.5, 1),
    **par: Any,
) -> None:
    rows = linear_fit(x, "plot")["residuals"].index
    chosen = sorted({*doubles(which).astype(int)})
    if not {*chosen} <= {1, 2, 3, 4, 5}:
        raise PysideError(
            "plot() of a linear model supports `which` from 1 to 5.",
            "Leave out the others, or port with --keep-r.",
        )
    names = np.array(rows.astype(str), dtype=object) if labels_id is None else strings(labels_id)
    views = _Views(x, names, int(id_n or 0), add_smooth, doubles(cook_levels), par)
    plots = (
        views.against_fitted,
        views.quantiles,
        views.spread,
        views.distances,
        views.against_leverage,
    )
    for number in chosen:
        if caption := plots[number - 1]():
            mtext(caption, line=0.25)
