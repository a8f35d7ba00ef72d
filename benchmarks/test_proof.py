"""``pyside port`` and ``pyside check``, against merely running each script once."""

import contextlib
import subprocess
import sys
import threading
import time

import numpy as np
import pandas as pd
import psutil
import pytest

from benchmarks.growth import Cost, Growth

# Ten of these make a script of 100 lines.
ANALYSIS = """\
dat{n} <- {data}
z{n} <- scale(dat{n})
r{n} <- cor(z{n})
round(r{n}, 2)
e{n} <- eigen(r{n})
cumsum(e{n}$values) / sum(e{n}$values)
fit{n} <- prcomp(z{n})
summary(fit{n})
scores{n} <- z{n} %*% e{n}$vectors[, 1:2]
head(scores{n})
"""
DATA = ("USArrests", "iris[, 1:4]", "mtcars", "swiss", "state.x77")
PORTED = 'd <- read.csv("d.csv")\nfit <- prcomp(d)\nsummary(fit)\nwrite.csv(fit$x, "x.csv")\n'
CHECKED = 'd <- read.csv("d.csv")\nscores <- prcomp(d)$x\nlambda <- apply(scores, 2, var)\n'
# Its axes have other signs than R's, as those of a rewrite by hand do.
REWRITE = """\
import numpy as np, pandas as pd
d = pd.read_csv("d.csv")
z = (d - d.mean()).to_numpy()
scores = z @ np.linalg.eigh(z.T @ z).eigenvectors[:, ::-1]
lambda_ = scores.var(axis=0, ddof=1)
"""
PYSIDE = [sys.executable, "-m", "pyside"]
_SAMPLING_SECONDS = 0.2


def cost_of(*commands, folder):
    """Run the commands in turn. The peak counts all their processes, and shared memory once."""
    start, peak = time.perf_counter(), 0
    for command in commands:
        with psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
            waiting = threading.Thread(target=process.communicate)
            waiting.start()
            while waiting.is_alive():
                with contextlib.suppress(psutil.Error):
                    family = [process, *process.children(recursive=True)]
                    peak = max(peak, sum(member.memory_full_info().pss for member in family))
                waiting.join(_SAMPLING_SECONDS)
            assert process.returncode == 0
    return Cost(time.perf_counter() - start, peak)


def many_statements(folder, size):
    count = (1, 10, 100)[size]
    analyses = (ANALYSIS.format(n=n, data=DATA[n % len(DATA)]) for n in range(count))
    (folder / "a.R").write_text("".join(analyses))
    return "port", "a.R"


def write_table(folder, size):
    made_up = np.random.default_rng(0).normal(size=((100, 10_000, 100_000)[size], 20))
    table = pd.DataFrame((made_up * np.arange(1, 21)).round(4)).add_prefix("v")
    table.to_csv(folder / "d.csv", index=False)


def port_of_table(folder, size):
    write_table(folder, size)
    (folder / "a.R").write_text(PORTED)
    return "port", "a.R"


def check_of_table(folder, size):
    write_table(folder, size)
    (folder / "a.R").write_text(CHECKED)
    (folder / "a.py").write_text(REWRITE)
    return "check", "a.R", "a.py"


JOBS = {
    "pyside port: 10, 100 and 1,000 statements": many_statements,
    "pyside port: 100, 10,000 and 100,000 rows": port_of_table,
    "pyside check: 100, 10,000 and 100,000 rows": check_of_table,
}


@pytest.mark.parametrize("job", JOBS)
def test_command(record_property, tmp_path, job):
    ours, peer = [], []
    for size in range(3):
        ours.append(cost_of([*PYSIDE, *JOBS[job](tmp_path, size)], folder=tmp_path))
        peer.append(cost_of(["Rscript", "a.R"], [sys.executable, "a.py"], folder=tmp_path))
    record_property("growth", Growth(job, ours, peer))
