"""`compare` on plain values: what agrees, and what must not."""

import datetime
import json
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import linalg, sparse

import pyside as ps
from pyside import bridge
from pyside.rtypes import Matrix

TABLE = pd.DataFrame({"a": [1.0, 2.0, 3.0], "b": [4.0, 6.0, 5.0]}, index=["x", "y", "z"])


@pytest.mark.parametrize(
    ("python", "r_code"),
    [
        (0.3, "0.1 + 0.2"),
        (3, "3"),
        (np.float32(0.5), "0.5"),
        (np.array([2.0]), "2"),
        (14.0, "t(1:3) %*% 1:3"),
        (True, "TRUE"),
        ([1, 2, 3], "1:3"),
        (range(1, 4), "c(1, 2, 3)"),
        ([[1, 3], [2, 4]], "matrix(1:4, 2)"),
        (np.arange(8).reshape(2, 2, 2).T, "array(0:7, c(2, 2, 2))"),
        (sparse.eye_array(3), "diag(3)"),
        (np.array([1, np.nan, np.inf]), "c(1, NA, Inf)"),
        (np.ma.array([1, 2], mask=[0, 1]), "c(1L, NA)"),
        (pd.array([True, None]), "c(TRUE, NA)"),
        (np.array([1 + 2j]), "1 + 2i"),
        ({"a": 1, "b": 2}, "c(a = 1, b = 2)"),
        (np.array([1, 2]), "c(a = 1, b = 2)"),
        (["身長", None], 'c("身長", NA)'),
        (pd.Categorical(["u", "v", None]), 'factor(c("u", "v", NA))'),
        (["u", "v"], 'factor(c("u", "v"))'),
        (pd.Categorical([4, 6]), "factor(c(4, 6))"),
        (np.datetime64("2024-02-29"), 'as.Date("2024-02-29")'),
        ([datetime.date(9999, 12, 31), None], 'as.Date(c("9999-12-31", NA))'),
        (pd.Timestamp("2024-02-29 09:00", tz="Asia/Tokyo"), 'as.POSIXct("2024-02-29", "UTC")'),
        (TABLE, 'data.frame(a = 1:3, b = c(4, 6, 5), row.names = c("x", "y", "z"))'),
        (pd.DataFrame({"n": [1, 2], "s": ["p", "q"]}), 'data.frame(n = 1:2, s = c("p", "q"))'),
        (
            pd.DataFrame({"n": [5, 1, 7]}).query("n > 2"),
            "subset(data.frame(n = c(5, 1, 7)), n > 2)",
        ),
        ({"k": [1, "a"], "m": {"z": None}}, 'list(m = list(z = NULL), k = list(1, "a"))'),
        (SimpleNamespace(a=1, p_value=0.5, more=2), "list(a = 1, p.value = 0.5)"),
        ("share 0.30000000000000004 of 1e+05", 'paste("share", 0.3, "of 100000")'),
    ],
)
def test_equal_values_agree(python, r_code):
    assert ps.assert_parity(python, bridge.evaluate(r_code)).verdict == "equal"


@pytest.mark.parametrize(
    ("actual", "expected", "kind"),
    [
        (1.0000001, 1.0, "value"),
        (10**12 + 1, 10**12, "value"),
        (20240101001.0, 20240101002.0, "value"),
        (np.array([20240101001, 7]), np.array([20240101002.0, 7.0]), "value"),
        (np.array([2**60 + 1]), np.array([2**60]), "value"),
        (1.0, np.inf, "value"),
        (np.inf, -np.inf, "value"),
        (1e308, -1e308, "value"),
        ([1.0, np.inf], [2.0, np.inf], "value"),
        (np.array([1e12, 1.5]), np.array([1e12, 1.0]), "value"),
        (np.array([1.0, np.nan]), np.array([1.0, 2.0]), "missing"),
        (np.array([1.0, 2.0]), np.array([1.0, np.nan]), "missing"),
        (np.array(["a", None]), np.array(["a", "NA"]), "missing"),
        (np.nan, np.nan, "empty"),
        (None, None, "empty"),
        ({}, {}, "empty"),
        (np.empty((0, 3)), np.empty((0, 3)), "empty"),
        (None, 1.0, "type"),
        ("1", 1.0, "type"),
        (True, 1.0, "type"),
        (object(), 1.0, "type"),
        (np.ones(3), np.ones((3, 1)), "shape"),
        (1.0, np.ones(3), "shape"),
        ([1.0, "a"], [1.0], "shape"),
        (TABLE.rename(columns={"b": "c"}), TABLE, "label"),
        (TABLE.set_axis(["x", "z", "y"]), TABLE, "label"),
        (pd.Categorical(["u"], ["u", "v"]), pd.Categorical(["u"], ["v", "u"]), "label"),
        ({"a": 1.0}, {"a": 1.0, "b": 2.0}, "absent"),
        ({"a": 1.0, "b": 2.0}, {"a": 1.0}, "extra"),
        (pd.Timestamp("2024-01-01 09:00"), pd.Timestamp("2024-01-01 10:00"), "value"),
        ("PC1  0.62", "PC1 0.62", "value"),
        ("mean 1.5", "mean 1.6", "value"),
        ("id 12345678901", "id 12345678902", "value"),
        ("agent 007", "agent 7", "value"),
        ("R 4.5.10", "R 4.5.1", "value"),
        (-TABLE, TABLE, "value"),
    ],
)
def test_unequal_values_differ(actual, expected, kind):
    report = ps.compare(actual, expected)
    assert not report
    assert [difference.kind for difference in report.differences] == [kind]
    json.dumps(report.as_json(), allow_nan=False)
    with pytest.raises(AssertionError, match="differs from R"):
        ps.assert_parity(actual, expected)


@pytest.mark.parametrize("unit", [1e-200, 1.0, 1e200])
@pytest.mark.parametrize("order", ["C", "F"])
def test_one_wrong_cell_is_found_at_any_scale(unit, order):
    expected = np.asarray(np.random.default_rng(0).normal(size=(3000, 40)) * unit, order=order)
    actual = expected * (1 + 1e-12)
    assert ps.compare(actual, expected).compared == expected.size
    actual[2777, 33] *= 1 + 1e-6
    (difference,) = ps.compare(actual, expected).differences
    assert difference.path == "result[2777, 33]"
    assert (difference.actual, difference.expected) == (actual[2777, 33], expected[2777, 33])
    assert difference.size == abs(actual[2777, 33] - expected[2777, 33])


def test_a_cell_near_zero_is_judged_by_its_own_column():
    expected = np.array([[1.0, 1e-20], [0.0, 2e-20]])
    assert ps.compare(expected + np.array([[0, 0], [1e-16, 0]]), expected)
    assert not ps.compare(expected + np.array([[0, 0], [0, 1e-21]]), expected)


def test_the_caller_sets_the_tolerance():
    assert ps.compare(1.001, 1.0, rtol=1e-2)
    assert ps.compare(1e-17, -3e-17, atol=1e-12)
    assert not ps.compare(0.1 + 0.2, 0.3, rtol=0)


def test_paths_are_code_that_reaches_the_cell():
    def nest(table):
        return {"fits": [SimpleNamespace(table=table, mixed=table.assign(s="t"))]}

    result = nest(TABLE.replace(6.0, 6.5))
    differences = ps.compare(result, nest(TABLE)).differences
    assert [eval(difference.path, {"result": result}) for difference in differences] == [6.5, 6.5]


def test_columns_flip_only_on_request_and_only_whole():
    flipped = TABLE * [1, -1]
    report = ps.compare(flipped, TABLE, signs="columns")
    assert (report.verdict, report.flipped) == ("equal up to sign", ["b"])
    assert not ps.compare(flipped.replace(-6.0, 6.0), TABLE, signs="columns")
    assert ps.compare(-TABLE["a"] * 1e200, TABLE["a"] * 1e200, signs="columns")


def test_the_matrices_of_one_result_flip_together():
    expected = {"weights": TABLE, "scores": TABLE * 2}
    assert ps.compare({"weights": -TABLE, "scores": -TABLE * 2}, expected, signs="columns")
    assert not ps.compare({"weights": -TABLE, "scores": TABLE * 2}, expected, signs="columns")


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (TABLE.to_numpy(), Matrix(TABLE)),
        (TABLE, Matrix(TABLE)),
        (1.0, np.ones((1, 1))),
        (np.array(["u"]), pd.Categorical(["u"])),
        ({"a": 1, "b": 2}, {"b": 2, "a": 1}),
        ("id 100000", "id 1e+05"),
        ("a\n2.50", "a\n2.5"),
    ],
)
def test_strict_also_requires_the_same_form(actual, expected):
    assert ps.compare(actual, expected)
    assert not ps.compare(actual, expected, strict=True)
    assert ps.compare(expected, expected, strict=True)


def test_empty_results_agree_only_on_request():
    assert ps.compare([None, np.nan], [None, pd.NA], allow_empty=True)
    assert not ps.compare(None, np.nan, allow_empty=True)


def test_text_shows_its_first_different_line():
    (difference,) = ps.compare("a\nx 1.0\nb 2", "a\nx 1\nb 3").differences
    assert (difference.actual, difference.expected, difference.detail) == ("b 2", "b 3", "line 3")


def test_numbers_are_shown_with_enough_digits_to_tell_apart():
    assert "1.0000002 against R's 1.0000001" in str(ps.compare(1.0000002, 1.0000001))


@pytest.mark.parametrize("options", [{"signs": "rows"}, {"rtol": -1}, {"atol": np.nan}])
def test_wrong_options_are_refused(options):
    with pytest.raises(ps.PysideError, match=next(iter(options))):
        ps.compare(1, 1, **options)


def test_a_list_that_contains_itself_is_refused():
    loop = {}
    loop["self"] = loop
    with pytest.raises(ps.PysideError, match="contains itself"):
        ps.compare(loop, loop)


def test_values_that_are_all_noise_get_a_hint():
    assert "pass atol" in str(ps.compare(np.array([1e-17, 0]), np.array([-3e-17, 2e-17])))


ANYTHING = st.recursive(
    st.none()
    | st.text(max_size=3)
    | st.floats()
    | arrays(
        st.sampled_from([float, np.float32, np.int64, bool]), array_shapes(min_side=0, max_side=4)
    )
    | arrays(float, array_shapes(min_dims=2, max_dims=2, min_side=0, max_side=4)).map(pd.DataFrame)
    | st.lists(st.sampled_from(["u", "v"]), max_size=3).map(pd.Categorical),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=3,
)
NUMBERS = arrays(float, array_shapes(max_dims=2, min_side=0, max_side=3))
FIELDS = ["sdev rotation x center scale", "cor cscore rscore Freq", "values vectors", "d u v"]
FITS = st.sampled_from(FIELDS).flatmap(
    lambda names: st.tuples(*[st.fixed_dictionaries(dict.fromkeys(names.split(), NUMBERS))] * 2)
)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.tuples(ANYTHING, ANYTHING) | FITS, st.sampled_from(["axes", "columns"]), st.booleans())
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_two_values_give_a_report(pair, signs, strict):
    for actual, expected in (pair, (pair[0], pair[0])):
        report = ps.compare(actual, expected, signs=signs, strict=strict)
        assert json.loads(json.dumps(report.as_json(), allow_nan=False))["ok"] is report.ok
        assert ("agrees" in str(report)) is report.ok


def test_groups_of_truth_values_have_rs_labels():
    in_r = bridge.evaluate("tapply(x$b, x$a > 1, mean)", {"x": TABLE})
    ps.assert_parity(TABLE.groupby(TABLE.a > 1).b.mean(), in_r)


def test_keys_that_are_off_by_one_do_not_pass_for_row_numbers():
    by_year = pd.Series([1.0, 2.0], index=pd.Index([2019, 2021], name="year"))
    in_r = pd.Series([1.0, 2.0], index=["2020", "2022"])
    assert not ps.compare(by_year, in_r)
    assert ps.compare(by_year.rename_axis(None), in_r)


def test_a_fit_without_the_scores_that_r_has_is_different():
    fit = ps.prcomp(TABLE)
    bare = SimpleNamespace(sdev=fit.sdev, rotation=fit.rotation, center=fit.center)
    (difference,) = ps.compare(bare, fit).differences
    assert (difference.path, difference.kind) == ("result.x", "absent")


@pytest.mark.parametrize("wrap", [list, np.array, pd.Series])
def test_a_huge_neighbour_hides_no_gap(wrap):
    assert not ps.compare(wrap([1e20, 1.0]), wrap([1e20, 5000.0]))
    # Variances in mixed units: the rounding of the largest says nothing about the others.
    assert not ps.compare(wrap([1e24 * (1 + 2e-16), 49.0, 0.98]), wrap([1e24, 50.0, 1.0]))


def test_a_rounded_zero_passes_where_it_is_negligible_and_gets_a_hint_where_not():
    report = ps.compare(np.array([1.0, 1e-17]), [1.0, 0.0])
    assert (report.ok, report.notes) == (True, [])
    (note,) = ps.compare(np.array([1e12, 1e-5]), [1e12, 0.0]).notes
    assert "pass atol" in note
    assert ps.compare(np.array([1e12, 1e-5]), [1e12, 0.0], atol=1e-4)


@pytest.mark.parametrize("unit", [1e-200, 1.0, 1e12, 1e200])
def test_cancellation_that_the_column_shows_is_allowed_in_any_units(unit):
    x, y = np.random.default_rng(0).normal(size=(2, 5000)) * unit
    y[:3] = x[:3] * [1, 1 + 1e-13, 1 - 1e-11]
    expected, actual = x / 3 - y / 3, x * (1 / 3) - y / 3
    actual[0] += 2e-16 * unit
    assert ps.compare(actual, expected)
    actual[0] += 1e-11 * unit
    assert not ps.compare(actual, expected)


def test_only_a_column_of_whole_numbers_is_exact():
    expected = np.array([[1e10, 1e10, 1e20], [1.0, 0.5, 1e20]])
    assert ps.compare(expected + np.array([[0, 1, 1e6], [0, 0, 0]]), expected)
    assert not ps.compare(expected + np.array([[1, 0, 0], [0, 0, 0]]), expected)
    assert ps.compare(1e10 + 1, 1e10, rtol=1e-8)


def test_a_list_of_whole_numbers_is_exact():
    assert not ps.compare([10**12 + 1, 2], np.array([10**12, 2]))


def test_a_wide_frame_names_each_column_that_differs():
    expected = pd.DataFrame(np.arange(600.0).reshape(2, -1)).add_prefix("x").assign(n=1, s="t")
    assert ps.compare(expected.copy(), expected).compared == expected.size
    report = ps.compare(expected.assign(x7=0.0, n=2), expected)
    assert [each.path for each in report.differences] == [
        "result['x7'].iloc[1]",
        "result['n'].iloc[0]",
    ]


def test_times_agree_in_any_unit_and_zone():
    times = pd.Series(pd.to_datetime(["2024-02-29 09:00", None]))
    assert ps.compare(times.astype("M8[s]"), times.astype("M8[ns]")).compared == 1
    assert ps.compare(times.dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo"), times)
    (difference,) = ps.compare(times + pd.Timedelta(1, "us"), times).differences
    assert difference.expected == pd.Timestamp("2024-02-29 09:00")


def test_each_library_may_have_its_own_word_for_an_axis():
    in_r, free = TABLE.set_axis(["PC1", "PC2"], axis=1), {"signs": "columns"}
    assert ps.compare(TABLE.set_axis(["pca0", "pca1"], axis=1), in_r, **free)
    assert not ps.compare(TABLE.set_axis(["pca0", "pca1"], axis=1), in_r)
    assert not ps.compare(TABLE.set_axis(["PC2", "PC1"], axis=1), in_r, **free)
    assert not ps.compare(TABLE, in_r, **free)


def test_a_fit_written_as_a_dict_need_not_repeat_its_input():
    in_r = bridge.evaluate("prcomp(x, scale. = TRUE)", {"x": TABLE})
    fit = ps.prcomp(TABLE, scale=True)
    by_hand = {"sdev": fit.sdev, "rotation": fit.rotation, "x": fit.x}
    assert "center, scale" in ps.assert_parity(by_hand, in_r, data=TABLE).notes[0]
    assert not ps.compare(by_hand, in_r, strict=True)
    assert not ps.compare(by_hand | {"center": False}, in_r)
    assert not ps.compare(by_hand | {"x": fit.x + 1}, in_r)
    assert not ps.compare({"sdev": fit.sdev, "rotation": fit.rotation}, in_r)
    counts = ps.quant3(TABLE)
    by_hand = {"cor": counts.cor, "rscore": counts.rscore, "cscore": counts.cscore}
    ps.assert_parity(by_hand, bridge.evaluate("MASS::corresp(as.matrix(x))", {"x": TABLE}))


@pytest.mark.parametrize("method", [ps.prcomp, ps.quant3])
def test_data_in_another_order_does_not_vouch_for_scores_in_that_order(method):
    table = np.random.default_rng(0).integers(1, 9, size=(30, 3))
    swapped = table[[1, 0, *range(2, 30)]]
    report = ps.compare(method(swapped), method(table), data=swapped)
    assert not report
    assert "does not give R's scores" in report.notes[0]


def test_data_with_the_rows_that_r_excluded():
    in_r = bridge.evaluate("prcomp(~., airquality, na.action = na.exclude)")
    ps.assert_parity(in_r, in_r, data=bridge.evaluate("airquality"))


def test_scipys_tuples_are_decompositions_only_beside_rs():
    x = TABLE.to_numpy()
    u, s, vh = linalg.svd(x, full_matrices=False)
    ps.assert_parity((-u, s, -vh), bridge.evaluate("svd(x)", {"x": x}))
    assert not ps.compare((s, -vh), (s, vh))


def test_an_unknown_model_is_told_how_to_be_passed():
    report = ps.compare(type("Model", (), {})(), ps.prcomp(TABLE))
    assert [difference.kind for difference in report.differences] == ["type"]
    assert '{"sdev": ..., "rotation": ..., "x": ...}' in report.notes[0]


@pytest.mark.parametrize(
    ("python", "r"),
    [
        (12.0, 10.0),
        (7.0, 1.0),
        (1.54, 1.5),
        (np.r_[3.5, 1], [3.5, 5]),
        (np.c_[[1, 2, 9], [5.5] * 3], np.c_[[1, 2, 9], [3.5] * 3]),
    ],
)
def test_no_cause_is_read_into_a_coincidence(python, r):
    assert not ps.compare(python, r).causes


@pytest.mark.parametrize(
    ("number", "double"),
    [(Decimal("0.1"), 0.1), (Fraction(1, 3), 1 / 3), (10**30, 1e30), (-(10**400), -np.inf)],
    ids=["decimal", "fraction", "long", "too long"],
)
def test_numbers_that_r_lacks_count_as_the_nearest_double(number, double):
    assert ps.compare(number, double).ok
    assert ps.compare(number, double, strict=True).ok
    assert ps.compare([number, None, 2], np.array([double, np.nan, 2])).ok
    assert ps.compare(pd.DataFrame({"a": [number]}, dtype=object), pd.DataFrame({"a": [double]})).ok
    for other in (7.0, "a", None, {"a": [1]}):
        assert "differ" in str(ps.compare(number, other))


@pytest.mark.parametrize(
    ("actual", "expected"),
    [([1, 1e-20], [1, 5e-17]), ([0.3, 0, 0.04], [0.3, 2e-31, 0.04]), ([2e-15, 0.9], [1e-15, 0.9])],
)
def test_a_tiny_p_value_is_no_rounded_zero(actual, expected):
    assert not ps.compare(np.array(actual), np.array(expected))
    assert not ps.compare(*(pd.DataFrame({"t": -9.0, "p": p}) for p in (actual, expected)))
    assert ps.compare(np.array(actual), np.array(expected), atol=1e-14)


@pytest.mark.parametrize(
    "rounded",
    [[0.5, 0.2, 1e-17], [[9, 1e-17], [1e-17, 0.1]], [-1, 1e-17], [[1e-17, 0.8], [0.6, -0.6]]],
)
def test_eigenvalues_covariances_scores_and_loadings_may_hold_rounded_zeros(rounded):
    expected = np.array(rounded)
    assert ps.compare(np.where(expected == 1e-17, 4e-17, expected), expected)


def test_the_cos2_of_a_balanced_table_agree_though_some_are_rounded_zeros():
    table = pd.DataFrame({"a": list("uvwvuwv"), "b": list("pqrrspq")})
    in_r = bridge.evaluate("FactoMineR::MCA(x, graph = FALSE)$var$cos2", {"x": table})
    assert (in_r < 1e-25).any(axis=None)
    ps.assert_parity(ps.factominer_mca(table).var.cos2, in_r)
