import numpy as np
import pytest

from pyside.cli.main import main
from pyside.errors import PysideError
from pyside.runtime import psych, psych_screening
from tests.runtime.against_r import agrees_with_r
from tests.runtime.multivariate.support import same_output, same_values

SETUP = """
principal <- psych::principal
judges <- USJudgeRatings[1:7]
cars <- mtcars
air <- airquality[1:4]
"""

test_values = same_values(
    """
    principal(judges, 2)
    principal(cars, nfactors = 4)
    principal(cars, 3, rotate = "promax")
    principal(cars, 2, rotate = "none", scores = FALSE)
    principal(judges)
    principal(judges, 2, method = "Bartlett")
    principal(cor(cars), 3)
    principal(cov(cars), 2, n.obs = 32L)
    principal(air, 2)
    principal(judges, 2, covar = TRUE)
    principal(air, 2, cor = "cov")
    principal(cov(judges), 3, rotate = "promax", n.obs = 43L, covar = TRUE)
    principal(cars[1:6, 1:7], 2)$scores
    """,
    SETUP,
    seeds=[1],
    ignore=["Call", "stats", "valid", "R2"],
)

test_printing = same_output(
    """
    print(principal(judges, 2))
    print(principal(cor(cars)))
    print(principal(cars, 4, rotate = "promax"), digits = 3)
    print(principal(cars, 3), cut = 0.3, sort = TRUE)
    print(principal(cars), sort = TRUE)
    print(principal(cov(cars), 3, covar = TRUE), digits = 3)
    print(principal(cov(judges), 3, rotate = "promax", covar = TRUE))
    print(principal(judges, cor = "cov"))
    principal(cars, 3)$loadings
    psych::describe(d)
    invisible(summary(principal(judges, 2)))
    invisible(summary(principal(cor(cars))))
    """,
    SETUP,
)

test_screening = agrees_with_r(
    """
    psych::KMO(cor(nm))
    psych::KMO(dn)
    psych::cortest.bartlett(cor(nm), n)
    psych::cortest.bartlett(dn)
    psych::describe(d)
    psych::describe(vna)
    list(psych::describe(dn[1]), psych::describe(nm[, 1, drop = FALSE]))
    psych::tr(sq)
    psych::tr(nm)  # error
    list(psych::describe(m), psych::describe(dna), psych::describe(data.frame(days, v)))
    """,
    rtol=1e-9,
    ignore=("Call",),
)

test_parallel_analysis = agrees_with_r(
    """
    set.seed(1); list(parallel(air), runif(1))
    set.seed(1); list(parallel(cbind(m, c(1, rep(0, n - 1))), sim = FALSE), runif(1))
    set.seed(1); list(parallel(cor(air, use = "complete")), parallel(air, 20), parallel(sq, 50))
    set.seed(1); sapply(1:9, function(i) parallel(matrix(rnorm(200), 40), quant = 0.3)$ncomp)
    """.replace("parallel(", 'psych::fa.parallel(fa = "pc", plot = FALSE, n.iter = 3, '),
    "air <- airquality[1:4]; options(mc.cores = 1)",
    seeds=(1,),
    rtol=1e-9,
    ignore=("Call", "fa.values", "omitted"),
)


def test_what_has_no_answer_is_refused():
    with pytest.raises(PysideError, match="no inverse"):
        psych_screening.kmo(np.array([[1.0, 2, 3], [2, 1, 3], [5, 0, 5], [1, 1, 2]]))
    with pytest.raises(PysideError, match="components only"):
        psych.fa_parallel(np.eye(3), 50)


def test_parallel_analysis_prints_and_draws_what_r_does(tmp_path):
    script = tmp_path / "scree.R"
    script.write_text(
        'found <- psych::fa.parallel(USArrests, fa = "pc", n.iter = 3)\n'
        'psych::fa.parallel(cor(USArrests), n.obs = 50, fa = "pc", n.iter = 3)\n'
    )
    assert main(["port", str(script)]) == 0
