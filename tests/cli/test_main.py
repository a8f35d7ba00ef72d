import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.bridge.test_session import all_gone

PROGRAM = "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler)\n{}\n"
PROGRAM += "from pyside.cli.main import main; sys.exit(main())"


def command(before, *words):
    return [sys.executable, "-c", PROGRAM.format(before), *words]


def test_interrupt_during_the_first_imports_prints_no_traceback():
    hook = "sys.addaudithook(lambda _, a: a[:1] == ('argparse',) and signal.raise_signal(2))"
    done = subprocess.run(command(hook, "--help"), capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (130, "Interrupted.\n")


SIGNALS_WHEN_FREED = """
import time, pyside.cli.commands
class Litter:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)
def run_command(words):
    {}
pyside.cli.commands.run_command = run_command
"""


@pytest.mark.parametrize(
    "body",
    [
        pytest.param("Litter(); time.sleep(30); print('went on')", id="first"),
        pytest.param("held = Litter(); signal.raise_signal(signal.SIGINT)", id="second"),
    ],
)
def test_signal_inside_a_finaliser_stops_the_command_quietly(body):
    program = command(SIGNALS_WHEN_FREED.format(body))
    done = subprocess.run(program, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "Interrupted.\n")


@pytest.mark.parametrize(
    ("words", "number"),
    [(["check", "a.R", "b.py"], signal.SIGINT), (["port", "a.R"], signal.SIGTERM)],
)
def test_signal_after_signal_leaves_nothing_behind(tmp_path, words, number):
    (scratch := tmp_path / "scratch").mkdir()
    (tmp_path / "a.R").write_text("writeLines('', 'begun')\nrepeat {}")
    (tmp_path / "b.py").write_text("")
    options = {"cwd": tmp_path, "env": os.environ | {"TMPDIR": str(scratch)}, "text": True}
    with psutil.Popen(
        command("", *words, "--timeout=60"), stderr=subprocess.PIPE, **options
    ) as run:
        while run.poll() is None and not any("begun" in files for *_, files in os.walk(scratch)):
            time.sleep(0.05)
        family = run.children(recursive=True)
        while run.poll() is None:
            os.kill(run.pid, number)
            time.sleep(0.002)
        assert (run.returncode, run.stderr.read()) == (130, "Interrupted.\n")
    assert family
    assert all_gone(family)
    assert not list(scratch.iterdir())
    assert {path.name for path in tmp_path.iterdir()} <= {"a.R", "a.py", "b.py", "scratch"}
