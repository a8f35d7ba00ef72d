"""The two reference scripts run under plain Rscript, and Python gets their numbers."""

import subprocess

import numpy as np
import pytest

import pyside as ps
from pyside.bridge import reference_path


@pytest.mark.parametrize("script", ["pca.R", "quant3.R"])
def test_it_runs_under_rscript(script):
    done = subprocess.run(["Rscript", script], cwd=reference_path(), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Aoki" in done.stdout


def test_pca(r):
    theirs = r.script(reference_path("pca.R"))
    table = ps.read_table(reference_path("data/marks.csv"))
    fit = ps.prcomp(table, scale=True)
    ps.assert_parity(fit, theirs["pca_result"], data=table)
    ours = {
        "x": ps.scale(table),
        "R": ps.cor(table),
        "lambda": fit.eigenvalues,
        "cumulative": fit.cumulative,
        "k": fit.components_for(0.85),
    }
    ps.assert_parity(ours, {name: theirs[name] for name in ours})
    axes = {"vectors": fit.rotation, "scores": fit.x}
    ps.assert_parity(axes, {name: theirs[name] for name in axes}, signs="columns")


def test_quant3(r):
    theirs = r.script(reference_path("quant3.R"))
    fit = ps.quant3(theirs["D"], axes=2)
    ps.assert_parity(fit, theirs["reference"])
    ours = {"lambda": fit.cor, "x": fit.rscore, "y": fit.cscore}
    ps.assert_parity(ours, {name: theirs[name] for name in ours}, signs="columns")
    assert np.asarray(theirs["D"]).sum() == 24
