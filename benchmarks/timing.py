"""One way to time a contestant, so that every side gets the same treatment."""

import math
import time

_BUDGET_SECONDS = 1.5
# Long enough for the threads of the last contestant's BLAS to stop spinning.
_SETTLE_SECONDS = 0.3


def timed(benchmark, group, side, name, work):
    """Time `work` after one unmeasured run, as often as the budget allows. Returns its result."""
    benchmark.group = group
    benchmark.extra_info.update(side=side, name=name)
    time.sleep(_SETTLE_SECONDS)
    start = time.perf_counter()
    work()
    rounds = min(2000, math.ceil(_BUDGET_SECONDS / (time.perf_counter() - start)))
    return benchmark.pedantic(work, rounds=rounds)
