import platform

import numpy as np
import pytest

from pyside import bridge
from pyside import runtime as rt


@pytest.mark.parametrize("name", ["cor", "cov", "scale"])
def test_small_tables_give_r_numbers_to_the_last_bit(name):
    random = np.random.default_rng(0)
    tables = [random.normal(5, 3, size=(rows, 6)) for rows in (3, 20, 150)]
    # Elsewhere, R and NumPy need not have the same long double.
    rtol = 0 if platform.machine() == "x86_64" else 1e-12
    for table, expected in zip(
        tables, bridge.evaluate(f"lapply(x, {name})", {"x": tables}), strict=True
    ):
        np.testing.assert_allclose(getattr(rt, name)(table), expected, rtol=rtol, atol=0)
