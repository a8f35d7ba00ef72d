"""Data frames with a row for each cell of a table, or for each combination of values."""

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Array, Value, labels_from, pack_frame, unpack
from pyside.runtime.base.arguments import as_arguments, dots
from pyside.runtime.base.coercion import is_list
from pyside.runtime.base.elements import elements_at
from pyside.runtime.base.factor_codes import make_factor
from pyside.runtime.base.name_rules import valid_names
from pyside.runtime.registry import implements


def cell_subscripts(shape: Sequence[int]) -> tuple[Array, ...]:
    """Return the subscripts of every cell, the first moving fastest."""
    return np.unravel_index(np.arange(prod(shape)), tuple(max(n, 1) for n in shape), "F")


def table_labels(table: Value) -> list["pd.Index[Any]"]:
    """Return the dimnames; for a side that has none, A, B, ... Z, A1, B1, ..."""
    return [
        labels_from(f"{chr(ord('A') + i % 26)}{i // 26 or ''}" for i in range(extent))
        if side is None
        else side
        for side, extent in zip(table.dimnames, table.data.shape, strict=True)
    ]


@implements("as.data.frame.table", kind="frame")
def as_data_frame_table(
    x: Any, *, response_name: str = "Freq", strings_as_factors: Any = True
) -> pd.DataFrame:
    """Return a row for each cell of a table, a matrix or an array."""
    table = unpack(x)
    sides = table_labels(table)
    columns = [
        make_factor(at, side.to_numpy(object))
        if strings_as_factors
        else Value(side.to_numpy(object)[at], "character")
        for side, at in zip(sides, cell_subscripts(table.data.shape), strict=True)
    ]
    names = [str(side.name or f"Var{number}") for number, side in enumerate(sides, 1)]
    return pack_frame(
        [*columns, Value(table.flat, table.type)], [*valid_names(names, unique=True), response_name]
    )


@implements("expand.grid", kind="frame")
def expand_grid(*args: Any, strings_as_factors: Any = True, **named: Any) -> pd.DataFrame:
    """Return every combination of the arguments' elements, the first varying fastest."""
    arguments = dots(args, named)
    if len(arguments) == 1 and is_list(arguments[0].value):
        arguments = as_arguments(arguments[0].value)
    parts = [unpack(value) for _, value in arguments]
    if strings_as_factors:
        parts = [
            make_factor(np.arange(len(p)), p.flat) if p.type == "character" else p for p in parts
        ]
    columns = map(elements_at, parts, cell_subscripts([len(part) for part in parts]))
    names = [name or f"Var{number}" for number, (name, _) in enumerate(arguments, 1)]
    return pack_frame(list(columns), names)
