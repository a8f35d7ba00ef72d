import ast

import pytest

from tests.port.proof.proving import lines

PCA = """\
z <- scale(USArrests)
fit <- prcomp(z)
lambda <- fit$sdev^2
colMeans(z)
cor(fit$x)
high <- fit$x[, 1] > 0
write.csv(fit$x, "scores.csv")
"""


def test_right_port_is_verified_through_its_rounding_error(proof_of, tmp_path):
    proof = proof_of(PCA)
    assert proof.ok, str(proof)
    assert proof.perturbed == ("USArrests",)
    assert {"fit", "high"} <= set(proof.sign_dependent)
    assert "lambda" not in proof.sign_dependent
    assert not (tmp_path / "scores.csv").exists()


@pytest.mark.parametrize(
    ("change", "line", "text"),
    [
        (("fit.sdev**2", "fit.sdev**2 * 49 / 50"), 3, "divides by n"),
        (("fit.sdev**2", "fit.sdev**2 + 1e-6"), 3, "lambda_ differs from R"),
        (("lambda_ =", "other ="), 3, "R sets lambda, and the port does not"),
        (("rt.show(rt.col_means(z))", "rt.show(rt.col_means(z) + 1e-9)"), 4, "What it prints"),
        (("rt.show(rt.cor(fit.x))", "rt.cor(fit.x)"), 5, "Python: (nothing more)"),
        (("rt.cor(fit.x)", "rt.cor(fit.y)"), 5, "The port stops at line"),
    ],
)
def test_planted_fault_is_the_first_difference(proof_of, change, line, text):
    proof = proof_of(PCA, change)
    assert not proof.ok
    assert lines(proof, "differs")[0] == line
    assert f"a.R:{line}" in str(proof)
    assert text in str(proof)


def test_written_table_is_compared(proof_of):
    proof = proof_of(PCA, ("write_csv(fit.x", "write_csv(fit.x * 1.0001"))
    assert not proof.ok
    assert "scores.csv differs from R's" in str(proof)


def test_change_to_another_variable_is_caught_at_the_end(proof_of):
    proof = proof_of("x <- c(1, 2)\ny <- 3", ("y = ", "x[0] = y = "))
    assert [finding.subject for finding in proof.closing if finding.verdict == "differs"] == ["x"]


def test_frozen_result_fails_on_perturbed_data(proof_of):
    proof = proof_of("x <- c(1.5, 2, 7, 4, 5.5)\ns <- sum(x)", ("\ns = ", "\ns = 20.0 or "))
    assert lines(proof, "differs") == [2]
    assert "On perturbed data" in str(proof)
    assert [finding.verdict for finding in proof.statements[1].findings] == ["differs"]


def test_data_that_a_function_reads_are_perturbed(proof_of, tmp_path):
    (tmp_path / "x.csv").write_text("a,b\n1.5,1\n2.5,4\n7,2\n")
    source = "get_x <- function() list(x = read.csv('x.csv'))\nd <- get_x()\ns <- sum(d$x$a)"
    assert lines(proof_of(source, ("\ns = ", "\ns = 11.0 or ")), "differs") == [3]


def test_a_tie_that_rounding_decides_on_other_data_excuses_only_what_rests_on_it(proof_of):
    source = """x <- c(1.5, 2, 7, 4, 5.5)
tied <- if (x[1] == 1.5) 8 else floor((0.1 + 0.7) * 10)
twice <- 2 * tied
s <- sum(x)"""
    other_rounding = ("0.1 + 0.7", "0.8")
    assert (proof := proof_of(source, other_rounding)).ok, str(proof)
    assert "tied, twice" in proof.notes[0]
    frozen = proof_of(source, other_rounding, ("\ns = ", "\ns = 20.0 or "))
    assert lines(frozen, "differs") == [4]


def test_clusters_of_like_respondents_differ_with_the_cause(proof_of):
    source = "h <- hclust(dist(c(0.3, 0.1 + 0.2, 5, 5, 9)))"
    proof = proof_of(source, ("0.1 + 0.2", "0.3"))
    assert lines(proof, "differs") == [1]
    assert "round the tied numbers" in str(proof)


def test_scores_are_the_scaled_table_times_the_rotation_to_the_last_bit(proof_of):
    source = "f <- prcomp(USArrests, scale. = TRUE)\nall(f$x == scale(USArrests) %*% f$rotation)"
    assert (proof := proof_of(source)).ok, str(proof)


def test_function_without_brackets_sees_the_dot_of_a_pipe(proof_of):
    source = "library(magrittr)\nx <- c(1, 1, 2)\nx %>% table\nx %>% data.frame"
    assert (proof := proof_of(source)).ok, str(proof)


def test_flipped_axis_is_written_into_the_call(proof_of):
    source = "e <- eigen(cor(USArrests))\ne$vectors\nf <- prcomp(USArrests)\nf$rotation[1, ] > 0"
    upside_down = "rt.prcomp(USArrests, orient={1: -2, 2: 2})"
    proof = proof_of(source, ("rt.prcomp(USArrests)", upside_down))
    assert proof.ok, str(proof)
    assert upside_down not in proof.translation.python
    last = proof.translation.statements[-1]
    assert last.python_line == ast.parse(proof.translation.python).body[-1].lineno


def test_tied_axes_agree_as_a_subspace(proof_of):
    source = "x <- diag(3) + 1\ne <- eigen(x)\nv <- e$vectors\nback <- v %*% t(v)"
    turned = ("rt.eigen(x)", "rt.eigen(x + 1e-15 * rt.diag(rt.c(1.0, 3.0, 0.0)))")
    proof = proof_of(source, turned)
    assert proof.ok, str(proof)
    assert "v" in proof.basis_dependent


def test_result_that_rests_on_tied_axes_is_named(proof_of):
    source = "x <- diag(3) + 1\ne <- eigen(x)\ns <- e$vectors[1, 2]^2"
    proof = proof_of(source, ("rt.eigen(x)", "rt.eigen(x + 1e-15 * rt.diag(rt.c(1.0, 3.0, 0.0)))"))
    assert lines(proof, "differs") == [3]
    assert "With the port's axes, R gives the same" in str(proof)


def test_wrong_axes_are_not_put_into_r(proof_of):
    source = "x <- diag(3) + 1\ne <- eigen(x)\nv <- e$vectors"
    proof = proof_of(source, ("rt.eigen(x)", "rt.eigen(x * [[1, -1, 1], [-1, 1, -1], [1, -1, 1]])"))
    assert lines(proof, "differs") == [2, 3]


def test_gap_leaves_what_follows_from_it_unchecked(proof_of):
    proof = proof_of("a <- besselJ(1, 0)\nb <- a + 1\nd <- 2")
    assert not proof.ok
    assert (lines(proof, "unchecked"), lines(proof, "agrees")) == ([1, 2], [3])


def test_error_in_r_is_no_agreement(proof_of):
    proof = proof_of("a <- 1\nstop('no good')\nb <- 2")
    assert not proof.ok
    assert lines(proof, "unchecked") == [2, 3]
    assert "R itself stops here" in str(proof)


def test_kept_statements_and_unseeded_draws_are_proved(proof_of):
    proof = proof_of("x <- scale(USArrests)\nk <- rgamma(3, max(x))\nk\nn <- k * 2", keep_r=True)
    assert proof.ok, str(proof)


PLOT = "x <- c(1, 2.5, 4)\nplot(x, x^2)\ntext(x, x^2, labels = c('a', 'b', 'c'))"


def test_what_is_drawn_is_compared(proof_of):
    assert proof_of(PLOT).ok
    assert lines(proof_of(PLOT, ('"b"', '"B"')), "differs") == [3]
    assert lines(proof_of(PLOT, ("x**2", "x**2.001")), "differs") == [2, 3]


def test_data_set_named_with_its_package_is_perturbed_on_both_sides(proof_of):
    proof = proof_of("caith <- MASS::caith\nn <- sum(caith)")
    assert proof.ok, str(proof)
    assert proof.perturbed == ("caith",)


def test_loose_axes_of_a_multiple_correspondence_analysis(proof_of):
    proof = proof_of("d <- MASS::farms\nm <- FactoMineR::MCA(d, ncp = 12, graph = FALSE)\nm$eig")
    assert proof.ok, str(proof)


def test_one_orientation_serves_every_round_of_a_loop(proof_of):
    source = "x <- as.matrix(mtcars)\nfor (k in 1:2) print(prcomp(x[, k:(k + 6)])$rotation[, 1])"
    proof = proof_of(source, ("rt.prcomp(", "rt.prcomp(-1.0 * "))
    assert proof.ok, str(proof)
    assert "orient=" in proof.translation.python


def test_argument_of_a_decomposition_may_assign(proof_of):
    proof = proof_of("v <- eigen(S <- cov(trees))$values\nsum(diag(S))")
    assert proof.ok, str(proof)


def test_one_call_has_r_signs_on_many_tables(proof_of):
    source = "for (x in list(USArrests, iris[, 1:4], swiss, trees)) print(eigen(cor(scale(x))))"
    proof = proof_of(source)
    assert proof.ok, str(proof)
    assert "orient=" not in proof.translation.python


def test_null_axes_may_be_shown_but_are_named(proof_of):
    proof = proof_of(
        "r <- MASS::corresp(MASS::caith, nf = 4)\nr\nm <- ca::mjca(MASS::farms, lambda = 'Burt')"
    )
    assert proof.ok, str(proof)
    assert "line 2" in proof.basis_dependent
    assert "not R's" in str(proof)


def test_fault_beside_null_axes_is_caught(proof_of):
    proof = proof_of(
        "r <- MASS::corresp(MASS::caith, nf = 4)\nr$cscore", ("r.cscore", "r.cscore * 1.001")
    )
    assert lines(proof, "differs") == [2]


def test_rounding_error_in_an_attribute(proof_of):
    source = "z <- scale(trees)\nw <- scale(z)"
    assert proof_of(source, ("rt.scale(z)", "rt.scale(z * 3 / 3 + 1e-16)")).ok
    assert lines(proof_of(source, ("rt.scale(z)", "rt.scale(z + 1e-9)")), "differs") == [2]


def test_zero_is_not_taken_for_a_cleared_root(proof_of):
    proof = proof_of(
        "x <- c(0, 500, 2)\ny <- x * 2",
        ("x * 2", "np.maximum(x, 1e-5) * 2"),
        ("\nx = ", "\nimport numpy as np; x = "),
    )
    assert lines(proof, "differs") == [2]


def test_reordered_matrix_is_caught_beside_rounding_error(proof_of):
    source = "x <- prcomp(mtcars)$x\ncov(x)"
    assert proof_of(source, ("rt.cov(x)", "rt.cov(x * 3 / 3)")).ok
    assert lines(proof_of(source, ("rt.cov(x)", "rt.cov(x).iloc[::-1]")), "differs") == [2]


def test_figure_that_cannot_be_rendered_fails(proof_of):
    broken = "gr.devices.add_figure(lambda: 1 / 0); gr.plot("
    proof = proof_of("plot(1:3)", ("gr.plot(", broken))
    assert not proof.ok
    assert "when it renders its figures" in str(proof)


def test_figure_drawn_in_both_languages_fails(proof_of):
    proof = proof_of("plot(1:3)\nsunflowerplot(cars)\nabline(h = 2)", keep_r=True)
    assert lines(proof, "differs") == [3]


def test_variable_that_only_r_knows_of_is_compared(proof_of):
    source = "k <- 2\nassign(letters[21], k)"
    assert proof_of(source, keep_r=True).ok
    proof = proof_of(source, ("], k)", "], k + 1)"), keep_r=True)
    assert "u differs from R" in str(proof)


def test_tied_axes_may_be_written_but_not_what_is_computed_from_them(proof_of):
    source = "x <- diag(3) + 1\nv <- eigen(x)[[2]]\nwrite.csv(v, 'a.csv')\nwrite.csv(v^2, 'b.csv')"
    proof = proof_of(source, ("rt.eigen(x)", "rt.eigen(x + 1e-15 * rt.diag(rt.c(1.0, 3.0, 0.0)))"))
    assert [f.subject for f in proof.findings if f.verdict != "agrees"] == ["b.csv"]


def test_later_runs_do_without_a_kept_figure_but_not_its_package(proof_of):
    source = "library(lattice)\nx <- trees\nxyplot(Girth ~ Height, x)\nk <- do.breaks(range(x), 2)"
    proof = proof_of(source, keep_r=True)
    assert proof.ok, str(proof)
    assert (proof.perturbed, proof.notes) == (("trees",), ())


def test_the_structure_of_a_table_from_readr_is_compared_without_its_parsing(proof_of, tmp_path):
    (tmp_path / "d.csv").write_text("a,b\n1.5,x\n2,y\n")
    source = 'd <- readr::read_csv("d.csv")\nstr(d)'
    assert proof_of(source).ok
    assert lines(proof_of(source, ("(d)", "(d[::-1])")), "differs") == [2]
