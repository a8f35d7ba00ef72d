"""The way to R and back, against the usual ways."""

import multiprocessing
import subprocess
from concurrent.futures import ProcessPoolExecutor

import pytest

from benchmarks.crossings import VALUES, costs_through_bridge, costs_through_rpy2
from benchmarks.growth import Growth
from benchmarks.timing import timed
from pyside import bridge

SIZES = (100, 10_000, 100_000)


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
