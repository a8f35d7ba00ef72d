"""What a report says about the clusters of its rows."""

from collections.abc import Iterator

import pandas as pd

from pyside.batches import Batches
from pyside.report.document import TERMINAL_ROWS, Figure, Reach, Section, Table
from pyside.report.excerpt import percent
from pyside.report.outline import MOST_NAMES, Outline
from pyside.report.rows import positioned, whole

_MOST_SAMPLES_TO_NAME = 1000


def cluster_section(outline: Outline, heading: str) -> Section:
    """The clusters' map and tables. `heading` is what the columns of the data are."""
    words, analysis = outline.words, outline.analysis
    if analysis.clusters is None:
        return Section(words("clusters"), [])
    clusters = analysis.clusters.rename(words("cluster"))

    def members() -> Iterator[pd.DataFrame]:
        for place, batch in positioned(outline.scores):
            labels = batch.index.rename(outline.sample_heading)
            yield clusters.iloc[place].set_axis(labels).to_frame()

    profiles = analysis.cluster_profiles.rename_axis(heading)
    profiles.columns = pd.Index([words("cluster_name", number=n) for n in profiles.columns])
    name = "cluster_centroids"
    parts: list[Table | Figure] = [
        outline.map_of_samples("cluster_map", "sample_map", clusters),
        outline.centroid_table(name, words(name), words(f"{name}_note"), clusters),
        outline.table("cluster_profiles", lambda: profiles, profiles.shape),
        outline.table(
            "cluster_members", lambda: Batches(members), (len(clusters), 1), reach=Reach.FOLDED
        ),
    ]
    return Section(words("clusters"), parts)


def cluster_findings(outline: Outline) -> dict[int, str]:
    """For each of the first clusters, a line with its size and some of its members."""
    words, clusters = outline.words, outline.analysis.clusters
    if clusters is None:
        return {}
    lines = {}
    sizes = clusters.value_counts().sort_index().head(TERMINAL_ROWS)
    for number, size in zip(sizes.index, sizes, strict=True):
        share = percent(size / len(clusters))
        lines[number] = words("cluster_size", number=number, size=size, share=share)
        if len(clusters) <= _MOST_SAMPLES_TO_NAME:
            members = whole(outline.scores).index[clusters == number]
            listed = words.listed(list(members[:MOST_NAMES]), size)
            lines[number] = words.paragraph(lines[number], words("its_members", names=listed))
    return lines
