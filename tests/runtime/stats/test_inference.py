from tests.runtime.against_r import agrees_with_r

test_distributions = agrees_with_r(
    """
    list(dnorm(nv), dnorm(m, 1, w), dnorm(vna, log = TRUE), dnorm(0:1, 0, 0), dnorm(1, 0, -1))
    list(pnorm(nm, 5, 2), pnorm(30, lower.tail = FALSE), pnorm(-50, log.p = TRUE), pnorm(0, 0, 0))
    list(qnorm(u), qnorm(u, v, 2, FALSE), qnorm(-w, log.p = TRUE), qnorm(2), qnorm(numeric(0)))
    list(dchisq(w, 3), dchisq(0, 1:3), pchisq(v, w), pchisq(400, 9, lower.tail = FALSE))
    list(pchisq(1, 0), pchisq(0, 0), pchisq(Inf, 2), pchisq(1, -1), pchisq(vna, 2))
    list(qchisq(u, 3), qchisq(u, df = 40, lower.tail = FALSE), qchisq(0.95, nv + 9))
    list(dt(v, w), pt(v, w), pt(40, 9, lower.tail = FALSE), pt(v, Inf))
    list(qt(u, 4), qt(u, 2.5, lower.tail = FALSE), qt(0.975, c(1, Inf)))
    list(df(w, 3, 8), pf(v, 2, w), pf(900, 3, 40, lower.tail = FALSE), pf(w, 2, Inf))
    list(qf(u, 3, 9), qf(u, 1, 20, lower.tail = FALSE), qf(0.95, 3, Inf))
    list(ppoints(5), ppoints(50), ppoints(v), ppoints(4, 0), ppoints(0))
    """,
    setup="u <- c(0, 1e-9, runif(5), 1)",
    rtol=1e-11,
)

SETUP = "x <- rnorm(20); y <- x + rnorm(20); y[3] <- NA; u <- runif(20); mpg <- mtcars$mpg"
TESTS = """
    chisq.test(im)
    chisq.test(dn)
    chisq.test(tab)
    x <- im[1:2, 1:2] * 9 + diag(2); chisq.test(x)
    x <- im[1:2, 1:2]; chisq.test(x, correct = FALSE)
    x <- table(f); chisq.test(x)
    x <- im[, 1]; chisq.test(x, p = w, rescale.p = TRUE)
    chisq.test(fna, g)
    chisq.test(-im)  # error
    chisq.test(1:2, p = 1:2)  # error
    t.test(x, mu = 1)
    t.test(x, y)
    t.test(mpg, mu = 20)
    t.test(x, y, "less", var.equal = TRUE, conf.level = 0.9)
    t.test(x, y, "greater", paired = TRUE)
    t.test(y ~ g, data = d)
    t.test(c(1, 1, 1))  # error
    t.test(y ~ f, d)  # error
    cor.test(x, y)
    cor.test(x, y, "greater", conf.level = 0.99)
    cor.test(~ x + y, d)
    cor.test(v[1:3], w[1:3])
    cor.test(x, v)  # error
    cor.test(x, y, method = "spearman")
    cor.test(x, u, "less", "spearman")
    cor.test(v, w, method = "spearman")
    cor.test(i, w, "greater", "spearman", continuity = TRUE)
    cor.test(x, u, method = "kendall")
    cor.test(v, w, "less", "kendall")
    cor.test(i, im[, 1], method = "kendall", continuity = TRUE)
"""
test_tests = agrees_with_r(TESTS, SETUP, rtol=1e-10)
test_printed_tests = agrees_with_r(TESTS, SETUP, printed=True)
