"""The parts that the reports of both methods have in common."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyside.batches import Batches
from pyside.methods.grouping import centroids
from pyside.methods.pca_result import PCAResult
from pyside.report.analysis import Analysis
from pyside.report.axes import axes_needed, axis_count, axis_names, sample_scores
from pyside.report.crowds import MOST_GROUPS, MOST_LABELS
from pyside.report.document import TERMINAL_ROWS, Document, Figure, Reach, Section, Table
from pyside.report.excerpt import percent
from pyside.report.rows import SAMPLE_SIZE, Rows, batches_of, mapped
from pyside.wording import Words

if TYPE_CHECKING:
    from matplotlib.axes import Axes


_FEWEST_SHOWN_AXES = 5
_MOST_SHOWN_AXES = 8
_MOST_DESCRIBED_AXES = 3
MOST_NAMES = 5
_HEIGHTS = {"scree": 4, "reordered_table": 7}


class Outline:
    """Builds the tables, figures and sentences of one analysis in one language."""

    def __init__(self, analysis: Analysis, words: Words) -> None:
        self.analysis = analysis
        self.words = words
        self.fit = analysis.fit
        self.row_count = analysis.data.account.rows
        self.axis_count = axis_count(self.fit)
        self.names = axis_names(self.fit, words, range(1, len(self.fit.cumulative) + 1))
        self.needed = axes_needed(self.fit, analysis.threshold)
        leading = min(max(self.needed or self.axis_count, 2), self.axis_count)
        self.shown_axes = min(max(leading, _FEWEST_SHOWN_AXES), _MOST_SHOWN_AXES)
        self.described_axes = range(1, min(leading, _MOST_DESCRIBED_AXES) + 1)
        self.scores = sample_scores(self.fit, analysis.scaling)
        groups = analysis.data.groups
        self.colouring = groups.iloc[:, 0] if len(groups.columns) else None
        self.sample_heading = analysis.data.account.index or words("sample")
        # The names of the tables that would take too much memory.
        self.omitted: list[str] = []

    def table(
        self,
        name: str,
        rows: Callable[[], Rows],
        shape: tuple[int, int],
        *,
        note: str = "",
        **options: Any,
    ) -> Table:
        """A table with the title and note that the wording has under `name`."""
        batches = Batches(lambda: batches_of(rows()))
        note = note or self.words(f"{name}_note")
        return Table(name, self.words(name), note, batches, shape, **options)

    def by_axis(
        self, name: str, rows: Callable[[], Rows], heading: str, count: int, **options: Any
    ) -> Table:
        """A table of `count` rows with a column for each axis."""
        names = self.names[: self.axis_count]

        def named(batch: pd.DataFrame) -> pd.DataFrame:
            return batch.set_axis(names, axis=1).rename_axis(heading)

        shape = (count, self.axis_count)
        options["shown_columns"] = self.shown_axes
        return self.table(name, lambda: mapped(rows(), named), shape, **options)

    def prominence(self, scores: pd.DataFrame) -> NDArray[np.float64]:
        """Rank rows by how far they go along any of the axes that the findings describe."""
        sizes = np.nan_to_num(np.abs(scores.iloc[:, : len(self.described_axes)].to_numpy()))
        return np.asarray((sizes / np.maximum(sizes.max(axis=0), 1e-300)).max(axis=1))

    def figure(
        self, name: str, plot: str, *data: object, notes: Sequence[str] = (), **options: Any
    ) -> Figure:
        """A figure drawn by the function `plot` of `pyside.report.plots`."""

        def draw(ax: "Axes") -> None:
            # Importing matplotlib takes longer than the rest of a run that writes no figure.
            from pyside.report import plots

            getattr(plots, plot)(self.fit, *data, ax, lang=self.words.lang, **options)
            ax.set_title(title, fontproperties=ax.title.get_fontproperties())

        title = self.words(name)
        note = self.words.paragraph(self.words(f"{name}_note"), *notes)
        if axes := options.get("axes"):
            name = f"{name}_{axes[0]}_{axes[1]}"
        return Figure(name, title, note, draw, (7, _HEIGHTS.get(plot, 5.6)))

    def crowd_notes(self, count: int) -> list[str]:
        """What to say under a figure of `count` variables or categories."""
        return [self.words("some_labelled")] if count > MOST_LABELS else []

    def map_of_samples(
        self, name: str, plot: str, groups: pd.Series | None, **options: Any
    ) -> Figure:
        """A figure that shows the samples, with a note on what its symbols are."""
        coloured = groups is not None and 0 < groups.nunique() <= MOST_GROUPS
        notes = [self.words("centroid_marks")] if coloured else []
        if self.row_count > SAMPLE_SIZE:
            notes.append(self.words("some_drawn", shown=SAMPLE_SIZE, count=self.row_count))
        if not isinstance(self.fit, PCAResult):
            options["scaling"] = self.analysis.scaling
        return self.figure(name, plot, notes=notes, groups=groups, **options)

    def variance(self, title: str, heading: str, spread: str, values: pd.Series) -> Section:
        """The eigenvalues, beside their square roots `values`, and the scree plot."""
        words, fit = self.words, self.fit
        columns = {
            words("eigenvalue"): fit.eigenvalues,
            words(spread): values,
            words("contribution"): fit.proportion,
            words("cumulative"): fit.cumulative,
        }
        frame = pd.DataFrame(columns).set_axis(pd.Index(self.names, name=words(heading)))
        shares = (words("contribution"), words("cumulative"))
        table = self.table(
            "eigenvalues", lambda: frame, frame.shape, reach=Reach.TERMINAL, shares=shares
        )
        scree = self.figure("scree", "scree", threshold=self.analysis.threshold)
        return Section(words(title), [table, scree])

    def score_table(self, name: str) -> Table:
        """The scores of the samples."""
        # They are worth a place in the terminal only if they fit whole.
        reach = Reach.TERMINAL if self.row_count <= TERMINAL_ROWS else Reach.PAGE
        heading, count = self.sample_heading, self.row_count
        return self.by_axis(name, lambda: self.scores, heading, count, reach=reach)

    def centroid_table(self, name: str, title: str, note: str, groups: pd.Series) -> Table:
        """The size and the mean scores of each of `groups`."""

        @cache
        def read() -> list[pd.DataFrame]:
            found = centroids(self.scores, groups)
            frame = found.means.set_axis(self.names[: self.axis_count], axis=1)
            frame.insert(0, self.words("size"), found.sizes)
            return [frame.rename_axis(str(groups.name))]

        shape = (groups.nunique(), self.axis_count + 1)
        return Table(
            name,
            title,
            note,
            Batches(read),
            shape,
            Reach.TERMINAL,
            shown_columns=self.shown_axes + 1,
        )

    def group_centroids(self) -> Iterator[Table]:
        """A table of mean scores for each group column."""
        for number, (group, groups) in enumerate(self.analysis.data.groups.items(), 1):
            name = "centroids" if number == 1 else f"centroids_{number}"
            title = self.words("centroids", group=group)
            if groups.count():
                yield self.centroid_table(name, title, self.words("centroids_note"), groups)

    @property
    def grouping_axes(self) -> str:
        """Names the axes that distances are measured on."""
        first, last = self.names[0], self.names[self.analysis.grouping_axes - 1]
        return first if first == last else self.words("first_few", first=first, last=last)

    def _threshold_finding(self) -> str:
        last = (self.needed or len(self.names)) - 1
        return self.words(
            "reached" if self.needed else "not_reached",
            axis=self.names[last],
            threshold=f"{100 * self.analysis.threshold:g}%",
            cumulative=percent(self.fit.cumulative.iloc[last]),
        )

    def document(
        self, name: str, method: Sequence[str], findings: Sequence[str], sections: Sequence[Section]
    ) -> Document:
        """Put the report together, with the sentences that both methods share."""
        words, analysis = self.words, self.analysis
        sentences = [*method, words("signs")]
        if analysis.clusters is not None:
            scores = "component_scores" if isinstance(self.fit, PCAResult) else "principal_scores"
            count, axes = analysis.clusters.nunique(), self.grouping_axes
            sentences.append(words("cluster_method", count=count, scores=words(scores), axes=axes))
        if self.omitted:
            sentences.append(words("omitted", names=words.listed(list(map(words, self.omitted)))))
        return Document(
            name=name,
            words=words,
            source=Path(analysis.data.account.source).name,
            account=analysis.data.account.lines(words.lang),
            findings=[self._threshold_finding(), *findings],
            method=words.paragraph(*sentences),
            sections=sections,
            verdict=analysis.verdict,
        )
