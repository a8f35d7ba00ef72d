from tests.runtime.multivariate.support import same_output, same_values

SETUP = """
arrests <- USArrests
gaps <- USArrests[1:12, ]
gaps[c(2, 12), 1] <- NA
ability <- ability.cov
unrotated <- prcomp(mtcars, scale. = TRUE)$rotation[, 1:3]
"""

test_prcomp = same_values(
    """
    prcomp(m)
    prcomp(dn, scale. = TRUE)
    prcomp(scale(nm))[-3]
    prcomp(scale(nm), center = FALSE)
    prcomp(nm, center = FALSE, retx = FALSE)
    prcomp(nm, center = nm[1, ], scale. = seq_len(p))
    prcomp(arrests, rank. = 2)
    prcomp(arrests, tol = 0.1)
    prcomp(arrests, cor = TRUE)
    prcomp(v)
    prcomp(~ ., data = dn)
    prcomp(~ x + y, data = d, scale. = TRUE)
    prcomp(~ v + w)
    prcomp(~ ., data = gaps)
    prcomp(~ . - Murder, data = gaps)
    prcomp(~ ., data = gaps, na.action = na.exclude)
    summary(prcomp(arrests, rank. = 2))
    predict(prcomp(nm))
    predict(prcomp(arrests, scale. = TRUE), gaps[, 4:1])
    predict(prcomp(m), newdata = m[1:2, ])
    loadings(prcomp(m))
    prcomp(d)  # error
    prcomp(mna)  # error
    prcomp(cbind(v, 1), scale. = TRUE)  # error
    prcomp(y ~ x, data = d)  # error
    prcomp(~ ., data = gaps, na.action = na.fail)  # error
    predict(prcomp(dn), dn[-1])  # error
    predict(prcomp(m), m[1, ])  # error
    """,
    SETUP,
    ignore=["call"],
)

test_princomp = same_values(
    """
    princomp(m)
    princomp(dn, cor = TRUE)
    princomp(nm, scores = FALSE)
    princomp(nm, scale = TRUE)
    princomp(nm, subset = -1)
    princomp(covmat = sq)
    princomp(covmat = ability, cor = TRUE)
    princomp(nm, covmat = list(cov = cov(nm), center = colMeans(nm), n.obs = n))
    princomp(nm, covmat = sq)
    princomp(~ ., data = gaps)
    princomp(~ Murder + Rape, data = gaps, na.action = na.exclude, cor = TRUE)
    summary(princomp(nm), loadings = TRUE)
    princomp(covmat = matrix(c(2, 0.491, 0.4919, 1), 2))
    princomp(covmat = matrix(c(2, 0.5, 0, 1), 2), cor = TRUE)$sdev
    loadings(princomp(nm))
    paste(c(names(princomp(nm)), names(prcomp(~ ., data = gaps))), collapse = " ")
    predict(princomp(nm, cor = TRUE), dn[2:3, ])
    princomp(t(m))  # error
    princomp(covmat = -sq)  # error
    """,
    SETUP,
    ignore=["call"],
)

test_rotations = same_values(
    """
    varimax(unrotated)
    varimax(unrotated, normalize = FALSE, eps = 1e-9)
    varimax(m)
    varimax(m[, 1, drop = FALSE])
    promax(unrotated, m = 3)
    """,
    SETUP,
)

test_printing = same_output(
    """
    prcomp(arrests)
    print(prcomp(nm, rank. = 2), print.x = TRUE, digits = 3)
    summary(prcomp(arrests, scale. = TRUE))
    summary(prcomp(arrests, rank. = 2))
    print(summary(prcomp(m)), digits = 2)
    print(princomp(arrests, cor = TRUE))
    print(princomp(covmat = sq))
    summary(princomp(arrests))
    print(summary(princomp(arrests, cor = TRUE), loadings = TRUE, cutoff = 0.2), digits = 2)
    loadings(princomp(arrests))
    loadings(princomp(m))
    print(varimax(unrotated)$loadings, digits = 2, cutoff = 0.3, sort = TRUE)
    varimax(unrotated)
    """,
    SETUP,
)
