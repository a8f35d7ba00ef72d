"""On generated tables, every solver agrees with live R."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import pyside as ps
from pyside.parity.verification import verify

pytestmark = pytest.mark.filterwarnings("ignore::pyside.PysideWarning")
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)
SOLVERS = st.sampled_from(["auto", "svd", "eig", "truncated"])


@st.composite
def measurements(draw):
    """Tall and wide tables of any conditioning, offset and size, some with repeated columns."""
    n, p = draw(st.integers(2, 60)), draw(st.integers(1, 20))
    rng = np.random.default_rng(draw(st.integers(0, 2**16)))
    decay = np.logspace(0, -draw(st.sampled_from([0, 2, 6, 12])), p)
    x = rng.normal(size=(n, p)) * decay @ np.linalg.qr(rng.normal(size=(p, p)))[0]
    if draw(st.booleans()):
        x = x[:, rng.integers(p, size=p)]
    offset = draw(st.sampled_from([0, 1e3, 1e9]))
    return (x + offset) * draw(st.sampled_from([1, 1e-100, 1e100]))


# Small whole numbers bring exact ties, null axes and disconnected blocks.
def small_tables(largest):
    shapes = array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=9)
    return arrays(float, shapes, elements=st.integers(0, largest), fill=st.nothing())


@seeded
@given(measurements() | small_tables(3), st.booleans(), st.booleans(), SOLVERS, st.integers(1, 20))
def test_prcomp(x, center, scale, solver, rank):
    assume(not scale or np.ptp(x, axis=0).all())
    result = verify(ps.prcomp(x, center, scale, rank, solver=solver), x)
    assert result.ok, str(result)


@seeded
@given(small_tables(1) | small_tables(50), SOLVERS)
def test_quant3(table, solver):
    table = table[table.any(axis=1)][:, table.any(axis=0)]
    assume(table.size and np.linalg.matrix_rank(table) > 1)
    result = verify(ps.quant3(table, 1 if solver == "truncated" else None, solver), table)
    assert result.ok, str(result)
