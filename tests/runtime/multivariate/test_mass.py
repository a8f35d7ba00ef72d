from tests.runtime.multivariate.support import same_output, same_values

SETUP = """
corresp <- MASS::corresp
mca <- MASS::mca
caith <- MASS::caith
farms <- MASS::farms
quine <- MASS::quine
lda <- MASS::lda
flowers <- iris
air <- transform(airquality, part = cut(Day, 3))
"""

test_values = same_values(
    """
    corresp(caith)
    corresp(caith, nf = 3)
    corresp(im, 2)
    corresp(nm, nf = 2)
    corresp(unclass(tab))$cor
    corresp(~ Age + Eth, data = quine)
    corresp(farms$Mois, farms$Use, nf = 2)
    corresp(caith, nf = 4)$cor
    corresp(caith, nf = 5)  # error
    corresp(rbind(im, 0))  # error
    mca(farms)
    mca(farms, nf = 3)
    mca(data.frame(farms[1:2], Use = factor(sub("U1", "", farms$Use))))$cs
    predict(mca(farms), farms[3:5, ])
    predict(mca(farms[-1]), farms[1], type = "factor")
    predict(mca(farms), farms[-1])  # error
    lda(Species ~ ., flowers, prior = c(0.2, 0.3, 0.5), method = "mle")
    lda(Month ~ Ozone + part, air)
    lda(flowers[1:4], flowers$Species, subset = 1:100)
    lda(cbind(flowers[1:2], both = flowers[, 1] + flowers[, 2]), flowers$Species)
    set.seed(1); list(predict(lda(Species ~ ., flowers)), runif(1))
    set.seed(1); predict(lda(Month ~ Ozone + part, air), air[1:8, ], rep(0.2, 5), dimen = 1)
    set.seed(1); predict(lda(flowers[1:4], flowers$Species), c(1, 2, 3, 4))
    set.seed(1); lda(Species ~ ., flowers, CV = TRUE)
    set.seed(1); lda(air[3:4], air$part, c(0.2, 0.3, 0.5), method = "mle", CV = TRUE)
    lda(flowers[1:4], flowers$Species, prior = c(1, 1, 1))  # error
    lda(cbind(flowers[1:4], 1), flowers$Species)  # error
    """,
    SETUP,
    ignore=["call", "terms"],
)

test_printing = same_output(
    """
    corresp(caith)
    corresp(im, nf = 2)
    corresp(~ Age + Eth, data = quine)
    corresp(farms$Mois, farms$Use)
    print(mca(farms, nf = 5))
    print(lda(Species ~ ., flowers))
    print(lda(nm, seq_len(n) > 3), digits = 3)
    """,
    SETUP,
)
