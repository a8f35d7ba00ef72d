"""``merge``: joins of data frames, with R's order of rows and columns."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, columns_of, objects, pack_frame
from pyside.runtime.base.coercion import plain, strings
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.base.dataframes.parts import column_labels, column_positions, row_labels
from pyside.runtime.base.dataframes.stacking import stacked_column
from pyside.runtime.base.elements import elements_at
from pyside.runtime.base.ordering import ordering, sort_key
from pyside.runtime.base.vectors.combining import concatenated
from pyside.runtime.base.vectors.sets import row_codes
from pyside.runtime.registry import implements

_Columns = list[tuple[str, Value]]


def _keys_and_rest(frame: pd.DataFrame, by: Any) -> tuple[_Columns, _Columns]:
    columns = list(zip(column_labels(frame), columns_of(frame), strict=True))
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


def _match_key(pairs: list[tuple[Value, Value]]) -> Value:
    """Return one key for each row of both tables.

    R pastes several keys together, so that they match to 15 digits and 10 sorts before 2.
    """
    keys = [concatenated([plain(a), plain(b)]) for a, b in pairs]
    if len(keys) == 1:
        return keys[0]
    texts = ([text if text is not None else "NA" for text in strings(key)] for key in keys)
    return Value(objects(map("\r".join, zip(*texts, strict=True))), "character")


def _joined_rows(
    pairs: list[tuple[Value, Value]], all_x: bool, all_y: bool, sort: bool
) -> tuple[Array, Array, list[Value]]:
    """Return the rows of both tables that make up the result (-1 for none), and its key columns."""
    key, count = _match_key(pairs), len(pairs[0][0])
    left_codes, right_codes = np.split(row_codes([key]), [count])
    left, right = _pairs(left_codes, right_codes, all_x, all_y)
    sources = np.where(left < 0, count + right, left)
    if (left < 0).any():
        keys = [stacked_column(a, [a, b], [True, True]) for a, b in pairs]
    else:
        keys = [a for a, _ in pairs]
    if sort:
        # R sorts the matches by the key, but an outer join by the columns themselves.
        is_outer = (left < 0).any() or (right < 0).any()
        order = ordering([sort_key(column)[sources] for column in (keys if is_outer else [key])])
        left, right, sources = left[order], right[order], sources[order]
    return left, right, [elements_at(column, sources) for column in keys]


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
    pairs = [(a, b) for (_, a), (_, b) in zip(x_keys, y_keys, strict=True)]
    if pairs:
        all_x, all_y = (bool(all if side is None else side) for side in (all_x, all_y))
        left, right, keys = _joined_rows(pairs, all_x, all_y, bool(sort))
    else:
        right, left = np.divmod(np.arange(len(x) * len(y)), max(len(x), 1))
        keys = []
    key_names, x_names, y_names = ([name for name, _ in side] for side in (x_keys, x_rest, y_rest))
    x_suffix, y_suffix = strings(suffixes)
    names = [
        *key_names,
        *(name + x_suffix if name in y_names else name for name in x_names),
        *(name + y_suffix if name in x_names or name in key_names else name for name in y_names),
    ]
    columns = [
        *keys,
        *(elements_at(column, left) for _, column in x_rest),
        *(elements_at(column, right) for _, column in y_rest),
    ]
    return pack_frame(columns, names)
