"""`MCA`'s ``level.ventil``: the answers in rare categories go at random to the common ones."""

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.linalg.arrays import Vector
from pyside.runtime.base.coercion import integers
from pyside.runtime.stats.random.sampling import sample_int


def ventilated(
    table: pd.DataFrame, columns: list[int], weights: Vector, least_share: float
) -> pd.DataFrame:
    """Deal out the categories below `least_share` of the `weights`, in `columns` in turn."""
    result = table.copy(deep=False)
    for position in columns:
        answers = pd.Categorical(table.iloc[:, position])
        if answers.isna().any():
            raise PysideError(
                f'level.ventil is not supported with gaps, as in "{table.columns[position]}".',
                "Make the missing answers a category first.",
            )
        codes, sizes = answers.codes.copy(), np.bincount(answers.codes)
        is_rare = np.bincount(codes, weights) / weights.sum() < least_share
        # Weights decide what is rare, but the draws go by the numbers of rows.
        common = np.flatnonzero(~is_rare)
        if 1 < len(common) < len(sizes):
            for rare in np.flatnonzero(is_rare):
                drawn = sample_int(len(common), sizes[rare], True, sizes[common])
                codes[answers.codes == rare] = common[integers(drawn) - 1]
            dealt = pd.Categorical.from_codes(codes, dtype=answers.dtype)
            result.isetitem(position, dealt.remove_unused_categories())
    return result
