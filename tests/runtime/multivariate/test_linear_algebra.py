from tests.runtime.against_r import agrees_with_r

test_systems = agrees_with_r(
    """
    list(solve(sq), solve(m[1:p, ]), solve(nm[1:p, ]), solve(4), solve(dn[1:p, ]))
    list(solve(sq, v[1:p]), solve(sq, t(nm)), solve(qr(sq), v[1:p]))
    solve(m)  # error
    solve(matrix(1:9, 3))  # error
    solve(sq, v)  # error
    list(det(sq), det(m[1:p, ]), det(matrix(0, 2, 2)), determinant(-sq), determinant(sq, FALSE))
    list(chol(sq), chol(4), chol2inv(chol(sq)), chol2inv(chol(sq), 2))
    chol(-sq)  # error
    list(backsolve(chol(sq), v), backsolve(sq, t(nm), transpose = TRUE), forwardsolve(sq, v, 2))
    backsolve(matrix(0, 2, 2), 1:2)  # error
    c(norm(m), norm(m, "I"), norm(m, "f"), norm(m, "M"), norm(m, "2"), norm(v, "2"), norm(mna))
    kappa(nm, exact = TRUE)
    list(MASS::ginv(nm), MASS::ginv(cbind(m, m)), MASS::ginv(v))
    """,
    rtol=1e-10,
)

test_qr = agrees_with_r(
    """
    list(qr(m), qr(nm), qr(dn), qr(sq), qr(v), qr(diag(3)), qr(scale(nm)))
    qr(t(nm))
    set.seed(n); q <- qr(matrix(rnorm(9000), 100)); list(q, qr.Q(q), qr.resid(q, 1:100))
    q <- qr(nm); list(qr.Q(q), qr.R(q), qr.Q(q, TRUE), qr.R(q, TRUE), qr.Q(qr(t(m))))
    q <- qr(cbind(a = v, b = 2 * v, z = 0, nm[, 1:2])); list(q$rank, q$pivot, qr.coef(q, w))
    list(qr.solve(nm, v), qr.solve(sq), qr.solve(t(m), 1:p), qr.resid(qr(m), nv))
    qr.solve(cbind(v, v), w)  # error
    qr(mna)  # error
    """,
    rtol=1e-10,
)

test_scatter = agrees_with_r(
    """
    list(cov.wt(nm), cov.wt(dn, w, cor = TRUE), cov.wt(m, center = FALSE, method = "ML"))
    cov.wt(im, center = 1:p)
    cov.wt(mna)  # error
    cov.wt(m, -w)  # error
    list(mahalanobis(dn, colMeans(dn), cov(dn)), mahalanobis(v[1:p], FALSE, sq, inverted = TRUE))
    mahalanobis(mna, 1:p, sq)
    list(cancor(nm[, 1:2], m), cancor(dn, v), cancor(m[, 1:2], nm[, 1:2], FALSE, 1:2))
    cancor(m, m[-1, ])  # error
    list(abs(cmdscale(dist(nm))), abs(cmdscale(dist(m), 3)), abs(cmdscale(as.matrix(dist(m)))))
    x <- cmdscale(dist(nm, "manhattan"), eig = TRUE, x.ret = TRUE); x$points <- abs(x$points); x
    cmdscale(dist(m), n)  # error
    """,
    rtol=1e-10,
)
