"""``merge``: joins of data frames, with R's order of rows and columns."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, columns_of, pack_frame
from pyside.runtime.base.coercion import plain, strings
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.base.dataframes.parts import column_positions, row_labels
from pyside.runtime.base.elements import elements_at
from pyside.runtime.base.vectors.combining import concatenated
from pyside.runtime.base.vectors.sets import row_codes
from pyside.runtime.base.vectors.sorting import ordering, sort_key
from pyside.runtime.registry import implements

_Columns = list[tuple[str, Value]]


def _keys_and_rest(frame: pd.DataFrame, by: Any) -> tuple[_Columns, _Columns]:
    columns = list(zip(map(str, frame.columns), columns_of(frame), strict=True))
    if strings(by).tolist() in (["0"], ["row.names"]):
        return [("Row.names", Value(row_labels(frame).to_numpy(object), "character"))], columns
    chosen = column_positions(frame, by).tolist()
    return [columns[i] for i in chosen], [c for i, c in enumerate(columns) if i not in chosen]


def _shell_order(keys: Array) -> Array:
    """Order by Shell's method with the gaps 1, 4, 13..., which leaves ties as ``merge`` does."""
    order, gap = np.arange(len(keys)), 1
    while gap <= len(keys) // 9:
        gap = 3 * gap + 1
    padded = np.append(keys, np.iinfo(keys.dtype).max)
    while gap:
        chains = np.append(order, np.full(-len(keys) % gap, -1)).reshape(-1, gap)
        within = np.argsort(padded[chains], axis=0, kind="stable")
        order = np.take_along_axis(chains, within, axis=0).ravel()[: len(keys)]
        gap //= 3
    return order


def _pairs(left: Array, right: Array, all_left: bool, all_right: bool) -> tuple[Array, Array]:
    """Return the rows that have equal codes, then those that have no partner, beside -1."""
    left, right = (
        np.where(np.isin(left, right), left, -1),
        np.where(np.isin(right, left), right, -1),
    )
    left_rows, right_rows = _shell_order(left), _shell_order(right)
    left_alone, left_rows = np.split(left_rows, [(left < 0).sum()])
    right_alone, right_rows = np.split(right_rows, [(right < 0).sum()])
    starts = np.searchsorted(right[right_rows], left[left_rows])
    counts = np.searchsorted(right[right_rows], left[left_rows], "right") - starts
    offsets = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    blocks = [(np.repeat(left_rows, counts), right_rows[np.repeat(starts, counts) + offsets])]
    if all_left:
        blocks.append((left_alone, np.full(len(left_alone), -1)))
    if all_right:
        blocks.append((np.full(len(right_alone), -1), right_alone))
    left_rows, right_rows = np.concatenate(blocks, axis=1)
    return left_rows, right_rows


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
    if keys:
        left_codes, right_codes = np.split(row_codes(keys), [len(x)])
        kept = (bool(all if side is None else side) for side in (all_x, all_y))
        left, right = _pairs(left_codes, right_codes, *kept)
    else:
        right, left = np.divmod(np.arange(len(x) * len(y)), max(len(x), 1))
    sources = np.where(left < 0, len(x) + right, left)
    if sort and keys:
        # R sorts the matches by their keys' text, but an outer join by the columns themselves.
        if (left >= 0).all() and (right >= 0).all():
            sort_by = [plain(keys[0]) if len(keys) == 1 else _joined_text(keys)]
        else:
            sort_by = keys
        order = ordering([sort_key(key)[sources] for key in sort_by])
        left, right, sources = left[order], right[order], sources[order]
    if not (left < 0).any():
        keys = [key for _, key in x_keys]
    shared = {name for name, _ in x_rest} & {name for name, _ in y_rest}
    names, columns = [name for name, _ in x_keys], [elements_at(key, sources) for key in keys]
    for rest, rows, suffix in zip((x_rest, y_rest), (left, right), strings(suffixes), strict=True):
        names += [name + suffix if name in shared else name for name, _ in rest]
        columns += [elements_at(column, rows) for _, column in rest]
    return pack_frame(columns, names)
