"""Ported scripts beside R, each run a new process; and the time that translating takes."""

import subprocess
import sys
from functools import partial

import pytest

from benchmarks.timing import timed
from pyside.cli.main import main
from pyside.port.translate import translate

# Each makes up its data and then works on them.
_TALL = "x <- matrix(runif(200000 * 50), 200000, 50)"
_LONG = "n <- 2000000\nx <- runif(n)\ny <- numeric(n)\ns <- 0"
WORK = {
    "PCA of 1,000,000 x 50": (
        _TALL.replace("200000", "1000000"),
        "fit <- prcomp(x, scale. = TRUE)",
    ),
    "PCA by hand, 200,000 x 50": (
        _TALL,
        "z <- scale(x)\ne <- eigen(t(z) %*% z / (nrow(z) - 1))\nscores <- z %*% e$vectors",
    ),
    "margins of 200,000 x 50": (
        _TALL,
        "p <- sweep(x / rowSums(x), 2, colMeans(x))\ns <- apply(p, 2, sd)",
    ),
    "loop over 2,000,000 cells": (_LONG, "for (i in 1:n) { y[i] <- 2 * x[i] + 1; s <- s + y[i] }"),
    "loop over a labelled 100,000 x 10 matrix": (
        "x <- as.matrix(as.data.frame(matrix(runif(1e6), 1e5, 10)))\ny <- matrix(0, 1e5, 10)",
        "for (i in 1:nrow(x)) for (j in 1:ncol(x)) y[i, j] <- 2 * x[i, j] + 1",
    ),
    "running sum over a column-labelled 100,000 x 10 matrix": (
        "x <- as.matrix(as.data.frame(matrix(runif(1e6), 1e5, 10)))\ns <- 0",
        "for (i in 1:nrow(x)) for (j in 1:ncol(x)) s <- s + x[i, j]",
    ),
    "loop over the rows of a scaled 500,000 x 4 table": (
        "x <- scale(as.data.frame(matrix(runif(2e6), ncol = 4)))\ny <- numeric(nrow(x))",
        "for (i in 1:nrow(x)) y[i] <- sqrt(sum((x[i, ] - x[1, ])^2))",
    ),
    "loop over a data frame's column of 1,000,000": (
        "d <- data.frame(x = runif(1e6))\ny <- numeric(nrow(d))",
        "for (i in 1:nrow(d)) y[i] <- 2 * d$x[i]",
    ),
    "a loop in a function": (
        _LONG,
        "f <- function(x) { y <- numeric(length(x)); s <- 0\n"
        "for (i in seq_along(x)) { y[i] <- 2 * x[i] + 1; s <- s + y[i] }; s }"
        "\ns <- f(x)",
    ),
}


# Ten lines each, repeated with another number for @.
_STEPS = """# step @
z@ <- scale(iris[, 1:4])
fit@ <- prcomp(z@)
v@ <- fit@$sdev^2
if (v@[1] > 1) cat("large", v@[1], "\\n") else cat("small\\n")
s@ <- numeric(4)
for (j in 1:4) {
  s@[j] <- sum(v@[1:j])
}
plot(fit@$x[, 1], fit@$x[, 2], main = "scores")
"""
_FUNCTIONS = """f@ <- function(x, k = 2) {
  y <- sapply(x, function(e) {
    a <- e * k
    a + 1
  })
  if (k > 3) print(y)
  y
}
r@ <- f@(c(@, 2))
mystery(r@, undefined@)
"""
SCRIPTS = {
    "an analysis": (_STEPS, "{}"),
    "one long function": (_STEPS, "main <- function() {{\n{}}}\nmain()"),
    "many functions and gaps": (_FUNCTIONS, "{}"),
}


@pytest.mark.parametrize("lines", [100, 1_000, 10_000])
@pytest.mark.parametrize("name", SCRIPTS)
def test_translating_a_long_script(benchmark, tmp_path, name, lines):
    steps, frame = SCRIPTS[name]
    script = tmp_path / "analysis.R"
    script.write_text(frame.format("".join(steps.replace("@", str(i)) for i in range(lines // 10))))
    timed(benchmark, f"translating {name}", "ours", f"{lines:,} lines", partial(translate, script))


def commands_for(source, folder):
    script = folder / "analysis.R"
    script.write_text(source)
    assert main(["port", str(script), "--no-verify"]) == 0
    return ("Rscript", script), (sys.executable, script.with_suffix(".py"))


@pytest.mark.parametrize("side", ["ours", "peer"])
@pytest.mark.parametrize("work", WORK)
def test_a_ported_script_on_large_data(benchmark, tmp_path, work, side):
    in_r, in_python = commands_for("\n".join(WORK[work]), tmp_path)
    name, command = ("the port", in_python) if side == "ours" else ("R", in_r)
    timed(benchmark, work, side, name, partial(subprocess.run, command, check=True))
