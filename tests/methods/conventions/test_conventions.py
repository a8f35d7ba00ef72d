"""What holds without R. The agreement with each package is in the parity suite's cases."""

import dataclasses
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import pyside as ps
from pyside.methods.conventions.ca import ca
from pyside.methods.conventions.factominer_ca import factominer_ca
from pyside.methods.conventions.factominer_mca import factominer_mca
from pyside.methods.conventions.factominer_pca import factominer_pca
from pyside.methods.conventions.mca import mca
from pyside.methods.conventions.mjca import mjca
from pyside.methods.conventions.principal import principal
from pyside.methods.conventions.princomp import princomp
from pyside.methods.conventions.rotation import promax, varimax

RNG = np.random.default_rng(3)
N = 30
ROWS = [f"r{row}" for row in range(N)]
NUMBERS = pd.DataFrame(RNG.normal(size=(N, 4)) @ RNG.normal(size=(4, 4)), ROWS, list("abcd"))
COUNTS = pd.DataFrame(RNG.poisson(6, (N, 4)) + 1, ROWS, list("abcd"))
ANSWERS = pd.DataFrame({q: RNG.choice([f"{q}1", f"{q}2", f"{q}3"], N) for q in "abc"}, ROWS)
FITS = [
    (princomp, NUMBERS),
    (principal, NUMBERS),
    (factominer_pca, NUMBERS),
    (factominer_ca, COUNTS),
    (ca, COUNTS),
    (factominer_mca, ANSWERS),
    (mca, ANSWERS),
    (mjca, ANSWERS),
]


def assert_equal_up_to_sign(actual, expected):
    actual, expected = np.asarray(actual), np.asarray(expected)
    assert_allclose(actual * np.sign((actual * expected).sum(axis=0)), expected, atol=1e-10)


@pytest.mark.parametrize(("analyse", "table"), FITS)
def test_a_result_is_frozen_picklable_and_printable(analyse, table):
    given = table.copy()
    fit = analyse(given)
    pd.testing.assert_frame_equal(given, table)
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(fit, dataclasses.fields(fit)[0].name, None)
    assert repr(pickle.loads(pickle.dumps(fit))) == repr(fit)
    assert "Cumulative Proportion" in repr(fit)
    assert 0 < fit.cumulative.iloc[-1] <= 1 + 1e-12


@pytest.mark.parametrize(("analyse", "table"), FITS)
def test_arrays_and_nested_lists_give_what_a_frame_gives(analyse, table):
    for bare in (table.to_numpy(), table.to_numpy().tolist()):
        assert_allclose(analyse(bare).eigenvalues, analyse(table).eigenvalues)


@pytest.mark.parametrize(("analyse", "table"), FITS)
@pytest.mark.parametrize("broken", [lambda t: t.iloc[:0], lambda t: t.iloc[:1], lambda t: "a.csv"])
def test_what_is_no_table_is_refused(analyse, table, broken):
    with pytest.raises(ps.PysideError):
        analyse(broken(table))


def test_the_pcas_relate_to_prcomp_as_the_manual_says():
    base, widen = ps.prcomp(NUMBERS, scale=True), np.sqrt(N / (N - 1))
    assert_equal_up_to_sign(princomp(NUMBERS, cor=True).scores, base.x * widen)
    assert_allclose(princomp(NUMBERS).sdev, ps.prcomp(NUMBERS).sdev / widen)
    assert_allclose(princomp(covmat=NUMBERS.cov()).sdev, ps.prcomp(NUMBERS).sdev)
    facto = factominer_pca(NUMBERS)
    assert_equal_up_to_sign(facto.ind.coord, base.x * widen)
    assert_equal_up_to_sign(facto.var.coord, base.loadings)
    psych = principal(NUMBERS, 4, rotate="none")
    assert_equal_up_to_sign(psych.loadings, base.loadings)
    assert_equal_up_to_sign(psych.scores, base.x / base.sdev)


def test_the_correspondence_analyses_relate_to_quant3_as_the_manual_says():
    base = ps.quant3(COUNTS)
    assert_equal_up_to_sign(ca(COUNTS).rowcoord, base.rscore)
    assert_equal_up_to_sign(factominer_ca(COUNTS).col.coord, base.cscore * base.cor)
    base, unit = ps.quant3(pd.get_dummies(ANSWERS), axes=2), 3 * np.sqrt(N)
    assert_equal_up_to_sign(factominer_mca(ANSWERS, 2).var.coord, base.cscore * base.cor)
    assert_equal_up_to_sign(mjca(ANSWERS).colcoord.iloc[:, :2], base.cscore)
    fit = mca(ANSWERS)
    assert_equal_up_to_sign(fit.rs, base.rscore * base.cor / unit)
    assert_equal_up_to_sign(fit.cs, base.cscore / unit)
    assert_equal_up_to_sign(fit.fs, base.rscore / base.cor / unit)


@pytest.mark.parametrize(
    ("analyse", "table"), [(factominer_pca, NUMBERS), (factominer_mca, ANSWERS)]
)
def test_a_weight_of_two_is_a_row_given_twice(analyse, table):
    weights = np.arange(N) % 3 + 1
    weighted, repeated = (
        analyse(table, row_w=weights),
        analyse(table.loc[table.index.repeat(weights)]),
    )
    assert_allclose(weighted.var.coord, repeated.var.coord, atol=1e-10)


@pytest.mark.parametrize("selection", ["d", ["d"], 3, [3], np.array([False, False, False, True])])
def test_a_supplementary_copy_lands_on_its_original(selection):
    fit = factominer_pca(NUMBERS.assign(d=NUMBERS["a"]), quanti_sup=selection)
    assert_allclose(fit.quanti_sup.coord.loc["d"], fit.var.coord.loc["a"])


@pytest.mark.parametrize("constant", [0.1, 1000000.1])
def test_a_constant_column_adds_no_false_component(constant):
    fit = factominer_pca(NUMBERS.assign(e=constant))
    assert_allclose(fit.eigenvalues.iloc[:4], factominer_pca(NUMBERS).eigenvalues)
    assert fit.eigenvalues.iloc[4] == pytest.approx(0, abs=1e-25)


def test_an_offset_costs_no_digits():
    whole = (NUMBERS * 100).round()
    assert_allclose(factominer_pca(whole + 1e12).var.coord, factominer_pca(whole).var.coord)


def test_a_balanced_axis_keeps_its_sign_when_rows_are_shuffled():
    pair = NUMBERS[["a", "b"]]
    for seed in range(10):
        shuffled = factominer_pca(pair.sample(frac=1, random_state=seed))
        assert_allclose(shuffled.var.coord, factominer_pca(pair).var.coord)


def test_mca_of_separate_blocks_gives_their_contrast():
    answers = pd.DataFrame({"a": list("ppqqrrss"), "b": list("tuttvwvv")})
    fit = mca(answers, nf=1)
    assert fit.d.iloc[0] == pytest.approx(1)
    assert_equal_up_to_sign(fit.rs, np.repeat([[1], [-1]], 4, axis=0) / (2 * np.sqrt(8)))


def test_princomp_scores_new_rows_by_name():
    fit = princomp(NUMBERS, cor=True)
    pd.testing.assert_frame_equal(fit.predict(NUMBERS.iloc[:, ::-1]), fit.scores)
    given = princomp(NUMBERS, cor=True, covmat=NUMBERS.cov(ddof=0), center=NUMBERS.mean())
    pd.testing.assert_frame_equal(given.scores, fit.scores)


def test_rotations_keep_what_the_loadings_explain():
    loadings = ps.prcomp(NUMBERS, scale=True, rank=3).loadings
    orthogonal, oblique = varimax(loadings), promax(loadings)
    assert_allclose(orthogonal.loadings @ orthogonal.loadings.T, loadings @ loadings.T)
    phi = np.linalg.inv(oblique.rotmat.T @ oblique.rotmat)
    assert_allclose(np.diag(phi), 1)
    assert_allclose(oblique.loadings @ phi @ oblique.loadings.T.to_numpy(), loadings @ loadings.T)


def with_cell(table, value):
    changed = table.astype(object)
    changed.loc["r2", "b"] = value
    return changed.infer_objects()


@pytest.mark.parametrize(
    ("analyse", "message"),
    [
        (lambda: factominer_pca(with_cell(NUMBERS, np.nan)), "column's mean"),
        (lambda: factominer_ca(COUNTS.assign(b=0)), "Empty columns .*: b"),
        (lambda: mca(with_cell(ANSWERS, None)), "mark no category"),
    ],
)
def test_a_package_s_repair_of_the_data_is_announced(analyse, message):
    with pytest.warns(ps.PysideWarning, match=message):
        analyse()


@pytest.mark.parametrize(
    ("analyse", "message"),
    [
        (lambda: princomp(NUMBERS.iloc[:3]), "at least 4 rows"),
        (lambda: princomp(), "needs data"),
        (lambda: princomp(covmat=NUMBERS), "not a symmetric"),
        (lambda: princomp(covmat=[[1, 2], [2, 1]]), "negative eigenvalue -1"),
        (lambda: princomp(NUMBERS, covmat=NUMBERS.cov()), "no means"),
        (lambda: principal(NUMBERS.assign(b=2)), '"b" is constant'),
        (lambda: principal(NUMBERS, 2, rotate="oblimin"), '"varimax", "promax"'),
        (lambda: varimax([[1, 2], [0, 0]]), "Every loading"),
        (lambda: factominer_pca(with_cell(NUMBERS, "n/a")), '"n/a" in row "r2"'),
        (lambda: factominer_pca(with_cell(NUMBERS, np.inf)), 'row "r2", column "b" is infinite'),
        (lambda: factominer_pca(NUMBERS, quanti_sup="z"), "quanti_sup holds 'z'"),
        (lambda: factominer_pca(NUMBERS, quanti_sup=4), "positions from 0 to 3"),
        (lambda: factominer_pca(NUMBERS, quanti_sup="a", quali_sup="a"), "more than once"),
        (lambda: factominer_pca(NUMBERS, quanti_sup=range(4)), "Nothing is left"),
        (lambda: factominer_pca(NUMBERS, row_w=[1, 2]), "2 weights, but 30"),
        (lambda: factominer_pca(NUMBERS, col_w=[1, 0, 1, 1]), '"b" the weight 0'),
        (lambda: factominer_pca(NUMBERS * 1e200), "too large or too small"),
        (lambda: factominer_pca(NUMBERS * 1e-200), "too large or too small"),
        (lambda: factominer_pca(NUMBERS, ncp=0), "ncp=0"),
        (lambda: factominer_ca(with_cell(COUNTS, -1)), 'row "r2", column "b" is negative'),
        (lambda: factominer_ca(COUNTS * 0), "too small"),
        (lambda: factominer_mca(with_cell(ANSWERS, "rare"), ind_sup="r2"), '"rare" is empty'),
        (lambda: mca(pd.DataFrame({"id": range(500_000), "a": 1})), '"id" has 500,000 categ'),
        (lambda: ca(COUNTS.assign(b=0)), 'Column "b" is empty'),
        (lambda: ca(with_cell(COUNTS, np.nan)), "is missing"),
        (lambda: mjca(with_cell(ANSWERS, None)), 'row "r2", column "b" is missing'),
        (lambda: mjca(ANSWERS[["a"]]), "no adjusted axis"),
    ],
)
@pytest.mark.filterwarnings("ignore:Empty")
def test_bad_input_is_refused_with_its_place(analyse, message):
    with pytest.raises(ps.PysideError, match=message):
        analyse()
