"""Ported scripts beside R. Each run is a new process."""

import subprocess
import sys
from functools import partial

import pytest

from benchmarks.timing import timed
from pyside.cli.main import main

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
