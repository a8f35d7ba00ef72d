import io
import itertools
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import pyside as ps
from pyside.report import plots
from pyside.report.plots import drawing

# A glyph that no font has is only a warning.
pytestmark = pytest.mark.filterwarnings("error")

RANDOM = np.random.default_rng(0)
NUMBERS = pd.DataFrame(
    RANDOM.normal(size=(40, 4)) @ RANDOM.normal(size=(4, 4)),
    index=[f"髙橋{i}" for i in range(40)],
    columns=["握力", "$\\frac$", "_speed", "①"],
)
MARKS = pd.DataFrame(np.eye(5, 6) + np.eye(5, 6, 1), index=list("あいうえお"))


@pytest.fixture
def ax():
    figure = Figure(figsize=(7, 5.6), layout="constrained")
    FigureCanvasAgg(figure)
    return figure.add_subplot()


def shown_labels(ax):
    ax.figure.canvas.draw()
    return [text for text in ax.texts if text.get_text() and text.get_visible()]


def assert_apart_and_inside(ax):
    boxes = [label.get_window_extent() for label in shown_labels(ax)]
    assert not any(one.overlaps(other) for one, other in itertools.combinations(boxes, 2))
    assert all(ax.bbox.contains(*corner) for box in boxes for corner in box.get_points())


def markers(ax):
    return [line.get_xydata() for line in ax.lines if line.get_linestyle() == "None"]


def test_a_biplot_labels_everything_apart_at_any_size(ax):
    plots.biplot(ps.prcomp(NUMBERS, scale=True), ax, lang="ja")
    assert {label.get_text() for label in shown_labels(ax)} == {*NUMBERS.index, *NUMBERS.columns}
    assert_apart_and_inside(ax)
    ax.figure.set_size_inches(3.5, 3)
    assert_apart_and_inside(ax)


def test_points_at_one_place_all_get_their_labels(ax):
    drawing.draw_points(ax, np.zeros((12, 2)), [f"person {i}" for i in range(12)])
    assert len(shown_labels(ax)) == 12
    assert_apart_and_inside(ax)


def test_long_labels_keep_both_ends(ax):
    question = "この一週間に階段の上り下りで痛みを感じましたか"
    drawing.draw_points(ax, [(0, 1), (1, 0)], [f"{question}:はい", f"{question}:\nいいえ"])
    texts = [label.get_text() for label in shown_labels(ax)]
    assert texts == ["この一週間に階…ましたか:はい", "この一週間に階…したか: いいえ"]


def test_a_crowd_is_drawn_whole_and_labelled_at_its_edge(ax):
    points = np.random.default_rng(1).normal(size=(1500, 2))
    drawing.draw_points(ax, points, range(len(points)))
    np.testing.assert_array_equal(markers(ax)[0], points)
    farthest = np.argsort(-np.hypot(*points.T))[: drawing.LABELS_IN_A_CROWD]
    assert {int(label.get_text()) for label in shown_labels(ax)} == set(farthest)


def test_the_outer_scales_of_a_biplot_read_as_loadings(ax):
    fit = ps.prcomp(NUMBERS)
    plots.biplot(fit, ax, axes=(3, 1))
    tips = {label.get_text(): label.xy for label in shown_labels(ax)}
    top = ax.child_axes[0]
    for variable, loading in fit.loadings["PC3"].items():
        on_the_top_scale = np.interp(tips[variable][0], ax.get_xlim(), top.get_xlim())
        assert on_the_top_scale == pytest.approx(loading)
    np.testing.assert_array_equal(markers(ax)[0], fit.x[["PC3", "PC1"]])
    assert ax.get_xlabel() == f"PC3 ({fit.proportion['PC3']:.1%})"


def test_the_circle_shows_correlations_also_of_unscaled_data(ax):
    fit = ps.prcomp(NUMBERS)
    plots.correlation_circle(fit, ax)
    for label in shown_labels(ax):
        expected = fit.x[["PC1", "PC2"]].corrwith(NUMBERS[label.get_text()])
        np.testing.assert_allclose(label.xy, expected)


def test_groups_get_their_points_centroids_and_legend(ax):
    fit, groups = ps.prcomp(NUMBERS), pd.Series(["_a", "$b$"] * 20, name="群")
    plots.sample_map(fit, ax, groups=groups)
    ax.figure.canvas.draw()
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["$b$", "_a"]
    centroid, _, points, _ = markers(ax)
    np.testing.assert_array_equal(points, fit.x.iloc[1::2, :2])
    np.testing.assert_allclose(centroid[0], points.mean(axis=0))


def test_streamed_scores_are_drawn_like_those_in_memory(ax):
    batches = ps.Batches(lambda: (NUMBERS.iloc[i : i + 9] for i in range(0, 40, 9)))
    plots.sample_map(ps.prcomp(batches), ax)
    np.testing.assert_allclose(markers(ax)[0], ps.prcomp(NUMBERS).x.iloc[:, :2], atol=1e-12)


@pytest.mark.parametrize("scaling", ["standard", "principal", "unit"])
def test_the_joint_map_uses_the_scaling(ax, scaling):
    fit = ps.quant3(MARKS)
    samples, categories = markers(plots.joint_map(fit, ax, scaling=scaling))
    np.testing.assert_array_equal(samples, fit.row_scores(scaling).iloc[:, :2])
    np.testing.assert_array_equal(categories, fit.column_scores(scaling).iloc[:, :2])


def test_a_single_axis_is_drawn_along_a_line(ax):
    plots.category_map(ps.quant3(MARKS, axes=1), ax)
    assert not markers(ax)[0][:, 1].any()
    assert len(shown_labels(ax)) == 6


def test_the_scree_plot_shows_the_shares(ax):
    fit = ps.prcomp(NUMBERS)
    plots.scree(fit, ax, lang="ja").figure.savefig(io.BytesIO(), format="pdf")
    np.testing.assert_allclose([bar.get_height() for bar in ax.patches], fit.proportion)
    np.testing.assert_allclose(ax.lines[0].get_ydata(), fit.cumulative)


def test_the_reordered_table_is_a_band(ax):
    shuffled = MARKS.iloc[[3, 0, 4, 1, 2], [5, 2, 0, 3, 1, 4]]
    plots.reordered_table(ps.quant3(shuffled), shuffled, ax).figure.canvas.draw()
    np.testing.assert_array_equal(ax.images[0].get_array(), MARKS)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"axes": (0, 1)}, "from 1 to 4"),
        ({"axes": (1, 5)}, "from 1 to 4"),
        ({"groups": ["a"] * 39}, "39 group labels for 40 rows"),
        ({"groups": ["a"] * 41}, "41 group labels for 40 rows"),
    ],
)
def test_bad_arguments_are_refused(ax, options, message):
    with pytest.raises(ps.PysideError, match=message):
        plots.sample_map(ps.prcomp(NUMBERS), ax, **options)


def test_plotting_leaves_the_users_settings_alone():
    script = """
import matplotlib, pyside as ps
from pyside.report import plots
matplotlib.use("agg")
before = dict(matplotlib.rcParams)
plots.biplot(ps.prcomp([[1, 2], [3, 5], [4, 4]])).figure.canvas.draw()
assert dict(matplotlib.rcParams) == before
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
