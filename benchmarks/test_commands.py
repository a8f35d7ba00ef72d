"""Whole commands, each in a new process, beside what a user would otherwise run."""

import subprocess
import sys
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from matplotlib.figure import Figure
from pyarrow import csv

import pyside as ps
from benchmarks.timing import timed
from pyside.report import plots

PEER = """
import sys
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
PCA().fit_transform(StandardScaler().fit_transform(pd.read_csv(sys.argv[1])))
"""


def made_up(rows, columns):
    random = np.random.default_rng(0)
    values = random.normal(size=(rows, 5)) @ random.normal(size=(5, columns))
    return pd.DataFrame(values + random.normal(size=(rows, columns))).add_prefix("v").round(6)


def saved(table, folder):
    csv.write_csv(pa.Table.from_pandas(table), folder / "table.csv")
    return folder / "table.csv"


def python(*words):
    return partial(subprocess.run, [sys.executable, *words], check=True, capture_output=True)


@pytest.fixture(scope="module")
def large_file(tmp_path_factory):
    file = saved(made_up(1_000_000, 20), tmp_path_factory.mktemp("large"))
    yield file
    file.unlink()


@pytest.mark.parametrize("name", ["import pandas", "pyside --help", "pyside pca"])
def test_start_up(benchmark, name, tmp_path):
    side, work = {
        "import pandas": ("peer", python("-c", "import pandas")),
        "pyside --help": ("ours", python("-m", "pyside", "--help")),
        "pyside pca": ("ours", python("-m", "pyside", "pca", saved(made_up(50, 4), tmp_path))),
    }[name]
    timed(benchmark, "start-up, and a CSV file of 50 x 4", side, name, work)


@pytest.mark.parametrize(
    ("side", "name", "words"),
    [("ours", "pyside pca", ["-m", "pyside", "pca"]), ("peer", "pandas + sklearn", ["-c", PEER])],
    ids=["pyside", "sklearn"],
)
def test_large_file(benchmark, side, name, words, large_file):
    timed(benchmark, "PCA of a CSV file of 1,000,000 x 20", side, name, python(*words, large_file))


@pytest.mark.parametrize("rows", [50, 100_000])
def test_biplot(benchmark, rows, tmp_path):
    fit = ps.prcomp(made_up(rows, 12), scale=True)

    def draw():
        figure = Figure(figsize=(7, 5.6), layout="constrained")
        plots.biplot(fit, figure.add_subplot())
        figure.savefig(tmp_path / "biplot.png", dpi=200)

    timed(benchmark, "biplot to PNG", "ours", f"{rows:,} points", draw)
