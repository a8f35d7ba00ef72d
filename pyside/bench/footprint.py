"""Measure the memory that a piece of work takes."""

import tracemalloc
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def with_peak_bytes(work: Callable[[], T]) -> tuple[int, T]:
    """Return the peak of what Python and NumPy allocate during `work`, and its result.

    Arrow's memory and LAPACK's workspace are not seen.
    """
    tracemalloc.start()
    try:
        result = work()
        return tracemalloc.get_traced_memory()[1], result
    finally:
        tracemalloc.stop()
