"""What makes a PCA a PCA, on generated tables."""

import dataclasses
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pyside as ps
from pyside import bridge

quick = settings(derandomize=True, max_examples=15, deadline=None, database=None)


@st.composite
def tables(draw):
    columns = draw(st.integers(2, 6))
    generator = np.random.default_rng(draw(st.integers(0, 10_000)))
    mixing = generator.normal(size=(columns, columns)) + 3 * np.eye(columns)
    return generator.normal(size=(draw(st.integers(12, 60)), columns)) @ mixing + 20


def close(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=1e-10, atol=1e-10)


@quick
@given(tables())
def test_the_correlation_matrix_is_ucu_and_the_cross_product_of_standard_scores(x):
    u = np.diag(1 / np.sqrt(np.diag(ps.cov(x))))
    close(ps.cor(x), u @ ps.cov(x) @ u)
    close(ps.cor(x), ps.scale(x).T @ ps.scale(x) / (len(x) - 1))


@quick
@given(tables(), st.booleans())
def test_the_axes_are_eigenvectors_of_the_correlations_or_covariances(x, scale):
    fit = ps.prcomp(x, scale=scale)
    matrix = ps.cor(x) if scale else ps.cov(x)
    close(matrix @ fit.rotation.to_numpy(), fit.rotation * fit.eigenvalues)
    close(fit.rotation.T @ fit.rotation, np.eye(x.shape[1]))


@quick
@given(tables())
def test_no_unit_vector_has_a_larger_projected_variance(x):
    fit = ps.prcomp(x)
    others = np.random.default_rng(0).normal(size=(x.shape[1], 400))
    others[:, 200:] = 0.01 * others[:, 200:] + fit.rotation[["PC1"]].to_numpy()
    others /= np.linalg.norm(others, axis=0)
    assert (x @ others).var(axis=0, ddof=1).max() <= fit.eigenvalues["PC1"] * (1 + 1e-12)


@quick
@given(tables(), st.booleans())
def test_scores_are_uncorrelated_and_their_variances_are_the_eigenvalues(x, scale):
    fit = ps.prcomp(x, scale=scale)
    close(np.cov(fit.x.T), np.diag(fit.eigenvalues))
    close(fit.correlations, ps.cor(x, fit.x))


@quick
@given(tables())
def test_an_eigenvalue_is_the_sum_of_squared_correlations_when_standardised(x):
    fit = ps.prcomp(x, scale=True)
    close((ps.cor(x, fit.x) ** 2).sum(), fit.eigenvalues)
    close(fit.loadings, fit.correlations)


@quick
@given(tables())
def test_removing_the_first_component_makes_the_second_the_first(x):
    fit = ps.prcomp(x)
    rest = ps.prcomp(x - np.outer(fit.x["PC1"], fit.rotation["PC1"]))
    close(rest.sdev.iloc[:-1], fit.sdev.iloc[1:])
    close(rest.rotation["PC1"], fit.rotation["PC2"])


@quick
@given(tables(), st.sampled_from(["auto", "truncated"]))
def test_contributions_divide_by_the_total_variance_whatever_is_kept(x, solver):
    fit = ps.prcomp(x, rank=1, solver=solver)
    close(fit.proportion, fit.eigenvalues / x.var(axis=0, ddof=1).sum())
    close(fit.cumulative, np.cumsum(fit.proportion))


@quick
@given(tables())
def test_the_fewest_components_that_reach_85_percent_are_chosen(x):
    fit = ps.prcomp(x, scale=True)
    shares = np.r_[0, fit.cumulative]
    count = fit.components_for()
    assert shares[count - 1] < 0.85 <= shares[count]
    assert fit.components_for(1) == x.shape[1]


@quick
@given(tables())
def test_contributions_and_cos2_each_sum_to_one(x):
    fit = ps.prcomp(x)
    for shares in (fit.row_contributions, fit.variable_contributions):
        close(shares.sum(), 1)
    for cos2 in (fit.row_cos2, fit.variable_cos2):
        close(cos2.sum(axis=1), 1)


@quick
@given(tables())
def test_signs_do_not_depend_on_the_order_of_rows_or_on_the_solver(x):
    fit = ps.prcomp(x, scale=True)
    for solver in ("eig", "svd"):
        close(ps.prcomp(x[::-1], scale=True, solver=solver).rotation, fit.rotation)


@pytest.fixture(scope="module")
def arrests():
    return bridge.evaluate("USArrests")


@pytest.mark.parametrize("name", ["USArrests", "mtcars", "longley", "t(volcano)", "EuStockMarkets"])
def test_r_signs_are_those_of_r(name):
    x = bridge.evaluate(
        f"x <- as.matrix({name}); matrix(x[rep(seq_len(nrow(x)), 5), ], ncol = ncol(x))"
    )
    expected = bridge.evaluate("prcomp(x, scale. = TRUE, rank. = 4)$rotation", {"x": x})
    ps.assert_parity(ps.prcomp(x, scale=True, rank=4, signs="r").rotation, expected)


@pytest.mark.parametrize(
    ("options", "arguments"),
    [
        ({"rank": 2.9}, "rank. = 2.9"),
        ({"rank": 99}, "rank. = 99"),
        ({"tol": 0.1}, "tol = 0.1"),
        ({"tol": 0.01, "rank": 2}, "tol = 0.01, rank. = 2"),
        ({"center": False, "scale": True}, "center = FALSE, scale. = TRUE"),
        ({"center": [1, 2, 3, 4], "scale": True}, "center = 1:4, scale. = TRUE"),
        ({"scale": [1, -2, 3, 4]}, "scale. = c(1, -2, 3, 4)"),
    ],
)
def test_arguments_mean_what_they_mean_in_r(arrests, options, arguments):
    fit, expected = (
        ps.prcomp(arrests, **options),
        bridge.evaluate(f"prcomp(USArrests, {arguments})"),
    )
    assert (fit.sdev.shape, fit.x.shape) == (expected.sdev.shape, expected.x.shape)
    ps.assert_parity(fit, expected, data=arrests)


def test_predict_matches_columns_by_name_and_keeps_gaps(arrests):
    fit = ps.prcomp(arrests, scale=True)
    close(fit.predict(arrests.iloc[:, ::-1].assign(note="text")), fit.x)
    close(fit.predict(arrests.to_numpy()[:1]), fit.x.iloc[:1])
    gappy = arrests.astype(float).mask(arrests == 236)
    assert fit.predict(gappy).isna().all(axis=1).tolist() == gappy.isna().any(axis=1).tolist()
    assert fit.predict(arrests.iloc[:0]).shape == (0, 4)


def test_a_result_is_frozen_pickles_and_prints(arrests):
    before = arrests.copy()
    fit = ps.prcomp(arrests, scale=True)
    pd.testing.assert_frame_equal(arrests, before)
    pd.testing.assert_frame_equal(pickle.loads(pickle.dumps(fit)).predict(arrests), fit.x)
    with pytest.raises(dataclasses.FrozenInstanceError):
        fit.sdev = None
    assert "Cumulative Proportion" in repr(fit)
    assert "<table" in fit._repr_html_()


def test_eig_says_when_it_loses_an_axis(arrests):
    twins = arrests.assign(twin=arrests["Murder"] + 1e-7 * np.arange(50))
    with pytest.warns(ps.PysideWarning, match="PC5 and any later"):
        ps.prcomp(twins, solver="eig")
