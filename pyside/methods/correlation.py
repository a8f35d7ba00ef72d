"""R's `cor` and `cov`: their arguments, their treatment of gaps, and their labels."""

from dataclasses import replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.linalg.arrays import Matrix, dense
from pyside.memory import require_memory
from pyside.methods.association import METHODS, Method, between, within
from pyside.methods.checks import refuse_cells, refuse_infinite
from pyside.methods.inputs import NumericTable, numeric_table
from pyside.methods.memory import require_room_for_copies
from pyside.methods.options import one_of
from pyside.methods.pairwise import pairwise

Use = Literal["everything", "all.obs", "complete.obs", "na.or.complete", "pairwise.complete.obs"]
USES: tuple[Use, ...] = (
    "everything",
    "all.obs",
    "complete.obs",
    "na.or.complete",
    "pairwise.complete.obs",
)


def cor(x: Any, y: Any = None, use: Use | str = "everything", method: Method = "pearson") -> Any:
    """Correlate the columns of `x` with each other or with those of `y`, as R's ``cor`` does.

    Parameters
    ----------
    x, y : array, DataFrame or Series of shape (n, p) or (n,)
        Rows pair up by position, not by label.
    use : str
        What a missing value does. "everything": its column's results are NaN. "all.obs": it is an
        error. "complete.obs": its row is left out ("na.or.complete" too, but gives NaN and no error
        if no row is left). "pairwise.complete.obs": its row is left out of its column's pairs.
    method : {"pearson", "kendall", "spearman"}
        Kendall's is tau-b.

    Returns
    -------
    A DataFrame if a pandas object was given, else an array, of shape (p, q); for two vectors, a
    float. A constant column gives NaN and a warning.
    """
    return _labelled(x, y, use, method, correlate=True)


def cov(x: Any, y: Any = None, use: Use | str = "everything", method: Method = "pearson") -> Any:
    """The covariances of the columns, with divisor n - 1, as R's ``cov``. See `cor`."""
    return _labelled(x, y, use, method, correlate=False)


def _labelled(x: Any, y: Any, use: str, method: Method, *, correlate: bool) -> Any:
    left, right = numeric_table(x), None if y is None else numeric_table(y)
    if y is None and np.ndim(x) == 1:
        raise PysideError("x is one vector, and there is no y.", "Pass y too, or pass a table.")
    result = association(left, right, use, method, correlate=correlate)
    if "pearson".startswith(method) and np.isnan(result).any():
        for table in filter(None, (left, right)):
            refuse_infinite(table)
    if np.ndim(x) == 1 and np.ndim(y) == 1:
        return float(result[0, 0])
    if left.columns is None and (right is None or right.columns is None):
        return result
    return pd.DataFrame(result, index=left.columns, columns=(right or left).columns, copy=False)


def association(
    x: NumericTable, y: NumericTable | None, use: str, method: str, *, correlate: bool
) -> Matrix:
    """The matrix of `cor` or `cov`. As in R, an infinite value gives NaN."""
    use, kind = one_of("use", use, USES), one_of("method", method, METHODS)
    if use == "pairwise.complete.obs" and kind != "pearson" and not correlate:
        raise PysideError(
            f"A {kind} covariance is not defined pair by pair: ranks depend on the rows kept.",
            'Pass use="complete.obs", or use cor.',
        )
    tables = [x] if y is None else [x, y]
    shape = x.shape[1], tables[-1].shape[1]
    if x.shape[0] != tables[-1].shape[0]:
        raise PysideError(
            f"x has {x.shape[0]} rows and y has {tables[-1].shape[0]}.", "Give both the same rows."
        )
    require_memory(
        4 * shape[0] * shape[1], f"A {shape[0]:,} x {shape[1]:,} result", "Use fewer columns."
    )
    if kind != "pearson" or use not in ("everything", "all.obs"):
        cells = x.shape[0], sum(table.shape[1] for table in tables)
        fix = 'Use fewer rows, or method="pearson" with use="everything", which copies nothing.'
        require_room_for_copies(cells, 1 if kind == "pearson" else 3, "A dense copy of", fix)
    if use == "all.obs":
        for table in tables:
            refuse_cells(table, np.isnan, "missing", 'Fill it in, or pass use="complete.obs".')
    elif use in ("complete.obs", "na.or.complete"):
        tables = _complete_rows(tables, required=use == "complete.obs")
    if tables[0].shape[0] < 2 or 0 in shape:
        return np.full(shape, np.nan)

    if use == "pairwise.complete.obs":
        result, constant = pairwise([dense(t.values) for t in tables], kind, correlate=correlate)
    elif y is None:
        result, constant = within(tables[0].values, kind, correlate=correlate)
    else:
        result, constant = between(tables[0].values, tables[1].values, kind, correlate=correlate)
    if correlate and constant.any():
        # The flags are those of x's columns, then those of y's.
        first = int(constant.argmax())
        name = (
            x.name_column(first) if first < shape[0] else tables[-1].name_column(first - shape[0])
        )
        warn(f"{name} is constant, so its correlations are missing.")
    return result


def _complete_rows(tables: list[NumericTable], *, required: bool) -> list[NumericTable]:
    arrays = [dense(table.values) for table in tables]
    complete = ~np.any([np.isnan(array).any(axis=1) for array in arrays], axis=0)
    if complete.all() and len(complete):
        return tables
    if required and not complete.any():
        raise PysideError(
            "No row is complete.", 'Fill in the gaps, or pass use="pairwise.complete.obs".'
        )
    return [
        replace(table, values=array[complete], rows=table.row_labels[complete])
        for table, array in zip(tables, arrays, strict=True)
    ]
