import importlib
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import pyside as ps
from pyside.methods.estimators import PCA, Quant3

COUNTS = pd.DataFrame(np.random.default_rng(0).poisson(3, (30, 4)), columns=list("abcd"))


@pytest.mark.filterwarnings("ignore:.*no known mark")
@parametrize_with_checks([PCA(), Quant3()])
def test_estimator_checks(estimator, check):
    check(estimator)


def test_pca_in_a_pipeline_gives_prcomps_scores():
    model = make_pipeline(PCA(scale=True), LinearRegression()).set_output(transform="pandas")
    scores = model.fit(COUNTS, COUNTS.a)[0].transform(COUNTS)
    pd.testing.assert_frame_equal(scores, ps.prcomp(COUNTS, scale=True).x)
    np.testing.assert_allclose(model[0].inverse_transform(scores), COUNTS, atol=1e-12)


def test_quant3_ignores_a_category_that_the_fit_never_saw():
    model = Quant3(2).fit(COUNTS.assign(e=0))
    np.testing.assert_allclose(model.transform(COUNTS.assign(e=1)), ps.quant3(COUNTS, 2).rscore)


def test_quant3_warns_of_a_row_that_it_cannot_place():
    with pytest.warns(ps.PysideWarning, match="1 of 1 rows have no known mark"):
        assert not Quant3(2).fit(COUNTS).transform(COUNTS[:1] * 0).any()


def test_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn.base", None)
    monkeypatch.delitem(sys.modules, "pyside.methods.estimators")
    with pytest.raises(ModuleNotFoundError, match=r"\[sklearn\]"):
        importlib.import_module("pyside.methods.estimators")
