"""What makes a Quantification III what it is, on generated tables."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import block_diag

import pyside as ps
from pyside import bridge

quick = settings(derandomize=True, max_examples=15, deadline=None, database=None)


@st.composite
def tables(draw):
    generator = np.random.default_rng(draw(st.integers(0, 10_000)))
    table = (generator.random((draw(st.integers(6, 25)), draw(st.integers(6, 25)))) < 0.4) * 1.0
    # A full row and a full column keep the table connected.
    table[0] = table[:, 0] = 1
    return table


def close(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=1e-9, atol=1e-9)


def over_marks(table, row_scores, column_scores):
    """One (x, y) pair for every mark."""
    rows, columns = np.nonzero(table)
    return np.asarray(row_scores)[rows], np.asarray(column_scores)[columns]


@quick
@given(tables())
def test_scores_have_mean_0_and_variance_1_and_their_covariance_is_the_correlation(table):
    q = ps.quant3(table)
    x, y = over_marks(table, q.rscore, q.cscore)
    close([x.mean(axis=0), y.mean(axis=0)], 0)
    close([x.var(axis=0), y.var(axis=0)], 1)
    close((x * y).mean(axis=0), q.cor)
    close(q.eigenvalues, q.cor**2)
    close(q.cumulative.iloc[-1], 1)


@quick
@given(tables())
def test_no_other_scores_correlate_more(table):
    q = ps.quant3(table, axes=1)
    generator = np.random.default_rng(0)
    for distance in np.geomspace(1e-3, 100, 60):
        others = (
            s["Axis1"] + distance * generator.normal(size=len(s)) for s in (q.rscore, q.cscore)
        )
        assert np.corrcoef(*over_marks(table, *others))[0, 1] <= q.cor["Axis1"]


@quick
@given(tables())
def test_unit_scores_solve_the_eigenproblem_and_give_the_row_scores(table):
    q = ps.quant3(table)
    x, y = q.row_scores("unit").to_numpy(), q.column_scores("unit").to_numpy()
    by_row, root = np.diag(1 / table.sum(axis=1)), np.diag(table.sum(axis=0) ** -0.5)
    z = np.linalg.solve(root, y)
    close(np.linalg.norm(z, axis=0), 1)
    close(root @ table.T @ by_row @ table @ root @ z, z * q.eigenvalues.to_numpy())
    close(x, by_row @ table @ y / q.cor.to_numpy())
    close(q.predict(table), q.rscore)
    close(q.column_scores("principal"), q.cscore * q.cor)


@quick
@given(tables())
def test_different_axes_are_orthogonal_in_all_three_ways(table):
    q = ps.quant3(table)
    x, y = q.row_scores("unit").to_numpy(), q.column_scores("unit").to_numpy()
    close(x.T @ table @ y, np.diag(q.cor))
    close(x.T @ np.diag(table.sum(axis=1)) @ x, np.eye(len(q.cor)))
    close(y.T @ np.diag(table.sum(axis=0)) @ y, np.eye(len(q.cor)))


@quick
@given(tables())
def test_rows_and_columns_can_change_places(table):
    q, turned = ps.quant3(table), ps.quant3(table.T)
    ps.assert_parity(
        {"cor": turned.cor, "rscore": turned.cscore, "cscore": turned.rscore},
        {"cor": q.cor, "rscore": q.rscore, "cscore": q.cscore},
    )


@quick
@given(tables())
def test_proportions_are_of_the_whole_inertia_whatever_is_kept(table):
    close(ps.quant3(table, axes=2).proportion, ps.quant3(table).proportion.iloc[:2])


@pytest.mark.parametrize("solver", ["auto", "eig", "svd"])
def test_a_disconnected_table_loses_only_the_trivial_axis_and_its_blocks_are_named(solver):
    table = pd.DataFrame(block_diag([[2, 1], [1, 2]], [[2, 1], [1, 2]]), columns=list("abcd"))
    with pytest.warns(ps.PysideWarning, match=r"2 blocks.*\[a, b\]; \[c, d\]"):
        q = ps.quant3(table, solver=solver)
    close(q.cor, [1, 1 / 3, 1 / 3])
    close(q.cscore["Axis1"], [1, 1, -1, -1])


def test_r_signs_are_those_of_corresp():
    table, expected = bridge.evaluate("list(MASS::caith, MASS::corresp(MASS::caith, nf = 3))")
    q = ps.quant3(table, signs="r")
    close(q.cscore, expected.cscore)
    close(pickle.loads(pickle.dumps(q)).predict(table), expected.rscore)
    assert "Correlation" in repr(q)
