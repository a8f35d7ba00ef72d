"""Putting data frames, or their columns, one above another."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import (
    Labels,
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
from pyside.runtime.base.coercion import is_list, plain
from pyside.runtime.base.dataframes.making import as_data_frame, data_frame
from pyside.runtime.base.dataframes.parts import as_row_index, row_index
from pyside.runtime.base.elements import first_positions
from pyside.runtime.base.factor_codes import is_ordered, make_factor
from pyside.runtime.base.indexing.filling import fill_vector
from pyside.runtime.base.name_rules import unique_names
from pyside.runtime.base.objects.shapes import length, shape_of
from pyside.runtime.base.recycling import recycled
from pyside.runtime.base.vectors.combining import concatenated
from pyside.runtime.registry import implements


class _Piece(NamedTuple):
    """One argument of ``rbind``, with its cells sorted into the columns of the result."""

    tag: str
    source: Any
    columns: list[Value]


@implements("rbind.data.frame", kind="frame")
def rbind_data_frame(*args: Any, strings_as_factors: Any = False, **named: Any) -> pd.DataFrame:
    """Join one above another into a data frame. Data frames and lists match by name."""
    given = [
        Named(tag, as_data_frame(source) if _is_matrix(source) else source)
        for tag, source in dots(args, named)
        if length(source)
    ]
    if not given:
        return pack_frame([], [])
    # R forgets a data frame without rows, and the names of its columns with it.
    kept = [(tag, source) for tag, source in given if not is_frame(source) or len(source)]
    if not kept:
        return as_data_frame(given[0].value)
    model = next((source for _, source in kept if is_frame(source)), kept[0][1])
    names, first = _names_and_columns(model, length(model))
    pieces = [_Piece(tag, part, _matched_columns(part, names, len(first))) for tag, part in kept]
    framed = [is_frame(piece.source) for piece in pieces]
    columns = [
        stacked_column(like, [piece.columns[position] for piece in pieces], framed)
        for position, like in enumerate(first)
    ]
    if is_frame(model):
        frame = pack_frame(columns, model.columns, _stacked_rows(pieces))
        frame.attrs = model.attrs
        return frame
    # Without a data frame to follow, the columns are named as ``data.frame`` names them.
    tags = [""] * len(columns) if names is None else names
    frame = data_frame(*map(Named, tags, map(pack, columns)), strings_as_factors=strings_as_factors)
    rows = _stacked_rows(pieces)
    return frame if rows is None else frame.set_axis(rows)


def _is_matrix(source: Any) -> bool:
    return not is_frame(source) and len(shape_of(source) or ()) == 2


def _names_and_columns(source: Any, count: int) -> tuple[Labels, list[Value]]:
    """Take apart a data frame or a list. A vector gives `count` cells, and its names are lost."""
    if is_frame(source):
        return source.columns, columns_of(source)
    value = unpack(source)
    if value.type == "list":
        return value.names, [unpack(column) for column in value.data]
    return None, [Value(cell, value.type) for cell in recycled(value, count)[:, None]]


def _matched_columns(source: Any, names: Labels, count: int) -> list[Value]:
    own, columns = _names_and_columns(source, count)
    if len(columns) != count:
        raise PysideError(f"numbers of columns do not match: {count} and {len(columns)}.")
    if names is None or own is None or own.equals(names):
        return columns
    places = first_positions(objects(unique_names(names)), objects(unique_names(own)))
    if (places < 0).any():
        raise PysideError(f"names do not match previous names: {names[places < 0][0]} is absent.")
    return [columns[place] for place in places]


def stacked_column(like: Value, parts: list[Value], from_frame: list[bool]) -> Value:
    """Join the parts of one column, which is a factor if the first data frame's, `like`, is."""
    if not like.is_factor:
        return concatenated([plain(part) for part in parts])
    if all(part.is_factor for part in parts) and not is_ordered(like):
        return concatenated(parts)
    # A data frame's text adds levels to a factor; anything else has to be among them already.
    adding = [like, *(part for part, framed in zip(parts, from_frame, strict=True) if framed)]
    levels = [part.flat if part.type == "character" else part.levels for part in adding]
    ordered = all(is_ordered(part) for part in adding if part.is_factor)
    empty = make_factor(np.arange(0), np.concatenate(levels), ordered)
    texts = concatenated([plain(part) for part in parts])
    return fill_vector(empty, range(1, len(texts) + 1), texts)


def _stacked_rows(pieces: list[_Piece]) -> Labels:
    """Name the rows: by the argument's name, by their own, or by their new number."""
    names: list[Any] = []
    numbered = True
    for tag, source, columns in pieces:
        numbers = pd.RangeIndex(1, len(columns[0]) + 1)
        own = row_index(source) if is_frame(source) else numbers
        if tag:
            names += [f"{tag}.{name}" for name in own.tolist()] if len(own) > 1 else [tag]
            # R uses a plain vector's name only if something else names a row.
            if not is_list(source):
                continue
        elif numbered and own.equals(numbers):
            names += range(len(names) + 1, len(names) + len(own) + 1)
            continue
        else:
            names += own.tolist() if is_list(source) else [len(names) + 1]
        numbered = False
    if numbered:
        return None
    if all(type(name) is int for name in names) and len(set(names)) == len(names):
        return as_row_index(np.array(names), len(names))
    return labels_from(unique_names(map(str, names), ""))


@implements("stack", kind="frame")
def stack(x: Any) -> pd.DataFrame:
    """Put a list's vectors end to end, beside a factor that says where each came from."""
    parts = [Named(name, unpack(vector)) for name, vector in as_arguments(x)]
    names, vectors = zip(*(part for part in parts if not part.value.attributes), strict=True)
    origin = np.repeat(np.arange(len(vectors)), [len(vector) for vector in vectors])
    columns = [concatenated(vectors), make_factor(origin, objects(names))]
    return pack_frame(columns, ["values", "ind"])
