"""The plugin, in a project of a user's."""

import os
import subprocess
import sys
from contextlib import closing

import pytest

from pyside import bridge
from pyside.errors import PysideError
from pyside.parity.plugin.fixture import R, recordings_of
from pyside.parity.recording.oracle import Mode, Oracle

SUITE = """
import numpy as np
import pytest
import pyside as ps

X = np.array([[1.0, 2], [2, 1], [4, 7], [8, 3]])

@pytest.mark.parametrize("column", [0, 1])
def test_code(r, column):
    ps.assert_parity(X[:, column].std(ddof=1), r("sd(x)", x=X[:, column]))

def test_script(r):
    ps.assert_parity(X.sum() * 2, r.script("analysis.R", x=X)["total"])

def test_wrong(r):
    ps.assert_parity(X.std(axis=0), r("apply(x, 2, sd)", x=X), data=X)

def test_plain():
    assert X.size == 8
"""
WITHOUT_RPY2 = "import sys, pytest; sys.modules['rpy2'] = None; sys.exit(pytest.main())"


def run_pytest(folder, *options, program=("-m", "pytest")):
    command = [sys.executable, *program, "-q", "-p", "pyside.parity.plugin", *options]
    variables = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    return done.stdout + done.stderr


def test_record_under_xdist_then_replay_without_r(tmp_path):
    (tmp_path / "test_mine.py").write_text(SUITE)
    (tmp_path / "analysis.R").write_text('total <- sum(x) * scan("weight.txt", quiet = TRUE)\n')
    (tmp_path / "weight.txt").write_text("2\n")

    output = run_pytest(tmp_path, "--r-mode=record", "-p", "xdist", "-n", "2", "--strict-markers")
    assert "1 failed, 4 passed" in output
    assert "sqrt((n-1)/n) for n = 4" in output
    assert "R did not run" not in output
    assert len(list(tmp_path.glob("r_recordings/test_mine/*.json"))) == 4

    (tmp_path / "weight.txt").write_text("3\n")
    output = run_pytest(tmp_path, "-m", "r", program=("-c", WITHOUT_RPY2))
    assert "2 failed, 2 passed, 1 deselected" in output
    assert "is stale: weight.txt has changed" in output
    assert "its answers were replayed in 4 of the tests" in output


def test_it_loads_nothing_heavy_in_a_suite_that_does_not_use_it(tmp_path):
    (tmp_path / "test_mine.py").write_text(
        "import sys\n"
        "def test_light():\n"
        "    assert not {'numpy', 'pandas', 'rpy2', 'pyside.bridge'} & sys.modules.keys()\n"
    )
    assert "1 passed" in run_pytest(tmp_path)


@pytest.mark.parametrize("attempt", [1, 2])
def test_calls_share_a_workspace_that_no_other_test_sees(r, attempt):
    assert r('exists("kept")') is False
    r("kept <- code", code=attempt)
    assert r("kept") == attempt


@pytest.mark.r(timeout=0.2)
def test_the_marker_sets_a_time_limit(r):
    with pytest.raises(bridge.RTimeout):
        r("repeat {}")


def test_no_two_tests_share_a_recording(tmp_path):
    tests = [
        "test_a",
        "test_A",
        "test_a[1.5]",
        "test_a[1-5]",
        "test_a[身長]",
        "test_a[体重]",
        "x" * 300,
    ]
    names = {recordings_of(tmp_path / "test_m.py", test).name.lower() for test in tests}
    assert len(names) == len(tests)
    assert max(map(len, names)) < 100


def test_a_missing_recording_does_not_pass_for_an_error_of_rs(tmp_path):
    r = R(Oracle(Mode.REPLAY), tmp_path, tmp_path / "test")
    with (
        pytest.raises(pytest.fail.Exception, match="not been recorded"),
        pytest.raises(PysideError),
    ):
        r("stop()")


@pytest.mark.parametrize("code", ["stop('no such axis')", "read.csv('bad.csv')$a + 1"])
def test_an_error_of_rs_is_replayed(tmp_path, code):
    (tmp_path / "bad.csv").write_text("a\nword\n")
    messages = []
    for mode in (Mode.LIVE, Mode.RECORD, Mode.REPLAY):
        with closing(Oracle(mode)) as oracle:
            r = R(oracle, tmp_path, tmp_path / "test")
            with pytest.raises(bridge.RError) as caught:
                r(code)
            assert r("1 + 1") == 2
        messages.append(str(caught.value))
    assert len(set(messages)) == 1
