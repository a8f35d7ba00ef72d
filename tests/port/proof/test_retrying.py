import pytest

from pyside.port.pipeline import port_script
from pyside.port.proof.retrying import statements_to_keep
from pyside.port.translate import Options

FIGURES = """\
pdf("a.pdf")
plot(cars)
sunflowerplot(cars)
dev.off()
n <- 2
png("left_open.png")
plot(1:4)
"""


@pytest.mark.parametrize(
    ("source", "kept"),
    [
        (FIGURES, [1, 2, 3, 4]),
        ("n <- 2\np <- princomp(trees)\ndeparse(getCall(p))", [2, 3]),
        ("f <- loess(mpg ~ wt, mtcars)\nk <- rgamma(3, 2)\nsample(9)", [1, 2]),
        ("times <- list(system.time(svd(volcano)), .Primitive('proc.time')(), Sys.time())", [1]),
    ],
    ids=[
        "whole file of figures",
        "source of a kept statement",
        "formulas and random numbers",
        "clocks",
    ],
)
def test_as_little_as_possible_is_left_in_r(tmp_path, source, kept):
    (tmp_path / "a.R").write_text(source)
    port = port_script(tmp_path / "a.R", tmp_path / "a.py", Options(keep_r=True), timeout=60)
    assert port.ok, str(port.proof)
    assert [statement.line for statement in port.statements if statement.kept_in_r] == kept


def test_variable_named_r_is_not_taken_for_an_error_of_r(proof_of):
    proof = proof_of("a <- 1\nR <- 2.5", ("2.5", "3.5"))
    assert [line for _, line, _ in statements_to_keep(proof)] == [2]
