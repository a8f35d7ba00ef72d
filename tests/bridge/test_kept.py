import subprocess
import sys

import numpy as np
import pytest

from pyside import bridge
from pyside.bridge import kept


def test_values_cross_and_r_prints(capsys):
    total, half = kept.run("(s <- sum(x)); h <- s / 2", {"x": np.array([1.0, 3.0])}, ["s", "h"])
    assert (total, half, capsys.readouterr().out) == (4, 2, "[1] 4\n")


def test_unchanged_value_loses_nothing_even_under_another_name():
    table = kept.run("d <- data.frame(a = 1:2); d$m <- diag(2); first <- d", writes=["d"])
    assert kept.run("same <- identical(e, first)", {"e": table}, ["same"]) is True


def test_value_changed_in_place_is_sent():
    x = kept.run("x <- c(1, 2)", writes=["x"])
    x[0] = 10
    assert kept.run("s <- sum(x)", {"x": x}, ["s"]) == 12


def test_handles_stand_for_what_stays_in_r():
    parts = kept.run("e <- new.env(); e$n <- 5; parts <- list(home = e, k = 1)", writes=["parts"])
    assert isinstance(parts["home"], bridge.Opaque)
    assert kept.run("n <- home$n", {"home": parts["home"]}, ["n"]) == 5


def test_output_before_an_error_is_shown(capsys):
    with pytest.raises(bridge.RError, match="no good"):
        kept.run("cat('before'); stop('no good')")
    assert capsys.readouterr().out == "before"


def test_figures_are_saved_when_the_script_ends(tmp_path):
    code = "from pyside.bridge import kept; kept.run('plot(1:3)')"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True, timeout=120)
    assert (tmp_path / "Rplots.pdf").read_bytes().rstrip().endswith(b"%%EOF")
