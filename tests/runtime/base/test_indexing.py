from tests.runtime.against_r import agrees_with_r

test_vectors = agrees_with_r("""
    v[2]
    i[2]
    b[2]
    s[2]
    v[2.9]
    v[0]
    v[-1]
    v[-c(1, 3, 99)]
    v[c(0, 2, 2)]
    i[c(1, NA, 20)]
    s[20]
    v[b]
    i[bna]
    v[c(TRUE, FALSE)]
    v[NA]
    v[NULL]
    v[]
    nv["b"]
    nv[c("c", "zz")]
    nv[2]
    nv[20]
    v["a"]
    v[f]
    f[2:3]
    fna[-1]
    days[2]
    l[2:3]
    l["beta"]
    l[5]
    ul[-1]
    NULL[1]
    table(f)[2]
    table(f)[2:3]
    v[c(-1, 2)]  # error
    sum[1]  # error
""")

test_arrays = agrees_with_r("""
    m[2, 3]
    im[2, 3]
    nm[2, 3]
    cm[2, 3]
    m[2, ]
    nm[, 2]
    list(cm[2, ], cm[, 2], t(cm)[2, 3], nm[2L, 3L], cm[2L, 3L], m[2L, 3L], m[3L], v[20L], d[2L, 1L])
    nm[2, ]
    nm[, 2, drop = FALSE]
    nm[-1, c("B", "A")]
    nm[b, ]
    nm[bna, 1:2]
    nm[0, ]
    nm[, ]
    nm[5]
    m[m > 0]
    mna[mna > 5]
    nm[cbind(1:3, 3:1)]
    nm[cbind("r2", "B")]
    arr[1, , ]
    arr[, 2, 3]
    arr[, , 1:2]
    arr["a1", "b2", 1]
    tab[1, ]
    tab[1:2, ]
    tab[2, 2]
    matrix(s)[2, 1]
    (im + ina)[2:4, ]
    m[20, 1]  # error
    nm[, "Z"]  # error
    v[1, 1]  # error
""")

test_frames = agrees_with_r("""
    d[2]
    d[c("y", "x")]
    d[-1]
    d[, 1]
    d[, "f"]
    d[, 1, drop = FALSE]
    d[2, ]
    d[2, 3]
    d[3:1, 2:4]
    d[d$x > 0, ]
    dna[dna$x > 0, ]
    d[c(1, 1, 2), ]
    d[c(1, 1)]
    d[0, ]
    d[20, ]
    dn["r2", ]
    dn[c("r3", "r1"), "B"]
    d["2", ]
    d[-1, ][-1, ]
    d[, c(TRUE, FALSE)]
    dn[dn > 5]
    d[2, , drop = TRUE]
    as.matrix(d[1:3, 1:2])
    as.matrix(d[, 1:2])
    dna[2:5, "k"]
    d[, "nope"]  # error
    d[9]  # error
""")

test_elements = agrees_with_r("""
    nv[["b"]]
    nv[[2]]
    f[[2]]
    l[[1]]
    ul[[2]]
    l[["gamma"]][["two"]]
    l[[c(3, 1)]]
    l[["al"]]
    l[["al", exact = FALSE]]
    nm[[2, 3]]
    d[[3]]
    d[[2:3]]
    d[[TRUE]]
    v[[TRUE]] <- 0; v
    d[["g"]]
    d[[2, "x"]]
    d[["nope"]]
    l$al
    l$gamma$tw
    l$nope
    list(ab = 1, ac = 2)$a
    d$f
    dn$A
    dna$s
    data.frame(long = v)$lo
    NULL$a
    ul$a
    v[[20]]  # error
    nv[["zz"]]  # error
    v[[1:2]]  # error
    nm$A  # error
    ul[[9]]  # error
""")

test_assignment_to_vectors = agrees_with_r("""
    v[2] <- 0; v
    i[2] <- 0.5; i
    i[2] <- NA; i
    v[2] <- "a"; v
    b[12] <- TRUE; b
    v[-1] <- 0; v
    v[b] <- w[b]; v
    vna[vna > 0] <- 0; vna
    v[1:4] <- 1:2; v
    v[] <- 1; v
    is.na(f) <- 2; f
    nv["new"] <- 1; nv
    v[c("a", "b", "a")] <- 1:3; v
    nv[12] <- 1; nv
    x <- NULL; x[3] <- 1; x
    x <- c(); x["a"] <- "z"; x
    x <- 1; x[2] <- 2; x
    f[1:2] <- c("hi", "zz"); f
    days[1] <- "2000-01-01"; days
    l[2] <- NULL; l
    l[c("a", "beta")] <- list(1, 2); l
    ul[2:3] <- 0; ul
    l[["new"]] <- v; l
    ul[[5]] <- 1; ul
    l$beta <- NULL; l
    l$gamma$two[2] <- 0L; l
    nv[["b"]] <- 0; nv
    x <- NULL; x$a <- 1:2; x
    ul$a <- 1; ul
    l[[c(3, 1)]] <- 5; l
    v[1] <- NULL  # error
    v[bna] <- w  # error
    v[[1]] <- 1:2  # error
""")

test_assignment_to_arrays = agrees_with_r("""
    m[2, 3] <- 0; m
    nm[, "B"] <- v; nm
    im[1, ] <- 0.5; im
    im[2, 2] <- NA; im
    nm[1:2, 2:3] <- 1:4; nm
    mna[is.na(mna)] <- 0; mna
    m[cbind(1:2, 2:3)] <- 8:9; m
    nm[] <- 0; nm
    nm[1, 1] <- "a"; nm
    arr[1, , 2] <- 1:3; arr
    tab[1, 1] <- 9L; tab
    diag(sq) <- 1; sq
    sq[upper.tri(sq)] <- NA; sq
    x <- matrix(NA, 2, 2); x[1, ] <- c(1.5, 2); x
    m[20, 1] <- 0  # error
    m[, 1] <- 1:5  # error
""")

test_assignment_to_frames = agrees_with_r("""
    d$z <- w; d
    d$x <- NULL; d
    d$k <- 1; d
    d[["z"]] <- s; d
    d$x[2] <- 0; d
    d[2, "k"] <- 0.5; d
    d[d$x > 0, "g"] <- "z"; d
    d[, 1:2] <- 0; d
    d[, c("p", "q")] <- m[, 1:2]; d
    d[6] <- v; d
    d[1:2] <- lapply(d[1:2], abs); d
    dn[] <- lapply(dn, round); dn
    d[1, ] <- d[2, ]; d
    d[n + 1, ] <- list(1, 2L, "lo", "q", 3); d
    dn["total", ] <- colSums(dn); dn
    dn[n + 2, 1] <- 0; dn
    d[2, "new"] <- "a"; d
    dn[dn > 5] <- NA; dn
    x <- dna[1:2]; x[is.na(x)] <- 0; x
    d[c("x", "y")] <- NULL; d
    d[, "f"] <- as.character(f); d
    d$day <- days; d
    d[[2, "x"]] <- 1; d
    dn[1:2, ] <- nm[3:4, ]; dn
    d$nv <- nv; d$nv
    names(d)[2] <- "z"; d
    d$z <- 1:5  # error
    d[, 9] <- 1  # error
""")

test_attributes = agrees_with_r("""
    list(length(d), length(nm), length(NULL), length(f), lengths(l))
    list(dim(d), dim(v), dim(table(f)), nrow(v), ncol(arr))
    c(NROW(v), NCOL(v), NROW(d), NCOL(nm))
    list(names(d), names(nv), names(nm), names(table(f)))
    list(rownames(d), colnames(cm), rownames(cm), colnames(v))
    list(dimnames(arr), dimnames(cm), dimnames(m), dimnames(dn), dimnames(tab))
    names(v) <- s; v
    names(v) <- "a"; v
    names(nv) <- NULL; nv
    names(f) <- 1:n; f
    colnames(m) <- 1:p; m
    rownames(nm) <- NULL; nm
    rownames(d) <- names(nv); d
    rownames(dn) <- NULL; dn
    rownames(tab) <- 1:3; tab
    dimnames(m) <- list(u = s, w = NULL); rownames(m)
    names(dimnames(nm)) <- c("u", "w"); nm
    dimnames(dn) <- list(1:n, letters[1:p]); dn
    dim(nm) <- c(p, n); nm
    dim(nm) <- NULL; nm
    length(nv) <- 12; nv
    rownames(m, do.NULL = FALSE, prefix = "case")
    attributes(nm)
    attributes(f)
    attr(dn, "row.names")
    attr(nm, "extra") <- nv; attr(nm, "ext")
    structure(1:6, dim = 2:3, class = "odd")
    setNames(v, s)
    unname(nm)
    unclass(f)
    unclass(tab)
    structure(list(a = 1:2), class = "data.frame", row.names = c(NA, -2L))
    class(l) <- "mine"; l$beta <- 2; l
    class(i) <- "numeric"; i
    storage.mode(nm) <- "integer"; nm
    inherits(tab, c("a", "table"))
    lapply(list(1, i, s, b, f, m, arr, d, l, tab, days, NULL, sum, y ~ x), class)
    names(v) <- 1:20  # error
    colnames(m) <- 1:9  # error
    rownames(d) <- g  # error
    colnames(v) <- "a"  # error
    dim(v) <- 4:5  # error
""")

test_a_single_na_keeps_its_type = agrees_with_r("""
    list(class(i[20]), class(s[20]), class(NA_integer_ + 1L), is.numeric(sum(ina)))
    sapply(sna, class)
    v[i[20]]
    v[as.integer("x")]
    v[match("zz", s)]
    nv[s[20]]
    nm[i[20], 1]
    d[i[20], 1]
    b[1] <- i[20]; b
    c(1, s[20])
""")

test_one_name_as_a_subscript = agrees_with_r("""
    list(nm["r2", "B"], nm["r2", ], cm[2, "B"], dn["r2", "B"])
    c(a = 1, a = 2)["a"]
    table(f)[2, drop = FALSE]
    dn["r2", "B"] <- 0; dn
""")

test_assignment_that_changes_the_form = agrees_with_r("""
    nm[1, 1] <- list(1); nm
    m[1, ] <- dn[1, ]; m
    m[[1, 1]] <- list(1); m
    d[2, "new"] <- f[1]; d
    d[2, "new"] <- days[1]; d
    dn[1:2] <- list(NULL); dn
    names(m) <- 1:3; list(names(m), colnames(m))
    modifyList(list(1, 2, a = 3), list(a = 4, 5))
    modifyList(d, list(x = 1:n))
""")

test_assignment_to_many_columns = agrees_with_r(
    """
    wide[] <- lapply(wide, sqrt); wide
    wide[1, 10:22] <- 0.5; wide
    wide[wide > 9] <- NA; wide
    """,
    setup="wide <- as.data.frame(matrix(1:40, 2))",
)
