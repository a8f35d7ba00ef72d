"""Each convention beside its R package and, where prince has the method, beside prince."""

from functools import partial

import numpy as np
import pandas as pd
import prince
import pytest

import pyside as ps
from benchmarks.timing import timed
from pyside import bridge
from pyside import runtime as rt


def numbers():
    rng = np.random.default_rng(1)
    values = rng.normal(size=(100_000, 10)) @ rng.normal(size=(10, 50))
    return pd.DataFrame(values + rng.normal(size=values.shape)).add_prefix("v")


def counts():
    return pd.DataFrame(np.random.default_rng(2).poisson(5, (20_000, 100))).add_prefix("c")


def answers():
    codes = np.random.default_rng(3).integers(5, size=(20, 30_000))
    return pd.DataFrame(
        {
            f"q{q}": pd.Categorical.from_codes(c, [f"{q}{k}" for k in "abcde"])
            for q, c in enumerate(codes)
        }
    )


def prince_with_scores(model, x):
    return model(n_components=5).fit(x).row_coordinates(x)


JOBS = {
    "ported prcomp": (numbers, "prcomp(x, scale. = TRUE)", partial(rt.prcomp, scale=True), None),
    "princomp": (numbers, "princomp(x, cor = TRUE)", partial(ps.princomp, cor=True), None),
    "principal": (
        numbers,
        "suppressWarnings(psych::principal(x, 5))",
        partial(ps.principal, nfactors=5),
        None,
    ),
    "PCA": (numbers, "FactoMineR::PCA(x, graph = FALSE)", ps.factominer_pca, prince.PCA),
    "CA": (counts, "FactoMineR::CA(x, graph = FALSE)", ps.factominer_ca, prince.CA),
    "ca": (counts, "ca::ca(x, nd = 5)", partial(ps.ca, nd=5), None),
    "MCA": (answers, "FactoMineR::MCA(x, graph = FALSE)", ps.factominer_mca, prince.MCA),
    "mca": (answers, "MASS::mca(x, 5)", partial(ps.mca, nf=5), None),
}


@pytest.mark.parametrize(
    ("job", "who"),
    [
        (job, who)
        for job in JOBS
        for who in ("ours", "R", "prince")
        if JOBS[job][3] or who != "prince"
    ],
)
def test_convention(benchmark, job, who):
    make, r_code, ours, model = JOBS[job]
    x = make()
    with bridge.Session() as r:
        # The table waits in R, so that only the analysis is timed.
        r.evaluate("assign('x', table, globalenv()); NULL", {"table": x})
        work = {
            "ours": partial(ours, x),
            "R": partial(r.evaluate, f"{r_code}; NULL"),
            "prince": partial(prince_with_scores, model, x),
        }
        group = f"{job}, {x.shape[0]:,} x {x.shape[1]}"
        timed(benchmark, group, "ours" if who == "ours" else "peer", who, work[who])
