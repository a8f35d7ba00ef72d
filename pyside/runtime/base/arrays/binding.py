"""``cbind`` and ``rbind``."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, Labels, Value, is_frame, labels_from, pack, unpack
from pyside.runtime.base.arguments import Named, dots, source_texts, symbol_or_blank
from pyside.runtime.base.arrays.matrices import transposed
from pyside.runtime.base.coercion import common_type, convert
from pyside.runtime.base.dataframes.making import cbind_data_frame
from pyside.runtime.base.dataframes.stacking import rbind_data_frame
from pyside.runtime.base.elements import untitled
from pyside.runtime.base.recycling import recycled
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
    frame = rbind_data_frame(*arguments, strings_as_factors=strings_as_factors)
    return frame if make_row_names else frame.set_axis(pd.RangeIndex(1, len(frame) + 1))


def _bind(arguments: list[Named], arg_names: Sequence[str], by_row: bool) -> Any:
    """Join as columns; for rows, the same is done on the transposes."""
    parts = [unpack(value) for _, value in arguments]
    if sum("tsp" in part.attributes for part in parts) > 1 and not by_row:
        raise PysideError(
            "cbind of time series, which matches them by time, is not supported.",
            "Wrap each in as.numeric.",
        )
    if by_row:
        parts = [transposed(part) if part.data.ndim == 2 else part for part in parts]
    type = common_type({part.type for part in parts})
    if type == "NULL":
        return None
    height = _height(parts, "columns" if by_row else "rows")
    blocks: list[Array] = []
    names: list[str] = []
    texts = source_texts(arguments, arg_names)
    for (tag, _), text, part in zip(arguments, texts, parts, strict=True):
        data = convert(part, type)
        if data.ndim == 2:
            blocks.append(data.T)
            names += [""] * data.shape[1] if part.dimnames[1] is None else part.dimnames[1].tolist()
        elif data.size or not height:
            blocks.append(_fitted(Value(data, type), height)[None])
            names.append(tag or symbol_or_blank(text))
    labels = (labels_from(names) if any(names) else None, _shared_labels(parts, height))
    rows = Value(np.concatenate(blocks), type, labels)
    return pack(rows if by_row else transposed(rows))


def _height(parts: list[Value], side: str) -> int:
    """Return the height that the matrices share; without any, that of the longest vector."""
    heights = {len(part.data) for part in parts if part.data.ndim == 2}
    if len(heights) > 1:
        raise PysideError(f"number of {side} of matrices must match: {sorted(heights)}.")
    return heights.pop() if heights else max(map(len, parts))


def _fitted(vector: Value, height: int) -> Array:
    if len(vector) != height and (height % len(vector) or len(vector) > height):
        warn(f"a vector of length {len(vector)} does not recycle exactly to {height}")
    return recycled(vector, height)


def _shared_labels(parts: list[Value], height: int) -> Labels:
    sides = [
        part.dimnames[0] if part.data.ndim == 2 else part.names
        for part in parts
        if part.labels and (part.data.ndim == 2 or len(part) == height)
    ]
    return next((side for side in untitled(sides) if side is not None), None)
