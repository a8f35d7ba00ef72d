from tests.runtime.against_r import agrees_with_r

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
    t.test(NULL)  # error
    t.test(y ~ f, d)  # error
    var.test(v, w)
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

test_shapes_spreads_and_adjustments = agrees_with_r(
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
    kruskal.test(c(v, NA), c(g, "z"))
    kruskal.test(list(v, w, NA_real_))  # error
    kruskal.test(v, g[-1])  # error
    var.test(c(v, Inf), w)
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


FISHER = """
    fisher.test(im[1:2, 1:2])
    fisher.test(im[1:2, 1:2]^2, alternative = "less", conf.level = 0.9)
    fisher.test(im[2:3, 1:2] * 40, alternative = "greater")
    fisher.test(matrix(c(3, 0, 1, 4), 2))
    fisher.test(matrix(c(0, 5, 2, 2), 2))
    fisher.test(matrix(c(2, 2, 2, 2), 2))
    fisher.test(b, g)
    fisher.test(im[1:3, 1:3], workspace = 2e6)
    fisher.test(fna, g)
    fisher.test(im[1:6, 1:2])
    fisher.test(-im)  # error
"""
test_fisher = agrees_with_r(FISHER, rtol=1e-8)
test_fisher_printed = agrees_with_r(FISHER, seeds=(1,), printed=True)
