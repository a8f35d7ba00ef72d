"""`pyside parity` and its three reports."""

import json
import shutil
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from pyside import bridge
from pyside.cli.main import main
from pyside.parity.cases import case, quant3

MARKS, FOODS = (str(bridge.reference_path(f"data/{name}.csv")) for name in ("marks", "foods"))


@pytest.fixture
def without_rpy2(monkeypatch):
    def refuse(*_, **__):
        raise bridge.RNotInstalled("rpy2 is not installed.")

    monkeypatch.setattr(bridge, "rpy2_installed", lambda: False)
    monkeypatch.setattr(bridge.Session, "request", refuse)


def as_json(capsys, *words):
    status = main(["parity", *words, "--json"])
    return status, json.loads(capsys.readouterr().out)


def test_it_names_the_r_that_it_ran(capsys):
    assert main(["parity", "--method", "quant3"]) == 0
    output = capsys.readouterr().out
    assert f"agree with live R {bridge.r_versions()['R']}" in output
    assert "caith" in output
    assert "USArrests" not in output


@pytest.mark.usefixtures("without_rpy2")
def test_without_rpy2_it_replays_every_case_and_says_so(capsys):
    status, run = as_json(capsys)
    assert (status, run["ok"], run["replayed"]) == (0, True, True)
    assert "replayed because rpy2 is not installed" in run["summary"]
    assert {"prcomp", "MASS::corresp"} <= {result["group"] for result in run["results"]}


@pytest.mark.usefixtures("without_rpy2")
@pytest.mark.parametrize("words", [["--live"], [MARKS]])
def test_what_needs_r_is_never_replayed(capsys, words):
    assert main(["parity", *words]) == 2
    assert "rpy2 is not installed" in capsys.readouterr().err


def test_a_broken_r_is_no_reason_to_replay(capsys, monkeypatch):
    def refuse(*_, **__):
        raise bridge.RBroken("R does not start.")

    monkeypatch.setattr(bridge.Session, "request", refuse)
    assert as_json(capsys) == (2, {"ok": False, "error": "R does not start."})


@pytest.mark.usefixtures("without_rpy2")
def test_a_damaged_recording_is_an_error(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(case, "RECORDINGS", shutil.copytree(case.RECORDINGS, tmp_path / "copy"))
    damaged = tmp_path / "copy/MASS-corresp/caith.json"
    damaged.write_text(damaged.read_text("utf-8").replace("0.446", "0.447"), "utf-8")
    assert main(["parity", "--method", "quant3"]) == 2
    assert "caith.json is damaged" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "count"),
    [([MARKS], 8), ([MARKS, "--no-scale"], 4), ([FOODS, "--method", "quant3"], 4)],
)
def test_a_table_of_the_users(capsys, words, count):
    status, run = as_json(capsys, *words)
    assert (status, len(run["results"]), run["replayed"]) == (0, count, False)


def test_bad_input_names_the_file_and_the_column(capsys, tmp_path):
    path = tmp_path / "flat.csv"
    path.write_text("a,grip\n1.5,30\n2.5,30\n4.5,30\n")
    assert main(["parity", str(path)]) == 2
    assert 'flat.csv: column "grip" is constant' in capsys.readouterr().err
    assert main(["parity", str(path), "--no-scale", "--html", str(path)]) == 2
    assert path.read_text().startswith("a,grip")


def test_a_difference_shows_in_the_status_and_in_every_report(capsys, monkeypatch, tmp_path):
    right = quant3.quant3

    def faulty(table, axes, solver):
        fit = right(table, axes, solver)
        return replace(fit, cor=fit.cor**2) if solver == "svd" else fit

    monkeypatch.setattr(quant3, "quant3", faulty)
    table = tmp_path / "<b>&\x01.csv"
    table.write_text("name,<script>,b,c\nx,1,0,1\ny,1,1,0\nz,0,1,1\nw,1,0,0\n")
    junit, html = tmp_path / "out.xml", tmp_path / "out.html"
    words = [str(table), "--method", "quant3", "--junit", str(junit), "--html", str(html)]
    assert main(["parity", *words]) == 1
    assert "square of R's" in capsys.readouterr().out

    suite = ElementTree.parse(junit).find("testsuite")
    assert [suite.get(name) for name in ("tests", "failures", "errors")] == ["4", "1", "0"]
    (failed,) = suite.findall("testcase[failure]")
    assert failed.get("name").endswith("[svd]")
    assert "square of R's" in failed.find("failure").text

    page = html.read_text("utf-8")
    assert "&lt;script&gt;" in page
    assert not [text for text in ("<script", "<b>", "src=", "href=") if text in page]
    assert page.index("different</span>") < page.index("<caption>Python") < page.index("<caption>R")
    assert 'class="number bad"' in page


def test_cases_of_an_absent_package_are_left_out_with_the_way_to_install_it(capsys, monkeypatch):
    present = quant3.CASES[0]
    cases = [present, replace(present, group="noSuchPackage::fit")]
    monkeypatch.setattr("pyside.parity.cases.suite.built_in_cases", lambda: cases)
    status, run = as_json(capsys)
    assert (status, {result["group"] for result in run["results"]}) == (0, {present.group})
    assert run["notes"][0].endswith('install.packages(c("noSuchPackage"))')


@pytest.mark.parametrize("command", ["parity", "bench"])
def test_options_for_a_table_need_a_table(capsys, command):
    assert main([command, "--columns", "2:5"]) == 2
    assert "--columns is for a table" in capsys.readouterr().err
