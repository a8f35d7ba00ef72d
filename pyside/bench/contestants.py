"""The ways to run a workload: each of our solvers, and R."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from pyside import bridge
from pyside.bench.clock import seconds_for
from pyside.bench.footprint import with_peak_bytes
from pyside.bench.workloads import Workload
from pyside.errors import PysideWarning
from pyside.linalg.arrays import Vector
from pyside.linalg.decompose import Solver
from pyside.methods.inputs import numeric_table
from pyside.methods.pca import prcomp
from pyside.methods.quantification import quant3

_R_FILE = "bench/timing.R"
FULL_SOLVERS: tuple[Solver, ...] = ("eig", "svd", "auto")


class Contestant(Protocol):
    """Each run is the whole analysis, scores included."""

    @property
    def name(self) -> str:
        """What the table calls it."""

    def run(self) -> Vector:
        """Return the sdevs or correlations."""

    def timed_run(self) -> float:
        """Return the seconds that a run takes."""

    def traced_run(self) -> tuple[int, Vector]:
        """Return the most bytes that a run holds at once beyond its input, and its values."""


@dataclass(frozen=True)
class OurSolver:
    """One of the solvers, on a workload."""

    name: Solver
    workload: Workload

    def fit(self) -> Any:
        work = self.workload
        # The error is measured, which says more than a warning of lost digits.
        with warnings.catch_warnings(action="ignore", category=PysideWarning):
            if work.method == "pca":
                return prcomp(work.table, scale=work.scale, rank=work.axes, solver=self.name)
            return quant3(work.table, work.axes, solver=self.name)

    def run(self) -> Vector:
        fit = self.fit()
        return np.asarray(fit.sdev if self.workload.method == "pca" else fit.cor)

    def timed_run(self) -> float:
        return seconds_for(self.fit)

    def traced_run(self) -> tuple[int, Vector]:
        return with_peak_bytes(self.run)


@dataclass(frozen=True)
class InR:
    """An R session that already holds the table, so that sending it is not timed."""

    session: bridge.Session
    arguments: tuple[str, bool, int | None]
    name: str = "R"

    def run(self) -> Vector:
        return np.array(self.session.call(_R_FILE, "run_analysis", *self.arguments), ndmin=1)

    def timed_run(self) -> float:
        return float(self.session.call(_R_FILE, "timed_run", *self.arguments))

    def traced_run(self) -> tuple[int, Vector]:
        peak_bytes, values = self.session.call(_R_FILE, "traced_run", *self.arguments)
        return int(peak_bytes), np.array(values, ndmin=1)


@contextmanager
def in_r(workload: Workload, analysis: str | None = None) -> Iterator[InR]:
    """Send the table to a fresh R, to run the workload's method or another `analysis`."""
    with bridge.Session() as session:
        session.call(_R_FILE, "keep_table", numeric_table(workload.table).to_array())
        yield InR(session, (analysis or workload.method, workload.scale, workload.axes))
