from tests.runtime.multivariate.support import same_output, same_values

SETUP = """
corresp <- MASS::corresp
mca <- MASS::mca
caith <- MASS::caith
farms <- MASS::farms
quine <- MASS::quine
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
    """,
    SETUP,
    ignore=["call"],
)

test_printing = same_output(
    """
    corresp(caith)
    corresp(im, nf = 2)
    corresp(~ Age + Eth, data = quine)
    corresp(farms$Mois, farms$Use)
    print(mca(farms, nf = 5))
    """,
    SETUP,
)
