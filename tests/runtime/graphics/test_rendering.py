"""Ports run as users run them: figures reach files, and matplotlib is given the data."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.text import Text
from PIL import Image

from pyside import runtime as rt
from pyside.errors import PysideError
from pyside.port.translate import Options, translate
from pyside.port.writing import files
from pyside.runtime import graphics as gr
from pyside.runtime.graphics.rendering import pages

SCRIPTS = Path(__file__).with_name("scripts")

pytestmark = pytest.mark.usefixtures("screen")


def ported(name, folder):
    return translate(Path(shutil.copy(SCRIPTS / name, folder)), Options())


def test_script_writes_its_devices_files_and_saves_the_rest_without_a_screen(tmp_path):
    translation = ported("devices.R", tmp_path)
    files.export_data_sets(translation, tmp_path, force=True)
    (tmp_path / "devices.py").write_text(translation.python, encoding="utf-8")
    environment = os.environ | {"MPLBACKEND": "Agg"}
    run = subprocess.run(
        [sys.executable, "devices.py"], env=environment, capture_output=True, text=True
    )
    assert run.stderr == "There is no screen: saved 5 figures in devices-figures.\n"
    sizes = {"page01.png": (300, 240), "page02.png": (300, 240), "a.jpg": (393, 314)}
    sizes |= {"saved.png": (500, 500), "left-open.tiff": (480, 480)}
    for name, size in (sizes | {"devices-figures/01.png": (700, 700)}).items():
        with Image.open(name) as image:
            assert image.size == size
            assert image.convert("L").getextrema()[0] < 100, f"{name} is blank"
    assert b"/Count 2" in Path("図.pdf").read_bytes()
    assert "<svg" in Path("a.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", sorted({p.name for p in SCRIPTS.glob("*.R")} - {"devices.R"}))
def test_every_figure_of_the_compared_scripts_can_be_rendered(name, screen, tmp_path):
    translation = ported(name, tmp_path)
    files.export_data_sets(translation, tmp_path, force=True)
    exec(translation.python, {"__file__": str(tmp_path / "port.py")})
    for page in screen:
        pages.figure_of(page).savefig("page.png", dpi=20)
        with Image.open("page.png") as image:
            assert image.convert("L").getextrema()[0] < 255


@pytest.mark.filterwarnings("error")  # A letter that no font has gives a warning.
def test_japanese_needs_no_set_up(screen):
    gr.plot(1.0, pch="あ", main="主成分", xlab="第１軸")
    gr.axis(3, 1.0, "朝")
    gr.text(1.0, 1.2, "点")
    gr.legend("top", "凡例", pch=1, title="題")
    figure = pages.figure_of(screen[0])
    figure.savefig("a.png")
    assert {"主成分", "第１軸", "朝", "点", "凡例", "題"} <= {
        t.get_text() for t in figure.findobj(Text)
    }


def test_matplotlib_gets_the_data_that_were_recorded(screen):
    x, y = np.array([1.0, 2, 4]), np.array([3.0, 5, 4])
    gr.plot(x, y, type="o", col="red3")
    gr.text(x, y, np.array(["あ", "$b$", "c"], dtype=object))
    gr.barplot(y)
    (scatter,), (bars,) = (pages.figure_of(page).axes for page in screen)
    np.testing.assert_array_equal(scatter.collections[0].get_offsets(), np.c_[x, y])
    np.testing.assert_array_equal(scatter.lines[0].get_xydata(), np.c_[x, y])
    assert scatter.lines[0].get_color() == "#CD0000"
    labels = [(t.get_text(), *t.get_position()) for t in scatter.texts if not t.get_parse_math()]
    assert labels[-3:] == [("あ", 1, 3), ("$b$", 2, 5), ("c", 4, 4)]
    assert [p.vertices[:, 1].max() for p in bars.collections[0].get_paths()] == [3, 5, 4]


def test_a_figure_keeps_its_data_when_the_script_changes_them(screen):
    x, z = np.array([1.0, 2, 4]), np.eye(2)
    gr.plot(x, x)
    gr.image(z)
    x[:], z[:] = 0, 0
    (scatter,), (image,) = (pages.figure_of(page).axes for page in screen)
    assert scatter.collections[0].get_offsets()[:, 0].tolist() == [1, 2, 4]
    assert image.collections[0].get_array().tolist() == [[1, 0], [0, 1]]


def test_an_arrows_head_has_its_length_in_inches_and_its_angle(screen):
    gr.plot(np.array([0, 1]), np.array([0, 100]), type="n")
    gr.arrows(0, 0, 1, 100, length=0.5, angle=20)
    (ax,) = (figure := pages.figure_of(screen[0])).axes
    corners = ax.transData.transform(ax.collections[0].get_paths()[0].vertices) @ [1, 1j]
    tail, tip, left, _, right = corners[np.isfinite(corners)] / figure.dpi
    barbs = np.array([left, right]) - tip
    np.testing.assert_allclose(abs(barbs), 0.5)
    np.testing.assert_allclose(np.angle(barbs / (tail - tip), deg=True), [20, -20])


def test_figures_go_to_windows_where_there_is_a_screen(monkeypatch):
    shown = []
    monkeypatch.setattr(pages, "has_screen", lambda: True)
    monkeypatch.setattr(pyplot, "show", lambda: shown.extend(pyplot.get_fignums()))
    pyplot.switch_backend("Agg")
    pyplot.close("all")
    gr.plot(1.0)
    gr.plot(2.0)
    gr.show()
    pyplot.close("all")
    assert len(shown) == 2
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: gr.points(1.0, 2.0), "plot.new has not been called"),
        (lambda: gr.plot(np.ones(2), np.ones(3)), "lengths differ: 2 and 3"),
        (lambda: gr.plot(np.nan), "need finite 'ylim'"),
        (lambda: gr.plot(1.0, col="gren"), "invalid color name 'gren'"),
        (lambda: gr.plot({"a": 1}), 'class "list" cannot be drawn'),
        (lambda: gr.png("a.png", 1000, 1000, "in"), "check the units"),
        (lambda: gr.hist(np.arange(5.0), np.array([0, 2])), "do not span"),
        (gr.dev_off, "null device"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(PysideError, match=message):
        mistake()


def test_what_would_be_drawn_wrongly_is_refused():
    formula = rt.formula("m ~ g", {"m": np.eye(4)[:, :2], "g": np.array([1, 1, 2, 2])})
    for draw in (gr.boxplot, gr.plot):
        with pytest.raises(PysideError, match="has several columns"):
            draw(formula)
