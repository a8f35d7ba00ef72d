"""eig, svd, auto and R on tall, square and wide tables, for both methods, with their errors."""

from contextlib import nullcontext

import pytest

from benchmarks.timing import timed
from pyside.bench.contestants import OurSolver, in_r
from pyside.bench.truth import exact_values, worst_error
from pyside.bench.workloads import standard_workloads


@pytest.fixture(scope="module", params=standard_workloads(), ids=lambda w: f"{w.method} {w.name}")
def problem(request):
    return request.param, exact_values(request.param)


@pytest.mark.parametrize("name", ["eig", "svd", "auto", "R"])
def test_solver(benchmark, problem, name):
    work, exact = problem
    with in_r(work) if name == "R" else nullcontext(OurSolver(name, work)) as contestant:
        side = "peer" if name == "R" else "ours"
        values = timed(benchmark, f"{work.method} {work.name}", side, name, contestant.run)
    benchmark.extra_info["error"] = error = worst_error(values, exact)
    assert name == "eig" or error < 1e-9
