import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from pyside.cli.main import main
from pyside.parity.scripts.runners import RRunner

R_PCA = """
fit <- prcomp(dat)
lambda <- fit$sdev^2
load <- fit$rotation
scores <- fit$x
rm(fit)
"""
PYTHON_PCA = """
import numpy as np
z = (dat - dat.mean()).to_numpy()
_, d, vt = np.linalg.svd(z, full_matrices=False)
lambda_ = d**2 / (len(z) - 1)
load = vt.T * [1, -1, -1]
scores = z @ load
"""
DATA = ("--input", "dat=made-up.csv")


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Run the command on two scripts, and return its status and its JSON."""
    monkeypatch.chdir(tmp_path)
    numbers = np.random.default_rng(1).normal(size=(40, 3)) * [5, 2, 1]
    pd.DataFrame(numbers.round(3), columns=["a", "b", "身長"]).to_csv("made-up.csv", index=False)

    def run(r, python, *options):
        Path("a.R").write_text(r, encoding="utf-8")
        Path("b.py").write_text(python, encoding="utf-8")
        status = main(["check", "a.R", "b.py", *options, "--json"])
        return status, json.loads(capsys.readouterr().out)

    return run


def verdicts(outcome):
    return {result["name"]: result["verdict"] for result in outcome["results"]}


def result(outcome, name):
    return next(result for result in outcome["results"] if result["name"] == name)


def test_axes_may_flip_with_their_scores(check):
    r = R_PCA + "back <- scores %*% t(load); second <- scores[, 2]; means <- colMeans(scores)"
    python = PYTHON_PCA + "back = scores @ load.T; second = scores[:, 1]; means = scores.mean(0)"
    status, outcome = check(r, python, *DATA, "--junit", "out.xml", "--html", "out.html")
    assert status == 0
    assert verdicts(outcome) == {
        **dict.fromkeys(["lambda", "back", "means"], "equal"),
        **dict.fromkeys(["load", "scores", "second"], "equal up to sign"),
    }
    assert len(list(ElementTree.parse("out.xml").iter("testcase"))) == 6
    assert "equal up to sign" in Path("out.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("r", "python", "name"),
    [
        ("", "scores[:, 0] *= -1", "scores"),
        ("", "scores[:, 1] *= -1", "scores"),
        ("centre <- colMeans(dat)", "centre = -dat.mean()", "centre"),
        ("high <- sum(scores[, 2] > 1)", "high = (scores[:, 1] > 1).sum()", "high"),
    ],
)
def test_other_changes_of_sign_are_differences(check, r, python, name):
    status, outcome = check(R_PCA + r, PYTHON_PCA + python, *DATA)
    assert status == 1
    assert [n for n, verdict in verdicts(outcome).items() if verdict == "different"] == [name]
    assert result(outcome, name)["causes"][0]["name"] == "signs"


@pytest.mark.parametrize(
    ("python", "different"),
    [
        ("second = fit.x.iloc[:, 1].to_numpy()", []),
        ("second = -fit.x.iloc[:, 1].to_numpy()", ["fit"]),
    ],
)
@pytest.mark.parametrize("sign", [1, -1])
def test_a_fit_shares_its_signs_with_separate_scores(check, sign, python, different):
    start = (
        "import dataclasses, pyside as ps\n"
        "fit = ps.prcomp(dat, signs='r')\n"
        f"signs = [-1, {sign}, 1]\n"
        "fit = dataclasses.replace(fit, x=fit.x * signs, rotation=fit.rotation * signs)\n"
    )
    _, outcome = check("fit <- prcomp(dat); second <- fit$x[, 2]", start + python, *DATA)
    assert [n for n, verdict in verdicts(outcome).items() if verdict == "different"] == different


def test_signs_that_r_normalises_are_still_free(check):
    r = "load <- unclass(princomp(dat)$loadings)"
    python = PYTHON_PCA + "load = -load * np.sign(load[0])"
    assert verdicts(check(r, python, *DATA)[1]) == {"load": "equal up to sign"}


def test_user_may_free_a_sign(check):
    assert check("v <- c(1, 2)", "v = [-1, -2]", "--free-signs", "v")[0] == 0


def test_wrong_divisor_is_named(check):
    status, outcome = check(R_PCA, PYTHON_PCA.replace("(len(z) - 1)", "len(z)"), *DATA)
    assert status == 1
    assert result(outcome, "lambda")["causes"][0]["name"] == "divisor"


def test_small_number_is_not_taken_for_rounding_error(check):
    status, outcome = check("p <- pchisq(90, 2, lower.tail = FALSE)", "p = 1e-21")
    assert (status, verdicts(outcome)) == (1, {"p": "different"})


def test_pairing(check):
    r = "a.b <- 1; a_b <- 2; total <- 3; extra <- 4; f <- function() 1"
    python = "a_b = 2; summed = 3; mine = 5"
    status, outcome = check(r, python, "--map", "total=summed")
    assert status == 1
    assert verdicts(outcome) == {
        "a.b": "unpaired",
        "a_b": "equal",
        "extra": "unpaired",
        "total": "equal",
    }
    assert check(r, python, "--map", "total=summed", "--only", "a_b,total")[0] == 0


def test_scripts_run_as_main_programs(check):
    Path("helpers.py").write_text("from collections import namedtuple\nT = namedtuple('T', 'n')")
    r = "if (sys.nframe() == 0) x <- list(n = 1); q('no'); x <- 2"
    python = (
        "import sys, helpers\nif __name__ == '__main__':\n  x = helpers.T(1)\nsys.exit()\nx = 2"
    )
    assert verdicts(check(r, python)[1]) == {"x": "equal"}


def test_what_scripts_write_replaces_nothing(check, tmp_path):
    before = Path("made-up.csv").read_bytes()
    r = f"setwd('{tmp_path}'); n <- nrow(read.csv('made-up.csv')); writeLines('', 'made-up.csv')"
    python = f"n = len(open('made-up.csv').readlines()) - 1\nopen('{tmp_path}/made-up.csv', 'w')"
    assert check(r, python)[0] == 0
    assert Path("made-up.csv").read_bytes() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.R", "b.py", "made-up.csv"]


@pytest.mark.parametrize(
    ("r", "python", "options", "message"),
    [
        ("x <- 1\ny <- dat", "", (), "a.R:2: Error in R: object 'dat' not found"),
        ("x <- 1", "x = 1\n1 / 0", (), "b.py:2: ZeroDivisionError"),
        ("x <- 1", "x = = 1", (), "b.py:1: "),
        ("x <- 1", "import os; os.abort()", (), "b.py: Python crashed"),
        ("repeat {}", "", ("--timeout", "0.2"), "a.R: It was stopped at the time limit of 0.2 s"),
        ("x <- 1", "while True: pass", ("--timeout", "1"), "b.py: It was stopped"),
        ("print(1)", "", DATA, "leaves no variables"),
        ("total <- 1", "", ("--only", "totl"), "The nearest that it does assign: total"),
        ("x <- 1", "x = 1", ("--vary", "3"), "add --input NAME=FILE"),
        ("x <- 1", "x = 1", (*DATA, "--vary", "3"), "would not be tested"),
    ],
)
def test_what_cannot_be_checked_exits_2(check, r, python, options, message):
    status, outcome = check(r, python, *options)
    assert status == 2
    assert message in outcome["error"]


def test_vary_saves_a_small_table_that_shows_the_disagreement(check):
    scripts = "m <- colMeans(dat)", "m = dat.mean()"
    status, outcome = check(*scripts, *DATA, "--vary", "7")
    hunt = outcome["hunts"]["dat"]
    assert (status, hunt["find"]["variation"]) == (1, "with gaps")
    assert len(pd.read_csv(hunt["saved"])) <= 4
    status, again = check(*scripts, "--input", f"dat={hunt['saved']}")
    assert (status, verdicts(again)) == (1, {"m": "different"})


def test_a_script_from_a_windows_desktop_runs(check):
    r = r"""
    setwd("C:\\Users\\someone\\analysis"); setwd("d:/work")
    n <- nrow(read.csv("made-up.csv"))
    View(n); windows(width = 7); plot(n); dev.off()
    """
    assert verdicts(check(r, "n = 40")[1]) == {"n": "equal"}
    assert "cannot change" in check("setwd('missing'); n <- 1", "n = 1")[1]["error"]
    assert "with --data" in check("n <- read.csv('C:/data/x.csv')", "n = 1")[1]["error"]


def test_data_folder_supplies_what_another_machines_paths_name(check, tmp_path):
    (folder := tmp_path / "it's data").mkdir()
    (folder / "Marks.csv").write_text("a\n1\n2\n")
    r = r"""setwd("/Users/someone/work"); n <- sum(read.csv("C:\\work\\marks.csv")$a)"""
    python = r"import pandas as pd; n = pd.read_csv('input/Marks.csv').a.sum()"
    assert verdicts(check(r, python, "--data", folder.name)[1]) == {"n": "equal"}
    r = """n <- sum(read.csv(file.path("it's data", "Marks.csv"))$a)"""
    assert check(r, python.replace("input/", ""), "--data", folder.name)[0] == 0


@pytest.mark.parametrize(
    ("r", "python", "runs"),
    [("", "", 4), ("load <- round(load, 3)", "load = load.round(3)", 7)],
    ids=["read from one run", "rounded"],
)
def test_signs_are_found_in_few_runs(check, monkeypatch, r, python, runs):
    made, run = [], RRunner.run
    monkeypatch.setattr(RRunner, "run", lambda *arguments: made.append(1) or run(*arguments))
    assert check(R_PCA + r, PYTHON_PCA + python, *DATA)[0] == 0
    assert len(made) == runs


def test_an_input_that_the_scripts_replace_is_not_claimed_to_agree(check):
    r, python = "dat <- c(1, 2); s <- sum(dat)", "dat = [1, 2]; s = sum(dat)"
    status, outcome = check(r, python, *DATA)
    assert status == 2
    assert "makes no use of dat" in outcome["error"]
    assert check("dat <- dat * 2", "dat = dat * 2", *DATA)[0] == 0


def test_a_p_value_lost_to_cancellation_is_different(check):
    python = "from scipy.stats import norm; z = [1.1, 9.5, 2]; p = "
    r = "p <- pnorm(c(1.1, 9.5, 2), lower.tail = FALSE)"
    assert check(r, python + "1 - norm.cdf(z)")[0] == 1
    assert check(r, python + "norm.sf(z)")[0] == 0


def test_axes_in_the_wrong_order_are_not_blamed_on_signs(check):
    _, outcome = check(R_PCA, PYTHON_PCA + "scores = scores[:, ::-1] * [1, -1, 1]", *DATA)
    assert [cause["name"] for cause in result(outcome, "scores")["causes"]] == ["ascending"]


def test_pandas_bins_and_lists_get_a_verdict_and_a_page(check):
    r = "bin <- cut(c(0.5, 1.5), 0:2); words <- c('a', 'b')"
    python = "import pandas as pd\nbin = pd.cut([0.5, 1.5], [0.0, 1, 2])\n"
    _, outcome = check(r, python + "words = pd.Series([['a'], ['b', 'c']])", "--html", "out.html")
    assert verdicts(outcome) == {"bin": "different", "words": "different"}
    assert "(0.0, 1.0]" in Path("out.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("files", [("a.Rmd", "b.py"), ("a.R", "b.ipynb")])
def test_documents_are_refused_with_a_way_out(capsys, files):
    assert main(["check", *files]) == 2
    assert "Take its code out" in capsys.readouterr().err
