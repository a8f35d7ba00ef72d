"""The broom package's tables of a ``prcomp`` fit."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import unpack
from pyside.runtime.base.arguments import Named, choice
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.dispatch import dispatch, generic, method
from pyside.runtime.tibble.frames import add_column, as_tibble, tibble

tidy = generic("tidy", __name__, package="broom")
augment = generic("augment", __name__, package="broom")

_PARTS = {
    **dict.fromkeys(("u", "samples", "scores", "x"), ("x", "row")),
    **dict.fromkeys(("v", "rotation", "loadings", "variables"), ("rotation", "column")),
}


@method("tidy", "prcomp")
def _tidy(x: Any, matrix: str = "u") -> pd.DataFrame:
    """Return the scores or the loadings with a row for each cell, or the axes' variances."""
    if (part := choice(matrix, [*_PARTS, "d", "eigenvalues", "pcs"])) not in _PARTS:
        shares = unpack(dispatch("summary", x)["importance"]).data
        columns = dict(zip(("std.dev", "percent", "cumulative"), shares, strict=True))
        return tibble(PC=np.arange(1.0, shares.shape[1] + 1), **columns)
    field, title = _PARTS[part]
    table = unpack(x[field])
    (height, width), names = table.data.shape, table.dimnames[0]
    labels = np.arange(1, height + 1) if names is None else names.to_numpy(dtype=object)
    axes = np.tile(np.arange(1.0, width + 1), height)
    return tibble(Named(title, labels.repeat(width)), PC=axes, value=table.data.ravel())


@method("augment", "prcomp")
def _augment(x: Any, data: Any = None, newdata: Any = None) -> pd.DataFrame:
    """Return the scores beside `data`, or those of `newdata` beside it."""
    scores = as_data_frame(x["x"] if newdata is None else dispatch("predict", x, newdata))
    given = data if newdata is None else newdata
    table = scores.iloc[:, :0] if given is None else as_data_frame(given)
    fitted = {f".fitted{name}": column.to_numpy() for name, column in scores.items()}
    return add_column(as_tibble(table, rownames=".rownames"), **fitted)
