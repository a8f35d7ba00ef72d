"""From R's tidyr package: dropping incomplete rows, reshaping, joining and splitting columns."""

from collections.abc import Callable
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, Value, objects, pack, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.coercion import plain, strings
from pyside.runtime.base.elements import elements_at
from pyside.runtime.base.ordering import ordering, sort_key
from pyside.runtime.base.vectors.combining import concatenated
from pyside.runtime.base.vectors.sets import row_codes
from pyside.runtime.dplyr.selection import everything, selected
from pyside.runtime.io.column_types import type_convert
from pyside.runtime.registry import implements
from pyside.runtime.text.dialects import compiled
from pyside.runtime.text.patterns import sub
from pyside.runtime.tibble.combining import stacked, with_filler
from pyside.runtime.tibble.frames import as_tibble
from pyside.runtime.tibble.grouping import first_rows, group_names
from pyside.runtime.tibble.parts import columns_by_name, rebuilt, with_rows


@implements("drop_na", kind="same", package="tidyr")
def drop_na(data: pd.DataFrame, /, *args: Any) -> pd.DataFrame:
    """Drop the rows with NA in any of the columns selected, or in any at all."""
    table = columns_by_name(data)
    missing = np.zeros(len(data), dtype=bool)
    for name in selected(table, list(args) or everything()):
        missing |= table[name].missing
    return with_rows(data, np.flatnonzero(~missing))


def _long(
    data: pd.DataFrame, cols: Any, key: str, value: str, join: Callable[..., Value], by_row: bool
) -> dict[str, Value]:
    table = columns_by_name(data)
    chosen = selected(table, cols)
    names = objects(chosen)
    if not chosen:
        raise PysideError("No column is selected to be stacked.")
    cells = np.arange(len(names) * len(data)).reshape(len(names), -1).ravel("F" if by_row else "C")
    columns, rows = np.divmod(cells, max(len(data), 1))
    long = {name: elements_at(v, rows) for name, v in table.items() if name not in chosen}
    for name in (key, value):
        if name in long:
            raise PysideError(f"There is a column `{name}` already.", "Choose another name.")
    long[key] = Value(names[columns], "character")
    long[value] = elements_at(join([table[name] for name in names]), cells)
    return long


def _as_tibble(data: pd.DataFrame) -> pd.DataFrame:
    return data if group_names(data) else as_tibble(data)


@implements("pivot_longer", kind="same", package="tidyr")
def pivot_longer(
    data: pd.DataFrame,
    cols: Any,
    *,
    names_to: str = "name",
    names_prefix: str | None = None,
    values_to: str = "value",
    values_drop_na: bool = False,
) -> pd.DataFrame:
    """Stack the columns selected into one of names and one of values, row by row."""
    if not isinstance(names_to, str) or names_to == ".value":
        raise PysideError("pivot_longer() supports only one plain name in `names_to`.")
    columns = _long(data, cols, names_to, values_to, stacked, by_row=True)
    if names_prefix is not None:
        columns[names_to] = unpack(sub(f"^{names_prefix}", "", columns[names_to]))
    long = rebuilt(_as_tibble(data), columns)
    return drop_na(long, values_to) if values_drop_na else long


def _coerced(columns: list[Value]) -> Value:
    """Join columns as ``gather`` does: factors become text, and so do numbers beside text."""
    if all(column.classes == ("Date",) for column in columns):
        return stacked(columns)
    return concatenated([plain(column).with_attributes({}) for column in columns])


@implements("gather", kind="same", package="tidyr")
def gather(
    data: pd.DataFrame, key: str = "key", value: str = "value", *args: Any, na_rm: bool = False
) -> pd.DataFrame:
    """Stack the columns selected into one of names and one of values, column by column."""
    cols = list(args) or everything()
    long = rebuilt(data, _long(data, cols, key, value, _coerced, by_row=False))
    return drop_na(long, value) if na_rm else long


def _wide_cells(columns: Array, rows: Array, verb: str) -> Array:
    """Return the long table's row for each new column and row; one past its last for a gap."""
    cells = np.full((columns.max(initial=-1) + 1, rows.max(initial=-1) + 1), len(rows))
    cells[columns, rows] = np.arange(len(rows))
    if (cells < len(rows)).sum() < len(rows):
        raise PysideError(f"{verb}(): some cells have several values.", "Summarise them first.")
    return cells


def _sorted_codes(columns: list[Value], count: int) -> tuple[Array, Array]:
    """Number the distinct rows in sorted order, and return where each first occurs too."""
    codes = row_codes(columns) if columns else np.zeros(count, dtype=int)
    firsts = first_rows(codes)
    if not columns:
        return codes, firsts
    order = ordering([sort_key(elements_at(column, firsts)) for column in columns])
    return np.argsort(order)[codes], firsts[order]


@implements("spread", kind="same", package="tidyr")
def spread(
    data: pd.DataFrame, key: Any, value: Any, fill: Any = pd.NA, *, sep: str | None = None
) -> pd.DataFrame:
    """Spread `value` over a column for each `key`, sorting rows and columns. NA is filled too."""
    table = columns_by_name(data)
    chosen = [*selected(table, key), *selected(table, value)]
    if len(set(chosen)) != 2:
        raise PysideError("spread() needs one column of keys and another of values.")
    keys, values = (table.pop(name) for name in chosen)
    rows, firsts = _sorted_codes(list(table.values()), len(data))
    columns, places = _sorted_codes([keys], len(data))
    cells = _wide_cells(columns, rows, "spread")
    cells[np.append(values.missing, False)[cells]] = len(data)
    filled = with_filler(values, unpack(fill))
    wide = {name: elements_at(column, firsts) for name, column in table.items()}
    prefix, unknown = ("", "<NA>") if sep is None else (chosen[0] + sep, "NA")
    for label, column in zip(strings(keys)[places], cells, strict=True):
        name = prefix + (unknown if label is None else label)
        if name in wide:
            raise PysideError(f"spread(): there is a column `{name}` already.", "Pass `sep`.")
        wide[name] = elements_at(filled, column)
    return rebuilt(data, wide)


@implements("pivot_wider", kind="same", package="tidyr")
def pivot_wider(
    data: pd.DataFrame,
    id_cols: Any = None,
    *,
    names_from: Any = "name",
    names_prefix: str = "",
    values_from: Any = "value",
    values_fill: Any = None,
) -> pd.DataFrame:
    """Spread one column of values over a column for each name."""
    table = columns_by_name(data)
    sources = [*selected(table, names_from), *selected(table, values_from)]
    if len(sources) != 2:
        raise PysideError("pivot_wider() supports one column of names and one of values.")
    names, values = (table.pop(name) for name in sources)
    keys = list(selected(table, everything() if id_cols is None else id_cols))
    rows = row_codes([table[key] for key in keys]) if keys else np.zeros(len(data), dtype=int)
    columns, labels = pd.factorize(strings(names), use_na_sentinel=False)
    firsts = first_rows(rows)
    cells = _wide_cells(columns, rows, "pivot_wider")
    if isinstance(values_fill, dict):
        values_fill = values_fill.get(sources[1])
    filled = with_filler(values, unpack(values_fill))
    wide = {key: elements_at(table[key], firsts) for key in keys}
    for label, chosen in zip(labels, cells, strict=True):
        wide[names_prefix + ("NA" if pd.isna(label) else label)] = elements_at(filled, chosen)
    return rebuilt(_as_tibble(data), wide)


def _spliced(
    data: pd.DataFrame, place: int, new: dict[str, Value], dropped: list[str]
) -> pd.DataFrame:
    """Put `new` columns before the one at `place`, instead of any of the same names."""
    items = list(columns_by_name(data).items())
    before, after = (
        {name: value for name, value in part if name not in (*dropped, *new)}
        for part in (items[:place], items[place:])
    )
    return rebuilt(data, before | new | after, data.index)


@implements("unite", kind="same", package="tidyr")
def unite(
    data: pd.DataFrame,
    col: str,
    *args: Any,
    sep: str = "_",
    remove: bool = True,
    na_rm: bool = False,
) -> pd.DataFrame:
    """Paste the columns selected into one."""
    table = columns_by_name(data)
    names = list(selected(table, list(args) or everything()))
    if not names:
        raise PysideError("unite(): no column is selected.")
    texts = objects(
        sep.join("NA" if cell is None else cell for cell in row if cell is not None or not na_rm)
        for row in zip(*(strings(table[name]) for name in names), strict=True)
    )
    first = min(map(list(table).index, names))
    return _spliced(data, first, {col: Value(texts, "character")}, names if remove else [])


@implements("separate", kind="same", package="tidyr")
def separate(
    data: pd.DataFrame,
    col: Any,
    into: Any,
    sep: Any = "[^[:alnum:]]+",
    remove: bool = True,
    convert: bool = False,
    extra: str = "warn",
    fill: str = "warn",
) -> pd.DataFrame:
    """Split a column at a pattern. A piece whose name in `into` is NA is left out."""
    table, names = columns_by_name(data), strings(into)
    chosen = list(selected(table, col))
    if len(chosen) != 1 or not isinstance(sep, str):
        raise PysideError("separate() supports one column, and a pattern for `sep`.")
    extra, fill = choice(extra, ("warn", "drop", "merge")), choice(fill, ("warn", "right", "left"))
    pattern, width = compiled(sep, perl=True), len(names)
    cells = np.full((len(data), width), None, dtype=object)
    counts = np.full(len(data), width)
    for row, text in enumerate(strings(table[chosen[0]])):
        if text is not None:
            cuts = [match.span() for match in pattern.finditer(text)]
            ends = [0, *chain(*cuts[: width - 1 if extra == "merge" else None]), len(text)]
            pieces = [text[start:end] for start, end in zip(ends[::2], ends[1::2], strict=True)]
            counts[row] = len(pieces)
            first = max(width - len(pieces), 0) if fill == "left" else 0
            cells[row, first : first + len(pieces)] = pieces[:width]
    if uneven := np.sum((counts > width) & (extra == "warn") | (counts < width) & (fill == "warn")):
        warn(f"separate(): {uneven} of the rows do not have {width} pieces.")
    new = {
        name: Value(part, "character") for name, part in zip(names, cells.T, strict=True) if name
    }
    if convert:
        new = {name: unpack(type_convert(pack(part))) for name, part in new.items()}
    return _spliced(data, list(table).index(chosen[0]) + 1, new, chosen if remove else [])
