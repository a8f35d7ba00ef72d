"""Making data frames."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import (
    Array,
    Labels,
    Value,
    columns_of,
    has_automatic_rows,
    is_frame,
    labels_from,
    pack_frame,
    unpack,
)
from pyside.runtime.base.arguments import as_arguments, dots, source_texts
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.dataframes.parts import as_row_index, column_positions, syntactic
from pyside.runtime.base.elements import element_attributes, elements_at
from pyside.runtime.base.factor_codes import make_factor
from pyside.runtime.base.indexing.assignment import put, put_field
from pyside.runtime.base.indexing.items import item
from pyside.runtime.base.recycling import recycled
from pyside.runtime.base.vectors.factors import factor_value
from pyside.runtime.dispatch import find_method
from pyside.runtime.registry import implements


def _usable_rows(names: Labels) -> Labels:
    usable = names is not None and names.is_unique and not names.hasnans and any(names)
    return names.rename(None) if names is not None and usable else None


def _split(value: Any) -> tuple[list[Value], list[str] | None, Labels]:
    """Return the columns that one argument of ``data.frame`` gives, their names, and row names."""
    if not is_frame(value):
        part = unpack(value)
        if part.type == "list" or "table" in part.classes or part.data.ndim > 2:
            value = as_data_frame(value, check_names=False)
        elif part.data.ndim == 2:
            rows, names = part.dimnames
            columns = [Value(column, part.type) for column in part.data.T]
            return columns, None if names is None else list(names), _usable_rows(rows)
        else:
            column = Value(part.data, part.type, (), element_attributes(part))
            return [] if value is None else [column], None, _usable_rows(part.names)
    rows = None if has_automatic_rows(value) else value.index
    return columns_of(value), [str(name) for name in value.columns], rows


def _column_names(tag: str, text: str, own: list[str] | None, count: int, value: Any) -> list[str]:
    from pyside.runtime.text.deparsing import code_lines

    if count != 1:
        own = own or [str(number + 1) for number in range(count)]
        return [f"{tag}.{name}" for name in own] if tag else own
    # An element of a list has no source text, so R writes its value out.
    return own if own and own[0] else [tag or text or code_lines(value)[0]]


@implements("data.frame", kind="frame")
def data_frame(
    *args: Any,
    row_names: Any = ...,
    check_names: Any = True,
    strings_as_factors: Any = False,
    arg_names: Sequence[str] = (),
    **named: Any,
) -> pd.DataFrame:
    """Make a data frame of vectors, matrices, lists and other data frames.

    `arg_names` has the source text of the unnamed arguments, by which R names columns.
    """
    arguments = dots(args, named)
    columns: list[Value] = []
    names: list[str] = []
    candidates = []
    for (tag, value), text in zip(arguments, source_texts(arguments, arg_names), strict=True):
        parts, own, rows = _split(value)
        if strings_as_factors and not is_frame(value):
            parts = [factor_value(part) if part.type == "character" else part for part in parts]
        columns += parts
        names += _column_names(tag, text, own, len(parts), value)
        candidates.append(rows)
    height = max(map(len, columns), default=0)
    if any(len(c) != height and (not len(c) or height % len(c)) for c in columns):
        lengths = ", ".join(map(str, dict.fromkeys(map(len, columns))))
        raise PysideError(f"arguments imply differing number of rows: {lengths}.")
    columns = [column.with_data(recycled(column, height)) for column in columns]
    rows = next((r for r in candidates if r is not None and len(r) == height), None)
    frame = pack_frame(columns, syntactic(names) if check_names else names, rows)
    return frame if row_names is ... else _with_row_names(frame, row_names)


def _with_row_names(frame: pd.DataFrame, row_names: Any) -> pd.DataFrame:
    count = len(unpack(row_names))
    if not frame.shape[1]:
        return pack_frame([], [], as_row_index(row_names, count))
    if count == 1 and len(frame) != 1:
        position = column_positions(frame, row_names) + 1
        frame, row_names = put(frame, position, value=None), item(frame, position)
    return frame.set_axis(as_row_index(row_names, len(frame)))


@implements("as.data.frame", kind="frame")
def as_data_frame(
    x: Any,
    row_names: Any = None,
    *,
    strings_as_factors: Any = None,
    response_name: str = "Freq",
    check_names: Any = True,
    col_names: Any = None,
    arg_names: Sequence[str] = ("x",),
) -> pd.DataFrame:
    """Return a data frame. A table becomes one row for each cell."""
    frame: pd.DataFrame
    if (method := find_method("as.data.frame", x)) is not None:
        frame = method(x)
    elif is_frame(x):
        frame = x
    elif "table" in (value := unpack(x)).classes:
        frame = _cells_frame(value, response_name, strings_as_factors is not False)
    elif value.type == "list" and value.dim is None:
        if value.classes:
            raise PysideError(f'cannot coerce class "{value.classes[0]}" to a data.frame.')
        value = value if col_names is None else value.with_labels(labels_from(strings(col_names)))
        frame = data_frame(
            *as_arguments(value),
            check_names=check_names,
            strings_as_factors=strings_as_factors,
        )
    elif value.data.ndim > 1:
        frame = as_data_frame_matrix(value, strings_as_factors=strings_as_factors)
    else:
        frame = data_frame(
            x, check_names=False, strings_as_factors=strings_as_factors, arg_names=arg_names
        )
    return frame if row_names is None else frame.set_axis(as_row_index(row_names, len(frame)))


@implements("as.data.frame.matrix", kind="frame")
def as_data_frame_matrix(
    x: Any, row_names: Any = None, *, strings_as_factors: Any = False
) -> pd.DataFrame:
    """Return a matrix, or a two-way table, as a data frame of the same shape."""
    value = unpack(x)
    data, (rows, *sides) = value.data.reshape(len(value.data), -1, order="F"), value.dimnames
    names = [""] * data.shape[1]
    if any(side is not None for side in sides):
        names = [".".join(map(str, cell)) for cell in _combinations(sides, value.data.shape[1:])]
    names = [name or f"V{number}" for number, name in enumerate(names, 1)]
    if row_names is not None:
        rows = as_row_index(row_names, len(data))
    elif rows is not None:
        rows = rows.rename(None) if rows.is_unique else labels_from(syntactic(rows))
    if data.dtype.kind == "O" or (data.dtype.kind == "f" and value.type != "double"):
        columns = [Value(column, value.type) for column in data.T]
        if strings_as_factors and value.type == "character":
            columns = [factor_value(column) for column in columns]
        return pack_frame(columns, names, rows)
    index = pd.RangeIndex(1, len(data) + 1) if rows is None else rows
    return pd.DataFrame(data, index=index, columns=labels_from(names), copy=False)


def _combinations(sides: Sequence[Labels], shape: tuple[int, ...]) -> Any:
    labels = [np.arange(1, n + 1) if s is None else s for s, n in zip(sides, shape, strict=True)]
    return zip(*(side[at] for side, at in zip(labels, _grid(shape), strict=True)), strict=True)


def _grid(shape: Sequence[int]) -> tuple[Array, ...]:
    """Return the subscripts of every cell, the first moving fastest."""
    return np.unravel_index(np.arange(int(np.prod(shape))), tuple(max(n, 1) for n in shape), "F")


def default_labels(count: int) -> "pd.Index[Any]":
    """Return A, B, ... Z, A1, B1, ...: the labels that R gives a table that has none."""
    return labels_from(f"{chr(ord('A') + i % 26)}{i // 26 or ''}" for i in range(count))


def _cells_frame(table: Value, response_name: str, as_factors: bool) -> pd.DataFrame:
    shape = table.data.shape
    sides = [
        default_labels(n) if s is None else s for s, n in zip(table.dimnames, shape, strict=True)
    ]
    columns = [
        make_factor(at, side.to_numpy(object))
        if as_factors
        else Value(side.to_numpy(object)[at], "character")
        for side, at in zip(sides, _grid(shape), strict=True)
    ]
    names = [str(side.name or f"Var{number}") for number, side in enumerate(sides, 1)]
    return pack_frame([*columns, Value(table.flat, table.type)], [*syntactic(names), response_name])


@implements("expand.grid", kind="frame")
def expand_grid(*args: Any, strings_as_factors: Any = True, **named: Any) -> pd.DataFrame:
    """Return every combination of the arguments' elements, the first varying fastest."""
    arguments = dots(args, named)
    if len(arguments) == 1 and unpack(arguments[0].value).type == "list":
        arguments = as_arguments(arguments[0].value)
    parts = [unpack(value) for _, value in arguments]
    if strings_as_factors:
        parts = [
            make_factor(np.arange(len(p)), p.flat) if p.type == "character" else p for p in parts
        ]
    columns = map(elements_at, parts, _grid([len(part) for part in parts]))
    names = [name or f"Var{number}" for number, (name, _) in enumerate(arguments, 1)]
    return pack_frame(list(columns), names)


@implements("as.data.frame.table", kind="frame")
def as_data_frame_table(
    x: Any, *, response_name: str = "Freq", strings_as_factors: Any = True
) -> pd.DataFrame:
    """Return a row for each cell of a table, a matrix or an array."""
    return _cells_frame(unpack(x), response_name, bool(strings_as_factors))


@implements("cbind.data.frame", kind="frame")
def cbind_data_frame(
    *args: Any, strings_as_factors: Any = False, arg_names: Sequence[str] = (), **named: Any
) -> pd.DataFrame:
    """Join side by side into a data frame, leaving the names as they are."""
    options = {"strings_as_factors": strings_as_factors, "arg_names": arg_names}
    return data_frame(*dots(args, named), check_names=False, **options)


@implements("transform", kind="frame")
def transform(data: Any, /, *args: Any, **named: Any) -> Any:
    """Return the data frame with columns replaced or added."""
    frame = as_data_frame(data)
    for name, column in dots(args, named):
        frame = put_field(frame, name, column)
    return frame
