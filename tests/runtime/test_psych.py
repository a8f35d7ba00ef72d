import pyside.runtime.psych  # noqa: F401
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
    principal(cars, 3)$loadings
    invisible(summary(principal(judges, 2)))
    invisible(summary(principal(cor(cars))))
    """,
    SETUP,
)
