"""The rows and columns of a data frame, and the rules for their names."""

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
    labels_from,
    objects,
    pack_frame,
    unpack,
)
from pyside.runtime.base.arguments import ALL, partial_match
from pyside.runtime.base.coercion import convert, strings
from pyside.runtime.base.elements import all_within, elements_at
from pyside.runtime.base.indexing.subscripts import as_subscript, positions
from pyside.runtime.base.name_rules import unique_names


class MatrixPart(str):
    """The name of a column that R holds within a matrix, as ``x.mean`` is within ``x``."""

    matrix: str
    label: str | None


def matrix_parts(matrix: str, labels: Labels, count: int) -> list[MatrixPart]:
    """Name the `count` columns of a data frame that stand for one matrix."""
    parts = []
    for number, label in enumerate([None] * count if labels is None else labels, 1):
        part = MatrixPart(f"{matrix}.{number if labels is None else label or f'V{number}'}")
        part.matrix, part.label = matrix, label
        parts.append(part)
    return parts


def over_matrix_parts(frame: pd.DataFrame, names: Array) -> Array:
    """Spread names over the parts of each matrix, if they count it as one column, as R does."""
    matrices = {at[0]: matrix for at, matrix in matrices_in(frame).values()}
    if len(names) != frame.shape[1] - sum(m.data.shape[1] - 1 for m in matrices.values()):
        return names
    spread: list[str] = []
    for name in names:
        matrix = matrices.get(len(spread))
        spread += (
            [name] if matrix is None else matrix_parts(name, matrix.labels[1], matrix.data.shape[1])
        )
    return objects(spread)


def matrices_in(frame: pd.DataFrame) -> dict[str, tuple[list[int], Value]]:
    """Return each matrix that R holds as one column, by name, with the positions of its parts."""
    places: dict[str, list[int]] = {}
    for position, name in enumerate(frame.columns):
        if isinstance(name, MatrixPart):
            places.setdefault(name.matrix, []).append(position)
    return {name: (at, _as_one_matrix(frame.iloc[:, at])) for name, at in places.items()}


def _as_one_matrix(parts: pd.DataFrame) -> Value:
    columns = columns_of(parts)
    labels = [name.label for name in parts.columns if isinstance(name, MatrixPart)]
    data = np.column_stack([column.data for column in columns])
    return Value(data, columns[0].type, (None, labels_from(labels) if any(labels) else None))


def row_index(frame: pd.DataFrame) -> "pd.Index[Any]":
    """Return the row names, which are numbers from 1 if they are automatic."""
    return pd.RangeIndex(1, len(frame) + 1) if has_automatic_rows(frame) else frame.index


def row_labels(frame: pd.DataFrame) -> "pd.Index[Any]":
    """Return the row names as text."""
    rows = row_index(frame)
    return rows if rows.dtype.kind == "O" else labels_from(map(str, rows.tolist()))


def column_labels(frame: pd.DataFrame) -> "pd.Index[Any]":
    """Return the column names as text."""
    return frame.columns if frame.columns.dtype.kind == "O" else frame.columns.astype(str)


def frame_labels(frame: pd.DataFrame) -> tuple[Labels, Labels]:
    """Return the dimnames that a data frame has as a matrix, where automatic row names are none."""
    return None if has_automatic_rows(frame) else row_labels(frame), column_labels(frame)


def as_row_index(names: Any, count: int) -> "pd.Index[Any]":
    """Check row names given by the user; `None` numbers the rows."""
    if names is None:
        return pd.RangeIndex(1, count + 1)
    value = unpack(names)
    if len(value) != count:
        raise PysideError(f"invalid 'row.names' length: {len(value)} names for {count} rows.")
    if value.missing.any():
        raise PysideError("missing values in 'row.names' are not allowed.")
    numbered = value.type == "integer" and not value.is_factor
    rows = pd.Index(convert(value, "integer").ravel()) if numbered else labels_from(strings(value))
    if not rows.is_unique:
        raise PysideError(
            f"duplicate 'row.names' are not allowed: {rows[rows.duplicated()][0]!r} is repeated.",
            "Make them distinct with make.unique.",
        )
    return rows


def rows_and_columns(subscripts: Sequence[Any]) -> tuple[Any, Any]:
    """Return the subscripts of a data frame as two. A single one chooses columns."""
    if len(subscripts) > 2:
        raise PysideError(f"a data frame takes one subscript or two, not {len(subscripts)}.")
    return (ALL, subscripts[0]) if len(subscripts) == 1 else (subscripts[0], subscripts[1])


def is_matrix_subscript(subscripts: Sequence[Any]) -> bool:
    """Return whether the one subscript is a matrix, which chooses cells and not columns."""
    if len(subscripts) != 1 or subscripts[0] is ALL:
        return False
    return as_subscript(subscripts[0]).data.ndim == 2


def column_positions(frame: pd.DataFrame, subscript: Any) -> Array:
    """Return the positions of columns, all of which have to exist."""
    chosen = positions(subscript, frame.shape[1], frame.columns)
    if not all_within(chosen, frame.shape[1]):
        wanted = as_subscript(subscript)
        absent: Any = wanted.flat[chosen >= frame.shape[1]] if wanted.type == "character" else []
        raise PysideError(
            f"undefined columns selected: {', '.join(map(str, absent)) or 'past the last'}.",
            f"There are {frame.shape[1]} columns: {', '.join(map(str, frame.columns[:20]))}.",
        )
    return chosen


def row_positions(frame: pd.DataFrame, subscript: Any) -> Array:
    """Return the positions of rows. The start of a row's name will do if only one has it."""
    if subscript is ALL or (wanted := as_subscript(subscript)).type != "character":
        return positions(subscript, len(frame), None)
    labels = row_labels(frame)
    chosen = positions(wanted, len(frame), labels)
    for i in np.flatnonzero(chosen >= len(frame)):
        if wanted.flat[i] and (found := partial_match(wanted.flat[i], labels.tolist())) is not None:
            chosen[i] = found
    return chosen


def rows_at(frame: pd.DataFrame, chosen: Array) -> pd.DataFrame:
    """Return the rows at `chosen` under their old names or numbers; past the end they are NA."""
    names = row_index(frame)
    if all_within(chosen, len(frame)):
        part = frame.take(chosen)
        rows = names.take(chosen) if names.dtype.kind == "O" else pd.Index(names.to_numpy()[chosen])
    else:
        part = pack_frame([elements_at(c, chosen) for c in columns_of(frame)], frame.columns)
        part.attrs = frame.attrs
        rows = labels_from(str(names[i]) if 0 <= i < len(frame) else "NA" for i in chosen)
    part.index = rows if rows.is_unique else labels_from(unique_names(map(str, rows)))
    return part


def unique_columns(frame: pd.DataFrame) -> pd.DataFrame:
    """Return the data frame with repeated column names numbered."""
    if frame.columns.is_unique:
        return frame
    return frame.set_axis(labels_from(unique_names(frame.columns)), axis=1)
