import pyside.runtime.ca  # noqa: F401
from tests.runtime.multivariate.support import same_output, same_values

SETUP = """
ca <- ca::ca
mjca <- ca::mjca
cacoord <- ca::cacoord
data(smoke, wg93, package = "ca", envir = environment())
caith <- MASS::caith
farms <- MASS::farms
admissions <- UCBAdmissions
"""
# The signs of mjca's axes turn on rounding; test_orientation.py shows how a port gets R's.
UNSIGNED = 'axes <- grep("coord", names(fit)); fit[axes] <- lapply(fit[axes], abs); fit'

test_values = same_values(
    f"""
    ca(smoke)
    ca(im, nd = 2)
    ca(smoke, suprow = 5, supcol = 2)
    ca(table(farms[1:2]), nd = 1)
    ca(~ Mois + Use, data = farms)
    summary(ca(smoke, suprow = 5))
    summary(ca(matrix(c(5:1, 7:4), 3, dimnames = list(c("X16.24", "a b-c_d", "e"), 1:3))))
    summary(mjca(wg93[1:4], lambda = "Burt"))$scree
    ca(rbind(im, 0))  # error
    cacoord(ca(im))
    cacoord(ca(smoke, nd = 2), "principal", dim = 2:1)
    cacoord(ca(smoke), dim = 2, rows = TRUE, cols = TRUE)
    cacoord(ca(smoke, suprow = 5), "colgreen", rows = TRUE)
    cacoord(ca(smoke), "rowgab", cols = FALSE)
    cacoord(ca(smoke), dim = 4)  # error
    abs(cacoord(mjca(wg93[1:3]), "symbiplot", cols = TRUE))
    fit <- mjca(wg93[1:4]); {UNSIGNED}
    fit <- mjca(wg93, supcol = 5:7, nd = 3); {UNSIGNED}
    fit <- mjca(farms[1:3], lambda = "indicator", reti = TRUE); {UNSIGNED}
    fit <- mjca(farms[1:3], lambda = "Burt", ps = ".", nd = NA); {UNSIGNED}
    fit <- mjca(admissions); {UNSIGNED}
    """,
    SETUP,
    seeds=[1],
    ignore=["call"],
)

test_printing = same_output(
    """
    ca(smoke)
    ca(im, nd = 1)
    ca(smoke + 200)
    ca(smoke, suprow = 5, supcol = 2)
    summary(ca(caith))
    summary(ca(smoke, suprow = 5, nd = 3), columns = FALSE)
    mjca(wg93[1:4])
    mjca(wg93, supcol = 5:7)
    summary(mjca(wg93, supcol = 5:7))
    summary(mjca(wg93[1:4], lambda = "indicator"))
    """,
    SETUP,
)
