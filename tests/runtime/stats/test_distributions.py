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
    c(pchisq(-1, NA), pchisq(-1, -1), pnorm(NA), pt(NA, 2))
    c(dbinom(0:3, 3, 0.3), pbinom(i, 5, 0.3, lower.tail = FALSE), dpois(0:3, w[1]), ppois(i, 2))
    x <- 0.3 / 0.1; c(dbinom(x, 5, 0.2), pbinom(x, 5, 0.2), dpois(x, 2), ppois(x, 2))
    c(dunif(v), punif(v, -1, 2), dexp(v, 2), pexp(w, 2), pbeta(0.3, w, 2), qbeta(0.3, w, 2))
    list(ppoints(5), ppoints(50), ppoints(v), ppoints(4, 0), ppoints(0))
    """,
    setup="u <- c(0, 1e-9, runif(5), 1)",
    rtol=1e-11,
)
