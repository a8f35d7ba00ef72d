from tests.runtime.multivariate.support import same_values

test_scale = same_values("""
    scale(m)
    scale(nm, center = FALSE)
    scale(dn, scale = FALSE)
    scale(d[c("x", "y")])
    scale(d[-1, c("x", "y")])
    scale(v)
    scale(nv)
    scale(mna)
    scale(im, FALSE, FALSE)
    scale(tab)
    scale(nm, center = nm[1, ], scale = seq_len(p))
    scale(nm, center = seq_len(p))
    scale(scale(nm), center = FALSE)
    scale(cbind(v, 2))
    is.nan(scale(cbind(vna, 2)))
    scale(nm[1, , drop = FALSE])
    scale(m, scale = rep(0, p))
    scale(numeric(0))
    scale(cbind(v, NA))
    scale(d)  # error
    scale(m, center = 1)  # error
""")

test_cor_and_cov = same_values("""
    cor(m)
    cor(dn)
    cor(v, w)
    cor(nm, v)
    cor(v, dn)
    cor(m, nm, method = "spearman")
    cor(im, method = "k")
    cor(mna)
    cor(mna, use = "complete")
    cor(mna, use = "pairwise.complete.obs", method = "spearman")
    cor(cbind(v, 1))
    is.nan(cor(cbind(v, 1, vna)))
    cor(b, v)
    cov(dn)
    cov(vna, w)
    cov(scale(nm))
    var(v)
    var(1)
    var(i)
    var(vna, na.rm = TRUE)
    var(mna, na.rm = TRUE)
    var(dn)
    var(v, w)
    cov2cor(sq)
    cor(v)  # error
    cor(d)  # error
    cor(v, f)  # error
    cor(v, w[-1])  # error
    cor(mna, use = "all.obs")  # error
    cov2cor(m)  # error
""")
