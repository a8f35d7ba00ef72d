"""What the reports and plots of both methods need to know about a fit's axes."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.methods.grouping import reordered
from pyside.methods.pca_result import PCAResult
from pyside.methods.quant3_result import Quant3Result, Scaling
from pyside.report.excerpt import percent
from pyside.report.rows import Rows, leading, mapped, whole
from pyside.wording import Words

Fit = PCAResult | Quant3Result


def axis_count(fit: Fit) -> int:
    """Return the number of axes that have scores."""
    return int((fit.rotation if isinstance(fit, PCAResult) else fit.cscore).shape[1])


def axes_needed(fit: Fit, threshold: float) -> int | None:
    """Return how many axes it takes to reach `threshold`; None if those computed fall short."""
    try:
        return fit.components_for(threshold)
    except PysideError:
        if 0 < threshold <= 1:
            return None
        raise


def axis_names(fit: Fit, words: Words, numbers: Iterable[int]) -> list[str]:
    """Name the axes with these `numbers`, which count from 1."""
    key = "component_name" if isinstance(fit, PCAResult) else "axis_name"
    return [words(key, number=number) for number in numbers]


def axis_with_share(fit: Fit, words: Words, number: int) -> str:
    """Name an axis with its contribution, as in ``PC1 (62.0%)``."""
    (name,) = axis_names(fit, words, [number])
    return words("axis_share", axis=name, share=percent(np.asarray(fit.proportion)[number - 1]))


def sample_scores(fit: Fit, scaling: Scaling) -> Rows:
    """Return the scores of the rows. `scaling` applies to Quantification III."""
    if isinstance(fit, PCAResult):
        scores: Rows = fit.x
    elif scaling == "standard":
        scores = fit.rscore
    else:
        scores = mapped(fit.rscore, lambda batch: replace(fit, rscore=batch).row_scores(scaling))
    return scores


def by_first_axis(fit: Quant3Result, table: Rows) -> pd.DataFrame:
    """Sort the rows and columns of `table`, the data of `fit`, by their first scores."""
    return reordered(whole(table), whole(leading(fit.rscore, 1)).iloc[:, 0], fit.cscore.iloc[:, 0])
