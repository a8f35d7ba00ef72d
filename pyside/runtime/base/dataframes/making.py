"""Making data frames."""

from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import (
    Labels,
    Value,
    columns_of,
    has_automatic_rows,
    is_all_doubles,
    is_frame,
    labels_from,
    pack,
    pack_frame,
    unpack,
)
from pyside.runtime.base.arguments import as_arguments, dots, source_texts
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.dataframes.grids import as_data_frame_table, cell_subscripts
from pyside.runtime.base.dataframes.parts import (
    MatrixPart,
    as_row_index,
    column_labels,
    column_positions,
)
from pyside.runtime.base.elements import element_attributes
from pyside.runtime.base.factor_codes import factor_value
from pyside.runtime.base.indexing.assignment import put, put_field
from pyside.runtime.base.indexing.items import item
from pyside.runtime.base.name_rules import valid_names
from pyside.runtime.base.objects.naming import numbered_if_absent
from pyside.runtime.base.recycling import recycled
from pyside.runtime.dispatch import find_method
from pyside.runtime.registry import implements


def _usable_rows(names: Labels) -> Labels:
    usable = names is not None and names.is_unique and not names.hasnans and any(names)
    return names.rename(None) if names is not None and usable else None


class _Columns(NamedTuple):
    """What one argument of ``data.frame`` gives."""

    values: list[Value]
    names: list[str] | None
    height: int
    rows: Labels


def _split(argument: Any) -> _Columns:
    if is_frame(argument):
        rows = None if has_automatic_rows(argument) else argument.index
        return _Columns(columns_of(argument), column_labels(argument).tolist(), len(argument), rows)
    value = unpack(argument)
    if "table" in value.classes or (value.type == "list" and "AsIs" not in value.classes):
        return _split(as_data_frame(argument, check_names=False))
    if value.data.ndim > 1:
        columns = _split(as_data_frame_matrix(value))
        has_names = any(side is not None for side in value.dimnames[1:])
        return columns if has_names else columns._replace(names=None)
    column = Value(value.data, value.type, (), element_attributes(value))
    values = [] if argument is None else [column]
    return _Columns(values, None, len(value), _usable_rows(value.names))


def _column_names(tag: str, text: str, columns: _Columns, argument: Any) -> list[str]:
    """Name the columns by their own names, the argument's name, or its source text."""
    from pyside.runtime.text.deparsing import code_lines

    own, count = columns.names, len(columns.values)
    if count != 1:
        own = own or [str(number + 1) for number in range(count)]
        return [f"{tag}.{name}" for name in own] if tag else own
    # An element of a list has no source text, so R writes its value out.
    return own if own and own[0] else [str(tag) or text or code_lines(argument)[0]]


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
    parts = [_split(value) for _, value in arguments]
    rows, texts = _common_rows(parts), source_texts(arguments, arg_names)
    columns: list[Value] = []
    names: list[str] = []
    for (tag, value), text, part in zip(arguments, texts, parts, strict=True):
        makes_factors = strings_as_factors and not is_frame(value)
        columns += map(_factor_if_text, part.values) if makes_factors else part.values
        names += _column_names(tag, text, part, value)
    columns = [column.with_data(recycled(column, len(rows))) for column in columns]
    if check_names:
        pairs = zip(names, valid_names(names, unique=True), strict=True)
        names = [name if isinstance(name, MatrixPart) else valid for name, valid in pairs]
    frame = pack_frame(columns, names, rows)
    return frame if row_names is ... else _with_row_names(frame, row_names)


def _common_rows(parts: list[_Columns]) -> "pd.Index[Any]":
    """Return the first row names that are as many as the longest argument's rows, or numbers."""
    height = max((part.height for part in parts), default=0)
    heights = dict.fromkeys(part.height for part in parts if part.values)
    if any(own != height and (not own or height % own) for own in heights):
        listed = ", ".join(map(str, heights))
        raise PysideError(f"arguments imply differing number of rows: {listed}.")
    named = (part.rows for part in parts if part.rows is not None and part.height == height)
    return next(named, pd.RangeIndex(1, height + 1))


def _factor_if_text(column: Value) -> Value:
    return factor_value(column) if column.type == "character" else column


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
        as_factors = strings_as_factors is not False
        frame = as_data_frame_table(x, response_name=response_name, strings_as_factors=as_factors)
    elif value.type == "list" and value.dim is None:
        if value.classes not in ((), ("AsIs",)):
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
    (height, *shape), (rows, *sides) = value.data.shape, value.dimnames
    data = value.data.reshape(height, prod(shape), order="F")
    names = [""] * data.shape[1]
    if any(side is not None for side in sides):
        labels = map(numbered_if_absent, sides, shape)
        along = (side[at] for side, at in zip(labels, cell_subscripts(shape), strict=True))
        names = [".".join(map(str, cell)) for cell in zip(*along, strict=True)]
    names = [name or f"V{number}" for number, name in enumerate(names, 1)]
    if row_names is not None:
        rows = as_row_index(row_names, len(data))
    elif rows is not None:
        rows = rows.rename(None) if rows.is_unique else labels_from(valid_names(rows, unique=True))
    if data.dtype.kind == "O" or (data.dtype.kind == "f" and value.type != "double"):
        columns = [Value(column, value.type) for column in data.T]
        columns = [*map(_factor_if_text, columns)] if strings_as_factors else columns
        return pack_frame(columns, names, rows)
    index = pd.RangeIndex(1, len(data) + 1) if rows is None else rows
    return pd.DataFrame(data, index=index, columns=labels_from(names), copy=False)


@implements("cbind.data.frame", kind="frame")
def cbind_data_frame(
    *args: Any, strings_as_factors: Any = False, arg_names: Sequence[str] = (), **named: Any
) -> pd.DataFrame:
    """Join side by side into a data frame, leaving the names as they are."""
    arguments = dots(args, named)
    frames = [x for tag, x in arguments if not tag and is_frame(x)]
    fit_together = len(frames) == len(arguments) and len(set(map(len, frames))) == 1
    if fit_together and all(is_all_doubles(x) and x.shape[1] > 1 for x in frames):
        # Block by block, which spares wide tables an object for each column.
        rows = _common_rows([_split(x.iloc[:, :1]) for x in frames])
        blocks = [pd.DataFrame(x).set_axis(rows).set_axis(column_labels(x), axis=1) for x in frames]
        return pd.concat(blocks, axis=1)
    options = {"strings_as_factors": strings_as_factors, "arg_names": arg_names}
    return data_frame(*arguments, check_names=False, **options)


@implements("transform", kind="frame")
def transform(data: Any, /, *args: Any, **named: Any) -> Any:
    """Return the data frame with columns replaced or added."""
    frame = as_data_frame(data)
    for name, column in dots(args, named):
        frame = put_field(frame, name, column)
    return frame


@implements("I", kind="same")
def as_is(x: Any) -> Any:
    """Return `x`; a list is marked so that `data_frame` makes it one column."""
    return pack(unpack(x).with_attributes({"class": "AsIs"})) if type(x) in (list, dict) else x
