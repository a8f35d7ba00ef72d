from tests.runtime.against_r import agrees_with_r
from tests.runtime.multivariate.support import MODEL_WITHOUT_CALL

SETUP = """
e <- data.frame(a = rnorm(40), b = runif(40, 0, 900), f = gl(4, 10), g = c("u", "v"))
e$y <- 3 * e$a + e$b / 300 + rnorm(40)
e$twice <- 2 * e$a
ab <- as.matrix(e[1:2])
spaced <- setNames(e[c("a", "f", "y")], c("a b", "f", "y"))
gaps <- e; gaps$a[c(3, 9)] <- NA; gaps$y[31:40] <- NA
"""

test_values = agrees_with_r(
    """
    lm(y ~ a + b, e)
    lm(y ~ a * f + g, gaps)
    lm(y ~ ., e)[c("coefficients", "residuals", "rank", "df.residual")]
    lm(y ~ 1, e)
    lm(y ~ a, gaps, na.action = na.omit)
    lm(y ~ a, gaps, na.action = na.fail)  # error
    lm(nv ~ w - 1)$residuals
    x <- lm(v ~ nm); list(coef(x), fitted(x), resid(x), x$assign, anova(x))
    coef(lm(y ~ a, e, e$b > 300))
    x <- cbind(w, w^2, w^3); x1 <- m[, 1:2]; list(coef(lm(v ~ x)), coef(lm(v ~ x1 + x)))
    list(summary(lm(y ~ ., e)), summary(lm(y ~ 0 + f + a, gaps)), summary(lm(y ~ 1, e)))
    x <- lm(y ~ ., e); list(vcov(x), confint(x), confint(x, "a", 0.9), deviance(x))
    x <- lm(y ~ a + f, e); list(predict(x), predict(x, gaps[1:9, ]))
    predict(lm(y ~ a + f, e), list(a = 1, f = "2"))
    predict(lm(y ~ 1, e), e[2:3, ])
    x <- lm(y ~ a + g, e); predict(x, e[5:9, ], TRUE, interval = "conf")
    predict(lm(y ~ a + g, e), se.fit = TRUE)
    predict(lm(y ~ a, e), gaps, interval = "prediction", level = 0.8)
    predict(lm(y ~ f, gaps), e)  # error
    predict(lm(y ~ o, cbind(e, o = ordered(e$f))), data.frame(o = "2"))
    predict(lm(y ~ f, e), data.frame(f = ordered(2:3)))
    predict(lm(y ~ a, e), data.frame(a = c("1", "2")))  # error
    x <- aov(y ~ a + twice + b, e); list(coef(x), vcov(x), confint(x))
    anova(lm(y ~ a * f + twice + g, e))
    anova(lm(y ~ a, e), lm(y ~ a + b, e), lm(y ~ a * b + f, e))
    list(coef(lm(y ~ ab * f, e)), coef(lm(y ~ ab:g, e)), anova(lm(y ~ ab * g, e)))
    x <- lm(y ~ ., spaced); list(coef(x), anova(x), predict(x, spaced[1:2, ]))
    lm(y ~ . - a - twice, gaps)[c("coefficients", "residuals")]
    anova(lm(y ~ . - f, spaced), lm(y ~ ., spaced))
    z <- scale(e$y); lm(z ~ a, e)[c("residuals", "effects", "fitted.values")]
    list(resid(lm(y ~ a, e, c(1, 1, 2, 3))), resid(lm(y ~ ab, e, replace(e$a > 0, 1:3, NA))))
    lm(y ~ absent, e)  # error
    lm(v ~ a, e)  # error
    """,
    SETUP,
    rtol=1e-9,
    ignore=("call", "terms", "na.action", "omitted"),
)

test_diagnostics = agrees_with_r(
    """
    fit <- lm(y ~ x + g, d); cbind(hatvalues(fit), rstandard(fit), rstudent(fit))
    fit <- lm(y ~ x, d); c(AIC(fit), BIC(fit), nobs(fit), cooks.distance(fit))
    summary(aov(y ~ x + f, d))
    """,
    rtol=1e-9,
)

test_printing = agrees_with_r(
    """
    print(lm(y ~ ., e))
    print(summary(lm(y ~ a + b, e)))
    print(summary(lm(y ~ ., gaps)))
    print(summary(lm(b ~ g, e)))
    print(summary(lm(y ~ 1, e[1:4, ])))
    print(summary(lm(y ~ a * f, e)), digits = 3)
    anova(lm(y ~ a * f + b, e))
    anova(lm(b ~ g, e))
    summary(aov(y ~ a + g, gaps))
    anova(lm(y ~ a, e), lm(y ~ a + b + f, e))
    """,
    SETUP + MODEL_WITHOUT_CALL,
    printed=True,
)
