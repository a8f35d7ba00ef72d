"""The runtime's functions beside R's, on large made-up data."""

from functools import cache, partial

import pytest

from benchmarks.timing import timed
from pyside import bridge
from pyside import runtime as rt

SETUP = """
set.seed(1)
m <- matrix(rnorm(2e6), ncol = 10, dimnames = list(NULL, letters[1:10]))
v <- c(m)
d <- as.data.frame(m)
g <- factor(sample(20, nrow(m), replace = TRUE))
x <- matrix(rnorm(4e6), ncol = 20)
z <- x[1:4000, 1:10]
list(m = m, v = v, d = d, g = g, x = x, y = rnorm(nrow(x)), z = z, apart = dist(z))
"""

WORK = {
    "m / rowSums(m)": lambda m, **_: rt.divide(m, rt.row_sums(m)),
    "sweep(m, 2, colMeans(m))": lambda m, **_: rt.sweep(m, 2, rt.col_means(m)),
    "t(m) %*% m": lambda m, **_: rt.matmul(rt.t(m), m),
    "apply(m, 2, sd)": lambda m, **_: rt.apply(m, 2, rt.sd),
    "apply(m, 1, function(x) sum(x^2))": lambda m, **_: rt.apply(
        m, 1, lambda x: rt.sum(rt.power(x, 2)), labelled=False
    ),
    "d[d$a > 0, ]": lambda d, **_: rt.take(d, rt.greater(rt.field(d, "a"), 0), rt.ALL),
    "aggregate(d, list(g), mean)": lambda d, g, **_: rt.aggregate(d, [g], rt.mean),
    "order(v)": lambda v, **_: rt.order(v),
    "round(v, 2)": lambda v, **_: rt.round(v, 2),
    "cumsum(v)": lambda v, **_: rt.cumsum(v),
    "runif(5e6)": lambda **_: rt.runif(5e6),
    "rnorm(5e6)": lambda **_: rt.rnorm(5e6),
    "sample(2e6)": lambda **_: rt.sample(2e6),
    "sample(100, 5e6, TRUE)": lambda **_: rt.sample(100, 5e6, True),
    "dist(z)": lambda z, **_: rt.dist(z),
    "hclust(apart)": lambda apart, **_: rt.hclust(apart),
    "lm(y ~ x)": lambda x, y, **_: rt.lm(rt.formula("y ~ x", {"x": x, "y": y})),
}


@pytest.fixture(scope="module")
def r():
    with bridge.Session() as session:
        session.evaluate(f"variables <<- local({{{SETUP}}}); NULL")
        yield session


@cache
def variables():
    return bridge.evaluate(SETUP)


@pytest.mark.parametrize("language", ["R", "runtime"])
@pytest.mark.parametrize("code", WORK)
def test_function(benchmark, r, code, language):
    if language == "R":
        timed(benchmark, code, "peer", "R", partial(r.evaluate, f"with(variables, {code}); NULL"))
    else:
        timed(benchmark, code, "ours", "runtime", partial(WORK[code], **variables()))
