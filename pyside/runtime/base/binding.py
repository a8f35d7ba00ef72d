"""``cbind`` and ``rbind``."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.rtypes import (
    Labels,
    Value,
    columns_of,
    is_frame,
    labels_from,
    pack,
    pack_frame,
    unpack,
)
from pyside.runtime.base.arguments import Named, dots, source_texts, symbol_or_blank
from pyside.runtime.base.coercion import common_type, convert, plain
from pyside.runtime.base.combining import concatenated
from pyside.runtime.base.extraction import as_elements
from pyside.runtime.base.factors import factor_value
from pyside.runtime.base.filling import fill_vector
from pyside.runtime.base.frame_parts import distinct, row_index
from pyside.runtime.base.frames import as_data_frame, data_frame
from pyside.runtime.base.recycling import recycled
from pyside.runtime.base.subscripts import first_positions, untitled
from pyside.runtime.registry import implements


@implements("cbind")
def cbind(
    *args: Any,
    deparse_level: Any = 1,
    strings_as_factors: Any = False,
    arg_names: Sequence[str] = (),
    **named: Any,
) -> Any:
    """Join vectors, matrices and data frames side by side.

    `arg_names` has the source text of the unnamed arguments, by which R labels vectors.
    """
    arguments = dots(args, named)
    if any(is_frame(value) for _, value in arguments):
        return cbind_data_frame(
            *arguments, strings_as_factors=strings_as_factors, arg_names=arg_names
        )
    if sum("ts" in unpack(value).classes for _, value in arguments) > 1:
        raise PysideError(
            "cbind of time series, which matches them by time, is not supported.",
            "Wrap each in as.numeric.",
        )
    return _bind(arguments, arg_names if deparse_level else (), by_row=False)


@implements("rbind")
def rbind(
    *args: Any,
    deparse_level: Any = 1,
    make_row_names: Any = True,
    strings_as_factors: Any = False,
    arg_names: Sequence[str] = (),
    **named: Any,
) -> Any:
    """Join vectors, matrices and data frames one above another. Data frames match by name.

    `arg_names` has the source text of the unnamed arguments, by which R labels vectors.
    """
    arguments = dots(args, named)
    if not any(is_frame(value) for _, value in arguments):
        return _bind(arguments, arg_names if deparse_level else (), by_row=True)
    frame = _stack_frames(arguments, bool(strings_as_factors))
    return frame if make_row_names else frame.set_axis(pd.RangeIndex(1, len(frame) + 1))


def _bind(arguments: list[Named], arg_names: Sequence[str], by_row: bool) -> Any:
    """Join as columns; for rows, the same is done on the transposes."""
    parts = [unpack(value) for _, value in arguments]
    if by_row:
        parts = [Value(p.data.T, p.type, p.labels[::-1]) if p.data.ndim == 2 else p for p in parts]
    type = common_type(part.type for part in parts)
    if type == "NULL":
        return None
    heights = {len(part.data) for part in parts if part.data.ndim == 2}
    if len(heights) > 1:
        side = "columns" if by_row else "rows"
        raise PysideError(f"number of {side} of matrices must match: {sorted(heights)}.")
    height = heights.pop() if heights else max(map(len, parts))
    blocks, names = [], []
    texts = source_texts(arguments, arg_names)
    for (tag, _), text, part in zip(arguments, texts, parts, strict=True):
        data = convert(part, type)
        if data.ndim == 2:
            blocks.append(data)
            names += [""] * data.shape[1] if part.dimnames[1] is None else list(part.dimnames[1])
        elif len(part) or not height:
            if len(part) and (height % len(part) or len(part) > height):
                warn(f"a vector of length {len(part)} does not recycle exactly to {height}")
            blocks.append(recycled(Value(data, type), height)[:, None])
            names.append(tag or symbol_or_blank(text))
    labels = (_shared_labels(parts, height), labels_from(names) if any(names) else None)
    data = np.concatenate([block.T for block in blocks])
    return pack(Value(data, type, labels[::-1]) if by_row else Value(data.T, type, labels))


def _shared_labels(parts: list[Value], height: int) -> Labels:
    sides = [
        part.dimnames[0] if part.data.ndim == 2 else part.names
        for part in parts
        if part.data.ndim == 2 or len(part) == height
    ]
    return next((side for side in untitled(sides) if side is not None), None)


def _stack_frames(arguments: list[Named], strings_as_factors: bool) -> pd.DataFrame:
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


@implements("cbind.data.frame", kind="frame")
def cbind_data_frame(
    *args: Any, strings_as_factors: Any = False, arg_names: Sequence[str] = (), **named: Any
) -> pd.DataFrame:
    """Join side by side into a data frame, leaving the names as they are."""
    options = {"strings_as_factors": strings_as_factors, "arg_names": arg_names}
    return data_frame(*dots(args, named), check_names=False, **options)


@implements("rbind.data.frame", kind="frame")
def rbind_data_frame(*args: Any, strings_as_factors: Any = False, **named: Any) -> pd.DataFrame:
    """Join one above another into a data frame."""
    return _stack_frames(dots(args, named), bool(strings_as_factors))
