import os
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest

from pyside import bridge
from pyside.bridge import processes, session
from pyside.errors import PysideError


@pytest.fixture
def r():
    with bridge.Session() as opened:
        yield opened


def run_python(code, **variables):
    command = [sys.executable, "-c", f"from pyside import bridge\n{code}"]
    return subprocess.run(
        command, env=os.environ | variables, capture_output=True, text=True, timeout=120
    )


def test_each_evaluation_starts_empty(r):
    r.evaluate("left.over <- 1")
    assert r.evaluate("exists('left.over')") is False


def test_sessions_share_nothing(r):
    r.evaluate("options(digits = 3); shared <<- 1")
    with bridge.Session() as other:
        assert other.evaluate("getOption('digits') == 7 && !exists('shared')")
        assert other.evaluate("tempdir()") != r.evaluate("tempdir()")


def test_capture_keeps_the_streams_apart(r):
    reply = r.capture("x <- 1:2; x; invisible(3); message('aside'); warning('careful'); cat('é')")
    assert (reply.output, reply.messages) == ("[1] 1 2\né", "aside\n")
    assert reply.warnings == ("careful",)


def test_warnings_become_python_warnings(r):
    with pytest.warns(bridge.RWarning, match="NaNs produced") as caught:
        r.evaluate("log(-1)")
    assert caught[0].filename == __file__


def test_r_follows_the_working_directory(r, tmp_path, monkeypatch):
    r.evaluate("1")
    monkeypatch.chdir(tmp_path)
    assert r.evaluate("getwd()") == str(tmp_path)


@pytest.mark.parametrize(
    ("code", "kind", "message"),
    [
        ("sqrt('a')", bridge.RError, r'Error in sqrt\("a"\): non-numeric'),
        ("f <- function() f(); f()", bridge.RError, "nested too deeply"),
        ("try(quit(status = 3))", bridge.RQuit, "status 3"),
        (".Internal(quit('no', 4, FALSE))", bridge.RCrash, "exit status 4"),
        ("tools::pskill(Sys.getpid(), 11)", bridge.RCrash, "Segmentation fault"),
    ],
)
def test_failure_is_an_error_and_the_next_call_works(r, code, kind, message):
    with pytest.raises(kind, match=message) as caught:
        r.evaluate(f"cat('so far'); {code}")
    assert caught.value.output == "so far"
    assert r.evaluate("1 + 1") == 2


def test_time_limit_ends_r_and_what_it_started(r):
    pids = r.evaluate("c(Sys.getpid(), as.integer(system('sleep 99 >/dev/null & echo $!', TRUE)))")
    started = [psutil.Process(int(pid)) for pid in pids]
    with pytest.raises(bridge.RTimeout, match=r"0\.1 s"):
        r.evaluate("repeat {}", timeout=0.1)
    assert all_gone(started)
    assert r.evaluate("1 + 1") == 2


def test_endless_printing_is_stopped(r, monkeypatch):
    monkeypatch.setattr(processes, "OUTPUT_LIMIT", 2**20)
    with pytest.raises(bridge.RCrash, match="printing more than 1 MB"):
        r.evaluate("repeat cat(strrep('a', 1e5))")


def test_interrupt_stops_r(r, request):
    # A shell starts its background jobs with Ctrl-C ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    process = psutil.Process(r.evaluate("Sys.getpid()"))
    threading.Timer(0.1, signal.pthread_kill, (threading.get_ident(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        r.evaluate("repeat {}", timeout=60)
    assert all_gone([process])
    assert r.evaluate("1 + 1") == 2


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(4) as pool:
        squares = pool.map(lambda n: bridge.evaluate("n^2", {"n": n}), range(100))
    assert list(squares) == [n**2 for n in range(100)]


def test_nothing_outlives_a_killed_parent():
    code = (
        "from pyside import bridge\n"
        "print(bridge.evaluate('tempdir()'), flush=True)\n"
        "bridge.evaluate('repeat {}')"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, text=True
    ) as parent:
        folder = parent.stdout.readline().strip()
        descendants = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
    assert len(descendants) == 2
    assert all_gone(descendants)
    assert not os.path.exists(folder)  # noqa: PTH110


def test_plain_script_in_the_c_locale_and_a_fork_of_it():
    code = (
        "import os\n"
        "assert bridge.evaluate('nchar(names(c(\\u8eab\\u9577 = 1)))') == 2\n"
        "first = bridge.evaluate('Sys.getpid()')\n"
        "if os.fork() == 0: raise SystemExit(bridge.evaluate('Sys.getpid()') == first)\n"
        "assert os.wait()[1] == 0 and bridge.evaluate('Sys.getpid()') == first\n"
    )
    finished = run_python(code, LC_ALL="C", PYTHONWARNINGS="ignore")
    assert (finished.returncode, finished.stdout, finished.stderr) == (0, "", "")


def test_broken_r_is_told_from_missing_rpy2(tmp_path, monkeypatch):
    finished = run_python("bridge.evaluate('1')", R_HOME=str(tmp_path))
    assert "RBroken: rpy2 is installed, but R did not start" in finished.stderr
    monkeypatch.setattr(session, "find_spec", lambda name: None)
    with pytest.raises(bridge.RNotInstalled, match=r"pip install 'pyside-rparity\[r\]'"):
        bridge.Session().evaluate("1")


def test_versions_name_only_what_is_installed():
    assert set(bridge.r_versions("MASS", "no.such.package")) == {"R", "BLAS", "LAPACK", "MASS"}


def all_gone(started):
    def is_over(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    # An orphan stays a zombie where the first process of a container reaps nothing.
    for _ in range(200):
        if all(map(is_over, started)):
            return True
        psutil.wait_procs(started, timeout=0.05)
    return False


@pytest.mark.parametrize("timeout", ["a", [1], 0, float("nan")])
def test_a_time_limit_must_be_a_positive_number(timeout):
    with pytest.raises(PysideError, match="time limit"):
        bridge.evaluate("1", timeout=timeout)


def test_a_full_temporary_folder_is_named(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    with pytest.raises(PysideError, match="set TMPDIR"):
        processes.Forker("pyside.bridge.worker", {}).fork()


def test_inputs_without_names_are_refused(r):
    with pytest.raises(PysideError, match="Pass them in a dict"):
        r.evaluate("sum(x)", [1, 2])
