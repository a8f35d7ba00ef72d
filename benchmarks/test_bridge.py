"""The way to R and back, against the usual ways."""

import multiprocessing
import subprocess
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
import pytest

from benchmarks.growth import Growth, cost_in_python
from benchmarks.timing import timed
from pyside import bridge

SIZES = (100, 10_000, 100_000)


def words(n, distinct):
    return np.array([f"答{i % distinct}" for i in range(n)], dtype=object)


def numbers(*shape):
    return np.random.default_rng(0).normal(size=shape)


VALUES = {
    "matrix, n x 20": lambda n: numbers(n, 20),
    "frame, n x 20": lambda n: pd.DataFrame(numbers(n, 20)).add_prefix("v"),
    "wide frame, 20 x n/20": lambda n: pd.DataFrame(numbers(20, n // 20)).add_prefix("v"),
    "factor": lambda n: pd.DataFrame({"answer": pd.Categorical(words(n, 5))}),
    "text": lambda n: words(n, n),
    "list of n/10 numbers": lambda n: {f"x{i}": float(i) for i in range(n // 10)},
    "list of n/10 vectors": lambda n: {f"x{i}": np.arange(3.0) for i in range(n // 10)},
}


def costs_through_bridge(kind, n):
    inputs = {"x": VALUES[kind](n)}
    with bridge.Session() as r:
        send = cost_in_python(lambda: r.evaluate("kept <<- x; NULL", inputs))
        return send, cost_in_python(lambda: r.evaluate("kept"))


def costs_through_rpy2(kind, n):
    from rpy2 import robjects
    from rpy2.robjects import numpy2ri, pandas2ri

    value = VALUES[kind](n)

    def send():
        is_list = isinstance(value, dict)
        robjects.globalenv["kept"] = robjects.ListVector(value) if is_list else value

    with (robjects.default_converter + numpy2ri.converter + pandas2ri.converter).context():
        return cost_in_python(send), cost_in_python(lambda: robjects.globalenv["kept"])


@pytest.fixture(scope="module")
def rpy2_process():
    """rpy2 would otherwise start R inside this one."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.mark.parametrize("kind", VALUES)
def test_values_cross(record_property, rpy2_process, kind):
    ours = [costs_through_bridge(kind, n) for n in SIZES]
    peer = [rpy2_process.submit(costs_through_rpy2, kind, n).result() for n in SIZES]
    for at, way in enumerate(("to R", "from R")):
        costs = ([pair[at] for pair in side] for side in (ours, peer))
        record_property("growth", Growth(f"{way}: {kind}", *costs))


@pytest.mark.parametrize("side", ["ours", "peer"])
def test_call_on_a_small_table(benchmark, side):
    group = "R call: PCA of 50 x 4"
    if side == "ours":
        inputs = {"x": bridge.evaluate("USArrests")}
        timed(benchmark, group, side, "bridge", lambda: bridge.evaluate("prcomp(x)$sdev", inputs))
    else:
        command = ["Rscript", "-e", "invisible(prcomp(USArrests)$sdev)"]
        timed(benchmark, group, side, "Rscript", lambda: subprocess.run(command, check=True))
