"""The runtime's random numbers, clustering and models beside R's, on large made-up data."""

from functools import cache, partial

import pytest

from benchmarks.timing import timed
from pyside import bridge
from pyside import runtime as rt

SETUP = """
set.seed(1)
x <- matrix(rnorm(4e6), ncol = 20)
z <- x[1:4000, 1:10]
list(x = x, y = rnorm(nrow(x)), z = z, d = dist(z))
"""

WORK = {
    "runif(5e6)": lambda **_: rt.runif(5e6),
    "rnorm(5e6)": lambda **_: rt.rnorm(5e6),
    "sample(2e6)": lambda **_: rt.sample(2e6),
    "sample(100, 5e6, TRUE)": lambda **_: rt.sample(100, 5e6, True),
    "dist(z)": lambda z, **_: rt.dist(z),
    "hclust(d)": lambda d, **_: rt.hclust(d),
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
def test_statistics(benchmark, r, code, language):
    if language == "R":
        timed(benchmark, code, "peer", "R", partial(r.evaluate, f"with(variables, {code}); NULL"))
    else:
        timed(benchmark, code, "ours", "runtime", partial(WORK[code], **variables()))
