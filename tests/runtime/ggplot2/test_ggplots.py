"""What live R cannot check: ggbiplot, which the environment lacks, and the rendering."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.image import imread
from matplotlib.text import Text

from pyside import runtime as rt
from pyside.errors import PysideError, PysideWarning
from pyside.runtime import ggplot2 as gg
from pyside.runtime.ggbiplot import ggbiplot
from pyside.runtime.ggcorrplot import cor_pmat
from pyside.runtime.graphics import devices, drawn
from pyside.runtime.graphics.parts.titles import title
from pyside.runtime.gridextra import grid_arrange

TABLE = pd.DataFrame(
    np.random.default_rng(1).normal(size=(40, 2)) @ [[2, 1], [0, 1]], columns=["a", "b"]
)


@pytest.fixture(autouse=True)
def no_screen():
    devices.pdf(None)
    yield
    devices.graphics_off()
    drawn.stop()


def marks_of(plot):
    drawn.start()
    rt.show(plot)
    return drawn.report()


@pytest.mark.parametrize("scale", [0, 0.5, 1])
def test_in_a_biplot_scores_times_arrows_are_proportional_to_the_centred_data(scale):
    marks = marks_of(ggbiplot(rt.prcomp(TABLE), scale=scale))
    product = marks["points"].to_numpy() @ marks["arrows"][["x1", "y1"]].to_numpy().T
    ratios = product / (TABLE - TABLE.mean()).to_numpy()
    np.testing.assert_allclose(ratios, abs(ratios[0, 0]), rtol=1e-9)


def test_a_biplots_ellipse_lies_at_the_mahalanobis_distance_of_its_probability():
    groups = np.repeat(np.array(["one"], dtype=object), len(TABLE))
    marks = marks_of(ggbiplot(rt.prcomp(TABLE), groups=groups, ellipse=True, ellipse_prob=0.9))
    # The scores are standardised and uncorrelated.
    squares = (marks["segments"][["x0", "y0"]] ** 2).sum(axis=1)
    np.testing.assert_allclose(squares, rt.qchisq(0.9, 2))


def test_the_p_values_for_ggcorrplot_are_those_of_each_pairs_test():
    p = rt.cor_test(TABLE["a"].to_numpy(), TABLE["b"].to_numpy())["p.value"]
    np.testing.assert_allclose(cor_pmat(TABLE), [[0, p], [p, 0]])


def test_labels_are_rendered_as_written():
    data = pd.DataFrame({"x": [1.0, 2.0], "name": ["$\\frac$", "東京"]})
    figure = (gg.ggplot(data, gg.aes("x", "x", label="name")) + gg.geom_text()).draw()
    figure.draw_without_rendering()
    assert set(data["name"]) <= {text.get_text() for text in figure.findobj(Text)}


def test_plots_are_arranged_on_one_page_of_the_devices_size(tmp_path):
    plot = gg.ggplot(TABLE, gg.aes("a", "b")) + gg.geom_point(color="red")
    devices.png(str(tmp_path / "page.png"), 400, 300)
    grid_arrange(plot, plot, plot)
    devices.dev_off()
    image = imread(tmp_path / "page.png")
    is_red = image[..., 0] - image[..., 1] > 0.9
    assert image.shape[:2] == (300, 400)
    outer_quarters = is_red.reshape(2, 150, 4, 100).any(axis=(1, 3))[:, [0, 3]]
    assert outer_quarters.tolist() == [[True, True], [True, False]]


def test_a_figure_keeps_the_values_that_variables_had_when_it_was_shown(monkeypatch):
    figures, height = [], 1.0
    monkeypatch.setattr(devices, "add_figure", figures.append)
    rt.show(gg.ggplot(TABLE, gg.aes("a", gg.term("height", lambda d: height))) + gg.geom_point())
    height = 2.0
    assert set(figures[0]().axes[0].collections[0].get_offsets()[:, 1]) == {1.0}


def test_a_column_that_is_not_there_is_named():
    with pytest.raises(PysideError, match="'c' not found"):
        marks_of(gg.ggplot(TABLE, gg.aes("a", "c")) + gg.geom_point())


def test_a_base_title_on_a_ggplot_is_left_out_with_a_warning():
    rt.show(gg.ggplot(TABLE, gg.aes("a", "b")))
    with pytest.warns(PysideWarning, match="labs"):
        title("Made up")


def test_open_and_filled_symbols_differ():
    images = []
    for shape in (1, 16):
        plot = gg.ggplot(TABLE[:1], gg.aes("a", "b")) + gg.geom_point(shape=shape, size=9)
        (canvas := FigureCanvasAgg(plot.draw())).draw()
        images.append(np.asarray(canvas.buffer_rgba())[..., 0] < 20)
    assert images[0].sum() < 0.7 * images[1].sum()


def test_points_on_a_line_are_drawn_without_their_ellipse():
    plot = gg.ggplot(TABLE.assign(b=1.0), gg.aes("a", "b")) + gg.geom_point() + gg.stat_ellipse()
    with pytest.warns(PysideWarning, match="no ellipse"):
        (ax,) = plot.draw().axes
    assert len(ax.collections[0].get_offsets()) == len(TABLE)


def test_a_missing_group_gets_a_panel_but_no_symbol():
    data = TABLE[:3].assign(kind=np.array(["p", None, "Q"], dtype=object))
    plot = gg.ggplot(data, gg.aes("a", "b", shape="kind")) + gg.geom_point() + gg.facet_wrap("kind")
    assert marks_of(plot)["panels"].sort_values("panel").x.tolist() == data.a[[0, 2, 1]].tolist()
    symbols = [ax.collections[0].get_paths()[0] for ax in plot.draw().axes]
    assert [len(symbol.vertices) > 0 for symbol in symbols] == [True, True, False]


def test_a_facet_that_is_not_a_column_is_named():
    with pytest.raises(PysideError, match="facet a > 1 is not a column"):
        marks_of(gg.ggplot(TABLE, gg.aes("a", "b")) + gg.geom_point() + gg.facet_wrap("a > 1"))
