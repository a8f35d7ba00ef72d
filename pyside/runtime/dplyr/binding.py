"""Put tables together by position: side by side, or end to end."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Value, is_frame, objects, unpack
from pyside.runtime.base.arguments import Named, as_arguments, dots
from pyside.runtime.base.dataframes.parts import row_labels
from pyside.runtime.base.elements import elements_at
from pyside.runtime.registry import implements
from pyside.runtime.tibble.combining import stacked
from pyside.runtime.tibble.frames import as_tibble, tibble
from pyside.runtime.tibble.masks import as_column, common_size, recycled
from pyside.runtime.tibble.names import repaired
from pyside.runtime.tibble.parts import columns_by_name, has_named_rows, rebuilt


def _is_table_or_null(x: Any) -> bool:
    return is_frame(x) or unpack(x).type in ("list", "NULL")


def _pieces(arguments: list[Named]) -> Iterator[Named]:
    for name, piece in arguments:
        if is_frame(piece):
            yield Named(name, piece)
            continue
        value = unpack(piece)
        # A named list of vectors is itself a table.
        if value.type == "list" and (
            value.names is None or all(map(_is_table_or_null, value.flat))
        ):
            yield from (part for part in as_arguments(value) if part.value is not None)
        elif piece is not None:
            yield Named(name, piece)


@implements("bind_cols", kind="frame", package="dplyr")
def bind_cols(*args: Any, **named: Any) -> pd.DataFrame:
    """Put tables and vectors side by side, by position."""
    pieces = list(_pieces(dots(args, named)))
    columns: list[tuple[str, Value]] = []
    for name, piece in pieces:
        if is_frame(piece):
            columns += columns_by_name(piece).items()
        elif (value := unpack(piece)).type == "list" or value.data.ndim == 2:
            columns += columns_by_name(as_tibble(piece)).items()
        else:
            columns.append((name, as_column(value, name)))
    size = common_size(value for _, value in columns)
    names = repaired([name for name, _ in columns])
    table = {n: recycled(value, size, n) for n, (_, value) in zip(names, columns, strict=True)}
    like = pieces[0].value if pieces and is_frame(pieces[0].value) else tibble()
    labelled = (p.index for _, p in pieces if is_frame(p) and has_named_rows(p) and len(p) == size)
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
    if any(map(has_named_rows, frames)):
        old = [n if has_named_rows(frame) else "" for frame in frames for n in row_labels(frame)]
        rows = pd.Index(repaired(old), dtype=object)
    return rebuilt(frames[0] if frames else tibble(), columns, rows)
