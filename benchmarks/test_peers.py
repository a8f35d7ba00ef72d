"""Ours against every peer, on equal work: standardise, decompose, and score every row.

Each of our timed results must pass the parity check against R. A peer's error is only shown.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd
import prince
import pytest
from scipy import sparse
from sklearn import decomposition
from sklearn.preprocessing import StandardScaler

import pyside as ps
from benchmarks.timing import timed
from pyside import bridge
from pyside.bench.contestants import OurSolver, in_r
from pyside.bench.truth import exact_values, worst_error
from pyside.bench.workloads import generated, measurements

LAYOUTS = {
    "C order": np.ascontiguousarray,
    "Fortran order": np.asfortranarray,
    "DataFrame": pd.DataFrame,
    "DataFrame, columns apart": lambda x: pd.concat([pd.Series(c.copy()) for c in x.T], axis=1),
    "sparse": sparse.csr_array,
}
# Each shape that was tuned to is followed by a neighbour that was not.
JOBS = {
    "tall": ("pca", (1_000_000, 50)),
    "tall neighbour": ("pca", (730_000, 67)),
    "medium": ("pca", (100_000, 200)),
    "medium neighbour": ("pca", (140_000, 155)),
    "broad": ("pca", (5000, 1000)),
    "broad neighbour": ("pca", (7000, 850)),
    "wide": ("pca", (300, 30_000)),
    "wide neighbour": ("pca", (230, 41_000)),
    "first ten": ("pca", (20_000, 2000), 10),
    "first ten neighbour": ("pca", (16_000, 2600), 7),
    "tiny": ("pca", (150, 4)),
    "marks": ("quant3", (100_000, 300), 5),
    "marks neighbour": ("quant3", (130_000, 240), 4),
}


class Job:
    def __init__(self, *arguments):
        self.work = work = generated(*arguments)
        self.group = f"{work.method} {work.name}" + (f", {work.axes} axes" if work.axes else "")
        self.truncated = work.method == "pca" and work.axes is not None
        self.exact = exact_values(work)

    @cached_property
    def in_r(self):
        pca = self.work.method == "pca"
        code = "prcomp(x, scale. = TRUE, rank. = k)" if pca else "MASS::corresp(x, nf = k)"
        return bridge.evaluate(code, {"x": self.work.table, "k": self.work.axes})


@pytest.fixture(scope="module", params=JOBS.values(), ids=JOBS)
def job(request):
    return Job(*request.param)


def with_scikit_learn(pca, work):
    pca.fit_transform(StandardScaler().fit_transform(work.table))
    return np.sqrt(pca.explained_variance_ * (1 - 1 / len(work.table)))


def scikit_learn(work):
    return with_scikit_learn(decomposition.PCA(work.axes, random_state=0), work)


def arpack(work):
    return with_scikit_learn(decomposition.PCA(work.axes, svd_solver="arpack"), work)


def intelex(work):
    module = pytest.importorskip("sklearnex.decomposition", reason="install the extra [peers]")
    return with_scikit_learn(module.PCA(work.axes), work)


def with_prince(work):
    frame = pd.DataFrame(work.table, copy=False)
    model = prince.PCA if work.method == "pca" else prince.CA
    fit = model(n_components=work.axes or min(work.table.shape), random_state=0).fit(frame)
    fit.row_coordinates(frame)
    return np.sqrt(fit.eigenvalues_)


PEERS = {"scikit-learn": scikit_learn, "arpack": arpack, "intelex": intelex, "prince": with_prince}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_ours(benchmark, job, layout):
    if layout == "sparse" and job.work.method == "pca":
        pytest.skip("measurements are not sparse")
    work = replace(job.work, table=LAYOUTS[layout](job.work.table))
    solver = OurSolver("truncated" if job.truncated else "auto", work)
    fit = timed(benchmark, job.group, "ours", layout, solver.fit)
    benchmark.extra_info["error"] = worst_error(solver.run(), job.exact)
    ps.assert_parity(fit, job.in_r, data=job.work.table)


@pytest.mark.parametrize("peer", PEERS)
def test_python_peer(benchmark, job, peer):
    work = job.work
    if (work.method == "quant3" and peer != "prince") or (peer == "arpack" and not job.truncated):
        pytest.skip("it does not do this job")
    if peer == "intelex" and work.table.shape[1] > work.table.shape[0]:
        pytest.skip("it does not finish on wide tables")
    values = timed(benchmark, job.group, "peer", peer, lambda: PEERS[peer](work))
    benchmark.extra_info["error"] = worst_error(values, job.exact)


def test_r(benchmark, job):
    # On a tiny table the call into R is most of the time, so R is shown there but is not the mark.
    side = "peer" if job.work.table.size > 10_000 else "with the call"
    with in_r(job.work, "irlba" if job.truncated else None) as r:
        values = timed(benchmark, job.group, side, "irlba" if job.truncated else "R", r.run)
    benchmark.extra_info["error"] = worst_error(values, job.exact)


def test_floor(benchmark, job):
    x, axes = job.work.table, job.work.axes
    x = x if len(x) > x.shape[1] else x.T

    def bare():
        return x @ np.linalg.eigh(x.T @ x)[1][:, :axes]

    timed(benchmark, job.group, "floor", "two products and eigh", bare)


@pytest.fixture(scope="module", params=["cor", "pairwise"])
def correlated(request):
    work = generated("pca", (100_000, 200))
    if request.param == "pairwise":
        gaps = np.random.default_rng(0).random(work.table.shape) < 0.05
        work = replace(work, table=np.where(gaps, np.nan, measurements(work.table.shape)))
    with in_r(work, request.param) as r:
        yield f"{request.param} {work.name}", work.table, r, r.run()


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if name != "sparse"])
def test_our_cor(benchmark, correlated, layout):
    group, table, _, expected = correlated
    x, use = LAYOUTS[layout](table), "pairwise" if np.isnan(table).any() else "everything"
    ps.assert_parity(timed(benchmark, group, "ours", layout, lambda: ps.cor(x, use=use)), expected)


@pytest.mark.parametrize("peer", ["R", "NumPy", "pandas"])
def test_peer_cor(benchmark, correlated, peer):
    group, table, r, _ = correlated
    if peer == "NumPy" and np.isnan(table).any():
        pytest.skip("it has no pairwise form")
    works = {"R": r.run, "NumPy": lambda: np.corrcoef(table.T), "pandas": pd.DataFrame(table).corr}
    timed(benchmark, group, "peer", peer, works[peer])
