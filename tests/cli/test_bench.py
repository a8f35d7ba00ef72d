import json

import pandas as pd
import pytest

from pyside.bench import clock, curves
from pyside.bench.contest import Contest, Measurement
from pyside.bench.workloads import conditioned
from pyside.cli.main import main


@pytest.fixture(autouse=True)
def one_run_each(monkeypatch):
    monkeypatch.setattr(clock, "_MOST_RUNS", 1)
    monkeypatch.setattr(curves, "_CELLS", 40_000)


def contest_of(capsys, *words):
    assert main(["bench", *words, "--json"]) == 0
    (contest,) = json.loads(capsys.readouterr().out)["contests"]
    return contest, {row["solver"]: row for row in contest["measurements"]}


@pytest.mark.parametrize("method", ["pca", "quant3"])
def test_each_solver_and_r_get_a_time_a_memory_and_an_error(capsys, method):
    _, rows = contest_of(capsys, "--shape", "2,000x12", "--method", method, "--rank", "3")
    assert list(rows) == ["eig", "svd", "auto", "truncated", "R"]
    for row in rows.values():
        assert row["seconds"] > 0
        assert row["peak_bytes"] >= 2000 * 3 * 8
        assert row["error"] < 1e-12


def test_eig_is_advised_against_on_an_ill_conditioned_file(capsys, tmp_path):
    file = tmp_path / "table.csv"
    pd.DataFrame(conditioned((300, 5), 1e8), columns=list("abcde")).to_csv(file, index=False)
    contest, rows = contest_of(capsys, str(file), "--no-r")
    assert rows["eig"]["error"] > 1e-5 > 1e-7 > rows["auto"]["error"]
    assert "eig is off by" in contest["because"]


def test_out_draws_both_curves(capsys, tmp_path):
    assert main(["bench", "--shape", "50x3", "--no-r", "--out", str(tmp_path)]) == 0
    assert "Use " in capsys.readouterr().out
    assert len(list(tmp_path.glob("*.png"))) == 2
    errors = pd.read_csv(tmp_path / "error-by-condition.csv", index_col=0).iloc[-1]
    assert errors["eig"] > 1000 * errors["auto"]


@pytest.mark.parametrize(("shape", "message"), [("big", "rows x columns"), ("9999999x99999", "GB")])
def test_a_bad_shape_is_refused(capsys, shape, message):
    assert main(["bench", "--shape", shape]) == 2
    assert message in capsys.readouterr().err


def test_weak_correlations_count_as_ill_conditioned(capsys, tmp_path):
    file = tmp_path / "table.csv"
    file.write_text("a,b\n1000001,999999\n999999,1000001\n")
    contest, _ = contest_of(capsys, str(file), "--method", "quant3", "--no-r")
    assert contest["condition"] == pytest.approx(1e6)


@pytest.mark.parametrize(
    ("auto", "load", "solver"), [(2e-4, 0.0, "auto"), (0.03, 0.0, "svd"), (0.03, 0.9, "auto")]
)
def test_microseconds_and_a_busy_machine_change_no_advice(auto, load, solver):
    seconds = {"eig": 1e-4, "svd": 1e-4, "auto": auto}
    rows = {name: Measurement(name, time, 0, 0.0) for name, time in seconds.items()}
    advised, reason = Contest("", "pca", (9, 2), 1.0, "eig", rows, load).advice()
    assert (advised, "Other programs" in reason) == (solver, load > 0)


def test_one_stall_is_not_taken_for_the_time(monkeypatch):
    monkeypatch.setattr(clock, "_MOST_RUNS", 9)
    assert clock.quickest(iter([0.4, 0.002, 0.003]).__next__, budget=0.3) == 0.002
    assert clock.quickest(iter([60.0]).__next__, budget=0.3) == 60
