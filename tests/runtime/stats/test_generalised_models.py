import shutil
from pathlib import Path

import pytest

from pyside import runtime as rt
from pyside.cli.main import main
from pyside.errors import PysideError


def test_fits_summaries_and_predictions_are_proved_against_r(tmp_path):
    assert main(["port", shutil.copy(Path(__file__).with_name("glm.R"), tmp_path)]) == 0


@pytest.mark.parametrize(
    ("family", "problem"),
    [("binomial", "0 or 1"), ("poisson", "negative count"), ("Gamma", "no family Gamma")],
)
def test_what_cannot_be_fitted_is_refused(family, problem):
    with pytest.raises(PysideError, match=problem):
        rt.glm(rt.formula("y ~ 1"), family, rt.data_frame(y=rt.c(-1.0, 0.0, 2.0)))


def test_other_links_and_the_residuals_of_lm_are_refused():
    with pytest.raises(PysideError, match="logit"):
        rt.binomial("probit")
    fit = rt.glm(rt.formula("y ~ 1"), rt.poisson, rt.data_frame(y=rt.c(1.0, 0.0, 2.0)))
    for function in (rt.residuals, rt.anova, rt.vcov, rt.aic):
        with pytest.raises(PysideError):
            function(fit)
