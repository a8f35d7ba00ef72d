"""Each known cause is named, on planted mistakes and on the real peers, and no other is."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import prince
import pytest
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.multivariate.pca import PCA as StatsmodelsPCA

import pyside as ps
from pyside import bridge
from pyside.bench.workloads import marks, measurements
from tests.parity.test_planted_faults import turned, with_spectrum


@pytest.fixture(scope="module")
def r_side():
    values = bridge.evaluate("""
        fit <- prcomp(USArrests, scale. = TRUE)
        list(data = USArrests, fit = fit, sdev = fit$sdev, values = fit$sdev^2, v = fit$rotation,
             x = fit$x, z = scale(USArrests), cor = cor(USArrests), cov = cov(USArrests),
             princomp = princomp(USArrests, cor = TRUE), eigen = eigen(cor(USArrests)),
             caith = MASS::caith, ca = MASS::corresp(MASS::caith, nf = 3))
    """)
    return SimpleNamespace(**values)


def causes(actual, expected, **options):
    report = ps.compare(actual, expected, **options)
    assert not report.ok
    return [cause.name for cause in report.causes]


def bare(table):
    return np.asarray(table, dtype=float)


def uncentred_quantification(table):
    """Return eigenvalues and column scores from the textbook matrix, trivial solution included."""
    counts = bare(table)
    scaled = counts / np.sqrt(np.outer(counts.sum(axis=1), counts.sum(axis=0)))
    _, values, vectors = np.linalg.svd(scaled, full_matrices=False)
    return values**2, vectors.T / np.sqrt(counts.sum(axis=0) / counts.sum())[:, None]


SHUFFLE = np.random.default_rng(0).permutation(50)
MISTAKES = {
    "signs": lambda r: (r.v * [1, -1, 1, -1], r.v),
    "divisor": lambda r: (bare(r.data).std(axis=0), r.data.std()),
    "factor of n": lambda r: (bare(r.z).T @ bare(r.z), r.cor),
    "variance": lambda r: (r.values, r.sdev),
    "standard deviation": lambda r: (r.sdev, r.values),
    "vectors times sdev": lambda r: (r.v * r.sdev, r.v),
    "standard scores": lambda r: (r.x / r.sdev, r.x),
    "principal scores": lambda r: (r.ca.rscore * r.ca.cor, r.ca.rscore),
    "unit-length scores": lambda r: (r.x / np.linalg.norm(r.x, axis=0), r.x),
    "not centred": lambda r: (r.data / r.data.std(), r.z),
    "not scaled": lambda r: (r.data - r.data.mean(), r.z),
    "transposed": lambda r: (bare(r.v).T, r.v),
    "ascending": lambda r: (np.linalg.eigvalsh(r.cor), r.values),
    "permuted rows": lambda r: (bare(r.x)[SHUFFLE], r.x),
    "permuted columns": lambda r: (bare(r.x)[:, [1, 0, 3, 2]], r.x),
    "off by one": lambda r: (bare(r.data)[1:11], bare(r.data)[:10]),
    "float32": lambda r: (bare(r.z).astype(np.float32) @ bare(r.v).astype(np.float32), r.x),
    "number of axes": lambda r: (bare(r.x)[:, :2], r.x),
    "number of axes, divisor": lambda r: (r.values[:3] * 50 / 49, r.values),
    "percent": lambda r: (r.values * 25, r.values / 4),
    "rounded": lambda r: (r.v, r.v.round(4)),
    "one column": lambda r: (r.sdev, r.sdev[:, None]),
    "variance, divisor": lambda r: (r.values * 49 / 50, r.sdev),
    "ascending, variance": lambda r: (r.values[::-1], r.sdev),
    "transposed, signs": lambda r: (-bare(r.v).T, r.v),
    "not centred, not scaled": lambda r: (r.data, r.z),
}


@pytest.mark.parametrize("with_data", [False, True])
@pytest.mark.parametrize("names", MISTAKES)
def test_a_planted_mistake_is_named(r_side, names, with_data):
    table = r_side.caith if names == "principal scores" else r_side.data
    actual, expected = MISTAKES[names](r_side)
    assert causes(actual, expected, data=table if with_data else None) == names.split(", ")


@pytest.mark.parametrize("names", MISTAKES)
def test_a_mistake_with_another_error_on_top_is_not_named(r_side, names):
    actual, expected = MISTAKES[names](r_side)
    actual = bare(actual).copy()
    actual[(1,) * actual.ndim] *= 1.003
    assert causes(actual, expected, data=r_side.data) == []


@pytest.mark.parametrize("factor", [1.0123, 2, 3.7, 100, 0.5, [1, 2, 1, 1], [1, 1, 1, 0.5]])
def test_an_arbitrary_factor_has_no_cause(r_side, factor):
    for expected in (r_side.values, r_side.v, r_side.x, r_side.cov):
        assert causes(expected * np.array(factor), expected) == []


def test_the_data_rule_out_factors_that_only_look_right(r_side):
    assert causes(r_side.v * r_side.values, r_side.v, data=r_side.data) == []
    assert causes(r_side.values * 31 / 30, r_side.values, data=r_side.data) == []


def test_the_message_gives_the_factor_and_the_fix(r_side):
    text = str(ps.compare(r_side.x * np.sqrt(50 / 49), r_side.x, name="scores"))
    assert "scores: every value is 1.010153 times R's, which is sqrt(n/(n-1)) for n = 50." in text
    assert "ddof=1" in text


def test_positions_and_ranges_that_are_off_by_one():
    assert causes(np.array([0, 4, 2]), np.array([1, 5, 3])) == ["off by one"]
    assert causes(np.arange(1, 5) ** 2, np.arange(1, 6) ** 2) == ["off by one"]


def test_labels_show_a_permutation_even_of_text(r_side):
    table = r_side.data.assign(initial=lambda t: t.index.str[0])
    assert causes(table.iloc[SHUFFLE], table) == ["permuted rows"]
    assert causes(table.iloc[:, ::-1], table) == ["permuted columns"]


def test_names_that_r_made_valid():
    means = pd.Series([1.0, 2.0, 3.0], index=["a b", "1st", "a/b"])
    in_r = bridge.evaluate('colMeans(read.csv(text = "a b,1st,a/b\\n1,2,3"))')
    assert causes(means, in_r) == ["syntactic names"]
    assert causes(means.rename({"1st": "first"}), in_r) == []


def test_covariances_for_correlations(r_side):
    assert causes(r_side.cov, r_side.cor) == ["not scaled"]
    unscaled = np.linalg.eigvalsh(r_side.cov)[::-1]
    assert causes(unscaled, r_side.values, data=r_side.data) == ["not scaled"]


def test_the_textbook_quantification(r_side):
    values, scores = uncentred_quantification(r_side.caith)
    ca, free = r_side.ca, {"signs": "columns"}
    assert causes(values, ca.cor) == ["trivial axis", "variance"]
    assert causes(values[:3], ca.cor**2) == ["trivial axis"]
    assert causes(scores, ca.cscore, **free) == ["trivial axis"]
    unit = scores[:, 1:] / np.sqrt(bare(r_side.caith).sum())
    assert causes(unit, ca.cscore, **free) == ["unit-length scores"]
    assert causes(unit, ca.cscore, data=r_side.caith, **free) == ["unit-length scores"]
    singular = unit * np.sqrt(bare(r_side.caith).sum(axis=0))[:, None]
    assert causes(singular, ca.cscore, data=r_side.caith, **free) == ["masses"]


def test_a_rotation_is_excused_only_between_tied_axes(r_side):
    x = with_spectrum([2, 2, 1])
    fit = ps.prcomp(x)
    assert causes(turned(fit.x, 0.4), fit.x) == ["tied axes"]
    assert causes(turned(fit.rotation, 0.4), fit.rotation, data=x) == ["tied axes"]
    assert causes(turned(r_side.x, 0.4), r_side.x) == []
    assert causes(turned(r_side.v, 0.4), r_side.v, data=r_side.data) == []


def test_digits_lost_by_the_covariance_route():
    x = with_spectrum([1, 1e-3, 1e-6])
    r_fit = bridge.evaluate("prcomp(x)", {"x": x})
    sdev = np.sqrt(np.linalg.eigvalsh(np.cov(x.T))[::-1])
    assert causes(sdev, r_fit.sdev) == ["covariance route"]
    with pytest.warns(ps.PysideWarning):
        by_eigen = ps.prcomp(x, solver="eig")
    assert causes(replace(by_eigen, solver="auto"), r_fit) == ["covariance route"]


def test_whole_fits(r_side):
    data, r_fit = r_side.data, r_side.fit
    fit = ps.prcomp(data, scale=True)
    assert causes(ps.prcomp(data), r_fit) == ["not scaled"]
    assert causes(ps.prcomp(data, center=False, scale=True), r_fit) == ["not centred"]
    assert causes(replace(fit, x=-fit.x), r_fit) == ["signs"]
    assert causes(replace(fit, sdev=fit.eigenvalues), r_fit) == ["variance"]
    assert causes(replace(fit, rotation=fit.loadings), r_fit) == ["vectors times sdev"]
    assert causes(fit, r_side.princomp) == ["divisor"]
    assert causes(np.linalg.eigh(r_side.cor), r_side.eigen) == ["ascending"]
    order = [0, 2, 1, 3]
    values, vectors = (bare(r_side.eigen[name]) + 0j for name in ("values", "vectors"))
    assert causes((values[order], vectors[:, order]), r_side.eigen) == ["unsorted"]
    in_r = bridge.evaluate("svd(x)", {"x": bare(data)})
    assert causes(np.linalg.svd(data), in_r) == ["number of axes"]
    assert causes(ps.prcomp(data + np.eye(50, 4), scale=True), r_fit) == []
    q = ps.quant3(r_side.caith)
    for scaling, name in (("principal", "principal scores"), ("unit", "unit-length scores")):
        rescaled = replace(q, rscore=q.row_scores(scaling), cscore=q.column_scores(scaling))
        assert causes(rescaled, r_side.ca) == [name]


def test_scikit_learn_with_its_scaler(r_side):
    model = make_pipeline(StandardScaler(), PCA()).fit(r_side.data)
    pca, free = model[-1], {"signs": "columns"}
    assert causes(pca.explained_variance_, r_side.values) == ["divisor"]
    assert causes(pca.components_, r_side.v, **free) == ["transposed"]
    assert causes(model.transform(r_side.data), r_side.x, **free) == ["divisor"]
    assert causes(pca, r_side.fit) == ["divisor"]
    assert causes(model, r_side.fit, data=r_side.data) == ["divisor"]
    assert causes(PCA(2).fit(r_side.data), r_side.fit) == ["not scaled"]
    ps.assert_parity(PCA().fit(r_side.z), r_side.fit)


STEPS = np.arange(20.0)


@pytest.mark.parametrize(
    ("x", "components", "cause"),
    [
        (np.c_[1e9 + STEPS, STEPS % 3], None, "covariance route"),
        (with_spectrum([3, 2, 1], n=100) + 1e6, None, "covariance route"),
        (with_spectrum([1, 1e-4, 1e-8], n=100), None, "covariance route"),
        (np.c_[1e4 + STEPS % 2, STEPS % 3].astype(np.float32), None, "float32"),
        (np.random.default_rng(0).normal(size=(501, 60)), 2, "randomized"),
    ],
)
def test_scikit_learn_defaults_that_lose_digits(x, components, cause):
    r_fit = bridge.evaluate("prcomp(x)", {"x": x})
    pca = PCA(components, random_state=0).fit(x)
    assert causes(pca, r_fit, data=x) == [cause]
    if components is None:
        assert causes(np.sqrt(pca.explained_variance_), r_fit.sdev, data=x) == [cause]
    assert causes(PCA(components, random_state=0).fit(x * 2), r_fit, data=x) == []


def test_statsmodels(r_side):
    pca, free = StatsmodelsPCA(r_side.data), {"signs": "columns"}
    assert causes(pca.eigenvals, r_side.values) == ["factor of n"]
    assert ps.compare(bare(pca.loadings), r_side.v, **free)
    assert causes(bare(pca.factors), r_side.x, **free) == ["unit-length scores"]


def test_prince(r_side):
    pca, free = prince.PCA(n_components=4, engine="scipy").fit(r_side.data), {"signs": "columns"}
    assert ps.compare(pca.eigenvalues_, r_side.values)
    assert causes(bare(pca.column_coordinates_), r_side.v, **free) == ["vectors times sdev"]
    assert causes(bare(pca.transform(r_side.data)), r_side.x, **free) == ["divisor"]
    table = pd.DataFrame(r_side.caith)
    ca = prince.CA(n_components=3, engine="scipy").fit(table)
    assert causes(ca.eigenvalues_, r_side.ca.cor) == ["variance"]
    for data in (None, table):
        found = causes(ca.row_coordinates(table), r_side.ca.rscore, data=data, **free)
        assert found == ["principal scores"]


@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
@pytest.mark.parametrize("shape", [(200, 40), (30, 90)])
def test_princes_randomized_pca(shape):
    table = pd.DataFrame(measurements(shape))
    r_fit = bridge.evaluate("prcomp(unname(as.matrix(x)), scale. = TRUE, rank. = 4)", {"x": table})
    pca, known = (
        prince.PCA(n_components=4, random_state=0).fit(table),
        {"signs": "columns", "data": table},
    )
    scores, loadings = bare(pca.transform(table)), bare(pca.column_coordinates_)
    assert causes(scores, r_fit.x, **known) == ["randomized", "divisor"]
    assert causes(loadings, r_fit.rotation, **known) == ["randomized", "vectors times sdev"]
    whole = {"sdev": pca.eigenvalues_**0.5, "rotation": pca.svd_.V.T, "x": scores}
    assert causes(whole, r_fit, data=table) == ["randomized", "divisor"]
    report = ps.compare(pca.eigenvalues_, r_fit.sdev[:4] ** 2)
    assert not report.causes
    assert "randomized solver" in report.notes[0]

    # Errors of the same size that have other causes.
    other = ps.prcomp(table[1:], scale=True, rank=4)
    assert causes(bare(other.rotation), r_fit.rotation, **known) == []
    assert causes(bare(other.predict(table)), r_fit.x, **known) == []
    assert causes(scores * [1, 1, 1.001, 1], r_fit.x, **known) == []
    skipping = bare(ps.prcomp(table, scale=True).rotation)[:, [0, 1, 2, 5]]
    assert causes(skipping, r_fit.rotation, **known) == []


def test_princes_randomized_correspondence_analysis():
    table = pd.DataFrame(marks((200, 40)))
    in_r = bridge.evaluate("MASS::corresp(x, nf = 3)$rscore", {"x": bare(table)})
    scores = prince.CA(n_components=3, random_state=0).fit(table).row_coordinates(table)
    found = causes(bare(scores), in_r, signs="columns", data=table)
    assert found == ["randomized", "principal scores"]


def test_a_summary_is_seen_to_be_rounded_though_its_first_row_is_not():
    table = bridge.evaluate("LifeCycleSavings")
    in_r = bridge.evaluate("summary(prcomp(x, scale. = TRUE))$importance", {"x": table})
    (cause,) = ps.compare(ps.prcomp(table, scale=True).summary(), in_r).causes
    assert cause.name == "rounded"
