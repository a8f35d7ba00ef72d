"""The report of a Quantification III."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import pandas as pd

from pyside.batches import Batches
from pyside.methods.grouping import nearest_neighbours
from pyside.methods.quant3_result import Quant3Result
from pyside.report.analysis import Analysis
from pyside.report.axes import axis_with_share, by_first_axis, sample_scores
from pyside.report.clusters import cluster_findings, cluster_section
from pyside.report.document import Document, Figure, Reach, Section, Style, Table
from pyside.report.outline import MOST_NAMES, Outline
from pyside.report.rows import Rows, leading, mapped, whole
from pyside.wording import Words

_NEIGHBOURS = 3
_NAMES_AT_AN_END = 3
# What the report of a streamed table may hold at once, and stay under 1 GB.
MOST_HELD_ROWS = 1_000_000
MOST_HELD_BYTES = 100_000_000


def _contrast(fit: Quant3Result, words: Words, number: int) -> str:
    """Name the categories at the two ends of an axis."""
    scores = fit.cscore.iloc[:, number - 1]
    high, low = (
        words.listed(list(side[side >= side.max() / 3].nlargest(_NAMES_AT_AN_END).index))
        for side in (scores, -scores)
    )
    return words("contrasts", axis=axis_with_share(fit, words, number), high=high, low=low)


def _cluster_descriptions(outline: Outline) -> Iterator[str]:
    """Give each cluster's members, and the categories that it marks more than any other does."""
    words = outline.words
    for number, line in cluster_findings(outline).items():
        profiles = outline.analysis.cluster_profiles
        lead = profiles[number] - profiles.drop(columns=number).max(axis=1)
        own = lead[lead > 0].sort_values(ascending=False, kind="stable").index
        listed = words.listed(list(own[:MOST_NAMES]), len(own))
        yield words.paragraph(line, listed and words("its_categories", names=listed))


def _neighbours(outline: Outline, name: str, scores: Rows, heading: str, length: int) -> Table:
    words, count = outline.words, min(_NEIGHBOURS, length - 1)

    @cache
    def rows() -> pd.DataFrame:
        found = nearest_neighbours(whole(leading(scores, outline.analysis.grouping_axes)), count)
        columns = {}
        for rank in found.labels.columns:
            columns[words("neighbour", number=rank)] = found.labels[rank].astype(str)
            columns[words("distance", number=rank)] = found.distances[rank]
        return pd.DataFrame(columns).rename_axis(heading)

    note = words("neighbours_note", axes=outline.grouping_axes)
    return outline.table(name, rows, (length, 2 * count), note=note)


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


def _reordered(fit: Quant3Result, outline: Outline, marks: Rows) -> Iterator[Table | Figure]:
    rows, columns = outline.row_count, len(fit.cscore)
    yield outline.figure("reordered", "reordered_table", marks)
    yield outline.table(
        "reordered",
        lambda: by_first_axis(fit, marks).rename_axis(outline.sample_heading),
        (rows, columns),
        reach=Reach.PAGE if rows <= 100 and columns <= 30 else Reach.FOLDED,
        style=Style.MARKS,
    )


def _grouping(fit: Quant3Result, outline: Outline) -> Iterator[Table | Figure]:
    data, rows, columns = outline.analysis.data, outline.row_count, len(fit.cscore)
    yield outline.map_of_samples("joint_map", "joint_map", None)
    categories, heading = fit.column_scores("principal"), outline.words("category")
    yield _neighbours(outline, "category_neighbours", categories, heading, columns)

    is_streamed = isinstance(data.table, Batches)
    if is_streamed and rows > MOST_HELD_ROWS:
        outline.omitted += ["sample_neighbours", "reordered"]
        return
    samples = sample_scores(fit, "principal")
    yield _neighbours(outline, "sample_neighbours", samples, outline.sample_heading, rows)

    cell = np.dtype(float if data.account.form in ("counts", "long") else np.uint8)
    if is_streamed and rows * columns * cell.itemsize > MOST_HELD_BYTES:
        outline.omitted.append("reordered")
        return
    held = cache(lambda: [whole(mapped(data.table, lambda batch: batch.astype(cell)))])
    yield from _reordered(fit, outline, Batches(held))


def quant3_document(analysis: Analysis, lang: str) -> Document:
    """Lay out the report of a Quantification III in the language `lang`."""
    fit, words = analysis.fit, Words(lang)
    assert isinstance(fit, Quant3Result)
    outline = Outline(analysis, words)
    contrasts = [_contrast(fit, words, number) for number in outline.described_axes]
    return outline.document(
        "quant3",
        method=[words("quant3_method"), words(f"{analysis.scaling}_scaling")],
        findings=[*contrasts, *_cluster_descriptions(outline)],
        sections=[
            outline.variance("strength", "axis", "correlation", fit.cor),
            Section(words("categories"), list(_categories(fit, outline))),
            Section(words("samples"), list(_samples(outline))),
            Section(words("grouping"), list(_grouping(fit, outline))),
            cluster_section(outline, words("category")),
        ],
    )
