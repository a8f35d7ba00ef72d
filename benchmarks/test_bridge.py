"""The way to R and back, against the usual ways."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from benchmarks.timing import timed
from pyside import bridge

ROWS, COLUMNS = 1_000_000, 50

# In a process of its own, as rpy2 would otherwise start R inside this one.
PANDAS2RI = f"""
import sys
import numpy as np, pandas as pd
from rpy2 import robjects
from rpy2.robjects import pandas2ri

table = pd.DataFrame(np.random.default_rng(0).normal(size=({ROWS}, {COLUMNS}))).add_prefix("v")
print("ready", flush=True)
for _ in sys.stdin:
    with (robjects.default_converter + pandas2ri.converter).context():
        robjects.globalenv["x"] = table
    print(robjects.r("nrow(x)")[0], flush=True)
"""


@pytest.mark.parametrize("side", ["ours", "peer"])
def test_call_on_a_small_table(benchmark, side):
    group = "R call: PCA of 50 x 4"
    if side == "ours":
        inputs = {"x": bridge.evaluate("USArrests")}
        timed(benchmark, group, side, "bridge", lambda: bridge.evaluate("prcomp(x)$sdev", inputs))
    else:
        command = ["Rscript", "-e", "invisible(prcomp(USArrests)$sdev)"]
        timed(benchmark, group, side, "Rscript", lambda: subprocess.run(command, check=True))


@pytest.mark.parametrize("side", ["ours", "peer"])
def test_large_table_to_r(benchmark, side):
    group = f"to R: {ROWS:,} x {COLUMNS}"
    if side == "ours":
        numbers = np.random.default_rng(0).normal(size=(ROWS, COLUMNS))
        inputs = {"x": pd.DataFrame(numbers).add_prefix("v")}
        with bridge.Session() as r:
            rows = timed(benchmark, group, side, "bridge", lambda: r.evaluate("nrow(x)", inputs))
    else:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, "-c", PANDAS2RI], **pipes) as peer:
            peer.stdout.readline()

            def convert():
                print(file=peer.stdin, flush=True)
                return int(peer.stdout.readline())

            rows = timed(benchmark, group, side, "pandas2ri", convert)
    assert rows == ROWS
