"""Run work on as many threads as the caller allows BLAS, with BLAS held to one thread in each."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import cache
from itertools import pairwise
from typing import Any, TypeVar

T = TypeVar("T")

# Below this, starting a thread costs more than it saves.
CELLS_PER_THREAD = 1 << 17
# From this order on, a square matrix is better left to BLAS's own threads.
BLAS_THREADS_FROM = 512


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


class _BlasGuard:
    """Counts its holders, because overlapping limits would each restore the other's setting."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holders = 0
        self._allowed = 1
        self._limit = ExitStack()

    @contextmanager
    def hold(self) -> Iterator[int]:
        """Hold BLAS to one thread, and yield the number that it had."""
        with self._lock:
            if not self._holders:
                libraries = _blas().lib_controllers
                self._allowed = min((library.num_threads for library in libraries), default=1)
                self._limit.enter_context(_blas().limit(limits=1))
            self._holders += 1
        try:
            yield self._allowed
        finally:
            with self._lock:
                self._holders -= 1
                if not self._holders:
                    self._limit.close()


single_threaded_blas = _BlasGuard().hold


def threads_for_fit(
    shape: tuple[int | None, int], *, iterating: bool
) -> AbstractContextManager[Any]:
    """Keep BLAS's threads asleep through a whole fit, unless its decomposition is worth them.

    Once woken, they spin for longer than a pass over the table takes, on the cores that it needs.
    """
    row_count, column_count = shape
    if row_count is not None and row_count * column_count < CELLS_PER_THREAD:
        return nullcontext()
    large = min(row_count or column_count, column_count) >= BLAS_THREADS_FROM
    return nullcontext() if large and not iterating else single_threaded_blas()


def map_stripes(work: Callable[[range], T], length: int, most: int) -> list[T]:
    """Cut a range into at most `most` stripes, one a thread, and return their results in order."""
    most = min(most, length)
    if most <= 1:
        return [work(range(length))]
    with single_threaded_blas() as allowed:
        count = min(allowed, most)
        edges = [length * stripe // count for stripe in range(count + 1)]
        first, *others = (range(start, stop) for start, stop in pairwise(edges))
        with ThreadPoolExecutor(count) as pool:
            pending = [pool.submit(work, stripe) for stripe in others]
            return [work(first), *(future.result() for future in pending)]
