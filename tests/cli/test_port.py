import json
import subprocess
import sys

import nbformat
import pytest

from pyside.cli.main import main


@pytest.fixture
def port(tmp_path, monkeypatch, capsys):
    """Write files, run the command on them, and return its status and its JSON."""
    monkeypatch.chdir(tmp_path)

    def run(*words, **files):
        for name, text in files.items():
            (tmp_path / name.replace("_", ".")).write_text(text, encoding="utf-8")
        status = main(["port", *words, "--json"])
        return status, json.loads(capsys.readouterr().out)

    return run


def test_a_port_runs_elsewhere_with_neither_r_nor_rpy2(port, tmp_path):
    status, _ = port("a.R", "-o", "out/b.py", "--no-verify", a_R="dim(prcomp(iris[1:4])$x)")
    assert status == 0
    without_r = "import runpy, sys; sys.modules['rpy2'] = sys.modules['pyside.bridge'] = None"
    command = [sys.executable, "-c", f"{without_r}; runpy.run_path('out/b.py')"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout == "[1] 150   4\n", done.stderr


def test_gaps_make_the_status_1_and_the_port_is_still_written(port, tmp_path):
    status, report = port("a.R", "--no-verify", a_R="x <- 1\ny <- mystery(x)")
    assert (status, report["status"], report["missing_functions"]) == (1, "incomplete", ["mystery"])
    assert "x = 1.0" in (tmp_path / "a.py").read_text()


@pytest.mark.parametrize("output", ["a.py", "a.ipynb"])
def test_only_an_untouched_port_is_replaced_without_force(port, tmp_path, output):
    words, written = ("a.R", "--no-verify", "-o", output), tmp_path / output
    assert port(*words, a_R="x <- 1")[0] == 0
    assert port(*words, a_R="x <- 2")[0] == 0
    edited = written.read_text().replace("x = 2.0", "x = 3.0")
    written.write_text(edited)
    status, report = port(*words)
    assert (status, written.read_text()) == (2, edited)
    assert "--force" in report["error"]
    assert port(*words, "--force")[0] == 0
    assert "x = 2.0" in written.read_text()


def test_a_port_is_not_named_so_as_to_hide_a_module(port):
    assert port("random.R", "--no-verify", random_R="1")[1]["output"] == "random_port.py"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["absent.R"], "absent.R"),
        (["a.R", "-o", "a.R"], ".py or .ipynb"),
        (["a.R", "--input", "dat"], "NAME=FILE"),
        (["a.R", "--input", "dat=absent.csv"], "no file absent.csv"),
        (["a.R", "--data", "absent"], "no folder absent"),
        (["a.R", "--rules", "a.R"], "not valid TOML"),
        ([".", "-o", "a.py"], "a folder"),
        (["a.R", "--report", "a.R"], ".html"),
    ],
)
def test_bad_input_is_status_2_with_the_cause(port, words, message):
    status, report = port(*words, "--no-verify", a_R="x <- 1")
    assert status == 2
    assert message in report["error"]


def test_a_rule_of_the_users_own_is_used_and_proved(port, tmp_path):
    status, report = port(
        "a.R",
        "--rules",
        "rules.toml",
        a_R="ecdf(c(1, 2, 4))(2)\nmad(c(1, 2, 4), const = 2)",
        rules_toml='ecdf = "mine.ecdf"\n[mad]\npython = "mine.mad"\narguments = { constant = "k" }',
        mine_py="import numpy as np\n"
        "def ecdf(x): return lambda t: np.mean(x <= t)\n"
        "def mad(x, k): return k * np.median(np.abs(x - np.median(x)))\n",
    )
    assert (status, report["status"]) == (0, "verified"), report
    assert "k=2" in (tmp_path / "a.py").read_text()


def test_r_markdown_becomes_a_notebook_with_its_prose(port, tmp_path):
    document = "# Title\n\nSome *prose*.\n\n```{r}\n# a comment\nx <- 1\n```\n\nThe end.\n"
    assert port("a.Rmd", "--notebook", "--no-verify", a_Rmd=document)[0] == 0
    notebook = nbformat.read(tmp_path / "a.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert [(cell.cell_type, cell.source) for cell in notebook.cells] == [
        ("markdown", "# Title\n\nSome *prose*."),
        ("code", "# a comment\nx = 1.0"),
        ("markdown", "The end."),
    ]


def test_a_notebooks_cells_run_in_its_folder(port, tmp_path, monkeypatch):
    document = "Prose.\n\n```{r}\nn <- nrow(iris)\n```\n\nMore.\n\n```{r}\nhalf <- n / 2\n```\n"
    assert port("a.Rmd", "--notebook", "--no-verify", a_Rmd=document)[0] == 0
    monkeypatch.chdir(tmp_path)
    variables = {}
    for cell in nbformat.read("a.ipynb", as_version=4).cells:
        if cell.cell_type == "code":
            exec(cell.source, variables)
    assert variables["half"] == 75


def test_a_folders_report_ranks_what_is_missing_and_keeps_text_as_text(port, tmp_path):
    status, report = port(
        ".",
        "--report",
        "report.html",
        a_R="cat('<script>alert(1)</script>\\n'); plot(1:3)",
        b_R="if (FALSE) rare(common(1))",
        c_R="if (FALSE) common(1)",
        d_R="x <- (",
    )
    assert status == 1
    statuses = [script["status"] for script in report["scripts"]]
    assert statuses == ["verified", "incomplete", "incomplete", "failed"]
    assert report["missing_functions"] == [
        {"name": "common", "unblocks": 1, "scripts": 2},
        {"name": "rare", "unblocks": 0, "scripts": 1},
    ]
    page = (tmp_path / "report.html").read_text()
    assert "&lt;script&gt;alert(1)" in page
    assert "<script>" not in page
    assert page.count("data:image/png") == 2


def test_keep_r_passes_variables_and_functions_across(port, tmp_path):
    script = """
    library(MASS)
    target <- 2
    loss <- function(x) (x - target)^2
    best <- optimize(loss, c(0, 5))  # the search
    rounded <- round(best$minimum) * 10
    normal_for <- function(x) fitdistr(x, "normal")
    normal <- normal_for(c(1, 2, rounded))
    normal
    fractions(rounded / 3)
    """
    status, report = port("a.R", "--keep-r", a_R=script)
    assert (status, report["status"]) == (0, "verified"), report
    assert report["kept_in_r"] == [5, 7, 8, 9, 10]
    assert report["missing_functions"] == ["fitdistr", "fractions", "optimize"]
    written = (tmp_path / "a.py").read_text()
    assert "\nrounded = rt." in written
    assert "# the search\n# Still in R: optimize()\nbest = kept.run(" in written


@pytest.mark.parametrize("words", [("--data", "data"), ("--input", "dat=data/m.csv")])
def test_data_in_the_project_are_read_by_a_relative_path(port, tmp_path, words):
    for folder in ("code", "data"):
        (tmp_path / folder).mkdir()
    (tmp_path / "data" / "m.csv").write_text("a,b\n1.5,2\n3,5\n")
    (tmp_path / "code" / "a.R").write_text('dat <- read.csv("C:/m.csv")\ncolMeans(dat)')
    status, report = port("code/a.R", *words)
    assert (status, report["status"]) == (0, "verified"), report
    assert '"../data/m.csv"' in (tmp_path / "code" / "a.py").read_text()


def test_a_python_script_is_not_taken_for_r(port):
    status, report = port("a.py", a_py="x = 1")
    assert status == 2
    assert "is no R script" in report["error"]
