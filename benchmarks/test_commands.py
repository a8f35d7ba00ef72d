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


def time_python(benchmark, *words, rounds):
    run = partial(subprocess.run, [sys.executable, *words], check=True, capture_output=True)
    benchmark.pedantic(run, rounds=rounds, warmup_rounds=1)


@pytest.fixture(scope="module")
def large_file(tmp_path_factory):
    file = saved(made_up(1_000_000, 20), tmp_path_factory.mktemp("large"))
    yield file
    file.unlink()


@pytest.mark.benchmark(group="start-up")
@pytest.mark.parametrize("command", ["import pandas", "pyside --help", "pyside pca"])
def test_start_up(benchmark, command, tmp_path):
    words = {
        "import pandas": ["-c", "import pandas"],
        "pyside --help": ["-m", "pyside", "--help"],
        "pyside pca": ["-m", "pyside", "pca", saved(made_up(50, 4), tmp_path)],
    }
    time_python(benchmark, *words[command], rounds=7)


@pytest.mark.benchmark(group="PCA of a CSV file, 1,000,000 x 20")
@pytest.mark.parametrize("contestant", ["pyside pca", "pandas + scikit-learn"])
def test_large_file(benchmark, contestant, large_file):
    words = ["-m", "pyside", "pca"] if contestant == "pyside pca" else ["-c", PEER]
    time_python(benchmark, *words, large_file, rounds=3)


@pytest.mark.benchmark(group="biplot to PNG")
@pytest.mark.parametrize("rows", [50, 100_000])
def test_biplot(benchmark, rows, tmp_path):
    fit = ps.prcomp(made_up(rows, 12), scale=True)

    def draw():
        figure = Figure(figsize=(7, 5.6), layout="constrained")
        plots.biplot(fit, figure.add_subplot())
        figure.savefig(tmp_path / "biplot.png", dpi=200)

    benchmark.pedantic(draw, rounds=3, warmup_rounds=1)
