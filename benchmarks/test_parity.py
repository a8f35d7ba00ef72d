"""The hunt, the pytest plugin and two commands at three sizes, beside the same work in Rscript."""

import contextlib
import sys

import pandas as pd
import pytest

import pyside as ps
from benchmarks.growth import Growth, cost_in_python, cost_of_process
from pyside.bench.workloads import measurements
from pyside.parity.hunt import hunt
from pyside.parity.plugin.fixture import R
from pyside.parity.recording.oracle import Mode, Oracle

ROWS = 100, 10_000, 100_000
COLUMNS = 20
PRCOMP = "prcomp(x, scale. = TRUE)"


@pytest.fixture(scope="module")
def tables():
    return [pd.DataFrame(measurements((rows, COLUMNS))).add_prefix("x") for rows in ROWS]


@pytest.fixture(scope="module")
def files(tables, tmp_path_factory):
    paths = [tmp_path_factory.mktemp("tables") / "table.csv" for _ in tables]
    for table, path in zip(tables, paths, strict=True):
        table.round(4).to_csv(path, index=False)
    return paths


@pytest.fixture(scope="module")
def rscript(files):
    """Reading the table and analysing it once."""
    code = f"x <- read.csv(commandArgs(TRUE)); fit <- {PRCOMP}"
    return [cost_of_process("Rscript", "-e", code, path) for path in files]


@pytest.mark.parametrize("command", ["parity", "bench"])
def test_command(files, rscript, record_property, command):
    costs = [cost_of_process(sys.executable, "-m", "pyside", command, path) for path in files]
    record_property("growth", Growth(f"pyside {command} FILE", costs, rscript))


def test_fixture(tables, rscript, record_property, tmp_path):
    """One test's work: a clean R, one call, and the comparison."""

    def run(mode, table):
        with contextlib.closing(Oracle(mode)) as oracle:
            r = R(oracle, tmp_path, tmp_path / str(len(table)))
            ps.assert_parity(ps.prcomp(table, scale=True), r(PRCOMP, x=table))

    for mode in (Mode.LIVE, Mode.RECORD, Mode.REPLAY):
        costs = [cost_in_python(lambda x=x, mode=mode: run(mode, x)) for x in tables]
        record_property("growth", Growth(f"the fixture r, {mode}", costs, rscript))


@pytest.mark.parametrize("divisor", ["n - 1", "n"])
def test_hunt(tables, rscript, record_property, monkeypatch, tmp_path, divisor):
    monkeypatch.chdir(tmp_path)

    def run(table):
        found = hunt(lambda x: x.std(ddof=divisor != "n", skipna=False), "sapply(x, sd)", table)
        assert found.ok is (divisor != "n")

    costs = [cost_in_python(lambda x=x: run(x)) for x in tables]
    record_property("growth", Growth(f"hunt, divisor {divisor}", costs, rscript))
