"""The report of a Quantification III."""

from collections.abc import Iterator
from functools import cache

import pandas as pd

from pyside.methods.grouping import nearest_neighbours, reordered
from pyside.methods.quant3_result import Quant3Result
from pyside.report.analysis import Analysis
from pyside.report.axes import axis_with_share
from pyside.report.document import Document, Figure, Reach, Section, Style, Table
from pyside.report.outline import MOST_NAMES, Outline
from pyside.wording import Words

_NEIGHBOURS = 3
_NAMES_AT_AN_END = 3


def _contrast(fit: Quant3Result, words: Words, number: int) -> str:
    """Name the categories at the two ends of an axis."""
    scores = fit.cscore.iloc[:, number - 1]
    high, low = (
        words.listed(list(side[side >= side.max() / 3].nlargest(_NAMES_AT_AN_END).index))
        for side in (scores, -scores)
    )
    return words("contrasts", axis=axis_with_share(fit, words, number), high=high, low=low)


def _cluster_findings(outline: Outline) -> Iterator[str]:
    """Give each cluster's members, and the categories that it marks more than any other does."""
    words = outline.words
    for number, line in outline.cluster_findings().items():
        profiles = outline.cluster_profiles
        lead = profiles[number] - profiles.drop(columns=number).max(axis=1)
        own = lead[lead > 0].sort_values(ascending=False, kind="stable").index
        listed = words.listed(list(own[:MOST_NAMES]), len(own))
        yield words.paragraph(line, listed and words("its_categories", names=listed))


def _neighbours(outline: Outline, name: str, scores: pd.DataFrame, heading: str) -> Table:
    words, count = outline.words, min(_NEIGHBOURS, len(scores) - 1)

    @cache
    def rows() -> pd.DataFrame:
        found = nearest_neighbours(scores.iloc[:, : outline.analysis.grouping_axes], count)
        columns = {}
        for rank in found.labels.columns:
            columns[words("neighbour", number=rank)] = found.labels[rank].astype(str)
            columns[words("distance", number=rank)] = found.distances[rank]
        return pd.DataFrame(columns).rename_axis(heading)

    note = words("neighbours_note", axes=outline.grouping_axes)
    return outline.table(name, rows, (len(scores), 2 * count), note=note)


def _categories(fit: Quant3Result, outline: Outline) -> Iterator[Table | Figure]:
    scaling, notes = outline.analysis.scaling, outline.crowd_notes(len(fit.cscore))
    yield outline.figure("category_map", "category_map", notes=notes, scaling=scaling)
    if 3 in outline.described_axes:
        yield outline.figure(
            "category_map", "category_map", notes=notes, scaling=scaling, axes=(1, 3)
        )
    yield outline.by_axis(
        "category_scores",
        lambda: fit.column_scores(scaling),
        outline.words("category"),
        len(fit.cscore),
        reach=Reach.TERMINAL,
        prominence=outline.prominence(fit.cscore),
    )


def _samples(outline: Outline) -> Iterator[Table | Figure]:
    yield outline.map_of_samples("sample_map", "sample_map", outline.colouring)
    yield from outline.group_centroids()
    yield outline.score_table("sample_scores")


def _grouping(fit: Quant3Result, outline: Outline) -> Iterator[Table | Figure]:
    words, table = outline.words, outline.analysis.data.table
    yield outline.map_of_samples("joint_map", "joint_map", None)
    yield _neighbours(
        outline, "category_neighbours", fit.column_scores("principal"), words("category")
    )
    # The rest needs every row at once, which a streamed table cannot give.
    if isinstance(table, pd.DataFrame):
        heading = outline.sample_heading
        yield _neighbours(outline, "sample_neighbours", fit.row_scores("principal"), heading)
        yield outline.figure("reordered", "reordered_table", table)
        yield outline.table(
            "reordered",
            lambda: reordered(table, fit.rscore.iloc[:, 0], fit.cscore.iloc[:, 0]).rename_axis(
                heading
            ),
            table.shape,
            reach=Reach.PAGE if len(table) <= 100 and table.shape[1] <= 30 else Reach.FOLDED,
            style=Style.MARKS,
        )


def quant3_document(analysis: Analysis, lang: str) -> Document:
    """Lay out the report of a Quantification III in the language `lang`."""
    fit, words = analysis.fit, Words(lang)
    assert isinstance(fit, Quant3Result)
    outline = Outline(analysis, words)
    contrasts = [_contrast(fit, words, number) for number in outline.described_axes]
    return outline.document(
        "quant3",
        method=[words("quant3_method"), words(f"{analysis.scaling}_scaling")],
        findings=[*contrasts, *_cluster_findings(outline)],
        sections=[
            outline.variance("strength", "axis", "correlation", fit.cor),
            Section(words("categories"), list(_categories(fit, outline))),
            Section(words("samples"), list(_samples(outline))),
            Section(words("grouping"), list(_grouping(fit, outline))),
            outline.cluster_section(words("category")),
        ],
    )
