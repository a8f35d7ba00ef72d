import numpy as np
import pytest

from pyside import bridge
from pyside import runtime as rt
from pyside.errors import PysideError
from tests.runtime.against_r import agrees_with_r

# A closing runif(1) shows that both sides took the same number of words.
test_uniform_draws_and_samples_are_identical = agrees_with_r(
    """
    set.seed(z); runif(20000)
    set.seed(-z); c(runif(v, -1, w), runif(3, 2, c(2, 3, 1)), runif(0), runif(1))
    set.seed(z + 0.7); list(sample(n), sample(v), sample(nv, 3), sample(f), sample(l), runif(1))
    set.seed(z); list(sample(s, 30, TRUE), sample(1), sample(0), sample(5, 0), sample(dn))
    set.seed(z); list(sample(150, 150 * 0.71), sample(1024), sample(1025), runif(1))
    set.seed(z); list(sample(70000), sample(65536, 9), sample(40000, 9000), runif(1))
    set.seed(z); list(sample.int(2e7, 20000), sample.int(1e9, 50, replace = TRUE), runif(1))
    set.seed(z); list(sample(n, 50, TRUE, w), sample(n, prob = w), sample(n, 1, prob = w))
    set.seed(z); list(sample(n, 50, TRUE, abs(i)), sample(20, 9, prob = rep(1:2, 10)), runif(1))
    set.seed(z); list(sample(2, 20, TRUE, c(0.5, 0.5)), sample(3, 20, TRUE, rep(1, 3)))
    set.seed(z); list(sample(300, 500, TRUE, runif(300)), runif(1))
    set.seed(z); list(sample(40000, 500, TRUE, runif(40000)), runif(1))
    set.seed(z); list(sample(300, 1, prob = runif(300)), sample(300, 9, TRUE, rep(1, 300)))
    set.seed(z); list(rbinom(900, 1, 0.5), rbinom(900, 0:40, c(0, 0.3, 0.9, 1)), runif(1))
    set.seed(z); list(runif(1, w), runif(1, 2, 5), runif(2, 3, 3), runif(2, 3, 1), runif(1))
    set.seed(z); list(sample(5.5, 20, TRUE), sample(3e9, 3), sample(2000, 1), runif(1))
    set.seed(z); list(rbinom(4, c(5, 2.5, Inf), c(NA, 0.5, 0.1, 0.3)), rbinom(1, 9, 0.2), runif(1))
    set.seed(z); list(rbinom(20000, 60, 0.5), rbinom(20000, 500, 0.9), rbinom(9000, 1e6, 0.3))
    set.seed(z); list(rbinom(9000, 0:299, runif(9000)), rbinom(1, 100, 0.5), runif(1))
    set.seed(z); list(rpois(2000, 0.3), rpois(2000, 9.99), rpois(50, c(0, w)), runif(1))
    set.seed(z); list(rpois(20000, 10), rpois(5000, 17.3), rpois(2000, 1e6), runif(1))
    set.seed(z); list(rpois(5000, runif(5000, 0, 30)), rpois(1, 20L), rpois(2, 3e9), runif(1))
    set.seed(z); list(rpois(9, c(NA, 50, -1, 0, Inf, 2)), rpois(0, 1), runif(1))
    set.seed(2^31)  # error
    sample(3, 4)  # error
    sample(3, 2, prob = c(1, 0, 0))  # error
    sample(3, prob = 1:2)  # error
    runif(-1)  # error
    set.seed(NA)  # error
    """,
    setup="z <- sample(1e6, 1)",
    rtol=0,
)

test_continuous_draws = agrees_with_r(
    """
    set.seed(n); rnorm(20000)
    set.seed(n); c(rnorm(20, v, w), rnorm(4, 1, c(0, 1, -1, NA)), runif(1))
    set.seed(n); c(rexp(9000, w), rexp(2, c(0, Inf)), rlnorm(2), runif(1))
    set.seed(n); list(jitter(i), jitter(nv, amount = 0), jitter(numeric(0)))
    set.seed(n); MASS::mvrnorm(5, 1:p, sq)
    set.seed(n); MASS::mvrnorm(1, c(a = 1, b = 2), matrix(c(2, 1, 1, 3), 2))
    set.seed(n); MASS::mvrnorm(20, 1:p, sq, empirical = TRUE)
    """,
    rtol=1e-13,
)


def test_the_stream_passes_to_r_and_back():
    rt.set_seed(5)
    expected = rt.runif(9)
    rt.set_seed(5)
    first = rt.runif(3)
    code = 'assign(".Random.seed", state, globalenv()); list(runif(3), .Random.seed)'
    second, state = bridge.evaluate(code, {"state": rt.random_state.export()})
    rt.random_state.restore(state)
    np.testing.assert_array_equal(np.r_[first, second, rt.runif(3)], expected)


def test_other_generators_are_refused():
    with pytest.raises(PysideError, match="Rejection"):
        rt.set_seed(1, sample_kind="Rounding")
    with pytest.raises(PysideError, match="RNGkind"):
        rt.random_state.restore(np.arange(7))
