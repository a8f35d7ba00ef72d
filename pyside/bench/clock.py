"""Take times, and notice when other programs would have spoilt them."""

import time
from collections.abc import Callable

import psutil

_BUDGET_SECONDS = 0.3
_MOST_RUNS = 200
# One stall can use up the budget, so a run that is not slow in itself gets further chances.
_FEWEST_RUNS = 3
_PATIENCE = 5


def seconds_for(work: Callable[[], object]) -> float:
    """Run `work` once, and return how long it took."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def quickest(timed_run: Callable[[], float], budget: float = _BUDGET_SECONDS) -> float:
    """Return the least time of as many runs as fit in `budget` seconds: noise only adds time."""
    times = [timed_run()]
    while len(times) < _MOST_RUNS:
        if sum(times) >= (budget if len(times) >= _FEWEST_RUNS else _PATIENCE * budget):
            break
        times.append(timed_run())
    return min(times)


def best_time(work: Callable[[], object], budget: float = _BUDGET_SECONDS) -> float:
    """Return the `quickest` time of work that is done in this process."""
    return quickest(lambda: seconds_for(work), budget)


def watch_load() -> Callable[[], float]:
    """Return a function that gives the share of the processors that others have used since now."""
    start, own = time.perf_counter(), time.process_time()
    psutil.cpu_percent()

    def load() -> float:
        capacity = (time.perf_counter() - start) * (psutil.cpu_count() or 1)
        return max(psutil.cpu_percent() / 100 - (time.process_time() - own) / capacity, 0.0)

    return load
