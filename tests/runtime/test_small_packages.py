from pyside.runtime import forcats, knitr, matrixstats, mvtnorm, psych_screening, reshape2, stringr  # noqa: F401
from tests.runtime.against_r import agrees_with_r

test_reshape2 = agrees_with_r("""
    reshape2::melt(nm)
    reshape2::melt(mna, na.rm = TRUE)
    reshape2::melt(table(i, g), value.name = "n")
    reshape2::melt(m, varnames = c("a", "b"))
    reshape2::melt(d)
    reshape2::melt(d, id.vars = "f", measure.vars = c(1, 5), variable.name = "what")
    reshape2::dcast(d, f ~ g, sum, value.var = "y")
    reshape2::dcast(d, f + g ~ k, length, value.var = "y")
    reshape2::dcast(reshape2::melt(tab), f ~ g)
    reshape2::dcast(d, y ~ f, value.var = "x", fill = 0)
""")

test_stringr = agrees_with_r(r"""
    stringr::str_detect(sna, "p+")
    stringr::str_extract(sna, "[a-z]+")
    stringr::str_replace(sna, "(p)", "<\\1>")
    stringr::str_remove_all(f, "[oi]")
    c(stringr::str_sub(sna, 2, -2), stringr::str_sub(s, -2), stringr::str_sub(s, 0, 1))
    stringr::str_length(sna)
    stringr::str_remove_all(c(x = "(a)[b]-c$"), "[\\[\\]]|[[:punct:]]")
    stringr::str_replace_all("a1", "[:alpha:]", "\\0\\0")
    stringr::str_replace_all(sna, c(p = "a", "a+" = "."))
    stringr::str_extract("apple", "a|ap")
    stringr::str_trim(" a\u3000")
    stringr::str_c("PC", seq_along(sna), sna, NULL, 1e5, sep = "_")
    c(stringr::str_c(s, collapse = "+"), stringr::str_c(sna, collapse = ""))
    stringr::str_c(character(0), "a")
    stringr::str_c(1:2, 1:3)  # error
    c(stringr::str_to_upper(sna), stringr::str_to_lower(s))
""")

test_mvtnorm = agrees_with_r(
    """
    set.seed(1); mvtnorm::rmvnorm(4, colMeans(nm), sq)
    set.seed(1); mvtnorm::rmvnorm(2, sigma = sq)
    mvtnorm::dmvnorm(nm, colMeans(nm), sq)
    mvtnorm::dmvnorm(v, log = TRUE)
    """,
    rtol=1e-9,
)

test_printing = agrees_with_r(
    """
    knitr::kable(sq)
    knitr::kable(d, digits = 1, caption = "Made up")
    knitr::kable(tab)
    knitr::kable(dna, align = "c", col.names = letters[1:5])
    """,
    printed=True,
)

test_forcats = agrees_with_r("""
    lapply(list(sna, ina, v, bna, fna), forcats::as_factor)
    lapply(list(sna, fna, f[f != "lo"]), forcats::fct_inorder)
    lapply(list(sna, fna, f[f != "lo"]), forcats::fct_infreq)
    forcats::fct_rev(ordered(fna))
    forcats::fct_reorder(g, vna)
    forcats::fct_reorder(fna, w, max)
    forcats::fct_reorder(f[f != "lo"], v[f != "lo"])
    forcats::fct_reorder(f, 1:2)  # error
    forcats::fct_relevel(fna, "hi", c("none", "mid"))
    forcats::fct_relevel(f, "lo", after = Inf)
    forcats::fct_recode(fna, top = "hi", other = "none")
""")

test_matrixstats = agrees_with_r("""
    c(matrixStats::rowVars(nm), matrixStats::colSds(m), matrixStats::colVars(mna, useNames = FALSE))
    c(matrixStats::rowMedians(mna, na.rm = TRUE), matrixStats::colMins(m), matrixStats::rowMaxs(nm))
""")

test_corr_test = agrees_with_r(
    """
    psych::corr.test(dn)
    psych::corr.test(mna, method = "spearman", adjust = "BH")
    psych::corr.test(dn[1:2], mna)
    psych::corr.test(dn, adjust = "none")
    psych::corr.test(v, w, adjust = "none")
""",
    rtol=1e-9,
    ignore=("Call", "omitted", "t", "se", "sef", "ci", "ci2", "ci.adj", "stars"),
)
