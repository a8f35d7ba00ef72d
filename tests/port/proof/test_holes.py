"""Faults that a comparison of variables and printed output alone would let through."""

import pytest

from tests.port.proof.proving import lines

NOISE = "z <- sqrt(abs(colMeans(scale(trees))))\n"
TITLED = "library(ggplot2)\nggplot(cars, aes(speed, dist)) + geom_point() + xlab(paste0(62, '%'))"
SAVED = "saveRDS(list(m = colMeans(scale(trees)), k = 0.25), 'a.rds')"
LOGGED = "con <- file('log.txt', 'w')\ncat(0.75, '\\n', file = con)\nclose(con)"
SHEET = "openxlsx::write.xlsx(data.frame(a = c('NA', '007'), b = c(1 / 3, 7)), 'a.xlsx')"


@pytest.mark.parametrize(
    ("source", "change", "text"),
    [
        ("p <- 0.2\nif (p < 0.05) sig <- TRUE", ("< 0.05", "> 0.05"), "The port sets sig"),
        ("x <- 2\nmessage('mean: ', x)", (", x)", ", x + 1)"), "Python: mean: 3"),
        ("plot(1:3, main = paste('r =', 0.52))", ("0.52", "0.25"), 'the title "r = 0.52"'),
        (TITLED, ("62", "26"), 'the title "62%"'),
        ("write.csv(data.frame(a = 'a  b'), 'a.csv')", ("a  b", "a b"), "a.csv differs"),
        ("x <- paste('id', 100000)", ("x = ", "x = 'id 100000' or "), "x differs"),
        ("x <- 20240101001 + 0:2", ("20240101001", "20240101002"), "x differs"),
        (SHEET, ('"NA"', '""'), "a.xlsx differs"),
        ("sort(c(a = 0.1 + 0.2, b = 0.3))", ("0.1 + 0.2", "0.3"), "Only the order differs"),
        (LOGGED, ("0.75", "0.76"), "log.txt differs"),
        (SAVED, ("0.25", "0.26"), "a.rds differs"),
        (NOISE + "y <- c(z, 3e-7)", ("3e-07", "5e-07"), "y differs"),
        (NOISE + "c(z, 3e-7)", ("3e-07", "5e-07"), "What it prints"),
        ("stopifnot(0.1 + 0.7 < 0.8)\n3e-7", ("3e-07", "5e-07"), "What it prints"),
        ("x <- c(floor((0.1 + 0.7) * 10) * 1e-5, 3e-6)", ("3e-06", "9e-06"), "x differs"),
        ("p <- pnorm(c(-1.1, -9.5, -2))", ("9.5", "9.9"), "p differs"),
        ("print(pnorm(c(-1.1, -9.5, -2)))", ("9.5", "9.9"), "What it prints"),
    ],
    ids=[
        "variable of a wrong branch",
        "message",
        "number in a title",
        "number in a ggplot's title",
        "space in a cell",
        "spelling of a number in text",
        "long identifier",
        "text NA in a workbook",
        "order of a tie",
        "text written to a connection",
        "saved object",
        "small number beside rounding error",
        "the same, printed",
        "R stops when it rounds upward",
        "R's result jumps when it rounds upward",
        "tiny p-value beside large ones",
        "the p-values, printed",
    ],
)
def test_fault_is_caught(proof_of, source, change, text):
    proof = proof_of(source, change)
    assert not proof.ok
    assert text in str(proof)


def test_the_same_things_pass_without_a_fault(proof_of):
    source = [NOISE, "y <- c(z, 3e-7); y", SAVED, SHEET, LOGGED, "message('sum: ', sum(y) > 0)"]
    source += ["suppressMessages(message(1))", "plot(1:3, main = paste('r =', 1 / 3))"]
    source += ["cov(prcomp(state.x77 * 1000)$x)"]
    source += ["for (i in c()) i", "f <- NULL; f <- function() 1; f()"]
    assert (proof := proof_of("\n".join(source))).ok, str(proof)


def test_functions_that_are_never_called_are_not_verified(proof_of):
    proof = proof_of("k <- 2\nf <- function(x) {\n y <- x + k\n y * 2\n}", ("x + k", "x - k"))
    assert not proof.ok
    assert "never calls" in str(proof)


def test_lines_that_no_run_reaches_are_named(proof_of):
    source = (
        "x <- c(1.5, 2, 7, 4, 5.5)\n"
        "f <- function(v) {\n if (!length(v)) stop('empty')\n if (v[1] > 9) return(v * 11)\n v\n}\n"
        "y <- if (x[1] > 0) f(x) else x * 22\n"
        "if (x[1] != 1.5) print(33)\n"
        "unused <- function() 44 * x"
    )
    proof = proof_of(source)
    python = proof.translation.python.split("\n")
    never = "\n".join(python[line - 1] for line in proof.never_run)
    assert proof.ok, str(proof)
    assert [word for word in ("empty", "11", "22", "33", "44") if word in never] == [
        "11",
        "22",
        "44",
    ]
    assert "never ran" in str(proof)


def test_perturbed_run_that_r_cannot_finish_is_not_claimed(proof_of):
    proof = proof_of("x <- c(1.5, 2, 7, 4, 5.5)\nstopifnot(x[1] == 1.5)\ns <- sum(x)")
    assert (proof.ok, proof.perturbed) == (True, ())
    assert "only as far as line 2" in str(proof)


def test_fit_with_other_tied_axes_is_named_though_nothing_uses_it(proof_of):
    turned = ("rt.eigen(x)", "rt.eigen(x + 1e-15 * rt.diag(rt.c(1.0, 3.0, 0.0)))")
    proof = proof_of("x <- diag(3) + 1\ne <- eigen(x)", turned)
    assert (lines(proof, "agrees"), proof.basis_dependent) == ([1, 2], ("e",))


def test_a_warning_that_only_r_gives_is_passed_on(proof_of):
    source = "warning('too few rows')\nwarning('given by both')"
    proof = proof_of(source, ('rt.warning("too few rows")', "pass"))
    assert [note for note in proof.notes if "warns" in note] == [
        "R warns at line 1, and the port does not: too few rows"
    ]


def test_a_script_that_times_itself_is_verified(proof_of):
    assert (proof := proof_of("started <- proc.time()\nnow <- Sys.time()")).ok, str(proof)
