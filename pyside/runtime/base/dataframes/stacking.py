"""Putting data frames, or their columns, one above another."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import (
    Value,
    columns_of,
    is_frame,
    labels_from,
    objects,
    pack,
    pack_frame,
    unpack,
)
from pyside.runtime.base.arguments import Named, as_arguments, dots
from pyside.runtime.base.coercion import plain
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.base.dataframes.parts import distinct, row_index
from pyside.runtime.base.elements import as_elements, first_positions
from pyside.runtime.base.factor_codes import make_factor
from pyside.runtime.base.indexing.filling import fill_vector
from pyside.runtime.base.recycling import recycled
from pyside.runtime.base.vectors.combining import concatenated
from pyside.runtime.base.vectors.factors import factor_value
from pyside.runtime.registry import implements


def stacked_frames(arguments: list[Named], strings_as_factors: bool) -> pd.DataFrame:
    pieces = [
        Named(tag, as_data_frame(piece) if unpack(piece).data.ndim == 2 else piece)
        for tag, piece in arguments
        if (piece.shape[1] if is_frame(piece) else len(unpack(piece)))
    ]
    frames = [piece for _, piece in pieces if is_frame(piece)]
    if not frames:
        if not pieces:
            return pack_frame([], [])
        first = as_elements(pieces[0].value)
        frames = [as_data_frame(pack(first), strings_as_factors=strings_as_factors)]
    model = next((frame for frame in frames if len(frame)), frames[0])
    pieces = [piece for piece in pieces if not is_frame(piece.value) or len(piece.value)]
    if not pieces:
        return model
    table = [_matched_columns(piece, model.columns) for _, piece in pieces]
    columns = [
        _stack_column(like, [cells[j] for cells in table], [is_frame(p) for _, p in pieces])
        for j, like in enumerate(columns_of(model))
    ]
    return pack_frame(columns, model.columns, _stack_rows(pieces, [len(c[0]) for c in table]))


def _matched_columns(piece: Any, names: "pd.Index[Any]") -> list[Value]:
    value = unpack(piece)
    if value.type != "list":
        return [Value(cell, value.type) for cell in recycled(value, len(names))[:, None]]
    columns = [unpack(column) for column in value.data]
    if len(columns) != len(names):
        raise PysideError(f"numbers of columns do not match: {len(names)} and {len(columns)}.")
    if value.names is None or value.names.equals(names):
        return columns
    places = first_positions(np.asarray(names, dtype=object), value.names)
    if (places < 0).any():
        raise PysideError(f"names do not match previous names: {names[places < 0][0]} is absent.")
    return [columns[place] for place in places]


def _stack_column(like: Value, parts: list[Value], from_frame: list[bool]) -> Value:
    if not like.is_factor:
        return concatenated([plain(part) for part in parts])
    # A data frame's text adds levels to a factor; anything else has to be among them already.
    adding = [
        factor_value(part)
        for part, framed in zip(parts, from_frame, strict=True)
        if framed and (part.is_factor or part.type == "character")
    ]
    empty = concatenated([factor.with_data(factor.data[:0]) for factor in [like, *adding]])
    texts = concatenated([plain(part) for part in parts])
    return fill_vector(empty, range(1, len(texts) + 1), texts)


def _stack_rows(pieces: list[Named], counts: list[int]) -> "pd.Index[Any] | None":
    """Name the rows: by the argument's name, by their own, or by their new number."""
    names: list[Any] = []
    numbered = True
    for (tag, piece), count in zip(pieces, counts, strict=True):
        own = row_index(piece) if is_frame(piece) else pd.RangeIndex(1, count + 1)
        if tag:
            names += [f"{tag}.{name}" for name in own] if count > 1 else [tag]
        elif numbered and own.equals(pd.RangeIndex(1, count + 1)):
            names += range(len(names) + 1, len(names) + count + 1)
            continue
        elif is_frame(piece):
            names += own.tolist()
        else:
            names += own.tolist() if unpack(piece).type == "list" else [len(names) + 1]
        numbered = False
    if numbered:
        return None
    rows: pd.Index[Any] = pd.Index(names)
    if rows.dtype.kind == "i" and rows.is_unique:
        return rows
    return labels_from(distinct(map(str, names), ""))


@implements("rbind.data.frame", kind="frame")
def rbind_data_frame(*args: Any, strings_as_factors: Any = False, **named: Any) -> pd.DataFrame:
    """Join one above another into a data frame."""
    return stacked_frames(dots(args, named), bool(strings_as_factors))


@implements("stack", kind="frame")
def stack(x: Any) -> pd.DataFrame:
    """Put a list's vectors end to end, beside a factor that says where each came from."""
    parts = [Named(name, unpack(v)) for name, v in as_arguments(x) if not unpack(v).attributes]
    origin = np.repeat(np.arange(len(parts)), [len(part) for _, part in parts])
    columns = [
        concatenated([p for _, p in parts]),
        make_factor(origin, objects(n for n, _ in parts)),
    ]
    return pack_frame(columns, ["values", "ind"])
