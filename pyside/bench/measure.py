"""Time, memory and error of each contestant on a workload, and which to use."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from pyside.bench.contestants import Contestant, OurSolver, in_r
from pyside.bench.truth import exact_values, worst_error
from pyside.bench.workloads import Workload, require_room_to_time
from pyside.linalg.arrays import Vector
from pyside.linalg.decompose import Solver

# Seven digits are what R prints.
_VISIBLE_ERROR = 5e-8
# Two timings closer than this may swap places from one run to the next.
_CLEARLY_FASTER = 1.25
_NOTICEABLE_SECONDS = 0.005
_ROUTES = {
    "eig": "takes that route",
    "eig+refine": "refines it to the SVD's accuracy",
    "svd": "takes the SVD, which suits a square table",
}


@dataclass(frozen=True)
class Measurement:
    solver: str
    seconds: float
    peak_bytes: int
    error: float

    def beats(self, other: "Measurement") -> bool:
        """Whether this is enough faster than `other` to be worth an option."""
        return self.seconds * _CLEARLY_FASTER + _NOTICEABLE_SECONDS < other.seconds


@dataclass(frozen=True)
class Contest:
    """Every contestant's figures on one workload."""

    name: str
    method: str
    shape: tuple[int, int]
    condition: float
    route: str
    measurements: dict[str, Measurement]

    def advice(self) -> tuple[str, str]:
        """The solver to use, and why."""
        eig, svd, auto = (self.measurements[name] for name in ("eig", "svd", "auto"))
        truncated = self.measurements.get("truncated")
        if truncated and truncated.beats(auto):
            gain = auto.seconds / truncated.seconds
            return "truncated", f"it finds just the axes asked for, {gain:.1f}x as fast as auto"
        if eig.error > _VISIBLE_ERROR:
            harm = f"eig is off by {eig.error:.0e} at a condition number of {self.condition:.0e}"
        else:
            harm = f"eig keeps every printed digit at a condition number of {self.condition:.3g}"
        if svd.beats(auto):
            return "svd", f"{harm}, and svd is {auto.seconds / svd.seconds:.1f}x as fast as auto"
        speed = f"at {svd.seconds / auto.seconds:.1f}x the speed of svd"
        return "auto", f"{harm}; auto {_ROUTES[self.route]}, {speed}"

    def as_json(self) -> dict[str, Any]:
        solver, reason = self.advice()
        rows = [asdict(row) for row in self.measurements.values()]
        return asdict(self) | {"measurements": rows, "use": solver, "because": reason}


def best_time(work: Callable[[], object], budget: float = 0.3) -> float:
    """The quickest of as many runs as fit in `budget` seconds: noise only ever adds time."""
    times: list[float] = []
    while sum(times) < budget and len(times) < 200:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def contest(workload: Workload, *, with_r: bool) -> Contest:
    """Measure each solver that applies, and R if `with_r`."""
    require_room_to_time(workload.shape)
    # First, so that a bad table gets its own clear error.
    route = OurSolver("auto", workload).fit().route
    exact = exact_values(workload)
    solvers: list[Solver] = ["eig", "svd", "auto"]
    if workload.axes is not None:
        solvers.append("truncated")
    results = [_measure(OurSolver(solver, workload), exact) for solver in solvers]
    if with_r:
        with in_r(workload) as r:
            results.append(_measure(r, exact))
    return Contest(
        workload.name,
        workload.method,
        workload.shape,
        condition=_condition(workload, exact),
        route=route,
        measurements={result.solver: result for result in results},
    )


def _condition(workload: Workload, exact: Vector) -> float:
    if not len(exact):
        return 1.0
    # The largest value of a table of marks is the trivial 1, and rounding is relative to that.
    return float((exact[0] if workload.method == "pca" else 1.0) / exact[-1])


def _measure(contestant: Contestant, exact: Vector) -> Measurement:
    peak = contestant.peak_memory()
    values: list[Vector] = []
    seconds = best_time(lambda: values.append(contestant.run()))
    return Measurement(contestant.name, seconds, peak, worst_error(values[-1], exact))
