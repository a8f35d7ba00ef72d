"""The ways to run a workload: each of our solvers, and R."""

import tracemalloc
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from pyside import bridge
from pyside.bench.workloads import Workload
from pyside.errors import PysideWarning
from pyside.linalg.arrays import Vector
from pyside.linalg.decompose import Solver
from pyside.methods.inputs import numeric_table
from pyside.methods.pca import prcomp
from pyside.methods.quantification import quant3

_R_FILE = "bench/timing.R"


class Contestant(Protocol):
    @property
    def name(self) -> str: ...

    def run(self) -> Vector:
        """Do the whole analysis, scores included, and return its sdevs or correlations."""

    def peak_memory(self) -> int:
        """The most bytes that a run holds at once, results included and input not."""


@dataclass(frozen=True)
class OurSolver:
    name: Solver
    workload: Workload

    def fit(self) -> Any:
        work = self.workload
        with warnings.catch_warnings():
            # The error is measured, which says more than a warning of lost digits.
            warnings.simplefilter("ignore", PysideWarning)
            if work.method == "pca":
                return prcomp(work.table, scale=work.scale, rank=work.axes, solver=self.name)
            return quant3(work.table, work.axes, solver=self.name)

    def run(self) -> Vector:
        fit = self.fit()
        return np.asarray(fit.sdev if self.workload.method == "pca" else fit.cor)

    def peak_memory(self) -> int:
        tracemalloc.start()
        try:
            self.fit()
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()


@dataclass(frozen=True)
class InR:
    """An R session that already holds the table, so that sending it is not timed."""

    session: bridge.Session
    arguments: tuple[str, bool, int | None]
    name: str = "R"

    def run(self) -> Vector:
        return np.array(self.session.call(_R_FILE, "run_analysis", *self.arguments), ndmin=1)

    def peak_memory(self) -> int:
        return int(self.session.call(_R_FILE, "peak_memory", *self.arguments))


@contextmanager
def in_r(workload: Workload, analysis: str | None = None) -> Iterator[InR]:
    """Send the table to a fresh R, to run the workload's method or another `analysis`."""
    with bridge.Session() as session:
        session.call(_R_FILE, "keep_table", numeric_table(workload.table).to_array())
        yield InR(session, (analysis or workload.method, workload.scale, workload.axes))
