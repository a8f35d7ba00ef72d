from tests.runtime.against_r import agrees_with_r

SETUP = """
e <- data.frame(a = rnorm(40), b = runif(40, 0, 900), f = gl(4, 10), g = c("u", "v"))
e$y <- 3 * e$a + e$b / 300 + rnorm(40)
e$twice <- 2 * e$a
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
    list(summary(lm(y ~ ., e)), summary(lm(y ~ 0 + f + a, gaps)), summary(lm(y ~ 1, e)))
    x <- lm(y ~ ., e); list(vcov(x), confint(x), confint(x, "a", 0.9), deviance(x))
    x <- lm(y ~ a + f, e); list(predict(x), predict(x, gaps[1:9, ]))
    predict(lm(y ~ a + f, e), list(a = 1, f = "2"))
    predict(lm(y ~ 1, e), e[2:3, ])
    x <- lm(y ~ a + g, e); predict(x, e[5:9, ], TRUE, interval = "conf")
    predict(lm(y ~ a + g, e), se.fit = TRUE)
    predict(lm(y ~ a, e), gaps, interval = "prediction", level = 0.8)
    predict(lm(y ~ f, gaps), e)  # error
    anova(lm(y ~ a * f + twice + g, e))
    anova(lm(y ~ a, e), lm(y ~ a + b, e), lm(y ~ a * b + f, e))
    lm(y ~ absent, e)  # error
    lm(v ~ a, e)  # error
    """,
    SETUP,
    rtol=1e-9,
    ignore=("call", "terms", "na.action", "omitted"),
)

# A port does not echo the call.
WITHOUT_CALL = """
print <- function(x, ...) {
  lines <- capture.output(base::print(x, ...))
  writeLines(if (lines[2] == "Call:") lines[-(1:3)] else lines)
}
"""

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
    anova(lm(y ~ a, e), lm(y ~ a + b + f, e))
    """,
    SETUP + WITHOUT_CALL,
    printed=True,
)
