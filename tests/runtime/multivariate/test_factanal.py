from tests.runtime.against_r import agrees_with_r
from tests.runtime.multivariate.support import MODEL_WITHOUT_CALL

SETUP = "marks <- as.matrix(attitude); cars <- as.matrix(mtcars); air <- airquality"

test_factanal = agrees_with_r(
    """
    factanal(marks, 1)
    factanal(marks, 2, scores = "regression")
    factanal(cars, 2, scores = "Bartlett", rotation = "none")
    factanal(cars, 3, rotation = "promax", scores = "regression")
    factanal(covmat = cov(marks), factors = 2, n.obs = 30)
    factanal(covmat = cov.wt(marks), factors = 2)
    factanal(~., 1, air, scores = "regression", na.action = na.exclude)[c("scores", "n.obs")]
    factanal(cars, 2, start = NULL, lower = 0.2)
    factanal(marks, 2, start = rep(0.5, 7))
    factanal(marks, 2, start = 1:3 / 4)  # error
    factanal(air, 1)  # error
    factanal(cbind(marks, marks[, 1]), 1)  # error
    factanal(cars, 8)  # error
    """,
    SETUP,
    seeds=(1,),
    rtol=1e-7,
    ignore=("call",),
)

test_searches_that_meet_a_bound = agrees_with_r(
    """
    factanal(marks, 3)
    factanal(as.matrix(swiss), 2)
    factanal(as.matrix(swiss), 3)
    factanal(state.x77, 3)
    factanal(state.x77, 4)
    factanal(cars, 5)
    factanal(as.matrix(iris[1:4]), 1)
    factanal(state.x77, 2, start = cbind(rep(0.9, 8), 1:8 / 9))$uniquenesses
    """,
    SETUP + "; swiss <- swiss; state.x77 <- state.x77; iris <- iris",
    seeds=(1,),
    rtol=1e-7,
    ignore=("call",),
)

test_printing = agrees_with_r(
    """
    print(factanal(marks, 1))
    print(factanal(cars, 3, rotation = "promax"), digits = 2, sort = TRUE)
    print(factanal(covmat = cor(marks), factors = 2))
    """,
    SETUP + MODEL_WITHOUT_CALL,
    seeds=(1,),
    printed=True,
)
