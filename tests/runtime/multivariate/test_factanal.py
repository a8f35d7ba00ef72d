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
    factanal(air, 1)  # error
    factanal(cbind(marks, marks[, 1]), 1)  # error
    factanal(cars, 8)  # error
    """,
    SETUP,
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
