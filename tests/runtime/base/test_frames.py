from tests.runtime.against_r import agrees_with_r

test_factors = agrees_with_r(
    """
    factor(sna)
    factor(ina)
    factor(b)
    factor(nv > 0)
    factor(g, c("y", "z"))
    factor(g, labels = c("X", "Y"))
    factor(f, labels = "L")
    factor(f, labels = c("a", "a", "b"))
    factor(f[f != "lo"])
    factor(g, exclude = "x")
    factor(days)
    as.factor(f[1])
    ordered(i)
    factor(character(0))
    list(levels(f), levels(s), nlevels(f))
    levels(f) <- 3:1; f
    levels(f)[2] <- "lo"; f
    levels(f) <- list(a = c("lo", "hi"), b = "mid"); f
    droplevels(d[1, ])
    relevel(f, "hi")
    reorder(f, v)
    interaction(f, g)
    interaction(fna, g, drop = TRUE, sep = "_")
    gl(2, 3, labels = c("a", "b"))
    cut(v, 3)
    cut(vna, c(-Inf, 0, 1, Inf))
    cut(i, c(-3, 0, 6), right = FALSE, include.lowest = TRUE)
    cut(w, quantile(w), include.lowest = TRUE)
    cut(w * 1000, 0:3 * 3000)
    cut(v, 2, labels = FALSE)
    cut(v, 2, c("a", "b"), ordered_result = TRUE)
    factor(g, labels = 1:3)  # error
    cut(v, c(1, 1, 2))  # error
""",
    ignore=["scores"],
)

test_making = agrees_with_r(
    """
    data.frame(v, s, f, days)
    data.frame(a = 1, b = 1:2, a = "z")
    data.frame(nv, v * 2)
    data.frame(nm, g)
    data.frame(m)
    data.frame(z = nm, y = m)
    data.frame(z = nm[, 1, drop = FALSE], y = matrix(v))
    data.frame(d, dn)
    data.frame(list(a = v, b = w))
    data.frame(tab)
    data.frame()
    data.frame(`a b` = v, check.names = FALSE)
    data.frame(s, stringsAsFactors = TRUE)
    data.frame(v, row.names = names(nv))
    data.frame(id = names(nv), v, row.names = 1)
    data.frame(a = numeric(0), b = character(0))
    data.frame(row.names = c("a", "b"))
    data.frame(v, w[-1])  # error
    as.data.frame(m)
    as.data.frame(nm)
    as.data.frame(im + ina)
    as.data.frame(cbind(s, g))
    as.data.frame(tab)
    as.data.frame(table(s), stringsAsFactors = FALSE, responseName = "n")
    as.data.frame.matrix(tab)
    as.data.frame(list(a = v, b = g))
    as.data.frame(arr)
    as.data.frame(t(dn))
    as.data.frame(rbind(nm, nm))
    expand.grid(a = 1:2, c("y", "x"))
    stack(dn)
    transform(d, x = 1, z = w)
    replace(v, 2, 0)
""",
    ignore=["out.attrs"],
)

test_rows = agrees_with_r("""
    na.omit(dna[1:2])
    na.omit(dna[1:2])[2:1]
    na.omit(d)
    na.exclude(vna)
    na.omit(mna)
    complete.cases(dna)
    complete.cases(vna, mna)
    na.fail(vna)  # error
    subset(dna, dna$x > 0)
    subset(d, b, c("x", "f"))
    subset(d, select = -1)
    subset(nm, b, 1)
    subset(vna, vna > 0)
""")

test_formulas = agrees_with_r(
    """
    model.frame(y ~ x + f, d)
    model.frame(x ~ k * b, dna)
    model.frame(v ~ w)
    model.matrix(y ~ x + f * g, d)
    model.matrix(~ . - 1, d)
    model.matrix(~ 0 + f:g + x:f, d)
    model.matrix(~ (x + k + b)^2, d)
    model.matrix(~ o, data.frame(o = ordered(rep_len(1:5, n))))
    model.matrix(~ f + g, d, contrasts.arg = lapply(d[3], contrasts, contrasts = FALSE))
    all.vars(log(y) ~ a + b.c:d)
""",
    ignore=["terms", "na.action"],
)

test_groups = agrees_with_r("""
    split(nv, f)
    split(d, g)
    split(v, list(f, g), drop = TRUE)
    split(1:6, 1:2)
    split(v, fna)
    tapply(v, f, mean)
    tapply(i, list(f = f, g = g), sum)
    tapply(v, g, range)
    tapply(vna, fna, mean, na.rm = TRUE)
    ave(v, f)
    unsplit(split(v, f), f)
    unsplit(split(dn, g), g)
    ave(i, f, g, FUN = cumsum)
    rowsum(nm, g)
    rowsum(dn, f)
    rowsum(i, g)
    aggregate(dn, list(f), mean)
    aggregate(v, by = list(g = g, k = ina), FUN = sum)
    aggregate(x ~ f + g, d, mean)
    aggregate(cbind(x, y) ~ g, data = d, FUN = sd)
    aggregate(. ~ g, d[-3], max)
    aggregate(x ~ b, dna, length)
    do.call(data.frame, aggregate(x ~ g, d, range))
    aggregate(x ~ g, d, range)$x
    a <- aggregate(cbind(x, y) ~ g, d, range); colnames(a) <- c("p", "q", "r"); a$r
    a <- aggregate(dn, list(g), function(x) c(m = mean(x), s = sd(x))); data.frame(a)[2:1, ][["B"]]
    do.call(data.frame, aggregate(x ~ g, d, range))$x
    aggregate(cbind(x, k) ~ f, dna, mean, na.rm = TRUE, na.action = na.pass)
    aggregate(v, g, sum)  # error
""")

test_merge = agrees_with_r("""
    merge(d, data.frame(g = c("y", "x"), z = 1:2))
    merge(d, data.frame(g = c("q", "x"), z = 1:2), all = TRUE)
    merge(d[1:2], data.frame(j = 3:0, x = 1:4), by.x = "k", by.y = "j", all.x = TRUE)
    merge(d[c(1, 3, 4)], d[3:5])
    merge(d, d, by = "f")
    merge(d[rep(1:n, 5), ], d[c(1:3, 1:3), ], by = c("k", "f"), all = TRUE)
    merge(d[rep(1:n, 5), ], d[1:2, ], by = "k", all.x = TRUE, sort = FALSE)
    merge(d, d[1:2, ], by = "f", all.x = TRUE)
    merge(d, d, by = "f", all = TRUE)
    merge(d, d, by = c("k", "f"))
    merge(d[rep(1:n, 9), ], d[rep(1:n, 3), ], by = "k")
    merge(data.frame(k = rep(i, 20), id = seq_len(20 * n)), data.frame(k = 6:-3, z = 1:10))
    merge(dn, dn[3:1, ], by = "row.names")
    merge(d[1:2, 1:2], dn[1:3, ])
    merge(d, data.frame(g = c("y", "x"), z = 1:2), sort = FALSE)
    merge(d, dn, by = "g")  # error
""")

test_tables = agrees_with_r(
    """
    table(s)
    table(f, g)
    table(d$f, d$k > 0)
    table(a = fna, b = ina)
    table(d[3:4])
    table(f, g, b)
    table(sna, useNA = "ifany")
    table(f, g, useNA = "always")
    table(f, g, dnn = c("u", "w"))
    table(ina, exclude = NULL)
    table(g, exclude = "x")
    table(im)
    table(f, g[-1])  # error
    xtabs(~ f + g, d)
    xtabs(y ~ f, d)
    xtabs(Freq ~ ., as.data.frame(tab))
    tabulate(ina)
    as.table(m)
    as.table(nv)
    as.table(nm)
    prop.table(tab)
    prop.table(tab, 1)
    prop.table(nm, 2)
    prop.table(table(f))
    prop.table(w)
    prop.table(dn)
    prop.table(table(f, g, b), c(1, 3))
    margin.table(tab, 2)
    margin.table(nm, 1)
    margin.table(tab)
    addmargins(tab)
    addmargins(tab, 1)
    addmargins(table(f))
    addmargins(nm)
    addmargins(tab, 2, mean)
""",
    ignore=["call"],
)

test_columns_added_by_number = agrees_with_r(
    """
    x <- data.frame(a = 1:2); x[2] <- data.frame(k = c("u", "v")); x
    x <- data.frame(a = 1:2); x[, 1:3] <- list(p = 1, q = 2, r = 3); x
    x <- data.frame(a = 1:2); x[1, 2:3] <- list(p = 1); x
    x <- data.frame(a = 1:2); x[2] <- x[1]; x
    x <- data.frame(a = 1:2); x["b"] <- x[1]; x
    x <- data.frame(a = 1:2); x[2] <- c(p = 1, q = 2); x
    x <- data.frame(a = 1:2); x[[2]] <- 3:4; x
    """
)

test_stacking = agrees_with_r("""
    rbind(d[0, 1:2], c(1, 2))
    rbind.data.frame(c(a = 1, b = 2), c(a = 3, b = 4))
    rbind.data.frame(p = list(a = 1, b = "x"), q = list(b = "y", a = 2))
    rbind(data.frame(f), data.frame(f = c("z", "b")))
    rbind(data.frame(a = ordered("x")), data.frame(a = ordered("y")))
    rbind(data.frame(a = ordered("x")), data.frame(a = factor("y")))
    rbind(setNames(dn[1:3], c("a", "a", "b")), setNames(dn[1:3], c("b", "a", "a")))
""")

test_keys_of_other_types = agrees_with_r("""
    merge(d[3], data.frame(f = c("lo", "zz", "aa"), z = 1:3), all = TRUE)
    merge(d[3], data.frame(f = "lo", z = 1), all.x = TRUE)
    merge(data.frame(k = 1, j = 5), data.frame(j = 1, k = 3), by.x = "k", by.y = "j")
    merge(data.frame(a = 0.1 + 0.2, b = 1), data.frame(a = 0.3, b = 1, y = 1))
    rowsum(v, ina)
    rowsum(d[1:2], g)
""")

test_columns_from_arrays_and_lists = agrees_with_r("""
    data.frame(rbind(nm, nm))
    data.frame(z = cbind(a = 1:2, 3:4))
    data.frame(array(1:8, c(2, 2, 2)))
    data.frame(a = 1:2, b = I(list(1, 1:3)))$b[[2]]
    as.data.frame(nm[0, ])
    cbind(dn[0], z = 1)
    c(nrow(dn[0] * 2), nrow(data.frame(a = 1:2)[0] * 2))
    cbind(as.data.frame(unname(nm)), as.data.frame(nm), as.data.frame(nm * 2))
    class(as.matrix(c(1L, NA))[-1])
    complete.cases(list(vna, ina))
""")

test_design_matrices = agrees_with_r("""
    model.matrix(~ x * f - x, d)
    model.matrix(~ 0 + x:f + g, d)
    model.matrix(~ 1, d)
    model.matrix(x ~ 0, d)
    model.matrix(~ 0 + 1 + x, d)
    model.matrix(~ (0 + x), d)
    model.matrix(~ x + m + nm, d)
    model.matrix(~ . - k, dna[1:2])
    colnames(model.matrix(y ~ y + x, d))
    model.matrix(~ f, d, contrasts.arg = list(f = "contr.sum"))
    list(contr.sum(3), contr.helmert(letters[1:4]), contr.SAS(3))
    old <- options(contrasts = c("contr.sum", "contr.poly")); x <- model.matrix(~f); options(old); x
    all.vars(y ~ 1e3 + log(z, base = 2) + I(g == "a") + TRUE)
""")
