"""Put tables together: side by side, end to end, or by their keys."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, is_frame, objects, unpack
from pyside.runtime.base.arguments import Named, as_arguments, dots
from pyside.runtime.base.coercion import plain, strings
from pyside.runtime.base.dataframes.parts import row_labels
from pyside.runtime.base.elements import elements_at
from pyside.runtime.base.vectors.combining import concatenated
from pyside.runtime.base.vectors.sets import row_codes
from pyside.runtime.registry import implements
from pyside.runtime.tibble.frames import (
    as_tibble,
    columns_by_name,
    has_rownames,
    rebuilt,
    tibble,
    with_rows,
)
from pyside.runtime.tibble.grouping import column
from pyside.runtime.tibble.masks import as_column, recycled
from pyside.runtime.tibble.names import repaired


def stacked(parts: list[Value]) -> Value:
    """Join columns end to end. A factor beside text becomes text, and numbers never do."""
    if all(part.is_factor for part in parts):
        return concatenated(parts)
    parts = [plain(part) if part.is_factor else part for part in parts]
    types = {part.type for part in parts if not part.missing.all()}
    if "character" in types and len(types) > 1:
        raise PysideError("Text cannot be combined with numbers.", "Convert one of the columns.")
    return concatenated(parts)


def _pieces(arguments: list[Named]) -> Iterator[Named]:
    for name, piece in arguments:
        value = unpack(piece)
        if value.type == "list" and not is_frame(piece) and all(map(is_frame, value.flat)):
            yield from as_arguments(value)
        elif piece is not None:
            yield Named(name, piece)


@implements("bind_cols", kind="frame", package="dplyr")
def bind_cols(*args: Any, **named: Any) -> pd.DataFrame:
    """Put tables and vectors side by side, by position."""
    pieces = list(_pieces(dots(args, named)))
    columns: list[tuple[str, Value]] = []
    for name, piece in pieces:
        is_table = unpack(piece).type == "list" or unpack(piece).data.ndim == 2
        frame = piece if is_frame(piece) or not is_table else as_tibble(piece)
        columns += columns_by_name(frame).items() if is_table else [(name, as_column(piece, name))]
    size = next((len(value) for _, value in columns if len(value) != 1), 1)
    names = repaired([name for name, _ in columns], "unique")
    table = {n: recycled(value, size, n) for n, (_, value) in zip(names, columns, strict=True)}
    like = pieces[0].value if pieces and is_frame(pieces[0].value) else tibble()
    labelled = (p.index for _, p in pieces if is_frame(p) and has_rownames(p) and len(p) == size)
    return rebuilt(like, table, next(labelled, None))


@implements("bind_rows", kind="frame", package="dplyr")
def bind_rows(*args: Any, id: str | None = None, **named: Any) -> pd.DataFrame:
    """Stack tables, matching columns by name and filling the gaps with NA."""
    pieces = list(_pieces(dots(args, named)))
    frames = [p if is_frame(p) else tibble(*as_arguments(p)) for _, p in pieces]
    tables, counts = list(map(columns_by_name, frames)), list(map(len, frames))
    columns = {}
    if id is not None:
        labels = objects(name or str(number) for number, (name, _) in enumerate(pieces, 1))
        columns[id] = Value(np.repeat(labels, counts), "character")
    for name in dict.fromkeys(name for table in tables for name in table):
        present = np.repeat([name in table for table in tables], counts)
        chosen = np.where(present, np.cumsum(present) - 1, len(present))
        columns[name] = elements_at(stacked([t[name] for t in tables if name in t]), chosen)
    rows = None
    if any(map(has_rownames, frames)):
        old = [n if has_rownames(frame) else "" for frame in frames for n in row_labels(frame)]
        rows = pd.Index(repaired(old, "unique"), dtype=object)
    return rebuilt(frames[0] if frames else tibble(), columns, rows)


def _keys(x: pd.DataFrame, y: pd.DataFrame, by: Any) -> dict[str, str]:
    """Pair the key columns of `x` with those of `y`."""
    if by is None:
        if not (shared := [name for name in x.columns if name in y.columns]):
            raise PysideError("The tables have no column in common.", "Name the keys with `by`.")
        by = objects(shared)
    right, left = strings(by), unpack(by).names
    return {a or b: b for a, b in zip(right if left is None else left, right, strict=True)}


def _matched(
    x: pd.DataFrame, y: pd.DataFrame, keys: dict[str, str]
) -> tuple[dict[str, Value], Array, Array]:
    """Return the keys of both tables end to end, and a code for each row of either."""
    joint = {a: stacked([column(x, a), column(y, b)]) for a, b in keys.items()}
    codes = row_codes(list(joint.values()))
    return joint, codes[: len(x)], codes[len(x) :]


def _join(r_name: str, all_x: bool, all_y: bool) -> Callable[..., pd.DataFrame]:
    def join(
        x: pd.DataFrame, y: pd.DataFrame, by: Any = None, *, suffix: Any = (".x", ".y")
    ) -> pd.DataFrame:
        keys = _keys(x, y, by)
        joint, left, right = _matched(x, y, keys)
        sides = (
            pd.DataFrame({"key": left, "x": range(len(x))}),
            pd.DataFrame({"key": right, "y": range(len(y))}),
        )
        pairs = sides[0].merge(sides[1], how="outer", on="key").sort_values(["x", "y"])
        pairs = pairs[(pairs["y"].notna() | all_x) & (pairs["x"].notna() | all_y)]
        at_x, at_y = (pairs[side].fillna(len(t)).to_numpy(int) for side, t in (("x", x), ("y", y)))
        ours = columns_by_name(x)
        theirs = {n: v for n, v in columns_by_name(y).items() if n not in keys.values()}
        end_x, end_y = strings(suffix)
        table = {}
        for name, value in ours.items():
            if name in keys:
                table[name] = elements_at(joint[name], np.where(at_x < len(x), at_x, len(x) + at_y))
            else:
                table[name + end_x * (name in theirs)] = elements_at(value, at_x)
        table |= {n + end_y * (n in ours): elements_at(value, at_y) for n, value in theirs.items()}
        return rebuilt(x, table)

    join.__name__ = join.__qualname__ = r_name
    join.__doc__ = "Add the columns of `y` to the rows of `x` with the same keys. NA matches NA."
    return implements(r_name, kind="same", package="dplyr")(join)


inner_join = _join("inner_join", all_x=False, all_y=False)
left_join = _join("left_join", all_x=True, all_y=False)
right_join = _join("right_join", all_x=False, all_y=True)
full_join = _join("full_join", all_x=True, all_y=True)


@implements("semi_join", kind="same", package="dplyr")
def semi_join(x: pd.DataFrame, y: pd.DataFrame, by: Any = None) -> pd.DataFrame:
    """Keep the rows of `x` that have a match in `y`."""
    _, left, right = _matched(x, y, _keys(x, y, by))
    return with_rows(x, np.flatnonzero(np.isin(left, right)))


@implements("anti_join", kind="same", package="dplyr")
def anti_join(x: pd.DataFrame, y: pd.DataFrame, by: Any = None) -> pd.DataFrame:
    """Keep the rows of `x` that have no match in `y`."""
    _, left, right = _matched(x, y, _keys(x, y, by))
    return with_rows(x, np.flatnonzero(np.isin(left, right, invert=True)))
