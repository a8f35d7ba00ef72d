from pyside.cli.main import main

SCRIPT = """
set.seed(3)
d <- data.frame(g = sample(c("a", "b"), 40, replace = TRUE), u = runif(40), v = rnorm(40))
chisq.test(d$g, d$u > 0.5)
cor.test(d$u, d$v)
t.test(v ~ g, data = d)
summary(lm(v ~ log(u) + g, d))
hclust(dist(d[-1]))
head(cmdscale(dist(d[-1])))
"""


def test_a_script_that_draws_tests_and_fits_is_verified(tmp_path):
    script = tmp_path / "analysis.R"
    script.write_text(SCRIPT)
    assert main(["port", str(script)]) == 0
