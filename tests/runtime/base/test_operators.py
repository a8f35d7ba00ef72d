from tests.runtime.against_r import agrees_with_r

test_arithmetic = agrees_with_r("""
    v + w
    i + ina
    i * b
    b + bna
    -bna
    -nv
    -dn
    i / 0L
    ina %/% 2L
    i %% 0L
    v %% -0.3
    c(5, -5, Inf) %/% 2
    1 %/% 0.1
    w ^ v
    v ^ 0.5
    vna ^ 0
    i ^ 2L
    2 ^ -1
    7L %/% 2L + 7 %% 2
    1 / 0
    0L / 0L
    3L - 5L
    NA + 1L
    NULL + 1
    1:6 + 1:4
    nv * 2
    v * nv
    nv[1] + v
    nm / rowSums(nm)
    nm / colSums(nm)
    m - nm
    cm * nm
    im * 2L
    im + ina
    matrix(2) * v
    arr * 1:2
    nm * numeric(0)
    dn * 2
    dn / rowSums(dn)
    dn - colMeans(dn)
    dn + dn
    nm - dn
    dn * as.list(1:p)
    tab / sum(tab)
    table(f) * 2L
    f + 1
    (1+2i) * v
    days + 1
    days - days[1]
    structure(v, unit = "cm") * 2
    m + t(m)  # error
    s + 1  # error
    m + 1:100  # error
    dn + dn[-1]  # error
    l * 2  # error
""")

test_comparison = agrees_with_r("""
    v > 0
    vna <= w
    nv == nv[2]
    1 < 2
    NA_real_ > 1
    mna > 5
    s == "pear"
    sna != rev(s)
    s < "b"
    i == "2"
    fna == "lo"
    f != rev(f)
    ordered(f) >= "mid"
    f < "mid"
    dn > 5
    dna == 1
    tab > 1
    days > "2020-06-01"
    list(1, 2) == 2
    NULL == 1
""")

test_logic = agrees_with_r("""
    bna & rev(bna)
    bna | rev(b)
    !bna
    !i
    xor(b, bna)
    (nm > 3) & (mna < 7)
    NA & FALSE
    !(nv > 0)
    c(isTRUE(b), isTRUE(c(a = TRUE)), isFALSE(NA))
    ifelse(vna > 0, "up", "down")
    ifelse(nm > 5, 1, 0)
    ifelse(bna, i, v)
    ifelse(nv > 0, nv, NA)
    ifelse(b, f, 0L)
    ifelse(dn > 5, 1L, 0L)
    ifelse(NA, 1, 2)
    ifelse(TRUE, 1:3, "a")
    if (v[1] > 0) 1 else 2
    if (NA) 1 else 2  # error
    if (b) 1 else 2  # error
    s & TRUE  # error
""")

test_products = agrees_with_r("""
    t(nm) %*% nm
    nm %*% (1:p)
    v %*% nm
    v %*% w
    v %*% t(w)
    2 %*% v
    matrix(v) %*% w
    im %*% t(im)
    tab %*% t(tab)
    mna %*% sq
    crossprod(nm)
    crossprod(m, v)
    crossprod(v)
    crossprod(v, nm)
    tcrossprod(nm)
    tcrossprod(v)
    tcrossprod(1:p, nm)
    tcrossprod(matrix(v), w)
    nv %o% w
    outer(i, i)
    outer(nv, nv, "-")
    outer(1:2, sq)
    outer(i, v, function(x, y) x + 2 * y)
    kronecker(diag(2), m)
    m %*% m  # error
    dn %*% sq  # error
    outer(v, w, function(x, y) 1)  # error
""")

test_names_of_an_empty_result = agrees_with_r(
    """
    0 + nv[0]
    nv[0] + 0
    nv + nv[0]
    0 > nv[0]
    """,
    printed=True,
)
