"""A fit together with all else that its report is made from."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from pyside.methods.grouping import centroids, clusters
from pyside.methods.pca_result import PCAResult
from pyside.methods.quant3_result import Scaling
from pyside.report.axes import Fit, axes_needed, axis_count, sample_scores
from pyside.report.document import Verdict
from pyside.report.rows import SAMPLE_SIZE, leading, sample, spooled
from pyside.tables.selection import Selection

# Marks spread their noise over many weak axes, which would drown the distances on the strong ones.
MOST_GROUPING_AXES = 5
_MOST_CLUSTERED_CELLS = 5_000_000


def with_spooled_scores(fit: Fit) -> Fit:
    """Return `fit` such that streamed scores are computed once, however often they are read."""
    if isinstance(fit, PCAResult):
        return replace(fit, x=spooled(fit.x))
    return replace(fit, rscore=spooled(fit.rscore))


@dataclass(frozen=True)
class Analysis:
    """The data, its fit, and the user's choices for the report."""

    data: Selection
    fit: Fit
    threshold: float = 0.85
    scaling: Scaling = "standard"
    cluster_count: int | None = None
    verdict: Verdict | None = None

    @property
    def is_ok(self) -> bool:
        """False if R was asked, and disagreed."""
        return self.verdict is None or self.verdict.ok

    @property
    def grouping_axes(self) -> int:
        """How many leading axes the distances for clusters and neighbours are measured on."""
        count = axis_count(self.fit)
        needed = min(axes_needed(self.fit, self.threshold) or count, count)
        if isinstance(self.fit, PCAResult):
            return needed
        # It takes k - 1 axes to tell k unrelated patterns apart.
        return min(needed, max(MOST_GROUPING_AXES, (self.cluster_count or 0) - 1))

    @cached_property
    def clusters(self) -> "pd.Series[int] | None":
        """The cluster of each row, by position, if clusters were asked for."""
        if self.cluster_count is None:
            return None
        count = self.grouping_axes
        space = leading(sample_scores(self.fit, "principal"), count)
        rows, _ = sample(space, min(SAMPLE_SIZE, _MOST_CLUSTERED_CELLS // count))
        found = clusters(rows, self.cluster_count)
        return pd.Series(np.concatenate([found.assign(b).to_numpy(np.int16) for b in space]))

    @cached_property
    def cluster_profiles(self) -> pd.DataFrame:
        """The mean of each column of the data (rows) in each cluster (columns)."""
        assert self.clusters is not None
        return centroids(self.data.table, self.clusters).means.T
