"""Samples, variables and categories in the plane of two axes."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from numpy.typing import ArrayLike

from pyside.errors import PysideError
from pyside.methods.grouping import centroids
from pyside.methods.pca_result import PCAResult
from pyside.methods.quant3_result import Quant3Result, Scaling
from pyside.report.axes import Fit, axis_count, axis_with_share, sample_scores
from pyside.report.plots import drawing
from pyside.report.rows import Rows, mapped, sample
from pyside.wording import Words

Plane = tuple[int, int]


def _in_plane(scores: pd.DataFrame, axes: Plane) -> pd.DataFrame:
    """The two columns of `axes`. A fit with a single axis is drawn along a line."""
    if scores.shape[1] == 1:
        return scores.assign(height=0.0)
    return scores.iloc[:, [axes[0] - 1, axes[1] - 1]]


def _prepare(fit: Fit, ax: Axes | None, axes: Plane, lang: str, title: str) -> Axes:
    words, count = Words(lang), axis_count(fit)
    shown = axes[:1] if count == 1 and tuple(axes) == (1, 2) else axes
    if len(axes) != 2 or not all(1 <= number <= count for number in shown):
        raise PysideError(f"There is no plane {axes}.", f"Choose two axes from 1 to {count}.")
    ax = drawing.axes_or_new(ax)
    drawing.set_titles(ax, words(title), *(axis_with_share(fit, words, n) for n in shown))
    drawing.draw_plane(ax)
    if count == 1:
        ax.set_yticks([])
    return ax


def _draw_samples(
    ax: Axes, scores: Rows, axes: Plane, groups: ArrayLike | None, **style: Any
) -> pd.DataFrame:
    """Draw the rows, or a sample of very many, and return those drawn."""
    plane = mapped(scores, lambda batch: _in_plane(batch, axes))
    points, positions = sample(plane)
    if groups is not None:
        keys = pd.Series(groups)
        means = centroids(plane, keys).means
        drawing.draw_centroids(ax, means, len(keys))
        # Categories keep a group that the sample misses in step with its centroid.
        groups = pd.Series(pd.Categorical(keys.iloc[positions], means.index), name=keys.name)
    drawing.draw_points(ax, points, points.index, groups=groups, **style)
    return points


def sample_map(
    fit: Fit,
    ax: Axes | None = None,
    *,
    axes: Plane = (1, 2),
    groups: ArrayLike | None = None,
    scaling: Scaling = "standard",
    lang: str = "en",
) -> Axes:
    """Plot the scores of the rows, of either method.

    `groups`, one label for each row, colours the points and adds each group's centroid.
    `scaling` ("standard", "principal" or "unit") applies to Quantification III.
    """
    ax = _prepare(fit, ax, axes, lang, "sample_map")
    _draw_samples(ax, sample_scores(fit, scaling), axes, groups)
    return ax


def biplot(
    fit: PCAResult,
    ax: Axes | None = None,
    *,
    axes: Plane = (1, 2),
    groups: ArrayLike | None = None,
    lang: str = "en",
) -> Axes:
    """Plot the scores as points, and the loadings as arrows with scales at the top and right."""
    ax = _prepare(fit, ax, axes, lang, "biplot")
    loadings = _in_plane(fit.loadings, axes)
    # The legend looks for these scales, so they come before the points that set their stretch.
    stretch = 1.0
    conversions = (lambda score: score / stretch, lambda loading: loading * stretch)
    scales: list[Axis] = [ax.secondary_xaxis("top", functions=conversions).xaxis]
    if axis_count(fit) > 1:
        scales.append(ax.secondary_yaxis("right", functions=conversions).yaxis)
    for scale in scales:
        scale.set_tick_params(colors=drawing.RED, labelsize=8)
    # A common power of ten would be written in the upper corners, over those scales.
    for scale in (ax.xaxis, ax.yaxis, *scales):
        scale.set_major_formatter("{x:zg}")
    points = _draw_samples(ax, fit.x, axes, groups, labels_in_a_crowd=8, backdrop=True)
    reach = np.quantile(np.hypot(*points.to_numpy().T), 0.98)
    stretch = float(0.9 * reach / (np.hypot(*loadings.to_numpy().T).max() or 1)) or 1.0
    drawing.draw_arrows(ax, loadings * stretch, loadings.index)
    return ax


def correlation_circle(
    fit: PCAResult, ax: Axes | None = None, *, axes: Plane = (1, 2), lang: str = "en"
) -> Axes:
    """Plot each variable's correlations with two components, inside the unit circle."""
    ax = _prepare(fit, ax, axes, lang, "correlation_circle")
    correlations = _in_plane(fit.correlations, axes).dropna()
    drawing.draw_unit_circle(ax)
    drawing.draw_arrows(ax, correlations, correlations.index)
    return ax


def _draw_categories(ax: Axes, scores: pd.DataFrame, axes: Plane) -> None:
    drawing.draw_points(
        ax,
        _in_plane(scores, axes),
        scores.index,
        color=drawing.RED,
        marker="^",
        label_color=drawing.RED,
        labels_in_a_crowd=40,
        priority=2,
    )


def category_map(
    fit: Quant3Result,
    ax: Axes | None = None,
    *,
    axes: Plane = (1, 2),
    scaling: Scaling = "standard",
    lang: str = "en",
) -> Axes:
    """Plot the category scores in the scaling "standard", "principal" or "unit"."""
    ax = _prepare(fit, ax, axes, lang, "category_map")
    _draw_categories(ax, fit.column_scores(scaling), axes)
    return ax


def joint_map(
    fit: Quant3Result,
    ax: Axes | None = None,
    *,
    axes: Plane = (1, 2),
    groups: ArrayLike | None = None,
    scaling: Scaling = "standard",
    lang: str = "en",
) -> Axes:
    """Plot the categories over the samples; see `sample_map` for the arguments."""
    ax = _prepare(fit, ax, axes, lang, "joint_map")
    _draw_samples(ax, sample_scores(fit, scaling), axes, groups, labels_in_a_crowd=0, backdrop=True)
    _draw_categories(ax, fit.column_scores(scaling), axes)
    return ax
