from tests.runtime.multivariate.support import same_output, same_values

test_eigen = same_values("""
    eigen(sq)
    eigen(as.data.frame(sq), symmetric = TRUE)
    eigen(sq, only.values = TRUE)
    eigen(m[1:p, ])
    eigen(m[1:p, ], symmetric = TRUE)
    eigen(diag(c(3, -5, 1)))
    eigen(diag(c(3, -5, 1)), symmetric = FALSE)
    eigen(diag(3))
    eigen(cbind(-1, 2:1))
    eigen(4)
    eigen(m)  # error
    eigen(mna[1:p, ] * NA)  # error
""")

test_svd = same_values("""
    svd(m)
    svd(t(nm))
    svd(dn, nu = 0)
    svd(m, nu = 2, nv = 1)
    svd(m, 0, 0)
    svd(m, nu = n)
    svd(v)
    svd(tab)
    svd(mna)  # error
    svd(d)  # error
""")

test_printing = same_output("""
    eigen(sq)
    print(eigen(sq), digits = 3)
    eigen(sq, only.values = TRUE)
    svd(m)
    scale(nm)
""")
