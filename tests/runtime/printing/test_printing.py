import pytest

from pyside import PysideError
from pyside import runtime as rt
from tests.runtime.against_r import agrees_with_r

SETUP = """
long <- rnorm(70) * 10^sample(-3:3, 1)
broad <- matrix(rnorm(9 * 14) * 10^sample(-5:5, 14, TRUE)[col(diag(14))[1:9, ]], 9)
jp <- data.frame(名前 = c("山田", "さとう"), 身長 = c(170.5, 160), row.names = c("一", "二十"))
many <- factor(paste0("level", sample(40)))
flowers <- iris[sample(150, 40), ]
cars <- mtcars; ship <- Titanic; pca <- unclass(prcomp(nm))
monthly <- ts(round(runif(14), 2), start = c(2000, 3), frequency = 12)
yearly <- ts(v, start = 1990)
"""

test_print = agrees_with_r(
    r"""
    long
    setNames(long, paste0("n", 1:70))
    c(vna, NaN, Inf)
    print(long, digits = 3)
    c(sna, "a\"b\n")
    print(sna, quote = FALSE)
    noquote(s)
    setNames(sna, s)
    bna
    NULL
    character(0)
    nv[0]
    fna
    many
    factor(g, ordered = TRUE)
    f[0]
    days
    broad
    t(broad)
    mna
    print(mna, na.print = "", digits = 2)
    m > 0
    matrix(sna[1:6], 2)
    print(matrix(sna[1:6], 2), quote = FALSE, right = TRUE)
    m[0, ]
    scale(nm)
    arr
    unname(arr)
    l
    list(1, NULL, list(), `a b` = list(d, f), z = scale(m))
    structure(list(a = 1), class = "mine")
    structure(i, note = list(1))
    matrix(list(1, "a", 1:3, NULL), 2)
    d
    dna
    jp
    as.matrix(jp)
    cars
    data.frame(days, v)
    days[2] - days[1]
    days - days[1]
    print(d, digits = 3, row.names = FALSE)
    print(dna, right = FALSE)
    d[0, ]
    d[, 0]
    tab
    table(f)
    table(d$k)
    table(fna, bna, useNA = "ifany")
    prop.table(tab)
    print(tab - 1L, zero.print = ".")
    ship
    monthly
    yearly
    ts(m[1:3, ], start = c(2000, 4), frequency = 4)
    tail(monthly, 3)
    head(yearly, 2)
    print(long, max = 10)
    print(broad, max = 30)
    print(rbind(round(mna), mna * 1000, -mna), max = 12)
    print(im * 1000L, max = 8)
    print(cars, max = 30)
    print(long, width = 40)
    """,
    SETUP,
    printed=True,
)

test_summaries = agrees_with_r(
    """
    summary(vna)
    summary(long * 1000)
    summary(c(1e-10, w))
    summary(ina)
    summary(numeric(0))
    summary(NA_real_)
    summary(c(1, Inf))
    summary(w, digits = 2)
    summary(bna)
    summary(s)
    summary(fna)
    summary(days)
    summary(l)
    summary(d)
    summary(dna)
    summary(flowers)
    summary(cars)
    summary(jp)
    summary(broad)
    summary(data.frame(many, when = days[1] + 1:40))
    summary(tab)
    summary(ship)
    """,
    SETUP,
    printed=True,
)

test_structure = agrees_with_r(
    """
    str(long)
    str(nv)
    str(matrix(1))
    str(matrix(1:2, 1))
    str(c(1e-20, 1, 123456.789))
    str(letters)
    str(matrix(letters, 2))
    str(sna)
    str(many)
    str(l)
    str(dna)
    str(flowers)
    str(cars)
    str(list(a = list(dna), b = data.frame(days)))
    str(jp)
    str(scale(nm))
    str(tab)
    str(table(f))
    str(days)
    str(data.frame(days))
    str(pca)
    str(l, max.level = 1)
    str(structure(list(a = NULL, b = numeric(0)), class = "mine"))
    str(yearly)
    """,
    SETUP,
    printed=True,
)

test_console = agrees_with_r(
    r"""
    cat(vna, ina, bna, sna, f, NaN, "\n")
    cat("a", NULL, character(0), "", "b\n")
    cat(s, sep = "\n")
    cat("a", end = "\n")
    cat(long, long * 1e6, rep(long, 2), "\n")
    cat(1:4, 5, sep = c("-", "+")); cat("\n")
    cat(long, fill = 40)
    writeLines(sna)
    write(1:12, "")
    o <- options(digits = 3, scipen = 9); print(v / 1e6); cat(v, "\n"); o <- options(o)
    """,
    SETUP,
    printed=True,
)

test_ends = agrees_with_r(
    """
    head(nv, 3)
    tail(v, -2)
    head(f, -20)
    head(d)
    tail(d, 2)
    head(nm, c(2, 2))
    tail(m, 2)
    tail(matrix(1:24, 12), 4)
    head(l, 2)
    head(table(f), 2)
    summary(vna)
    summary(fna)
    summary(d)
    """
)


def test_an_invisible_result_is_hidden_only_in_the_statement_that_made_it(capsys):
    def quiet():
        return rt.invisible(1)

    rt.show(quiet())
    assert capsys.readouterr().out == ""
    kept = quiet()
    rt.show(kept)
    assert capsys.readouterr().out == "[1] 1\n"


test_a_difftime_in_a_data_frame = agrees_with_r(
    """
    e
    str(e)
    summary(e)
    summary(e$k)
    write.csv(e)
    as.matrix(e)
    format(e)
    sapply(e, is.numeric)
    e$j <- e$k / 7; rbind(e, e)$j
    aggregate(k ~ g, e, mean)
    aggregate(y ~ g, d, function(x) c(n = length(x), mean = mean(x), 1))
    do.call(cbind.data.frame, aggregate(y ~ g, d, function(x) c(n = length(x), mean = mean(x))))
    list(I(1:3), I(nv), as.complex(c(1.5, NA)), eigen(matrix(c(0, 1, -1, 0), 2))$values)
    """,
    """
    e <- data.frame(a = as.Date("2020-01-01") + c(0, 10, NA, 400), g = c("p", "q"))
    e$k <- as.Date("2020-02-01") - e$a
    """,
    seeds=(1,),
    printed=True,
)


def test_a_difftime_in_another_unit_is_refused_as_a_column():
    weeks = rt.difftime("2020-02-01", "2020-01-01", units="weeks")
    with pytest.raises(PysideError, match="in days only, not in weeks"):
        rt.data_frame(k=weeks)
