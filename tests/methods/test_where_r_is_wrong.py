"""Each deliberate difference in docs/differences.md: what R does, and what is right."""

import numpy as np
import pandas as pd
import pytest

import pyside as ps
from pyside import bridge

X = np.random.default_rng(0).normal(size=(20, 3))


def test_a_constant_column_never_becomes_a_component():
    # Whether R's mean rounds depends on the row count and the processor, so several are tried.
    slipped = bridge.evaluate("""
        fits <- function(n) is.list(try(prcomp(cbind(1:n, 0.1), scale. = TRUE), TRUE))
        Filter(fits, c(6828, 1e4, 1e5))
    """)
    for row_count in np.atleast_1d(slipped).astype(int).tolist():
        with pytest.raises(ps.PysideError, match="constant"):
            ps.prcomp(np.column_stack([np.arange(row_count), np.full(row_count, 0.1)]), scale=True)
    assert np.size(slipped)


def test_scale_refuses_the_constant_column_that_r_turns_into_nan():
    assert np.isnan(bridge.evaluate("scale(c(3, 3, 3))[, 1]")).all()
    with pytest.raises(ps.PysideError, match="constant"):
        ps.scale([3, 3, 3])


def test_r_overflows_to_zero():
    assert not bridge.evaluate("prcomp(x, scale. = TRUE)$sdev", {"x": X * 1e200}).any()


@pytest.mark.parametrize("size", [1e-200, 1e-160, 1e200])
def test_the_unit_changes_no_standardised_result(size):
    ps.assert_parity(ps.prcomp(X * size, scale=True).x, ps.prcomp(X, scale=True).x)
    ps.assert_parity(ps.prcomp(X * size).proportion, ps.prcomp(X).proportion)
    ps.assert_parity(ps.scale(X * size), ps.scale(X))
    for use in ("everything", "pairwise"):
        ps.assert_parity(ps.cor(X * size, use=use), ps.cor(X))
    ps.assert_parity(ps.cor(X * size, X / size), ps.cor(X))


@pytest.mark.parametrize("start", [2**60 + 100, -(2**62), 2**63 + 5])
def test_integers_beyond_a_double_keep_their_differences(start):
    small = pd.DataFrame({"id": np.arange(20), "other": X[:, 0]})
    large = small.assign(id=np.array([start + step for step in range(20)]))
    assert bridge.evaluate("sd(x)", {"x": large["id"].to_numpy(float)}) != pytest.approx(35**0.5)
    fit = ps.prcomp(large)
    ps.assert_parity(fit.x, ps.prcomp(small).x)
    ps.assert_parity(fit.predict(large), fit.x)
    ps.assert_parity(ps.scale(large), ps.scale(small))
    ps.assert_parity(ps.cov(large), ps.cov(small))


def test_a_wide_table_has_an_exactly_null_last_axis():
    assert ps.prcomp(X.T).sdev["PC3"] == 0


def test_junk_axes_are_left_out_or_refused():
    table = np.array([[3, 1, 1], [1, 3, 1], [4, 4, 2], [2, 6, 2]])
    junk = bridge.evaluate("MASS::corresp(x, nf = 3)$cor", {"x": table})
    assert len(junk) == 3
    ps.assert_parity(ps.quant3(table).cor, junk[0])
    with pytest.raises(ps.PysideError, match="2 axes were asked for, and this table has 1"):
        ps.quant3(table, axes=2)


def test_duplicate_names_do_not_confuse_predict():
    frame = pd.DataFrame(X, columns=["a", "a", "b"])
    code = "x <- as.matrix(x); fit <- prcomp(x); max(abs(predict(fit, x) - fit$x))"
    assert bridge.evaluate(code, {"x": frame}) > 1
    fit = ps.prcomp(frame)
    ps.assert_parity(fit.predict(frame), fit.x)
    with pytest.raises(ps.PysideError, match='More than one column "a"'):
        fit.predict(frame.iloc[:, ::-1])


@pytest.mark.filterwarnings("ignore::pyside.PysideWarning")
@pytest.mark.parametrize(
    ("function", "code", "x", "message"),
    [
        (ps.scale, "scale(x)", [[1, 2], [np.inf, 3], [2, 5]], "infinite"),
        (ps.cor, "cor(x)", [[1, 2], [np.inf, 3], [2, 5]], "infinite"),
        (ps.quant3, "MASS::corresp(x)", [[1, 2], [-1, 3], [2, 5]], "negative"),
        (ps.prcomp, "prcomp(x)", [[1, 2]], "1 row"),
    ],
)
def test_what_r_lets_through_is_refused(function, code, x, message):
    assert bridge.evaluate(code, {"x": np.array(x, dtype=float)}) is not None
    with pytest.raises(ps.PysideError, match=message):
        function(x)
