"""`cor`, `cov` and `scale` against live R."""

import itertools
import warnings

import numpy as np
import pandas as pd
import pytest

import pyside as ps
from pyside import bridge
from pyside.methods.association import METHODS
from pyside.methods.correlation import USES

generator = np.random.default_rng(3)
PLAIN = pd.DataFrame(generator.normal(size=(14, 4)), columns=["a", "b", "身長", "a"])
TABLES = {
    "plain": PLAIN,
    "tied": PLAIN.round(),
    "gaps": PLAIN.round(1).mask(generator.random(PLAIN.shape) < [0.2, 0.2, 0, 0]),
    "constant": PLAIN.assign(b=0.1),
    "constant with a gap": PLAIN.assign(b=[np.nan] + [0.1] * 13),
    "no complete row": PLAIN.mask(np.arange(56).reshape(14, 4) % 8 == 0).assign(
        b=lambda t: t["b"].where(t.iloc[:, 0].isna())
    ),
    "constant where they overlap": pd.DataFrame({"a": [1, 1, 1, 9.0], "b": [1, 2, 4, np.nan]}),
    "far off where they overlap": pd.DataFrame({"a": [1, 2, 2.5, 1e9], "b": [1, 2, 4, np.nan]}),
    "offset": PLAIN + 1e6,
    "two rows": PLAIN.iloc[:2],
    "one row": PLAIN.iloc[:1],
}


def outcome(work):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ps.PysideWarning)
        try:
            return work()
        except ps.PysideError:
            return "refused"


@pytest.mark.parametrize("x", TABLES.values(), ids=TABLES)
@pytest.mark.parametrize("function", ["cor", "cov"])
def test_every_use_and_method_agrees_with_r(function, x):
    for use, method, y in itertools.product(USES, METHODS, [None, x.iloc[:, :-3:-1]]):
        inputs = {"x": x, "y": y, "use": use, "method": method}
        expected = outcome(
            lambda inputs=inputs: bridge.evaluate(f"{function}(x, y, use, method)", inputs)
        )
        actual = outcome(lambda inputs=inputs: getattr(ps, function)(**inputs))
        report = ps.compare(actual, expected, allow_empty=True)
        assert report.ok, f"{use}, {method}, with y: {y is not None}\n{report}"


def test_the_result_is_of_the_kind_that_was_given():
    array = PLAIN.to_numpy()
    assert type(ps.cor(array)) is type(ps.scale(array)) is np.ndarray
    assert ps.cov(PLAIN).index.equals(PLAIN.columns)
    assert ps.cor(array[:, 0], array[:, 1]) == pytest.approx(ps.cor(array)[0, 1])
    assert ps.cov(array[:, :1], array) == pytest.approx(ps.cov(array)[:1])
    assert ps.scale(PLAIN["b"]).name == "b"
    assert ps.scale(array[:, 0]).shape == (14,)


def test_rows_pair_up_by_position():
    assert ps.cor(PLAIN["b"], PLAIN["b"].set_axis(PLAIN.index[::-1])) == pytest.approx(1)


def test_a_constant_column_is_named_in_a_warning():
    with pytest.warns(ps.PysideWarning, match='column "b" is constant'):
        ps.cor(TABLES["constant"])


@pytest.mark.parametrize("name", ["plain", "gaps", "offset", "two rows"])
@pytest.mark.parametrize("center", [True, False, np.array([1.0, 2, 3, 4])])
@pytest.mark.parametrize("scale", [True, False, np.array([1.0, -2, 3, 4])])
def test_scale_agrees_with_r(name, center, scale):
    x = PLAIN.mask(PLAIN > 1) if name == "gaps" else TABLES[name]
    inputs = {"x": x, "center": center, "scale": scale}
    ps.assert_parity(ps.scale(**inputs), bridge.evaluate("scale(x, center, scale)", inputs))


@pytest.mark.parametrize(("offset", "unit"), [(0, 1), (1e12, 1), (0, 1e-200), (0, 1e300)])
def test_scale_with_gaps_equals_scale_of_what_each_column_has(offset, unit):
    random = np.random.default_rng(0)
    x = offset + unit * random.normal(size=(300, 3))
    x[random.random(x.shape) < [0, 0.1, 0.98]] = np.nan
    for column, scaled in zip(x.T, ps.scale(x).T, strict=True):
        present = ~np.isnan(column)
        assert np.isnan(scaled[~present]).all()
        np.testing.assert_allclose(scaled[present], ps.scale(column[present]), atol=1e-14)


def test_scale_refuses_a_column_that_is_constant_but_for_its_gaps():
    with pytest.raises(ps.PysideError, match='"b" is constant'):
        ps.scale(TABLES["constant with a gap"])


@pytest.mark.parametrize(("method", "rows"), [("kendall", 1100), ("spearman", 70_000)])
def test_rank_correlations_of_long_tables_with_ties_agree_with_r(method, rows):
    x = np.random.default_rng(0).normal(size=(rows, 5)).round(1).cumsum(axis=1)
    x[7, 4] = np.nan
    for y in (None, x[:, :2]):
        expected = bridge.evaluate(f"cor(x, y, method = '{method}')", {"x": x, "y": y})
        ps.assert_parity(ps.cor(x, y, method=method), expected)
