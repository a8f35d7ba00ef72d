from tests.runtime.against_r import agrees_with_r

test_tests = agrees_with_r(
    """
    shapiro.test(v)
    shapiro.test(v[1:3])
    shapiro.test(v[1:5])
    shapiro.test(c(m))
    apply(nm, 2, shapiro.test)
    lapply(dn, shapiro.test)
    bartlett.test(x ~ g, d)
    bartlett.test(v, f)
    kruskal.test(k ~ f, data = d)
    var.test(v, w, alternative = "less")
    var.test(x ~ g, data = d)
    p.adjust(pnorm(vna))
    p.adjust(pnorm(nv), "BH")
    p.adjust(pnorm(v), "BY")
    p.adjust(pnorm(v), "hochberg")
    p.adjust(pnorm(v), "bonferroni")
    """,
    rtol=1e-9,
)

test_distributions = agrees_with_r(
    """
    c(dbinom(0:3, 3, 0.3), pbinom(i, 5, 0.3, lower.tail = FALSE), dpois(0:3, w[1]), ppois(i, 2))
    c(dunif(v), punif(v, -1, 2), dexp(v, 2), pexp(w, 2), pbeta(0.3, w, 2), qbeta(0.3, w, 2))
    ecdf(vna)(v)
    approx(w, v, c(0, 3, 5))
    approx(i, v, n = 4, rule = 2)
    set.seed(1); rexp(50, w)
    set.seed(1); jitter(i)
    set.seed(1); jitter(nv, amount = 0)
    kappa(nm, exact = TRUE)
    """,
    rtol=1e-10,
)

test_diagnostics = agrees_with_r(
    """
    fit <- lm(y ~ x + g, d); cbind(hatvalues(fit), rstandard(fit), rstudent(fit))
    fit <- lm(y ~ x, d); c(AIC(fit), BIC(fit), nobs(fit), cooks.distance(fit))
    summary(aov(y ~ x + f, d))
    """,
    rtol=1e-9,
)

_FACTORS = "marks <- as.matrix(attitude); cars <- as.matrix(mtcars)"

test_factanal = agrees_with_r(
    """
    factanal(marks, 1)
    factanal(marks, 2, scores = "regression")
    factanal(cars, 2, scores = "Bartlett", rotation = "none")
    factanal(cars, 3, rotation = "promax")
    factanal(covmat = cov(marks), factors = 2, n.obs = 30)
    factanal(cars, 8)  # error
    """,
    _FACTORS,
    seeds=(1,),
    rtol=1e-7,
    ignore=("call",),
)

test_printing = agrees_with_r(
    """
    summary(aov(y ~ x + f, d))
    var.test(v, w)
    """,
    printed=True,
)
