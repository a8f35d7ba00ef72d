"""Whole commands, each in a new process, beside what a user would otherwise run."""

import shutil
import subprocess
import sys
from functools import partial

import pytest
from matplotlib.figure import Figure

import pyside as ps
from benchmarks.growth import Growth, cost_of_process
from benchmarks.test_tables import SHAPES, labelled, made_up, saved
from benchmarks.timing import timed
from pyside.report import plots

PEER = """
import sys
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
PCA().fit_transform(StandardScaler().fit_transform(pd.read_csv(sys.argv[1])))
"""
LABELLED_PEERS = {
    "pca": PEER.replace("sys.argv[1]", "sys.argv[1], index_col=0"),
    "quant3": """
import sys
import pandas as pd
import prince
marks = pd.read_csv(sys.argv[1], index_col=0)
prince.CA(n_components=min(marks.shape) - 1, engine="scipy").fit(marks).row_coordinates(marks)
""",
}
MARK_SHAPES = {
    "tall": [(50, 8), (10_000, 50), (100_000, 50)],
    "wide": [(10, 50), (100, 1_000), (100, 10_000)],
}


def python(*words):
    return partial(subprocess.run, [sys.executable, *words], check=True, capture_output=True)


@pytest.fixture(scope="module")
def large_file(tmp_path_factory):
    file = saved(made_up(1_000_000, 20), tmp_path_factory.mktemp("large") / "table.csv")
    yield file
    file.unlink()


@pytest.mark.parametrize("name", ["import pandas", "pyside --help", "pyside pca"])
def test_start_up(benchmark, name, tmp_path):
    file = saved(made_up(50, 4), tmp_path / "table.csv")
    side, work = {
        "import pandas": ("peer", python("-c", "import pandas")),
        "pyside --help": ("ours", python("-m", "pyside", "--help")),
        "pyside pca": ("ours", python("-m", "pyside", "pca", file)),
    }[name]
    timed(benchmark, "start-up, and a CSV file of 50 x 4", side, name, work)


@pytest.mark.parametrize(
    ("side", "name", "words"),
    [("ours", "pyside pca", ["-m", "pyside", "pca"]), ("peer", "pandas + sklearn", ["-c", PEER])],
    ids=["pyside", "sklearn"],
)
def test_large_file(benchmark, side, name, words, large_file):
    timed(benchmark, "PCA of a CSV file of 1,000,000 x 20", side, name, python(*words, large_file))


def made_up_marks(rows, columns):
    table = made_up(rows, columns)
    # Each row and each column marks at least its largest cell.
    return ((table > 1) | table.eq(table.max()) | table.eq(table.max(axis=1), axis=0)).astype(int)


@pytest.mark.parametrize("form", SHAPES)
@pytest.mark.parametrize("command", LABELLED_PEERS)
def test_growth(record_property, tmp_path, command, form):
    """The peer writes nothing, so the line for --out shows only how the cost grows."""
    make, shapes = (made_up, SHAPES) if command == "pca" else (made_up_marks, MARK_SHAPES)
    summary, report, peer = [], [], []
    for shape in shapes[form]:
        file = saved(labelled(make(*shape)), tmp_path / "table.csv")
        ours = sys.executable, "-m", "pyside", command, file
        summary.append(cost_of_process(*ours))
        report.append(cost_of_process(*ours, "--out", tmp_path / "out"))
        peer.append(cost_of_process(sys.executable, "-c", LABELLED_PEERS[command], file))
        shutil.rmtree(tmp_path / "out")
    record_property("growth", Growth(f"pyside {command}, {form}", summary, peer))
    record_property("growth", Growth(f"pyside {command} --out, {form}", report, peer))


@pytest.mark.parametrize("rows", [50, 100_000])
def test_biplot(benchmark, rows, tmp_path):
    fit = ps.prcomp(made_up(rows, 12), scale=True)

    def draw():
        figure = Figure(figsize=(7, 5.6), layout="constrained")
        plots.biplot(fit, figure.add_subplot())
        figure.savefig(tmp_path / "biplot.png", dpi=200)

    timed(benchmark, "biplot to PNG", "ours", f"{rows:,} points", draw)
