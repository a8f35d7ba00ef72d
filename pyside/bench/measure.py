"""Measure the time, memory and error of each contestant on a workload."""

from pyside.bench.clock import quickest, watch_load
from pyside.bench.contest import Contest, Measurement
from pyside.bench.contestants import FULL_SOLVERS, Contestant, OurSolver, in_r
from pyside.bench.truth import exact_values, worst_error
from pyside.bench.workloads import Workload, require_room_to_time
from pyside.linalg.arrays import Vector
from pyside.linalg.decompose import Solver


def hold_contest(workload: Workload, *, with_r: bool) -> Contest:
    """Measure each solver that applies, and R if `with_r`."""
    require_room_to_time(workload.table.shape)
    # First, so that a bad table gets its own clear error.
    route = OurSolver("auto", workload).fit().route
    exact = exact_values(workload)
    solvers: tuple[Solver, ...] = (
        FULL_SOLVERS if workload.axes is None else (*FULL_SOLVERS, "truncated")
    )
    load_since = watch_load()
    results = [_measure(OurSolver(solver, workload), exact) for solver in solvers]
    load = load_since()
    if with_r:
        with in_r(workload) as r:
            results.append(_measure(r, exact))
    return Contest(
        workload.name,
        workload.method,
        workload.table.shape,
        condition=_condition(workload, exact),
        route=route,
        measurements={result.solver: result for result in results},
        load=load,
    )


def _condition(workload: Workload, exact: Vector) -> float:
    if not len(exact):
        return 1.0
    # The largest value of a table of marks is the trivial 1, and rounding is relative to that.
    return float((exact[0] if workload.method == "pca" else 1.0) / exact[-1])


def _measure(contestant: Contestant, exact: Vector) -> Measurement:
    # The time comes first, so that what a first run loads does not count as the memory of a run.
    seconds = quickest(contestant.timed_run)
    peak_bytes, values = contestant.traced_run()
    return Measurement(contestant.name, seconds, peak_bytes, worst_error(values, exact))
