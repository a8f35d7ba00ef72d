"""The report of a principal component analysis."""

import operator
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, reduce

import pandas as pd

from pyside.methods.correlation import cor
from pyside.methods.pca_result import PCAResult
from pyside.report.analysis import Analysis
from pyside.report.axes import axis_with_share
from pyside.report.clusters import cluster_findings, cluster_section
from pyside.report.document import STRONG, Document, Figure, Reach, Section, Style, Table
from pyside.report.outline import MOST_NAMES, Outline
from pyside.report.rows import Rows, mapped
from pyside.wording import Words

_MOST_CORRELATED_VARIABLES = 200


def _meaning(fit: PCAResult, words: Words, number: int) -> str:
    """Say which variables a component follows closely, the closest first."""
    correlations = fit.correlations.iloc[:, number - 1]
    strong = correlations[correlations.abs() >= STRONG].sort_values(key=abs, ascending=False)
    high, low = (
        words.listed(list(side.index[:MOST_NAMES]), len(side))
        for side in (strong[strong > 0], strong[strong < 0])
    )
    key = (
        "rises_and_falls" if high and low else "rises" if high else "falls" if low else "unrelated"
    )
    return words(key, axis=axis_with_share(fit, words, number), high=high, low=low, strong=STRONG)


def _correlation_matrix(fit: PCAResult, data: Rows) -> pd.DataFrame:
    if isinstance(data, pd.DataFrame):
        matrix: pd.DataFrame = cor(data)
        return matrix
    standardised = ((batch - fit.center) / fit.standardisation.spread for batch in data)
    products = reduce(operator.add, (z.T @ z for z in standardised))
    return pd.DataFrame(products / (fit.row_count - 1))


def _descriptives(fit: PCAResult, outline: Outline) -> Iterator[Table]:
    words, data, count = outline.words, outline.analysis.data.table, len(fit.rotation)

    def means() -> pd.DataFrame:
        columns = {words("mean"): fit.center, words("sd"): fit.standardisation.spread}
        return pd.DataFrame(columns).rename_axis(words("variable"))

    yield outline.table("means", means, (count, 2))
    if count <= _MOST_CORRELATED_VARIABLES:
        yield outline.table(
            "correlation_matrix",
            cache(lambda: _correlation_matrix(fit, data).rename_axis(words("variable"))),
            (count, count),
            reach=Reach.PAGE if count <= 12 else Reach.FOLDED,
            style=Style.CORRELATIONS,
        )


def _variables(fit: PCAResult, outline: Outline) -> Iterator[Table | Figure]:
    prominence = outline.prominence(fit.loadings)

    def table(name: str, field: str, reach: Reach, style: Style = Style.PLAIN) -> Table:
        return outline.by_axis(
            name,
            lambda: getattr(fit, field),
            outline.words("variable"),
            len(fit.rotation),
            reach=reach,
            style=style,
            prominence=prominence,
        )

    if fit.scale is False:
        yield table("loadings", "loadings", Reach.TERMINAL)
        yield table("correlations", "correlations", Reach.PAGE, Style.CORRELATIONS)
    else:
        yield table("loadings", "loadings", Reach.TERMINAL, Style.CORRELATIONS)
    notes = outline.crowd_notes(len(fit.rotation))
    yield outline.figure("correlation_circle", "correlation_circle", notes=notes)
    yield table("eigenvectors", "rotation", Reach.PAGE)
    yield table("variable_contributions", "variable_contributions", Reach.FOLDED)
    yield table("variable_cos2", "variable_cos2", Reach.FOLDED)


def _samples(fit: PCAResult, outline: Outline) -> Iterator[Table | Figure]:
    yield outline.map_of_samples("biplot", "biplot", outline.colouring)
    if 3 in outline.described_axes:
        yield outline.map_of_samples("biplot", "biplot", outline.colouring, axes=(1, 3))
    yield outline.map_of_samples("sample_map", "sample_map", outline.colouring)
    yield from outline.group_centroids()
    yield outline.score_table("scores")

    def from_scores(name: str, field: str) -> Table:
        rows = mapped(fit.x, lambda batch: getattr(replace(fit, x=batch), field))
        labels = outline.sample_heading, outline.row_count
        return outline.by_axis(name, lambda: rows, *labels, reach=Reach.FOLDED)

    yield from_scores("sample_contributions", "row_contributions")
    if outline.axis_count == len(fit.sdev):
        yield from_scores("sample_cos2", "row_cos2")


def pca_document(analysis: Analysis, lang: str) -> Document:
    """Lay out the report of a PCA in the language `lang`."""
    fit, words = analysis.fit, Words(lang)
    assert isinstance(fit, PCAResult)
    outline = Outline(analysis, words)
    meanings = [_meaning(fit, words, number) for number in outline.described_axes]
    return outline.document(
        "pca",
        method=[words("pca_centred" if fit.scale is False else "pca_standardised")],
        findings=[*meanings, *cluster_findings(outline).values()],
        sections=[
            Section("", list(_descriptives(fit, outline))),
            outline.variance("variance", "component", "sd", fit.sdev),
            Section(words("variables"), list(_variables(fit, outline))),
            Section(words("samples"), list(_samples(fit, outline))),
            cluster_section(outline, words("variable")),
        ],
    )
