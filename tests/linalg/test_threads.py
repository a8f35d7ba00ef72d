import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import pyside as ps
from pyside.bench.workloads import measurements
from pyside.linalg.blocks import fold_blocks

TABLE = measurements((30_000, 30))


def blas_threads():
    return [library["num_threads"] for library in threadpool_info()]


@pytest.mark.parametrize("limit", [1, 2, 3])
def test_a_pass_uses_as_many_threads_as_the_caller_allows(limit):
    together = threading.Barrier(limit, timeout=30)
    seen = set()

    def kernel(rows, block):
        if threading.get_ident() not in seen:
            seen.add(threading.get_ident())
            together.wait()
        return len(block)

    with threadpool_limits(limit):
        assert fold_blocks(TABLE, kernel) == len(TABLE)
    assert len(seen) == limit


def test_overlapping_fits_agree_to_the_bit_and_restore_the_settings():
    with threadpool_limits(2):
        before = blas_threads()
        alone = ps.prcomp(TABLE, scale=True)
        with ThreadPoolExecutor(4) as pool:
            fits = list(pool.map(lambda _: ps.prcomp(TABLE, scale=True), range(12)))
        assert blas_threads() == before
    assert all(np.array_equal(fit.x, alone.x) for fit in fits)


def test_an_error_restores_the_settings():
    with threadpool_limits(2):
        before = blas_threads()
        with pytest.raises(ps.PysideError, match="row 30000"):
            ps.prcomp(np.vstack([TABLE, np.full(30, np.nan)]))
        assert blas_threads() == before
