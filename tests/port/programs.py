"""Random R programs. R itself weeds out the statements that make no sense."""

import random
import re
from itertools import compress

from pyside import bridge

START = [
    "n <- 3",
    "k <- 1L",
    "zero <- 0",
    "v <- c(1.5, -2, 4)",
    "counts <- c(2, 0, 5, 1, 3, 7)",
    "gaps <- c(0.5, NA, 3)",
    "named <- c(b = 2, a = -1, c = 0.25)",
    "ints <- 1:6",
    "flags <- c(TRUE, FALSE, NA)",
    "m <- matrix(c(4, 1, 0, 1, 3, -1, 0, -1, 2), 3, 3)",
    "wide <- matrix(1:6, 2)",
    'labelled <- matrix(c(1, 2.5, 3, 7, 5, 6), 3, dimnames = list(c("c", "a", "b"), c("x", "y")))',
    "d <- data.frame(x = c(1, 4, 9), y = c(2L, NA, 1L), z = c(0.5, 0.1, 0.8))",
]
LITERALS = ["0", "1", "2", "3", "2L", "0.5", "-1", "NA", "TRUE", "c(1, 2)", "1:3", "3:1"]
SUBSCRIPTS = ["1", "2", "n", "k", "-1", "1:2", "2:3", "c(3, 1)", "1:k", "zero", '"a"', "TRUE", "7"]
FORMS = [
    *(f"(E {operator} E)" for operator in ("+", "-", "*", "/", "%*%", "%%", ">", "==", "&")),
    *(f"(E {operator} E)" for operator in ("+", "-", "*", "/")),
    *(f"{name}(E)" for name in ("sum", "mean", "sqrt", "abs", "t", "length", "cumsum", "max")),
    *(f"{name}(E)" for name in ("diag", "rev", "as.matrix", "as.numeric", "colSums", "is.na")),
    *(f"{name}(E)" for name in ("crossprod", "floor", "NROW", "rowMeans")),
    *("(-E)", "(!E)", "(E^2)", "(E^-1)", "c(E, E)", "cbind(V, V)", "rbind(V, V)", "round(E, 1)"),
    *("V[S]", "V[S]", "V[S, ]", "V[, S]", "V[S, S]", "V[[S]]", "V[, S, drop = FALSE]", "V[V > 1]"),
    *(
        "rep(E, 2)",
        "matrix(E, 2, 3)",
        "apply(V, 2, sum)",
        "sapply(V, function(e) e * E)",
        "V$x",
        "scale(V)",
        "svd(V)$d",
    ),
    *(
        "(if (E > 1) E else E)",
        "ifelse(E > 1, V, V)",
        "numeric(n)",
        "((E > 1) & (E < 3))",
        "list(a = E)$a",
    ),
]
STATEMENTS = [
    *["N <- E"] * 6,
    "N <- V; N[S] <- E",
    "N <- V; N[S, S] <- E",
    "N <- V; N[, S] <- E",
    "N <- V; for (i in 1:2) N <- N + E * i",
    "N <- V; for (i in seq_along(N)) N[i] <- N[i] * i",
    "N <- numeric(n); for (i in 1:n) N[i] <- V[i] / 2",
    "N <- E; if (length(V) > 2) N <- E",
    "N <- (function(a, b = E) a * b)(E)",
]
SHOWN = "N; class(N)"
_SIFT = """
shared <- new.env()
uses <- vapply(lines, function(line) tryCatch({
  eval(parse(text = line), shared)
  value <- shared[[sub(" .*", "", line)]]
  # What is computed from an empty value may have another type than in R, as the docs state.
  is_empty <- length(value) == 0 || any(dim(value) == 0)
  if (length(value) >= 50) "none" else if (is_empty) "print" else "reuse"
}, condition = function(c) "none"), "")
as.list(unname(uses))
"""


def _filled(template, choose, variables, depth):
    def part(letter):
        if letter == "S":
            return choose(SUBSCRIPTS)
        if letter == "V":
            return choose(variables)
        if depth == 0 or choose(range(4)) == 0:
            return choose([choose(variables), choose(variables), choose(LITERALS)])
        return _filled(choose(FORMS), choose, variables, depth - 1)

    return re.sub(r"\b[ESV]\b", lambda found: part(found[0]), template)


def program(seed, size):
    """Return a program that R runs without an error or a warning, and that prints each result."""
    choose, lines = random.Random(seed).choice, list(START)
    variables = [line.split()[0] for line in START]
    with bridge.Session() as r:
        # In rounds, so that later statements build on results that exist.
        for batch in range(4):
            names = [f"r{batch}_{i}" for i in range(size // 4)]
            templates = [re.sub(r"\bN\b", name, f"{choose(STATEMENTS)}; {SHOWN}") for name in names]
            new = [_filled(template, choose, variables, 2) for template in templates]
            uses = r.evaluate(_SIFT, {"lines": lines + new})[len(lines) :]
            lines += compress(new, [use != "none" for use in uses])
            variables += compress(names, [use == "reuse" for use in uses])
    return "\n".join(lines) + "\n"
