"""``merge``: joins of data frames, with R's order of rows and columns."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, pack_frame
from pyside.runtime.base.coercion import plain, strings
from pyside.runtime.base.combining import concatenated
from pyside.runtime.base.frame_parts import column_positions, row_labels
from pyside.runtime.base.frames import as_data_frame
from pyside.runtime.base.recycling import columns_of
from pyside.runtime.base.sets import row_codes
from pyside.runtime.base.sorting import ordering, sort_key
from pyside.runtime.base.subscripts import elements_at
from pyside.runtime.registry import implements

_Columns = list[tuple[str, Value]]


def _keys_and_rest(frame: pd.DataFrame, by: Any) -> tuple[_Columns, _Columns]:
    columns = list(zip(map(str, frame.columns), columns_of(frame), strict=True))
    if strings(by).tolist() in (["0"], ["row.names"]):
        return [("Row.names", Value(row_labels(frame).to_numpy(object), "character"))], columns
    chosen = column_positions(frame, by).tolist()
    return [columns[i] for i in chosen], [c for i, c in enumerate(columns) if i not in chosen]


def _pairs(left: Array, right: Array) -> tuple[Array, Array]:
    """Return the rows that have equal codes: key by key in the right's order, the left fastest."""
    rank = np.full(max(left.max(initial=0), right.max(initial=0)) + 1, -1)
    distinct = pd.unique(right)
    rank[distinct] = np.arange(len(distinct))
    left_rows, right_rows = (np.argsort(rank[side], kind="stable") for side in (left, right))
    left_ranks, right_ranks = rank[left][left_rows], rank[right][right_rows]
    starts = np.searchsorted(left_ranks, right_ranks)
    counts = np.searchsorted(left_ranks, right_ranks, "right") - starts
    offsets = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    return left_rows[np.repeat(starts, counts) + offsets], np.repeat(right_rows, counts)


def _joined_text(keys: list[Value]) -> Value:
    """R sorts on several keys by pasting them together, so that 10 comes before 2."""
    texts = zip(*(strings(key) for key in keys), strict=True)
    pasted = ["\r".join(text or "NA" for text in row) for row in texts]
    return Value(np.array(pasted, dtype=object), "character")


@implements("merge", kind="frame")
def merge(
    x: Any,
    y: Any,
    by: Any = ...,
    by_x: Any = ...,
    by_y: Any = ...,
    all: Any = False,
    all_x: Any = None,
    all_y: Any = None,
    sort: Any = True,
    suffixes: Any = (".x", ".y"),
) -> pd.DataFrame:
    """Join on the columns `by`: by default those that both have; 0 stands for the row names."""
    x, y = as_data_frame(x), as_data_frame(y, arg_names=["y"])
    by = [name for name in x.columns if name in y.columns] if by is ... else by
    x_keys, x_rest = _keys_and_rest(x, by if by_x is ... else by_x)
    y_keys, y_rest = _keys_and_rest(y, by if by_y is ... else by_y)
    if len(x_keys) != len(y_keys):
        raise PysideError("'by.x' and 'by.y' specify different numbers of columns.")
    keys = [
        concatenated([a, b] if a.is_factor and b.is_factor else [plain(a), plain(b)])
        for (_, a), (_, b) in zip(x_keys, y_keys, strict=True)
    ]
    codes = row_codes(keys) if keys else np.zeros(len(x) + len(y), dtype=int)
    left, right = _pairs(codes[: len(x)], codes[len(x) :])
    if all if all_x is None else all_x:
        alone = np.setdiff1d(np.arange(len(x)), left)
        left, right = np.append(left, alone), np.append(right, np.full(len(alone), -1))
    if all if all_y is None else all_y:
        alone = np.setdiff1d(np.arange(len(y)), right)
        left, right = np.append(left, np.full(len(alone), -1)), np.append(right, alone)
    sources = np.where(left < 0, len(x) + right, left)
    if sort and keys:
        order = ordering([sort_key(keys[0] if len(keys) == 1 else _joined_text(keys))[sources]])
        left, right, sources = left[order], right[order], sources[order]
    if not (left < 0).any():
        keys = [key for _, key in x_keys]
    shared = {name for name, _ in x_rest} & {name for name, _ in y_rest}
    names, columns = [name for name, _ in x_keys], [elements_at(key, sources) for key in keys]
    for rest, rows, suffix in zip((x_rest, y_rest), (left, right), strings(suffixes), strict=True):
        names += [name + suffix if name in shared else name for name, _ in rest]
        columns += [elements_at(column, rows) for _, column in rest]
    return pack_frame(columns, names)
