from tests.runtime.against_r import agrees_with_r

SETUP = """
metrics <- c("euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski")
linkages <- c("ward.D", "ward.D2", "single", "complete", "average", "mcq", "median", "centroid")
tied <- matrix(sample(0:3, 180, TRUE), 60)
rounded <- round(matrix(runif(600), 60), 1)
"""

test_values = agrees_with_r(
    """
    lapply(metrics, function(k) list(dist(nm, k, p = 3), dist(mna, k), dist(tied, k)))
    list(dist(v), dist(nv), dist(dn, "man", TRUE, TRUE), dist(c(1, NA, 3)), dist(1:2))
    list(as.matrix(dist(m)), as.matrix(dist(nm)), as.dist(sq), as.dist(im[1:p, ], diag = TRUE))
    list(round(dist(nm), 2), dist(m)^2, max(dist(m)), as.vector(dist(m)), as.dist(1 - cor(dn)))
    dist(d)
    cutree(m, 2)  # error
    dist(m, "cosine")  # error
    lapply(linkages, function(k) hclust(dist(nm), k))
    lapply(linkages, function(k) hclust(dist(tied), k))
    lapply(linkages, function(k) hclust(dist(rounded), k))
    lapply(linkages, function(k) hclust(dist(tied, "manhattan"), k, rep(1:3, 20)))
    list(hclust(dist(1:2)), hclust(as.dist(sq), "ward"))
    list(cophenetic(hclust(dist(nm))), cophenetic(hclust(dist(tied), "average")))
    hclust(m)  # error
    hclust(dist(c(1, NA, 3)))  # error
    h <- hclust(dist(nm)); list(cutree(h, 3), cutree(h, 1:n), cutree(h, h = c(2.5, 6)))
    h <- hclust(dist(tied)); list(cutree(h, 7), cutree(h, h = 2), cutree(h, 2:3))
    cutree(hclust(dist(m)), 99)  # error
    """,
    SETUP,
    ignore=("call",),
)

test_printing = agrees_with_r(
    """
    dist(nm)
    dist(m * 100, diag = TRUE)
    dist(c(1, NA, 3), upper = TRUE)
    print(dist(nm), digits = 3)
    dist(1)
    h <- hclust(dist(m)); h$call <- NULL; h
    """,
    printed=True,
)
