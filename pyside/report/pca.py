"""The report of a principal component analysis."""

from collections.abc import Iterator

import pandas as pd

from pyside.methods.correlation import cor
from pyside.methods.pca_result import PCAResult
from pyside.report.analysis import Analysis
from pyside.report.axes import axis_with_share
from pyside.report.document import STRONG, Document, Figure, Reach, Section, Style, Table
from pyside.report.outline import MOST_NAMES, Outline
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


def _descriptives(fit: PCAResult, outline: Outline) -> Iterator[Table]:
    words, data, count = outline.words, outline.analysis.data.table, len(fit.rotation)

    def means() -> pd.DataFrame:
        columns = {words("mean"): fit.center, words("sd"): fit.standardisation.spread}
        return pd.DataFrame(columns).rename_axis(words("variable"))

    yield outline.table("means", means, (count, 2))
    if isinstance(data, pd.DataFrame) and count <= _MOST_CORRELATED_VARIABLES:
        yield outline.table(
            "correlation_matrix",
            lambda: cor(data).rename_axis(words("variable")),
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
    # For a streamed table, each of these would be one more file of its size.
    if isinstance(fit.x, pd.DataFrame):
        labels = (outline.sample_heading, outline.row_count)
        yield outline.by_axis(
            "sample_contributions", lambda: fit.row_contributions, *labels, reach=Reach.FOLDED
        )
        if outline.axis_count == len(fit.sdev):
            yield outline.by_axis("sample_cos2", lambda: fit.row_cos2, *labels, reach=Reach.FOLDED)


def pca_document(analysis: Analysis, lang: str) -> Document:
    """Lay out the report of a PCA in the language `lang`."""
    fit, words = analysis.fit, Words(lang)
    assert isinstance(fit, PCAResult)
    outline = Outline(analysis, words)
    meanings = [_meaning(fit, words, number) for number in outline.described_axes]
    return outline.document(
        "pca",
        method=[words("pca_centred" if fit.scale is False else "pca_standardised")],
        findings=[*meanings, *outline.cluster_findings().values()],
        sections=[
            Section("", list(_descriptives(fit, outline))),
            outline.variance("variance", "component", "sd", fit.sdev),
            Section(words("variables"), list(_variables(fit, outline))),
            Section(words("samples"), list(_samples(fit, outline))),
            outline.cluster_section(words("variable")),
        ],
    )
