import warnings

import numpy as np
import pytest

from pyside import bridge
from pyside import runtime as rt
from pyside.errors import PysideWarning
from tests.runtime.against_r import agrees_with_r

test_values = agrees_with_r("""
    set.seed(n); list(kmeans(dn, 3), kmeans(nv, 2, nstart = 5), kmeans(m, 1), runif(1))
    set.seed(n); list(kmeans(dist(nm), 2), kmeans(cbind(b, !b), 2), runif(1))
    list(kmeans(nm, nm[1:2, ], nstart = 3), kmeans(dn, dn[2:4, ], algorithm = "Forgy"))
    list(kmeans(1:6, c(1, 2, 99), algorithm = "L"), kmeans(1:6, c(1, 2, 99), algorithm = "M"))
    set.seed(n); x <- kmeans(dn, 3); list(fitted(x), fitted(x, "classes"), fitted(kmeans(v, 2)))
    kmeans(1:6, c(1, 2, 99))  # error
    kmeans(1:6, c(1, 1))  # error
    kmeans(c(1, 1, 2), 3)  # error
    kmeans(v, n)  # error
    kmeans(m, 0)  # error
    kmeans(m, 2, iter.max = 0)  # error
    kmeans(m, m[1:2, -1])  # error
    kmeans(mna, 2)  # error
    kmeans(d, 2)  # error
""")

test_printing = agrees_with_r(
    """
    set.seed(n); kmeans(dn, 3)
    set.seed(n); print(kmeans(m, 2), digits = 3)
    kmeans(1:20, 1:3, iter.max = 1, algorithm = "Lloyd")
    kmeans(1:6, c(1, 2, 99), algorithm = "Lloyd")
    kmeans(c(2, 2), 1)
    """,
    printed=True,
)

# Made-up tables, most of them full of ties.
TRIALS = """
lapply(1:100, function(seed) {
  set.seed(seed)
  n <- sample(c(30, 60, 120), 1)
  cells <- n * sample(c(4, 5, 11), 1)
  x <- switch(seed %% 4 + 1,
    rnorm(cells), rbinom(cells, 1, 0.5), sample(5, cells, TRUE), round(runif(cells), 1))
  given <- list(matrix(x, n), sample(2:7, 1), sample(c(2, 10), 1), sample(c(1, 4), 1), algorithm)
  set.seed(seed)
  list(given, unclass(suppressWarnings(do.call(kmeans, given))))
})
"""


@pytest.mark.parametrize("algorithm", ["Hartigan-Wong", "Lloyd", "MacQueen"])
def test_ties_are_settled_as_in_r(algorithm):
    for seed, (given, expected) in enumerate(bridge.evaluate(TRIALS, {"algorithm": algorithm}), 1):
        rt.set_seed(seed)
        with warnings.catch_warnings(action="ignore"):
            fit = rt.kmeans(*given)
        assert (fit.iter, fit.ifault) == (expected["iter"], expected["ifault"]), seed
        np.testing.assert_array_equal(fit.cluster, expected["cluster"], err_msg=str(seed))
        np.testing.assert_allclose(fit.withinss, expected["withinss"], rtol=1e-13)


def test_the_quick_stage_gives_up_where_r_does():
    x, centres, expected = bridge.evaluate("""
        x <- as.numeric(1:5000)
        centres <- 175 * (1:20)
        list(x, centres, unclass(suppressWarnings(kmeans(x, centres))))
    """)
    with pytest.warns(PysideWarning, match="out of transfers"):
        fit = rt.kmeans(x, centres)
    assert fit.ifault == expected["ifault"] == 4
    np.testing.assert_array_equal(fit.cluster, expected["cluster"])


@pytest.mark.parametrize("unit", [1, 1e-160])
def test_a_long_run_of_lloyds_algorithm_ends_where_rs_does(unit):
    x = unit * np.random.default_rng(0).normal(size=(6000, 3))
    expected = bridge.evaluate("unclass(kmeans(x, x[1:6, ], 300, algorithm = 'Lloyd'))", {"x": x})
    fit = rt.kmeans(x, x[:6], 300, algorithm="Lloyd")
    assert fit.iter == expected["iter"] > 20
    np.testing.assert_array_equal(fit.cluster, expected["cluster"])
