import datetime

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyside import PysideError, bridge
from pyside.rtypes import Formula, Matrix, RArray, RList

SURVIVORS = [
    "NULL",
    "c(a = NA, b = NaN, c = -Inf, a = 1e-310)",
    "c(TRUE, NA)",
    "c(1L, NA, .Machine$integer.max)",
    "c('身長', NA, '', 'NA')",
    "character()",
    "1i",
    "as.raw(0:2)",
    "factor(c('b', NA, 'a'), levels = c('b', 'unused', 'a'), ordered = TRUE)",
    "addNA(factor(c('a', NA)))",
    "as.Date(c('2024-02-29', NA))",
    "as.POSIXct('2024-02-29 10:30', tz = 'Asia/Tokyo')",
    "matrix(c(1L, NA, 3L, 4L), 2)",
    "matrix(c('a', NA), 1)",
    "matrix(0, 0, 3)",
    "matrix(list(1, 'a', NULL, 2:3), 2)",
    "state.x77",
    "scale(USArrests)",
    "HairEyeColor",
    "table(mtcars$cyl)",
    "table(mtcars$cyl, mtcars$am)",
    "dist(matrix(1:6, 3))",
    "ts(c(1, 2, 3), start = 2000)",
    "iris",
    "iris[c(3, 5), ]",
    "head(iris)",
    "iris[0, ]",
    "data.frame()",
    "airquality",
    "data.frame(`身長(cm)` = 1:2, a = c('x', NA), a = c(NA, TRUE), check.names = FALSE)",
    "data.frame(at = as.POSIXct('2020-01-01 10:00', tz = 'UTC'), on = as.Date('2020-01-01'))",
    "list(a = 1, a = list(), 2)",
    "prcomp(USArrests)",
    "summary(iris)",
    "quote(f(`a b`, 1))",
]


@pytest.mark.parametrize("code", SURVIVORS)
def test_r_value_comes_back_identical(code):
    assert bridge.evaluate(f"identical(x, {code})", {"x": bridge.evaluate(code)}) is True


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("state.x77", Matrix),
        ("matrix(1:4, 2)", np.ndarray),
        ("HairEyeColor", RArray),
        ("c(a = 1)", pd.Series),
        ("list(a = 1)", dict),
        ("lm(mpg ~ wt, mtcars)", RList),
        ("y ~ x", Formula),
        ("mean", bridge.Opaque),
        ("globalenv()", bridge.Opaque),
        ("expression(a)", bridge.Opaque),
        ("getClass('numeric')", bridge.Opaque),
        ("formals(function(a, b = 1) 1)", dict),
    ],
)
def test_any_r_value_has_a_python_form(code, kind):
    assert type(bridge.evaluate(code)) is kind


def test_missing_integers_are_missing():
    assert bridge.evaluate("c(1L, NA)").tolist() == [1, pd.NA]
    assert bridge.evaluate("airquality")["Ozone"].isna().sum() == 37


def test_matrix_columns_are_spread_as_r_prints_them():
    frame = bridge.evaluate("d <- data.frame(a = 1:2); d$z <- scale(d$a); d$m <- diag(2); d")
    assert list(frame) == ["a", "z", "m.1", "m.2"]
    assert frame["m.2"].tolist() == [0, 1]


@pytest.mark.parametrize(
    ("value", "code"),
    [
        (np.array([1, np.nan]), "c(1, NA)"),
        (np.array([2**31, -(2**53)]), "c(2^31, -2^53)"),
        (np.array([-(2**31)]), "-2^31"),
        (2**60, "2^60"),
        (np.array([7], dtype=np.uint64), "7L"),
        (np.array([1.5, 2], dtype=">f4"), "c(1.5, 2)"),
        (np.arange(12.0).reshape(3, 4)[::2, 1::2], "rbind(c(1, 3), c(9, 11))"),
        (np.ma.array([1.0, 2.0], mask=[0, 1]), "c(1, NA)"),
        (pd.Categorical([10, None, 2]), "factor(c(10, NA, 2))"),
        (pd.array(["a", None], dtype="string[pyarrow]"), "c('a', NA)"),
        (pd.array([1, None], dtype="Int8"), "c(1L, NA)"),
        (datetime.date(2024, 2, 29), "as.Date('2024-02-29')"),
        (datetime.datetime(2024, 2, 29, 10, 30), "as.POSIXct('2024-02-29 10:30', tz = 'UTC')"),
        (pd.DataFrame([[1.0, 2.0]], columns=["a", "a"]), "setNames(data.frame(1, 2), c('a', 'a'))"),
        ('"); stop("', "'\"); stop(\"'"),
    ],
)
def test_python_value_arrives_as(value, code):
    assert bridge.evaluate(f"identical(x, {code})", {"x": value}) is True


def test_repeated_row_labels_survive():
    frame = pd.DataFrame({"体重": [1.0, 2.0]}, index=["佐藤", "佐藤"])
    assert bridge.evaluate("x", {"x": frame}).index.tolist() == ["佐藤", "佐藤"]


def test_large_array_keeps_its_layout():
    x = np.random.default_rng(0).normal(size=(5000, 7))
    np.testing.assert_array_equal(bridge.evaluate("t(x)", {"x": x}), x.T)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.floats(allow_nan=False), min_size=2),
    st.text(st.characters(codec="utf-8", min_codepoint=1)),
)
def test_numbers_and_text_are_exact(numbers, text):
    back = bridge.evaluate("list(x, y)", {"x": np.array(numbers), "y": text})
    assert (back[0].tobytes(), back[1]) == (np.array(numbers).tobytes(), text)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (pd.DataFrame({"id": [2**53 + 1]}), 'x: column "id": R would change the integer'),
        (np.array([2**64 - 1], dtype=np.uint64), "R would change the integer"),
        (object(), "x: A Python object has no form in R"),
    ],
)
def test_what_r_cannot_hold_is_refused(value, message):
    with pytest.raises(PysideError, match=message):
        bridge.evaluate("x", {"x": value})


def test_handles_carry_functions_back():
    with bridge.Session(handles=True) as r:
        adder = r.evaluate("n <- 2; function(x) x + n")
        assert r.evaluate("f(1)", {"f": adder}) == 3
    with pytest.raises(bridge.RError, match="only to the session that it came from"):
        bridge.evaluate("f(1)", {"f": adder})


def test_list_that_is_nested_too_deep_is_refused():
    endless = []
    endless.append(endless)
    with pytest.raises(PysideError, match="contains itself"):
        bridge.evaluate("1", {"x": endless})
    with pytest.raises(PysideError, match=r"nested too deep|C stack"):
        bridge.evaluate("x <- list(); for (i in 1:2000) x <- list(x); x")
