from tests.runtime.against_r import agrees_with_r

SETUP = """
wide <- signif(rnorm(60) * 10^sample(-12:12, 60, TRUE), sample(15, 60, TRUE))
edges <- c(0, 1e5, 99999.5, 1e-4, 0.1 + 0.2, 1e15, 2^62, 9996, 1e-300, 1e100, 0.99999999, -0.5)
odd <- c(NA, NaN, Inf, -Inf, 1.5)
prices <- round(rnorm(120) * 100, 2)
# Long enough to be written as an array, with near ties and the neighbours of powers of ten.
long <- c(wide, edges, odd, wide * pi, 10^(-9:9) * (1 - 2^-53), 10^(-9:9), 1:40 / 8 + 1e6)
"""

test_format = agrees_with_r(
    """
    sapply(c(wide, edges), format)
    sapply(c(wide, edges), function(x) format(x, digits = 3))
    sapply(c(wide, edges), function(x) format(x, digits = 15))
    apply(matrix(wide, 2), 2, format)
    format(odd)
    lapply(c(1, 3, 7, 15), function(k) format(long, digits = k))
    lapply(c(1, 3, 7), function(k) format(c(prices, odd), digits = k))
    format(NULL)
    format(v * 1e4, big.mark = ".", decimal.mark = ",")
    format(days - days[1])
    format(c(1, 1000, NA), big.mark = ",", width = 8)
    format(c(1.5e-8, 1), drop0trailing = TRUE)
    prettyNum(long, big.mark = ",")
    prettyNum(1e6, big.mark = ",", scientific = FALSE)
    format(nv, nsmall = 2, digits = 2)
    format(mna, digits = 3)
    format(ina, width = 6)
    format(bna)
    format(sna, justify = "centre", width = 9)
    format(c("日本語", "a"), justify = "right")
    format(fna)
    format(v * 1e6, big.mark = ",")
    format(i * 1000L, big.mark = ",", trim = TRUE)
    format(wide[1:3], scientific = FALSE)
    format(w, scientific = TRUE, digits = 3)
    format(c(1.5, 10), drop0trailing = TRUE)
    format(days, "%d/%m/%Y")
    format(list(1, "a", 1:3, w))
    as.matrix(format(d, digits = 3))
    prettyNum(c(1234567, 12.5), big.mark = ",")
    format.pval(c(0.1, 0.0001, 1e-27))
    format.pval(w / 100, digits = 2, eps = 0.03)
    encodeString(c("a\\\\b", "q\\"", NA), quote = '"')
    """,
    SETUP,
)

test_c_formats = agrees_with_r(
    """
    sprintf("%5.2f%% of %s", v, s)
    sprintf("%d|%5d|%-5d|%05d|%+d", ina, i, i, i, i)
    sprintf("%e %g %G %10.3e", wide, wide, wide, wide)
    sprintf("%f|%8.1f|%+.1f|% f", odd, odd, odd, odd)
    sprintf("%s", c(wide, edges))
    sprintf("%8s|%-8s|%.2s", sna, sna, g)
    sprintf("%2$s %1$s", "a", b)
    sprintf("%*d", 5L, i)
    sprintf("%.*f", 1:2, w[1:4])
    sprintf(c("%d", "%3d!"), 1:4)
    sprintf("100%")  # error
    sprintf("%x %o %d", 255L, 8L, 3)
    sprintf("%s", character(0))
    sprintf("%d", 1.5)  # error
    sprintf("%d", "a")  # error
    sprintf("%s %s", "a")  # error
    formatC(wide)
    formatC(c(0.5, 165, NA), digits = 4)
    formatC(c(0.5, 165), digits = 4, width = 0)
    formatC(i, 3)
    formatC(s, digits = 9)
    formatC(s, width = 2)
    formatC(nm, format = "f", digits = 2, width = 8)
    formatC(i, width = 4, flag = "0")
    formatC(v, format = "e", digits = 1)
    formatC(w, format = "fg", digits = 3)
    formatC(w, format = "fg", digits = 3, flag = "#")
    formatC(w * 1e6, format = "f", digits = 1, big.mark = ",")
    formatC(c(3.7, -3.7), format = "d")
    formatC(w, width = 10)
    formatC(w, width = 10, format = "f")
    formatC(w, format = "e")
    formatC(c(NA, Inf, 1.5))
    formatC(s, width = -8)
    """,
    SETUP,
)

test_joining = agrees_with_r(
    """
    paste(c(wide, edges))
    paste(long)
    paste(s, spe = "", "z")
    paste0(s, sep = "-")
    paste(sna, vna, bna, fna, sep = "_")
    paste0("PC", 1:p)
    paste("a", NULL, character(0), "b")
    paste(character(0))
    paste(s, i, collapse = "+")
    paste(days)
    paste(list(1, "a", 1:3))
    toString(i)
    toString(1:30, width = 20)
    sQuote(s, FALSE)
    dQuote(s, FALSE)
    """,
    SETUP,
)
