import pyside.runtime.factominer  # noqa: F401
from tests.runtime.against_r import agrees_with_r
from tests.runtime.multivariate.support import same_output, same_values

SETUP = """
for (name in c("PCA", "CA", "MCA", "dimdesc")) assign(name, getExportedValue("FactoMineR", name))
data(decathlon, children, poison, package = "FactoMineR", envir = environment())
farms <- MASS::farms
caith <- MASS::caith
flowers <- iris
air <- airquality[1:30, 1:4]
cars <- mtcars
grouped <- cbind(children[1:14, ], g = rep(c("b", "a"), 7))
gaps <- farms
gaps$Use[c(2, 11)] <- NA
awkward <- data.frame(
  a = c("x", "y", "x", "y", NA, "x", "y", "y"), b = c("x", "z", "z", "x", "z", "z", "x", "z"),
  c = c(TRUE, FALSE, TRUE, TRUE, FALSE, FALSE, TRUE, FALSE),
  e = c("n", "k", "n", "k", "k", "n", "n", "n")
)
"""
PCA = "PCA(decathlon, ind.sup = 40:41, quanti.sup = 11:12, quali.sup = 13, graph = FALSE)"
CA = "CA(children, row.sup = 15:18, col.sup = 6:8, graph = FALSE)"
DESCRIBED_CA = "CA(grouped, quanti.sup = 6:8, quali.sup = 9, graph = FALSE)"
MCA = "MCA(poison[1:8], ind.sup = 1:2, quanti.sup = 1:2, quali.sup = 3:4, graph = FALSE)"

test_results = same_values(
    f"""
    {PCA}
    PCA(m, graph = FALSE)
    PCA(dn, ncp = 1, graph = FALSE)
    PCA(t(nm), ncp = 1, graph = FALSE)
    PCA(nm[1:p, ], ncp = 1, graph = FALSE)
    PCA(mna, FALSE, row.w = w / sum(w) / 2, col.w = seq_len(p), graph = FALSE)
    PCA(cbind(dn, f, g), quali.sup = c("f", "g"), row.w = w, graph = FALSE)
    PCA(cbind(dn, f = factor(i > 0, labels = 1:2)), quali.sup = p + 1, graph = FALSE)
    predict(PCA(dn, col.w = seq_len(p), graph = FALSE), dn[2:3, p:1])
    PCA(air, graph = FALSE)
    PCA(cars, quali.sup = c(9, 2), graph = FALSE)$quali.sup[c("coord", "v.test")]
    PCA(d, graph = FALSE)  # error
    PCA(dn, quanti.sup = 9, graph = FALSE)  # error
    {CA}
    {DESCRIBED_CA}
    CA(im, graph = FALSE)
    CA(caith, ncp = 1, graph = FALSE)
    CA(caith[1:2], graph = FALSE)
    CA(rbind(caith, 0), graph = FALSE)
    CA(table(farms[1:2]), graph = FALSE)
    {MCA}
    MCA(gaps, graph = FALSE)
    MCA(data.frame(farms[1:2], Use = factor(sub("U1", "", farms$Use))), graph = FALSE)$var
    MCA(awkward, ncp = 3, graph = FALSE)
    PCA(flowers[1:100, ], quali.sup = 5, graph = FALSE)$call$X
    set.seed(1); list(MCA(farms, level.ventil = 0.2, graph = FALSE), runif(1))
    set.seed(1); list(MCA(farms, level.ventil = 0.3, graph = FALSE)$call$X, runif(1))
    set.seed(2); MCA(farms, 2, 3:4, NULL, c(4, 1), level.ventil = 0.2, row.w = 1:18, graph = F)
    MCA(farms, excl = c(6, 2), graph = FALSE)[c("eig", "ind", "var")]
    MCA(poison, 3, NULL, 1:2, 3:4, c(1, 4), graph = FALSE)[c("var", "quali.sup", "quanti.sup")]
    """,
    SETUP,
    seeds=[1],
    ignore=["call"],
)

# R divides by the root of a mass of 1e-15 for these, which leaves it about eight digits.
test_excluded_categories = agrees_with_r(
    """
    MCA(farms, excl = 2, graph = FALSE)[c("excl", "svd")]
    MCA(farms, excl = c(6, 2), graph = FALSE)$excl
    r <- MCA(farms, excl = c("HF", "M2"), row.w = 1:20, graph = FALSE); list(r$excl, r$call$excl)
    """,
    SETUP,
    seeds=[1],
    rtol=1e-7,
)

test_what_was_analysed = same_values(
    f"""
    {PCA}$call[c("row.w", "col.w", "centre", "ecart.type", "X", "ind.sup", "quanti.sup")]
    {CA}$call[c("marge.col", "marge.row", "row.w", "N", "row.sup", "col.sup")]
    {MCA}$call[c("marge.col", "marge.row", "row.w", "N", "ind.sup", "quali", "quali.sup")]
    """,
    SETUP,
    seeds=[1],
)

test_dimdesc = same_values(
    f"""
    dimdesc({PCA})
    dimdesc(PCA(flowers, quali.sup = 5, graph = FALSE), axes = 1:2, proba = 0.2)
    dimdesc(PCA(flowers, quali.sup = 5, row.w = rep(1:3, 50), graph = FALSE))
    dimdesc(PCA(flowers, quali.sup = 5, row.w = rep(1:3, 50) / 300, graph = FALSE))
    dimdesc({MCA})
    dimdesc(MCA(farms, graph = FALSE))
    dimdesc(CA(caith, graph = FALSE), 1:2)
    dimdesc(PCA(cbind(flowers[1:4], none = 0, nil = 0), graph = FALSE))
    """,
    SETUP,
    seeds=[1],
    ignore=["call"],
)

test_printing = same_output(
    f"""
    {PCA}
    {CA}
    {DESCRIBED_CA}
    {MCA}
    invisible(summary({PCA}))
    invisible(summary({PCA}, nbelements = Inf, ncp = 2, nb.dec = 2))
    invisible(summary({PCA}, nbind = 0, align.names = FALSE))
    invisible(summary(PCA(decathlon, ind.sup = 1, quanti.sup = 11, quali.sup = 13, graph = FALSE)))
    invisible(summary(PCA(dn[1:2], graph = FALSE)))
    invisible(summary({CA}))
    invisible(summary({DESCRIBED_CA}, nbelements = 3))
    invisible(summary(CA(caith, row.sup = 1, col.sup = 2, graph = FALSE)))
    invisible(summary({MCA}))
    invisible(summary(MCA(farms, graph = FALSE), nbelements = 2))
    invisible(summary(MCA(farms, excl = c(6, 2), graph = FALSE)))
    dimdesc({MCA}, 1:2)
    dimdesc(PCA(cbind(dn, none = 0), graph = FALSE), 1:2)
    dimdesc(CA(caith, graph = FALSE))
    """,
    SETUP,
)
