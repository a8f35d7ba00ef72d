from tests.runtime.against_r import agrees_with_r

test_names_made_from_values = agrees_with_r("""
    as.data.frame(list(1L, 2L))
    data.frame(list(1:2, c(2.5, 3)))
    do.call(data.frame, list(1:2, 3:4))
    do.call(cbind, list(dn[1:2, ], 1:2))
    as.character(list(1L, c(a = 1, b = 2), "a", NULL, list(1, "b"), c(2L, 5L), c("a", NA)))
    lapply(list(v), as.data.frame)
    Reduce(cbind, list(1:2, 3:4, 5:6))
    aggregate(nm ~ g, FUN = mean)
    aggregate(m ~ g, FUN = mean)
""")

test_corners = agrees_with_r("""
    t(f)
    ifelse(dn > 4, dn, 0)
    nv / sqrt(nv %*% nv)
    f[1:2, drop = TRUE]
    unique(tab)
    f:fna
    d[match("absent", g), ]
    table(f, g, dnn = NULL)
    addmargins(tab, 2, list(list(Total = sum, Most = max)))
    model.matrix(~f, d, contrasts.arg = list(f = "contr.poly"))
    nchar(sna, "bytes")
    split(v, g) <- lapply(split(v, g), rev); v
    split(dn, g) <- lapply(split(dn, g), scale); dn
    sort(s, method = "radix")
    c(is(i, "numeric"), is(m, "matrix"), is(d, "numeric"))
    coef(lm(reformulate(c("x", "g"), "y"), d))
    sigma(lm(formula(lm(y ~ x, d)), d))
    set.seed(1); rlnorm(3, 1)
    do.call(paste, c(d[3:4], sep = "_"))
    do.call(order, d[3:4])
    as.data.frame.table(nm)
    labels(dist(nm))
    labels(cm)
    labels(v)
    mat.or.vec(2, 3)
    Arg(v)
    utf8ToInt("aé")
    intToUtf8(c(97, 98))
    casefold(s, upper = TRUE)
    strftime(days, "%m")
""")

test_tables_by_group = agrees_with_r(
    """
    by(dn, list(G = g), colMeans)
    by(v, d[3:4], sum)
    by(nm, g, cov)
    ftable(tab)
    ftable(arr, row.vars = 1)
    ftable(d[2:4], col.vars = "f")
    xtabs(cbind(x, y) ~ f, d)
    xtabs(x ~ f, dna)
    """,
    ignore=("call",),
)

test_time_series = agrees_with_r("""
    ts(v, start = 2000)
    ts(m, start = c(2000, 2), frequency = 4)
    ts(dn, end = 10)
    ts(nm)[, 1]
    ts(nm)[, 1:2]
    diff(ts(nm, frequency = 12), 2)
    time(ts(v, frequency = 4))
    c(start(ts(v, 3)), end(ts(v, frequency = 4)), frequency(v))
""")

test_printing = agrees_with_r(
    """
    by(dn, list(G = g), colMeans)
    by(v, d[3:4], sum)
    tapply(v, f, range)
    ftable(tab)
    ftable(round(arr), row.vars = 1)
    rle(g)
    na.omit(mna)
    list(a = structure(list(b = 1), class = "own"))
    t(f)
    symnum(cor(nm))
    print(sq, row.names = FALSE)
    dput(data.frame(x = round(v, 2), f = f, s = sna))
    dput(round(nm, 1))
    dput(tab)
    dput(list(1L, NULL, NA_real_, c(1.5, NA), numeric(0), 1e5, list(list(s, s))))
    deparse(letters)
    """,
    printed=True,
)
