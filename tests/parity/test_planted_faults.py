"""Right decompositions pass and planted faults are caught, on ordinary and extreme data."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

import pyside as ps
from pyside import bridge


def with_spectrum(values, n=60, seed=0):
    rng = np.random.default_rng(seed)
    left = np.linalg.qr(np.c_[np.ones(n), rng.normal(size=(n, len(values)))])[0][:, 1:]
    right = np.linalg.qr(rng.normal(size=(len(values), len(values))))[0]
    return left * values @ right.T * np.sqrt(n - 1)


PLAIN = with_spectrum([3, 2, 1.5, 1, 0.5])
TABLES = {
    "plain": PLAIN,
    "condition 1e12": with_spectrum(np.logspace(0, -12, 5)),
    "offset 1e12": PLAIN + 1e12,
    "times 1e-200": PLAIN * 1e-200,
    "times 1e200": PLAIN * 1e200,
    "tied": with_spectrum([3, 2, 1, 1, 1]),
    "duplicated": np.c_[PLAIN, PLAIN[:, 0]],
    "wide": np.random.default_rng(1).normal(size=(8, 30)),
}
PCA_CASES = [*((name, False) for name in TABLES), ("plain", True), ("offset 1e12", True)]


@cache
def fits(name, scale):
    r_fit = bridge.evaluate("prcomp(x, scale. = s)", {"x": TABLES[name], "s": scale})
    return ps.prcomp(TABLES[name], scale=scale), r_fit


def turned(table, angle):
    cos, sin = np.cos(angle), np.sin(angle)
    table = table.copy()
    table.iloc[:, :2] = table.iloc[:, :2].to_numpy() @ [[cos, -sin], [sin, cos]]
    return table


def changed(table, cells, factor):
    table = table.copy()
    table.iloc[cells] *= factor
    return table


def swapped(table):
    return table.iloc[:, [1, 0, *range(2, table.shape[1])]].set_axis(table.columns, axis=1)


def reversed_rows(table):
    return table.iloc[::-1].set_axis(table.index)


# Each takes values, axes, scores and the smallest angle that the data can show.
FAULTS = {
    "wrong divisor": lambda v, a, s, _: (v * np.sqrt(1 - 1 / len(s)), a, s),
    "scores with the wrong divisor": lambda v, a, s, _: (v, a, s * np.sqrt(1 - 1 / len(s))),
    "one loading flipped": lambda v, a, s, _: (v, changed(a, (1, 0), -1), s),
    "one score flipped": lambda v, a, s, _: (v, a, changed(s, (1, 0), -1)),
    "scores flipped alone": lambda v, a, s, _: (v, a, changed(s, np.s_[:, 1], -1)),
    "scores all zero": lambda v, a, s, _: (v, a, s * 0),
    "scores shifted": lambda v, a, s, _: (v, a, s + 0.01 * s.abs().max()),
    "rows reversed": lambda v, a, s, _: (v, a, reversed_rows(s)),
    "axes swapped": lambda v, a, s, _: (v, swapped(a), swapped(s)),
    "small rotation": lambda v, a, s, angle: (v, turned(a, angle), turned(s, angle)),
    "axis stretched": lambda v, a, s, _: (v, a * (1 + 1e-10), s * (1 + 1e-10)),
    "last axis dropped": lambda v, a, s, _: (v[:-1], a.iloc[:, :-1], s.iloc[:, :-1]),
    "NaN value": lambda v, a, s, _: (changed(v, 1, np.nan), a, s),
    "NaN loading": lambda v, a, s, _: (v, changed(a, (0, 0), np.nan), s),
    "NaN score": lambda v, a, s, _: (v, a, changed(s, (0, 0), np.nan)),
}


@pytest.mark.parametrize("with_data", [False, True])
@pytest.mark.parametrize(("name", "scale"), PCA_CASES)
def test_a_pca_passes_and_each_fault_in_it_is_caught(name, scale, with_data):
    fit, r_fit = fits(name, scale)
    data = TABLES[name] if with_data else None
    ps.assert_parity(fit, r_fit, data=data)
    ps.assert_parity(replace(fit, rotation=-fit.rotation, x=-fit.x), r_fit, data=data)
    # R's own rounded centre turns its axes by about 1e-8 at an offset of 1e12.
    angle = 1e-3 if name == "offset 1e12" else 1e-10
    missed = []
    for fault, plant in FAULTS.items():
        sdev, rotation, x = plant(fit.sdev, fit.rotation, fit.x, angle)
        if ps.compare(replace(fit, sdev=sdev, rotation=rotation, x=x), r_fit, data=data):
            missed.append(fault)
    assert not missed


COUNTS = np.random.default_rng(2).poisson(3, size=(12, 5)) + np.eye(12, 5)
COUNT_TABLES = {
    "plain": COUNTS,
    "wide": COUNTS.T,
    "times 1e12": COUNTS * 1e12,
    "one rare column": np.c_[COUNTS * 1e4, np.eye(12, 1)],
    "null axes": np.c_[COUNTS, COUNTS[:, :2]],
}


@pytest.mark.parametrize("with_data", [False, True])
@pytest.mark.parametrize("name", COUNT_TABLES)
def test_a_quantification_passes_and_each_fault_in_it_is_caught(name, with_data):
    table = COUNT_TABLES[name]
    r_fit = bridge.evaluate("MASS::corresp(x, nf = min(dim(x)) - 1)", {"x": table})
    fit, data = ps.quant3(table), table if with_data else None
    ps.assert_parity(fit, r_fit, data=data)
    missed = []
    for fault, plant in FAULTS.items():
        cor, cscore, rscore = plant(fit.cor, fit.cscore, fit.rscore, 1e-10)
        if ps.compare(replace(fit, cor=cor, cscore=cscore, rscore=rscore), r_fit, data=data):
            missed.append(fault)
    assert not missed


def test_tied_axes_may_mix_and_the_report_says_so():
    x = with_spectrum([2, 2, 1])
    fit = ps.prcomp(x)
    mixed = replace(fit, rotation=turned(fit.rotation, 0.7), x=turned(fit.x, 0.7))
    report = ps.assert_parity(mixed, fit)
    assert (report.verdict, report.mixed) == ("equal up to sign", ["PC1", "PC2"])
    assert not ps.compare(replace(mixed, x=fit.x), fit)


def test_a_cut_through_a_tie_passes():
    x = TABLES["tied"]
    r_fit = bridge.evaluate("prcomp(x, rank. = 3)", {"x": x})
    ps.assert_parity(ps.prcomp(x, rank=3), r_fit)
    ps.assert_parity(ps.prcomp(x, rank=3, solver="truncated"), r_fit, data=x)


@pytest.mark.parametrize("with_data", [False, True])
def test_a_tie_across_the_cut_does_not_excuse_a_smaller_axis(with_data):
    x = with_spectrum([3, 2, 2, 1])
    fit, r_fit = ps.prcomp(x), bridge.evaluate("prcomp(x, rank. = 2)", {"x": x})
    for second, right in ((2, True), (3, False)):
        rotation, scores = (t.iloc[:, [0, second]].to_numpy() for t in (fit.rotation, fit.x))
        cut = replace(fit, rotation=pd.DataFrame(rotation), x=scores)
        assert ps.compare(cut, r_fit, data=x if with_data else None).ok is right


@pytest.mark.filterwarnings("ignore:.*blocks")
@pytest.mark.parametrize("with_data", [False, True])
def test_a_tie_beyond_both_sides_is_found_in_the_table(with_data):
    table = np.kron(np.eye(3), COUNTS[:3, :2])
    r_fit = bridge.evaluate("MASS::corresp(x, nf = 1)", {"x": table})
    fit, data = ps.quant3(table), table if with_data else None

    def first_axis(rows, columns):
        return replace(fit, cor=fit.cor[:1], rscore=rows.iloc[:, :1], cscore=columns.iloc[:, :1])

    ps.assert_parity(first_axis(turned(fit.rscore, 0.3), turned(fit.cscore, 0.3)), r_fit, data=data)
    third = first_axis(fit.rscore.iloc[:, 2:] * fit.cor.iloc[2], fit.cscore.iloc[:, 2:])
    assert not ps.compare(third, r_fit, data=data)


def test_exact_signs_forbid_a_flip():
    fit, _ = fits("plain", False)
    flipped = replace(fit, rotation=-fit.rotation, x=-fit.x)
    assert ps.compare(flipped, fit).flipped == list(fit.rotation.columns)
    assert not ps.compare(flipped, fit, signs="exact")


def test_a_wrong_centre_or_label_is_caught():
    r_fit = bridge.evaluate("prcomp(USArrests)")
    table = bridge.evaluate("USArrests")
    ps.assert_parity(ps.prcomp(table), r_fit)
    assert "center" in ps.compare(ps.prcomp(table + 1e-6), r_fit).differences[0].path
    assert not ps.compare(ps.prcomp(table.rename(index={"Ohio": "Utah"})), r_fit)


def test_the_eigen_solver_is_judged_on_variances_and_says_what_it_lost():
    x = TABLES["condition 1e12"]
    with pytest.warns(ps.PysideWarning, match="loses their digits"):
        fit = ps.prcomp(x, solver="eig")
    r_fit = fits("condition 1e12", False)[1]
    assert "Lost to rounding" in ps.assert_parity(fit, r_fit, data=x).notes[0]
    assert not ps.compare(replace(fit, solver="auto"), r_fit, data=x)
    assert not ps.compare(replace(fit, sdev=fit.sdev * (1 + 1e-12)), r_fit)


@pytest.mark.parametrize(
    "call",
    [
        "princomp(x)",
        "princomp(covmat = cov(x))",
        "summary(prcomp(x, scale. = TRUE))",
        "prcomp(~ ., as.data.frame(rbind(x, NA)), na.action = na.exclude)",
        "prcomp(x, retx = FALSE)",
        "eigen(cov(x))",
        "eigen(x[1:5, ])",
        "svd(x)",
        "svd(x, nu = 7, nv = 2)",
        "svd(x, nv = 0)",
        "MASS::corresp(round(abs(x) * 9))",
        "ca::ca(round(abs(x) * 9))",
    ],
)
def test_r_results_agree_with_themselves_and_not_with_other_data(call):
    other = PLAIN.copy()
    other[0, 0] += 1
    result, different = (bridge.evaluate(call, {"x": x}) for x in (PLAIN, other))
    ps.assert_parity(result, result, strict=True)
    assert not ps.compare(different, result)


def test_numpy_and_scikit_learn_results_are_fits():
    r = bridge.evaluate("list(svd = svd(x), eigen = eigen(cov(x)), pca = prcomp(x))", {"x": PLAIN})
    svd = np.linalg.svd(PLAIN, full_matrices=False)
    ps.assert_parity(svd, r["svd"], data=PLAIN)
    assert not ps.compare(svd._replace(U=-svd.U), r["svd"])
    values, vectors = np.linalg.eigh(np.cov(PLAIN.T))
    ps.assert_parity({"values": values[::-1], "vectors": -vectors[:, ::-1]}, r["eigen"])
    assert "first 2 axes" in ps.assert_parity(PCA(2).fit(PLAIN), r["pca"]).notes[0]


def test_the_wrong_data_is_refused():
    with pytest.raises(ps.PysideError, match="59 x 5"):
        ps.compare(*fits("plain", False), data=PLAIN[1:])


@pytest.mark.parametrize("with_data", [False, True])
def test_the_scale_that_r_inherits_from_a_scaled_matrix_is_no_difference(with_data):
    r_fit, z = bridge.evaluate("z <- scale(USArrests / 1e6); list(prcomp(z), z)")
    data = z if with_data else None
    ps.assert_parity(ps.prcomp(z.to_numpy()), r_fit, data=data)
    assert not ps.compare(ps.prcomp(z.to_numpy() * 2), r_fit, data=data)
    transposed = bridge.evaluate("prcomp(t(scale(USArrests)))")
    ps.assert_parity(transposed, transposed, strict=True)


def test_scores_beyond_the_axes_are_a_difference():
    fit = ps.prcomp(PLAIN, rank=2)
    assert not ps.compare(replace(fit, x=ps.prcomp(PLAIN).x), fit)
