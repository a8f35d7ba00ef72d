"""Very many shapes take quicker routes, which must give the picture that the plain ones do."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from scipy.ndimage import binary_dilation

from pyside.bench.footprint import with_peak_bytes
from pyside.runtime import ggplot2 as gg
from pyside.runtime import graphics as gr
from pyside.runtime.ggplot2.extensions import geoms
from pyside.runtime.graphics.rendering import pages, texts
from pyside.runtime.graphics.rendering.crowds import CROWD

pytestmark = pytest.mark.usefixtures("screen")
RANDOM = np.random.default_rng(1)  # All the data here are made up.
WORDS = np.array(["Wyoming 1", "東京", "$x$", None], dtype=object)


def pixels(figure):
    (canvas := FigureCanvasAgg(figure)).draw()
    return np.asarray(canvas.buffer_rgba())[..., :3].astype(int)


def red(image):
    return image[..., 0] - image[..., 1] > 100


def assert_same_ink(one, other, within=3):
    assert one.any()
    assert not (one & ~binary_dilation(other, iterations=within)).any()
    assert not (other & ~binary_dilation(one, iterations=within)).any()


@pytest.mark.parametrize(
    "placing", [{}, {"pos": np.arange(1, 5)}, {"srt": 30, "adj": 0}, {"cex": np.array([1, 2.0])}]
)
def test_stamped_labels_stand_where_written_ones_do(placing, screen, monkeypatch):
    gr.plot(np.array([0, 5]), np.array([0, 5]), type="n")
    gr.text(np.arange(1, 5), np.arange(1, 5), WORDS, col="red", **placing)
    written = red(pixels(pages.figure_of(screen[0])))
    monkeypatch.setattr(texts, "CROWD", 0)
    figure = pages.figure_of(screen[0])
    assert "東京" not in {text.get_text() for text in figure.axes[0].texts}
    assert_same_ink(red(pixels(figure)), written, within=4)


def test_a_ggplots_crowd_looks_as_plotnine_draws_it(monkeypatch):
    data = pd.DataFrame({"x": [1.0, 2, 3], "kind": WORDS[:3], "n": [3.0, 1, 2]})
    plot = gg.ggplot(data, gg.aes("x", "x", label="kind")) + gg.xlim(0, 4) + gg.ylim(0, 4)
    plot += gg.geom_point(gg.aes(y="n", shape="kind", size="n"), color="red", show_legend=False)
    plot += gg.geom_text(color="red", hjust=0)
    plain = red(pixels(plot.settled().draw()))
    monkeypatch.setattr(geoms, "CROWD", 0)
    assert_same_ink(red(pixels(plot.settled().draw())), plain, within=4)


def test_in_a_crowd_of_points_no_group_hides_another(screen):
    x, y = RANDOM.normal(size=(2, 40 * CROWD))
    gr.plot(x, y, col=np.array(["red", "blue"], dtype=object), pch=19)
    image = pixels(pages.figure_of(screen[0]))
    assert red(image).sum() / red(image[..., ::-1]).sum() == pytest.approx(1, abs=0.4)


def test_a_loop_of_points_is_drawn_as_one_call_would_be(screen):
    x, colours = np.arange(1.0, 7), np.array([2, 3, 2, 4, 1, 2])
    gr.plot(x, x, col=colours, cex=x, axes=False)
    gr.plot(x, x, type="n", axes=False)
    for place, colour in zip(x, colours, strict=True):
        gr.points(place, place, col=colour, cex=place)
    at_once, in_turn = map(pages.figure_of, screen)
    assert len(in_turn.axes[0].collections) == 1
    np.testing.assert_array_equal(pixels(in_turn), pixels(at_once))


def test_an_ellipse_needs_memory_in_proportion_to_its_points():
    data = pd.DataFrame(RANDOM.normal(size=(5000, 2)), columns=["a", "b"])
    plot = gg.ggplot(data, gg.aes("a", "b")) + gg.stat_ellipse()
    peak, _ = with_peak_bytes(plot._build)
    assert peak < len(data) ** 2
