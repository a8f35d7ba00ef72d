"""Porting and proving a script, against merely running it once in each language."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from benchmarks.timing import timed

# Ten of these make a script of 100 lines.
ANALYSIS = """\
dat{n} <- {data}
z{n} <- scale(dat{n})
r{n} <- cor(z{n})
round(r{n}, 2)
e{n} <- eigen(r{n})
cumsum(e{n}$values) / sum(e{n}$values)
fit{n} <- prcomp(z{n})
summary(fit{n})
scores{n} <- z{n} %*% e{n}$vectors[, 1:2]
head(scores{n})
"""
DATA = ("USArrests", "iris[, 1:4]", "mtcars", "swiss", "state.x77")
SCRIPTS = {
    "100 lines": "".join(ANALYSIS.format(n=n, data=data) for n, data in enumerate(DATA * 2)),
    "100,000 x 20 table": 'd <- read.csv("d.csv")\nfit <- prcomp(d)\nwrite.csv(fit$x, "x.csv")\n',
}


def run(*commands, folder):
    for command in commands:
        subprocess.run(command, cwd=folder, check=True, capture_output=True)


@pytest.mark.parametrize("side", ["ours", "peer"])
@pytest.mark.parametrize("script", SCRIPTS)
def test_port_and_prove(benchmark, script, side, tmp_path):
    (tmp_path / "a.R").write_text(SCRIPTS[script])
    if "d.csv" in SCRIPTS[script]:
        made_up = np.random.default_rng(0).normal(size=(100_000, 20)) * np.arange(1, 21)
        pd.DataFrame(made_up.round(4)).to_csv(tmp_path / "d.csv", index=False)
    port = [sys.executable, "-m", "pyside", "port", "a.R"]
    run(port, folder=tmp_path)
    commands = [port] if side == "ours" else [["Rscript", "a.R"], [sys.executable, "a.py"]]
    name = "pyside port" if side == "ours" else "one run in each language"
    timed(benchmark, f"proof: {script}", side, name, lambda: run(*commands, folder=tmp_path))
