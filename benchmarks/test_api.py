"""Every public analysis and figure beside its fastest peer, at three sizes."""

import contextlib
from functools import partial
from io import BytesIO
from types import SimpleNamespace

import dask.array as da
import numpy as np
import pandas as pd
import prince
import pytest
from matplotlib.figure import Figure
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA, IncrementalPCA
from sklearn.neighbors import NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import pyside as ps
from benchmarks.growth import Growth, cost_in_python, cost_in_r
from pyside import bridge
from pyside.bench.workloads import measurements
from pyside.methods import estimators, grouping
from pyside.report import plots

ROWS = (100, 10_000, 100_000)
IN_R = """
fit <- prcomp(x, scale. = TRUE)
q <- MASS::corresp(counts, nf = 5)
for (package in c("psych", "FactoMineR", "ca")) loadNamespace(package)
drawn <- function(figure) { png(nullfile(), 1400, 1120, res = 200); figure; dev.off() }
"""


def tables(rows):
    """Made-up tables, which R gets too."""
    random = np.random.default_rng(0)
    x = pd.DataFrame(measurements((rows, 30))).add_prefix("v")
    codes = random.integers(4, size=(10, rows))
    return {
        "x": x,
        "gappy": x.mask(random.random(x.shape) < 0.05),
        # R takes Kendall's tau over all pairs of rows, so this grows as the root of the others.
        "few": x.iloc[: int(3 * rows**0.5), :10],
        "counts": pd.DataFrame(random.poisson(2, (rows, 40))).add_prefix("c"),
        "answers": pd.DataFrame(
            {
                f"q{q}": pd.Categorical.from_codes(column, [f"{q}{k}" for k in "abcd"])
                for q, column in enumerate(codes)
            }
        ),
        "groups": pd.Categorical.from_codes(codes[0], list("abcd")),
        "loadings": random.normal(size=(rows // 10, 4)) + 3 * np.eye(4)[codes[0, : rows // 10]],
    }


def with_fits(given):
    fit, q = ps.prcomp(given["x"], scale=True), ps.quant3(given["counts"], 5)
    return SimpleNamespace(
        **given,
        fit=fit,
        q=q,
        scores=fit.x.iloc[:, :3],
        marks=sparse.csr_array(pd.get_dummies(given["answers"]).to_numpy(float)),
        pipeline=scaled_pca().fit(given["x"]),
        batches=np.array_split(given["x"].to_numpy(), 1 + len(given["x"]) // 10_000),
    )


def scaled_pca():
    return make_pipeline(StandardScaler(), PCA())


def by_prince(model, table):
    return model(n_components=5).fit(table).row_coordinates(table)


def incrementally(batches):
    model = IncrementalPCA()
    for batch in batches:
        model.partial_fit(batch)
    return [model.transform(batch) for batch in batches]


def on_dask(batches):
    return da.concatenate([da.from_array(batch, chunks=-1, name=False) for batch in batches])


def by_dask_svd(table):
    left, values, _ = da.linalg.svd(table - table.mean(axis=0))
    return (left * values).compute()


def drawn(plot, *arguments):
    figure = Figure(figsize=(7, 5.6))
    plot(*arguments, figure.add_subplot())
    figure.savefig(BytesIO(), format="png", dpi=200)


# Each job is ours, then its peers: R code, or functions of the same data.
JOBS = {
    "scale": (lambda d: ps.scale(d.x), "scale(x)", lambda d: StandardScaler().fit_transform(d.x)),
    "scale, with gaps": (
        lambda d: ps.scale(d.gappy),
        "scale(gappy)",
        lambda d: StandardScaler().fit_transform(d.gappy),
    ),
    "cor": (lambda d: ps.cor(d.x), "cor(x)", lambda d: np.corrcoef(d.x.T)),
    "cov": (lambda d: ps.cov(d.x), "cov(x)", lambda d: d.x.cov()),
    "cor of two tables": (lambda d: ps.cor(d.x, d.counts), "cor(x, counts)"),
    "cor, complete rows": (
        lambda d: ps.cor(d.gappy, use="complete.obs"),
        "cor(gappy, use = 'complete.obs')",
        lambda d: np.corrcoef(d.gappy.dropna().T),
    ),
    "cor, pairwise": (
        lambda d: ps.cor(d.gappy, use="pairwise"),
        "cor(gappy, use = 'pairwise')",
        lambda d: d.gappy.corr(),
    ),
    "cor, Spearman": (
        lambda d: ps.cor(d.x, method="spearman"),
        "cor(x, method = 'spearman')",
        lambda d: d.x.corr("spearman"),
    ),
    "cor, Kendall": (
        lambda d: ps.cor(d.few, method="kendall"),
        "cor(few, method = 'kendall')",
        lambda d: d.few.corr("kendall"),
    ),
    "prcomp": (
        lambda d: ps.prcomp(d.x, scale=True),
        "prcomp(x, scale. = TRUE)",
        lambda d: scaled_pca().fit_transform(d.x),
    ),
    "prcomp, R's signs": (
        lambda d: ps.prcomp(d.x, scale=True, signs="r"),
        "prcomp(x, scale. = TRUE)",
    ),
    "prcomp, Batches": (
        lambda d: list(ps.prcomp(ps.Batches(lambda: d.batches)).x),
        lambda d: incrementally(d.batches),
    ),
    "prcomp, Dask": (
        lambda d: ps.prcomp(on_dask(d.batches)).x.compute(),
        lambda d: by_dask_svd(on_dask(d.batches)),
    ),
    "PCAResult.predict": (
        lambda d: d.fit.predict(d.x),
        "predict(fit, x)",
        lambda d: d.pipeline.transform(d.x),
    ),
    "PCAResult.summary": (lambda d: d.fit.summary(), "summary(fit)"),
    "PCAResult.row_cos2": (lambda d: d.fit.row_cos2, "fit$x^2 / rowSums(fit$x^2)"),
    "quant3": (
        lambda d: ps.quant3(d.counts, 5),
        "MASS::corresp(counts, nf = 5)",
        lambda d: by_prince(prince.CA, d.counts),
    ),
    "quant3, sparse": (
        lambda d: ps.quant3(d.marks, 5),
        "MASS::mca(answers, 5)",
        lambda d: by_prince(prince.MCA, d.answers),
    ),
    "Quant3Result.predict": (
        lambda d: d.q.predict(d.counts),
        "(as.matrix(counts) / rowSums(counts)) %*% q$cscore %*% diag(1 / q$cor)",
    ),
    "estimators.PCA": (
        lambda d: estimators.PCA(scale=True).fit_transform(d.x),
        lambda d: scaled_pca().fit_transform(d.x),
    ),
    "estimators.Quant3": (
        lambda d: estimators.Quant3(5).fit_transform(d.counts),
        lambda d: by_prince(prince.CA, d.counts),
    ),
    "princomp": (lambda d: ps.princomp(d.x, cor=True), "princomp(x, cor = TRUE)"),
    "principal": (lambda d: ps.principal(d.x, 5), "psych::principal(x, 5)"),
    "varimax": (lambda d: ps.varimax(d.loadings), "varimax(loadings)"),
    "promax": (lambda d: ps.promax(d.loadings), "promax(loadings)"),
    "factominer_pca": (
        lambda d: ps.factominer_pca(d.x),
        "FactoMineR::PCA(x, graph = FALSE)",
        lambda d: by_prince(prince.PCA, d.x),
    ),
    "factominer_ca": (
        lambda d: ps.factominer_ca(d.counts),
        "FactoMineR::CA(counts, graph = FALSE)",
        lambda d: by_prince(prince.CA, d.counts),
    ),
    "factominer_mca": (
        lambda d: ps.factominer_mca(d.answers),
        "FactoMineR::MCA(answers, graph = FALSE)",
        lambda d: by_prince(prince.MCA, d.answers),
    ),
    "ca": (lambda d: ps.ca(d.counts, nd=5), "ca::ca(counts, nd = 5)"),
    "mca": (lambda d: ps.mca(d.answers, 5), "MASS::mca(answers, 5)"),
    "mjca": (lambda d: ps.mjca(d.answers), "ca::mjca(answers)"),
    "centroids": (
        lambda d: grouping.centroids(d.scores, d.groups),
        "rowsum(fit$x[, 1:3], groups) / tabulate(groups)",
        lambda d: d.scores.groupby(d.groups).mean(),
    ),
    "reordered": (
        lambda d: grouping.reordered(d.counts, d.q.rscore["Axis1"], d.q.cscore["Axis1"]),
        "counts[order(q$rscore[, 1]), order(q$cscore[, 1])]",
    ),
    "nearest_neighbours": (
        lambda d: grouping.nearest_neighbours(d.scores),
        lambda d: NearestNeighbors(n_neighbors=3, n_jobs=-1).fit(d.scores).kneighbors(),
    ),
    "clusters": (
        lambda d: grouping.clusters(d.scores, 5).assign(d.scores),
        lambda d: KMeans(5, tol=0, max_iter=100, random_state=0).fit_predict(d.scores),
    ),
    "scree": (lambda d: drawn(plots.scree, d.fit), "drawn(screeplot(fit))"),
    "biplot": (lambda d: drawn(plots.biplot, d.fit), "drawn(biplot(fit))"),
    "sample_map": (lambda d: drawn(plots.sample_map, d.fit), "drawn(plot(fit$x))"),
    "correlation_circle": (
        lambda d: drawn(plots.correlation_circle, d.fit),
        "drawn({plot(fit$rotation); arrows(0, 0, fit$rotation[, 1], fit$rotation[, 2]);"
        "text(fit$rotation, names(x))})",
    ),
    "category_map": (
        lambda d: drawn(plots.category_map, d.q),
        "drawn({plot(q$cscore); text(q$cscore, names(counts))})",
    ),
    "joint_map": (lambda d: drawn(plots.joint_map, d.q), "drawn(biplot(q))"),
    "reordered_table": (
        lambda d: drawn(plots.reordered_table, d.q, d.counts),
        "drawn(image(t(counts[order(q$rscore[, 1]), order(q$cscore[, 1])]), useRaster = TRUE))",
    ),
}


@pytest.fixture(scope="module")
def sizes():
    """For each size, the data and an R session that holds them too."""
    with contextlib.ExitStack() as stack:
        yield [loaded(rows, stack.enter_context(bridge.Session())) for rows in ROWS]


def loaded(rows, r):
    given = tables(rows)
    r.evaluate(f"{IN_R}\nlist2env(as.list(environment()), globalenv()); NULL", given)
    return with_fits(given), r


@pytest.mark.parametrize("job", JOBS)
def test_job(record_property, sizes, job):
    def cost(work, data, r):
        return cost_in_r(r, work) if isinstance(work, str) else cost_in_python(partial(work, data))

    ours, *peers = JOBS[job]
    growth = Growth(
        job,
        ours=[cost(ours, *size) for size in sizes],
        peer=[min(cost(peer, *size) for peer in peers) for size in sizes],
    )
    record_property("growth", growth)
