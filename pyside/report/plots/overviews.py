"""Plots of a whole analysis: the share of each axis, and the reordered table."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator, PercentFormatter

from pyside.methods.pca_result import PCAResult
from pyside.methods.quant3_result import Quant3Result
from pyside.report.axes import Fit, axes_needed, by_first_axis
from pyside.report.excerpt import percent
from pyside.report.plots.drawing import BLUE, RED, axes_or_new, set_titles
from pyside.report.plots.text import literal, shortened
from pyside.report.rows import Rows
from pyside.wording import Words

_MOST_BARS = 50
_MOST_TICK_LABELS = 50
_MOST_BANDS = 400


def scree(fit: Fit, ax: Axes | None = None, *, threshold: float = 0.85, lang: str = "en") -> Axes:
    """Plot the contribution of each axis (at most 50) and their running total, of either method."""
    words, needed = Words(lang), axes_needed(fit, threshold)
    ax = axes_or_new(ax)
    shares = np.asarray(fit.proportion)[:_MOST_BARS]
    numbers = np.arange(1, len(shares) + 1)
    colors = [BLUE if needed is None or number <= needed else "#A9CBE3" for number in numbers]
    bars = ax.bar(numbers, shares, color=colors)
    (line,) = ax.plot(numbers, shares.cumsum(), color=RED, marker="o", markersize=3.5)
    limit = ax.axhline(threshold, color="0.4", linestyle="--", linewidth=0.9)
    if len(shares) <= 12:
        first, *_ = ax.bar_label(bars, list(map(percent, shares)), padding=3, fontsize=8)
        # The line starts on top of the first bar, whose label goes inside it if it fits.
        if shares[0] > 0.07:
            first.set(position=(0, -12), color="white")
    ax.set(xlim=(0.4, len(shares) + 0.6), ylim=(0, 1.08))
    ax.xaxis.set_major_locator(MaxNLocator(13, integer=True, min_n_ticks=1))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.spines[["top", "right"]].set_visible(False)
    axis = words("component" if isinstance(fit, PCAResult) else "axis")
    set_titles(ax, words("scree"), axis, words("contribution"))
    keys = [words("cumulative"), words("threshold", threshold=f"{100 * threshold:g}%")]
    for text in ax.legend([line, limit], keys, loc="best", frameon=False).get_texts():
        text.set(fontsize=9, **literal())
    return ax


def _name_ticks(axis: Axis, labels: pd.Index, **style: Any) -> None:
    if len(labels) > _MOST_TICK_LABELS:
        axis.set_ticks([])
        return
    size = min(8, 270 / len(labels))
    names = [shortened(label) for label in labels]
    axis.set_ticks(np.arange(len(labels)) + 0.5, names, fontsize=size, **literal(), **style)


def _in_bands(cells: np.ndarray) -> np.ndarray:
    """Average runs of rows, so that no more are left than a figure can show."""
    bands = np.array_split(cells, min(len(cells), _MOST_BANDS))
    return np.array([band.mean(axis=0) for band in bands], dtype=float)


def reordered_table(
    fit: Quant3Result, table: Rows, ax: Axes | None = None, *, lang: str = "en"
) -> Axes:
    """Shade the cells of `table`, the data of `fit`, with rows and columns sorted by axis 1."""
    words = Words(lang)
    ax = axes_or_new(ax)
    ordered = by_first_axis(fit, table)
    cells = _in_bands(_in_bands(ordered.to_numpy()).T).T
    rows, columns = ordered.shape
    ax.imshow(
        cells, "Blues", vmin=0, aspect="auto", extent=(0, columns, rows, 0), interpolation="nearest"
    )
    _name_ticks(ax.xaxis, ordered.columns, rotation=60, ha="right", rotation_mode="anchor")
    _name_ticks(ax.yaxis, ordered.index)
    set_titles(ax, words("reordered"), words("category"), words("sample"))
    return ax
